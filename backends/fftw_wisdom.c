#include "fftw_wisdom.h"

#include <ctype.h>
#include <errno.h>
#include <fcntl.h>
#include <libgen.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <unistd.h>

#include "fftw_library.h"
#include "plugin.h"

static int file_error(const char *doing, const char *path) {
    return core->fail(FC_FAILED, "cannot %s the wisdom file %s: %s", doing, basename((char *)path),
                      strerror(errno));
}

/* A section's first line has a checksum of the planner's solvers, and FFTW refuses any but its own.
 * Setting up threads adds solvers and keeps the others, so a section made without threads is sound
 * under the line that it would have had with them. */
enum { HEADING_BYTES = 256 };
static struct precision {
    const struct library *library;
    char plain[HEADING_BYTES], threaded[HEADING_BYTES];
} precisions[] = {{&libraries[DOUBLE], "", ""}, {&libraries[SINGLE], "", ""}};
#define EACH_PRECISION(p) for (struct precision * (p) = precisions; (p) < precisions + 2; (p)++)

static bool file_is_plain; /* when last read, it had sections and all were made without threads */

static void learn_heading(const struct precision *precision, char *heading) {
    char *text = precision->library->export_wisdom_to_string();
    if (text)
        snprintf(heading, HEADING_BYTES, "%.*s", (int)strcspn(text, "\n") + 1, text);
    free(text);
}

int wisdom_before_threads(void) {
    EACH_PRECISION(precision) {
        const struct library *library = precision->library;
        if (library->export_wisdom_to_string && library->import_wisdom && library->cleanup)
            learn_heading(precision, precision->plain);
        if (!*precision->plain)
            return core->fail(FC_NO_DEVICE,
                              "wisdom needs a library that keeps it, in both precisions");
        library->cleanup(); /* threads must be set up before the planner is */
    }
    return FC_OK;
}

struct section {
    const char *heading;
    FILE *rest;
};

static int read_character(void *source) {
    struct section *section = source;
    return *section->heading ? (unsigned char)*section->heading++ : getc(section->rest);
}

/* Imports the next section, with whichever precision's library takes it. FFTW's own file reader
 * will not do: it reads ahead, into the section that follows. */
static bool import_section(FILE *file) {
    long start = ftell(file);
    char heading[HEADING_BYTES];
    EACH_PRECISION(precision) {
        if (fseek(file, start, SEEK_SET) != 0 || !fgets(heading, sizeof heading, file))
            return false;
        bool plain = strcmp(heading, precision->plain) == 0;
        if (!plain && fseek(file, start, SEEK_SET) != 0)
            return false;
        if (precision->library->import_wisdom(
                read_character, &(struct section){plain ? precision->threaded : "", file})) {
            file_is_plain = plain && (file_is_plain || start == 0);
            return true;
        }
    }
    return false;
}

static int import(const char *path) {
    file_is_plain = false;
    FILE *file = fopen(path, "r");
    if (!file)
        return errno == ENOENT ? FC_OK : file_error("read", path);
    int status = FC_OK;
    for (int next; status == FC_OK && (next = getc(file)) != EOF;)
        if (!isspace(next) && (ungetc(next, file) == EOF || !import_section(file)))
            status = core->fail(FC_FAILED,
                                "the wisdom file %s is damaged, or was not made by this build of "
                                "FFTW; delete it or name another",
                                basename((char *)path));
    if (ferror(file))
        status = file_error("read", path);
    fclose(file);
    return status;
}

static int open_folder(const char *path) {
    char copy[PATH_MAX];
    snprintf(copy, sizeof copy, "%s", path);
    return open(dirname(copy), O_RDONLY | O_DIRECTORY | O_CLOEXEC);
}

int wisdom_open(const char *path) {
    int folder = open_folder(path);
    if (folder < 0)
        return file_error("open the folder of", path);
    close(folder);
    EACH_PRECISION(precision) {
        learn_heading(precision, precision->threaded);
    }
    return import(path);
}

/* A file stays readable by the program that made it: one without threads, unless this entry may
 * have added threaded plans, and one that knows a single precision, unless it has added the other.
 */
static bool write_section(const struct precision *precision, FILE *file) {
    char *text = precision->library->export_wisdom_to_string();
    if (!text)
        return false;
    const char *plans = text + strlen(precision->threaded);
    bool plain = file_is_plain && core->number("threads") == 1;
    if (strchr(plans, '('))
        fprintf(file, "%s%s", plain ? precision->plain : precision->threaded, plans);
    free(text);
    return !ferror(file);
}

static int replace(const char *path) {
    char draft[PATH_MAX + 32];
    snprintf(draft, sizeof draft, "%s.%ld", path, (long)getpid());
    FILE *file = fopen(draft, "w");
    if (!file)
        return file_error("write", path);
    bool written = true;
    EACH_PRECISION(precision) {
        written &= write_section(precision, file);
    }
    if (fclose(file) == 0 && written && rename(draft, path) == 0)
        return FC_OK;
    int status = file_error("write", path);
    unlink(draft);
    return status;
}

int wisdom_save(const char *path) {
    /* Other processes may be adding to the file. It is replaced, so the lock is on its folder. */
    int folder = open_folder(path);
    if (folder < 0)
        return file_error("open the folder of", path);
    flock(folder, LOCK_EX);
    int status = import(path);
    if (status == FC_OK)
        status = replace(path);
    close(folder);
    return status;
}
