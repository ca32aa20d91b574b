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
    return core->fail(FC_FAILED, "cannot %s the wisdom file %s: %s", doing, last_part_of(path),
                      strerror(errno));
}

/* A section's first line has a checksum of the planner's solvers. Setting up threads adds solvers
 * and numbers the others anew, so plans cannot be carried from one kind of section to the other. */
enum { PLAIN, THREADED, SORTS, HEADING_BYTES = 256 };
static char headings[PRECISIONS][SORTS][HEADING_BYTES];

/* Starts zeroed. */
struct sections {
    char *text[PRECISIONS][SORTS]; /* or NULL */
    int first[PRECISIONS];         /* the sort that an ordinary program finds */
};

static void free_sections(struct sections *sections) {
    for (int precision = 0; precision < PRECISIONS; precision++)
        for (int sort = 0; sort < SORTS; sort++)
            free(sections->text[precision][sort]);
}

/* SORTS if it is no section of this precision. */
static int sort_of(int precision, const char *text) {
    int sort = 0;
    for (const char *heading; sort < SORTS; sort++)
        if (*(heading = headings[precision][sort]) && strncmp(text, heading, strlen(heading)) == 0)
            break;
    return sort;
}

/* Takes the text over. */
static void put_section(struct sections *sections, int precision, int sort, char *text) {
    char **place = sections->text[precision];
    if (!place[PLAIN] && !place[THREADED])
        sections->first[precision] = sort;
    free(place[sort]);
    place[sort] = text;
}

/* NULL if its parentheses are not closed. */
static const char *end_of_section(const char *text) {
    for (int depth = 0; *text; text++)
        if ((depth += (*text == '(') - (*text == ')')) == 0)
            return text + 1;
    return NULL;
}

/* Gives what follows the section, or NULL if it is not one of ours. A file that was put together
 * with `cat` may have several for one planner, and their plans are joined. */
static const char *take_section(struct sections *sections, const char *text) {
    const char *end = end_of_section(text);
    for (int precision = 0; end && precision < PRECISIONS; precision++) {
        int sort = sort_of(precision, text);
        if (sort == SORTS)
            continue;
        const char *earlier = sections->text[precision][sort];
        const char *rest = earlier ? text + strlen(headings[precision][sort]) : text;
        char *joined;
        if (asprintf(&joined, "%.*s%.*s\n", earlier ? (int)(strrchr(earlier, ')') - earlier) : 0,
                     earlier ? earlier : "", (int)(end - rest), rest) < 0)
            return NULL;
        put_section(sections, precision, sort, joined);
        return end;
    }
    return NULL;
}

static int damaged(const char *path) {
    return core->fail(FC_FAILED,
                      "the wisdom file %s is damaged, or was not made by this build of FFTW; "
                      "delete it or name another",
                      last_part_of(path));
}

static int read_sections(const char *path, struct sections *sections) {
    FILE *file = fopen(path, "re");
    if (!file)
        return errno == ENOENT ? FC_OK : file_error("read", path);
    char *text = NULL;
    size_t capacity = 0;
    ssize_t bytes = getdelim(&text, &capacity, '\0', file);
    int status = ferror(file) ? file_error("read", path) : FC_OK;
    for (const char *at = text; status == FC_OK && bytes > 0 && at < text + bytes;)
        if (!(at = isspace((unsigned char)*at) ? at + 1 : take_section(sections, at)))
            status = damaged(path);
    free(text);
    fclose(file);
    return status;
}

static void learn_heading(int precision, int sort) {
    char *text = libraries[precision].export_wisdom_to_string();
    if (text)
        snprintf(headings[precision][sort], HEADING_BYTES, "%.*s", (int)strcspn(text, "\r\n"),
                 text);
    free(text);
}

