/* A folder that stands for / while /proc and /sys are read. */
#ifndef TESTS_UNIT_MADE_UP_ROOT_H
#define TESTS_UNIT_MADE_UP_ROOT_H

#include "tap.h"

#include "system/linux/linux.h"

#include <ftw.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

static void make_root(void) {
    static char root[32];
    system_root = mkdtemp(strcpy(root, "made-up-root-XXXXXX"));
    if (!system_root)
        exit(1);
}

static void put(const char *name, const char *text) {
    char path[512];
    snprintf(path, sizeof path, "%s/%s", system_root, name);
    for (char *slash = path + strlen(system_root); (slash = strchr(slash + 1, '/')); *slash = '/') {
        *slash = '\0';
        mkdir(path, 0700);
    }
    FILE *file = fopen(path, "w");
    EXPECT(file && fputs(text, file) >= 0 && fclose(file) == 0);
}

static int remove_one(const char *path, const struct stat *about, int type, struct FTW *place) {
    (void)about, (void)type, (void)place;
    return remove(path);
}

static void remove_root(void) {
    nftw(system_root, remove_one, 8, FTW_DEPTH);
}

#endif
