#include "results/files.h"

#include "base/memory.h"
#include "base/text.h"
#include "csv/output.h"
#include "system/paths.h"

#include <dirent.h>
#include <errno.h>
#include <fnmatch.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

static void add_file(struct files *files, const char *path, bool found) {
    files->all = grow(files->all, files->count, sizeof *files->all);
    files->all[files->count++] = (struct file){.path = must(strdup(path)), .found = found};
}

/* Links to folders are not followed, as they could lead in a circle. */
static bool add_folder(struct files *files, const char *folder, struct error *error) {
    struct dirent **entries = NULL;
    int count = scandir(folder, &entries, NULL, versionsort);
    bool going = count >= 0 || FAIL(error, "cannot read %s: %s", folder, strerror(errno));
    for (int i = 0; i < count; i++) {
        const char *name = entries[i]->d_name;
        char *path =
            text_format("%s%s%s", folder, folder[strlen(folder) - 1] == '/' ? "" : "/", name);
        struct stat about;
        if (going && *name != '.' && lstat(path, &about) == 0 && S_ISDIR(about.st_mode))
            going = add_folder(files, path, error);
        else if (fnmatch("*.csv", name, FNM_PERIOD | FNM_CASEFOLD) == 0)
            add_file(files, path, true);
        free(path);
        free(entries[i]);
    }
    free(entries);
    return going;
}

bool files_add(struct files *files, const char *operand, struct error *error) {
    struct stat about;
    bool exists = strcmp(operand, "-") != 0 && stat(operand, &about) == 0;
    bool is_folder = exists && S_ISDIR(about.st_mode);
    bool published = strcmp(operand, "published") == 0 && (is_folder || !exists);
    bool reference = strcmp(operand, "reference") == 0 && !exists;
    if (!is_folder && !published && !reference) {
        add_file(files, operand, false);
        return true;
    }
    char *folder = published   ? path_of_published()
                   : reference ? path_of_reference()
                               : must(strdup(operand));
    size_t before = files->count;
    bool added = add_folder(files, folder, error) &&
                 (files->count > before || FAIL(error, "the folder %s has no .csv file", folder));
    for (size_t i = before; i < files->count; i++)
        files->all[i].reference = reference;
    free(folder);
    return added;
}

static bool is_same(const char *a, const char *b) {
    return strcmp(a, b) == 0 || same_file(a, b);
}

bool files_add_baseline(struct files *files, const char *operand, struct error *error) {
    struct files own = {0};
    bool listed = files_add(&own, operand, error);
    for (size_t i = 0; listed && i < own.count; i++) {
        size_t place = 0;
        while (place < files->count && !is_same(files->all[place].path, own.all[i].path))
            place++;
        if (place == files->count)
            add_file(files, own.all[i].path, own.all[i].found);
        files->all[place].baseline = true;
        files->all[place].reference |= own.all[i].reference;
    }
    files_free(&own);
    return listed;
}

void files_free(struct files *files) {
    for (size_t i = 0; i < files->count; i++)
        free(files->all[i].path);
    free(files->all);
    *files = (struct files){0};
}