/* It leaves no planner behind, since threads must be set up before that is. */
static bool learn_headings(int precision) {
    const struct library *library = &libraries[precision];
    if (!library->export_wisdom_to_string || !library->import_wisdom_from_string ||
        !library->cleanup)
        return false;
    learn_heading(precision, PLAIN);
    library->cleanup();
    if (library->init_threads && library->cleanup_threads && library->init_threads()) {
        learn_heading(precision, THREADED);
        library->cleanup_threads();
    }
    return *headings[precision][PLAIN] == '(';
}

static int open_folder(const char *path) {
    char copy[PATH_MAX];
    snprintf(copy, sizeof copy, "%s", path);
    return open(dirname(copy), O_RDONLY | O_DIRECTORY | O_CLOEXEC);
}

int wisdom_open(const char *path, bool *only_threaded) {
    if (!learn_headings(DOUBLE) || !learn_headings(SINGLE))
        return core->fail(FC_NO_DEVICE, "wisdom needs a library that keeps it, in both precisions");
    int folder = open_folder(path);
    if (folder < 0)
        return file_error("open the folder of", path);
    close(folder);
    struct sections found = {0};
    int status = read_sections(path, &found);
    *only_threaded = !found.text[DOUBLE][PLAIN] && !found.text[SINGLE][PLAIN] &&
                     (found.text[DOUBLE][THREADED] || found.text[SINGLE][THREADED]);
    free_sections(&found);
    return status;
}

/* Afterwards each planner and its section both have what either had. */
static int exchange(const char *path, struct sections *sections) {
    int status = read_sections(path, sections);
    for (int precision = 0; status == FC_OK && precision < PRECISIONS; precision++) {
        const struct library *library = &libraries[precision];
        char *known = library->export_wisdom_to_string();
        int sort = known ? sort_of(precision, known) : SORTS;
        free(known);
        if (sort == SORTS)
            return no_host_memory("the wisdom");
        const char *kept = sections->text[precision][sort];
        if (kept && !library->import_wisdom_from_string(kept))
            return damaged(path);
        known = library->export_wisdom_to_string();
        if (known && strchr(known + 1, '('))
            put_section(sections, precision, sort, known);
        else
            free(known);
    }
    return status;
}

int wisdom_load(const char *path) {
    struct sections sections = {0};
    int status = exchange(path, &sections);
    free_sections(&sections);
    return status;
}

static int replace(const char *path, const struct sections *sections, int first_precision) {
    char draft[PATH_MAX + 64];
    snprintf(draft, sizeof draft, "%s.%ld", path, (long)getpid());
    FILE *file = fopen(draft, "we");
    if (!file)
        return file_error("write", path);
    for (int precision = first_precision; precision < PRECISIONS; precision++)
        for (int i = 0; i < SORTS; i++) {
            const char *text = sections->text[precision][i ^ sections->first[precision]];
            fputs(text ? text : "", file);
        }
    bool written = !ferror(file);
    if (fclose(file) == 0 && written && rename(draft, path) == 0)
        return FC_OK;
    int status = file_error("write", path);
    unlink(draft);
    return status;
}

static bool has(const struct sections *sections, int precision) {
    return sections->text[precision][PLAIN] || sections->text[precision][THREADED];
}

int wisdom_save(const char *path) {
    /* Other processes may be adding to the file. It is replaced, so the lock is on its folder. */
    int folder = open_folder(path);
    if (folder < 0)
        return file_error("open the folder of", path);
    flock(folder, LOCK_EX);
    struct sections sections = {0};
    int status = exchange(path, &sections);
    if (status == FC_OK)
        status = replace(path, &sections, DOUBLE);
    /* FFTW itself reads only a file's first section. */
    if (status == FC_OK && has(&sections, DOUBLE) && has(&sections, SINGLE)) {
        char single[PATH_MAX + 16];
        snprintf(single, sizeof single, "%s.single", path);
        status = replace(single, &sections, SINGLE);
    }
    free_sections(&sections);
    close(folder);
    return status;
}
