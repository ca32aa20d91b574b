#include "csv/draft.h"

#include "base/text.h"

#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

/* In the folder of a path that is absolute. */
static char *beside(const char *path, const char *name) {
    return text_format("%.*s/%s", (int)(strrchr(path, '/') - path), path, name);
}

bool can_be_replaced(const char *path, int descriptor) {
    struct stat file, other;
    if (fstat(descriptor, &file) != 0 || strncmp(path, "/dev/fd/", 8) == 0 ||
        strncmp(path, "/proc/", 6) == 0)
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

int draft_begin(struct draft *draft, const char *path, int descriptor) {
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

bool draft_keep(struct draft *draft) {
    if (draft->target && rename(draft->path, draft->target) != 0)
        return false;
    forget(draft);
    return true;
}

void draft_drop(struct draft *draft) {
    if (draft->path)
        unlink(draft->path);
    forget(draft);
}
