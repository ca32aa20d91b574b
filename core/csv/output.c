#include "csv/output.h"

#include "base/memory.h"
#include "base/text.h"
#include "system/system.h"

#include <errno.h>
#include <fcntl.h>
#include <libgen.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

/* A file that takes its name's place in one step, once it is whole. */

/* In the folder of a path that is absolute. */
static char *beside(const char *path, const char *name) {
    return text_format("%.*s/%s", (int)(strrchr(path, '/') - path), path, name);
}

/* Whether a new file can be put in the place of this open one. Not if its folder is closed to us,
 * nor if it was named as a descriptor, since whoever opened that would be left with the old one. */
static bool can_be_replaced(const char *path, int descriptor) {
    struct stat file, other;
    if (fstat(descriptor, &file) != 0 || is_path_of_descriptor(path))
        return false;
    for (int standard = STDOUT_FILENO; standard <= STDERR_FILENO; standard++)
        if (fstat(standard, &other) == 0 && other.st_dev == file.st_dev &&
            other.st_ino == file.st_ino)
            return false;
    char *target = realpath(path, NULL), *folder = target ? beside(target, ".") : NULL;
    bool can = folder && access(folder, W_OK | X_OK) == 0;
    free(folder);
    free(target);
    return can;
}

/* Makes a draft with the owner and permissions of the open file, and gives its descriptor. The
 * draft takes over the old one. On failure these two give -1 or false, and errno. */
static int draft_begin(struct draft *draft, const char *path, int descriptor) {
    struct stat about;
    char *target = fstat(descriptor, &about) == 0 ? realpath(path, NULL) : NULL;
    char *name = target ? beside(target, ".fftcompare-XXXXXX") : NULL;
    int fresh = name ? mkostemp(name, O_APPEND | O_CLOEXEC) : -1;
    if (fresh < 0) {
        free(name);
        free(target);
        return -1;
    }
    *draft = (struct draft){name, target, descriptor};
    /* Anyone may keep a group of theirs, but only root another's ownership. */
    (void)!fchown(fresh, (uid_t)-1, about.st_gid);
    (void)!fchown(fresh, about.st_uid, (gid_t)-1);
    fchmod(fresh, about.st_mode & 0777);
    flock(fresh, LOCK_EX | LOCK_NB);
    return fresh;
}

static void forget(struct draft *draft) {
    if (draft->target)
        close(draft->replaced);
    free(draft->path);
    free(draft->target);
    *draft = (struct draft){0};
}

static bool draft_keep(struct draft *draft) {
    if (draft->target && rename(draft->path, draft->target) != 0)
        return false;
    forget(draft);
    return true;
}

/* Removes it, unless it was kept. */
static void draft_drop(struct draft *draft) {
    if (draft->path)
        unlink(draft->path);
    forget(draft);
}

static bool cannot_write(const char *name, struct error *error) {
    return FAIL(error, "cannot write %s: %s", name, strerror(errno));
}

bool output_check(const char *path, enum output_mode mode, struct error *error) {
    struct stat about;
    if (!*path)
        return FAIL(error, "the name of the output file is empty");
    if (stat(path, &about) == 0) {
        if (S_ISDIR(about.st_mode))
            return FAIL(error, "%s is a folder; name a file", path);
        if (S_ISREG(about.st_mode) && mode == OUTPUT_NEW)
            return FAIL(error, "%s already exists; choose another name, or replace it with --force",
                        path);
        return access(path, W_OK) == 0 || cannot_write(path, error);
    }
    char *copy = must(strdup(path));
    const char *folder = dirname(copy);
    bool usable = access(folder, W_OK | X_OK) == 0;
    if (!usable && errno == ENOENT)
        error_set(error, "cannot write %s: the folder %s does not exist", path, folder);
    else if (!usable)
        cannot_write(path, error);
    free(copy);
    return usable;
}

bool same_file(const char *one, const char *other) {
    struct stat a, b;
    if (!one || !other)
        return false;
    if (stat(one, &a) != 0 || stat(other, &b) != 0)
        return strcmp(one, other) == 0;
    return S_ISREG(a.st_mode) && a.st_dev == b.st_dev && a.st_ino == b.st_ino;
}

static bool open_file(struct output *output, enum output_mode mode, struct error *error) {
    const char *path = output->name;
    struct stat about;
    bool is_new = stat(path, &about) != 0;
    output->regular = is_new || S_ISREG(about.st_mode);
    int exclusive = mode == OUTPUT_NEW && output->regular ? O_EXCL : 0;
    output->descriptor = open(path, O_WRONLY | O_APPEND | O_CREAT | O_CLOEXEC | exclusive, 0666);
    if (output->descriptor < 0)
        return cannot_write(path, error);
    if (!output->regular)
        return true;
    /* Some cluster file systems have no locks; only a lock that is held stops us. */
    bool opened = flock(output->descriptor, LOCK_EX | LOCK_NB) == 0 || errno != EWOULDBLOCK ||
                  FAIL(error, "another fftcompare is writing %s", path);
    if (opened && is_new)
        output->draft.path = realpath(path, NULL);
    else if (opened && mode == OUTPUT_REPLACE)
        opened = output_start_afresh(output, error);
    if (!opened)
        close(output->descriptor);
    return opened;
}

bool output_start_afresh(struct output *output, struct error *error) {
    if (output->draft.path || !can_be_replaced(output->name, output->descriptor))
        return ftruncate(output->descriptor, 0) == 0 || cannot_write(output->name, error);
    int fresh = draft_begin(&output->draft, output->name, output->descriptor);
    if (fresh < 0)
        return cannot_write(output->name, error);
    output->descriptor = fresh;
    return true;
}

bool output_keep(struct output *output, struct error *error) {
    return ((!output->draft.target || fsync(output->descriptor) == 0) &&
            draft_keep(&output->draft)) ||
           cannot_write(output->name, error);
}

bool output_open(struct output *output, const char *path, enum output_mode mode,
                 struct error *error) {
    *output = (struct output){.name = path ? path : "standard output", .descriptor = STDOUT_FILENO};
    if (path && !(output_check(path, mode, error) && open_file(output, mode, error)))
        return false;
    signal(SIGXFSZ, SIG_IGN); /* a file size limit is then an error like a full disk */
    output->lines = must(open_memstream(&output->pending, &output->pending_bytes));
    return true;
}

bool output_commit(struct output *output, struct error *error) {
    if (fflush(output->lines) != 0)
        return cannot_write(output->name, error);
    off_t start = lseek(output->descriptor, 0, SEEK_END);
    /* pending_bytes may be stale if nothing was printed. */
    size_t bytes = (size_t)ftello(output->lines);
    rewind(output->lines);
    for (size_t done = 0; done < bytes;) {
        ssize_t written = write(output->descriptor, output->pending + done, bytes - done);
        if (written < 0) {
            cannot_write(output->name, error);
            if (output->regular && ftruncate(output->descriptor, start) != 0)
                error_set(error, "%s; its last line is incomplete", error->text);
            return false;
        }
        done += (size_t)written;
    }
    return true;
}

bool output_close(struct output *output, struct error *error) {
    if (!output->lines)
        return true;
    bool kept = !output->regular || fsync(output->descriptor) == 0;
    if (output->descriptor != STDOUT_FILENO && close(output->descriptor) != 0)
        kept = false;
    if (!kept)
        cannot_write(output->name, error);
    draft_drop(&output->draft);
    fclose(output->lines);
    free(output->pending);
    output->lines = NULL;
    return kept;
}
