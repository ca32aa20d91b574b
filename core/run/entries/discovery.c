#include "run/entries/discovery.h"

#include "base/memory.h"
#include "base/text.h"
#include "system/paths.h"

#include <dirent.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define SCRIPT_SUFFIX ".py"

bool is_script(const char *path) {
    const char *dot = strrchr(path, '.');
    return dot && strcmp(dot, SCRIPT_SUFFIX) == 0;
}

const struct plugin_file *plugin_files_find(const struct plugin_files *files, const char *name) {
    for (size_t i = 0; i < files->count; i++)
        if (strcasecmp(files->all[i].name, name) == 0)
            return &files->all[i];
    return NULL;
}

static struct plugin_file *add(struct plugin_files *files, const char *name) {
    if (plugin_files_find(files, name))
        return NULL;
    files->all = grow(files->all, files->count, sizeof(struct plugin_file));
    files->all[files->count] = (struct plugin_file){.name = must(strdup(name))};
    return &files->all[files->count++];
}

static void add_files(struct plugin_files *files, const char *path, const char *suffix) {
    DIR *folder = opendir(path);
    if (!folder)
        return;
    for (struct dirent *file; (file = readdir(folder));) {
        char *dot = strrchr(file->d_name, '.');
        if (!dot || dot == file->d_name || strcmp(dot, suffix) != 0)
            continue;
        *dot = '\0';
        struct plugin_file *found = add(files, file->d_name);
        if (found)
            found->path = text_format("%s/%s%s", path, file->d_name, suffix);
    }
    closedir(folder);
}

static void add_folder(struct plugin_files *files, const char *path) {
    add_files(files, path, ".so");
    add_files(files, path, SCRIPT_SUFFIX);
}

/* Each line of these lists is a name, a tab and a remedy. Only a package has extras. */
static void add_listed(struct plugin_files *files, const char *folder, bool built) {
    char *path = text_format("%s/%s", folder, built ? "extras.txt" : "unbuilt.txt"), line[512];
    FILE *file = fopen(path, "re");
    while (file && fgets(line, sizeof line, file)) {
        char *remedy = line, *name = strsep(&remedy, "\t");
        struct plugin_file *found = remedy ? add(files, name) : NULL;
        if (!found)
            continue;
        found->remedy = must(strdup(text_trim(remedy)));
        found->path = built ? text_format("%s/%s.so", folder, name) : NULL;
    }
    if (file)
        fclose(file);
    free(path);
}

static int by_name(const void *a, const void *b) {
    return strcmp(((const struct plugin_file *)a)->name, ((const struct plugin_file *)b)->name);
}

struct plugin_files plugin_files_read(void) {
    struct plugin_files files = {0};
    const char *search = getenv("FFTCOMPARE_BACKEND_PATH");
    char *folders = must(strdup(search ? search : "")), *rest = folders;
    for (const char *folder; (folder = strsep(&rest, ":"));)
        add_folder(&files, folder);
    free(folders);

    const char *data = getenv("XDG_DATA_HOME"), *home = getenv("HOME");
    char *own = data && *data == '/'
                    ? text_format("%s/fftcompare/backends", data)
                    : text_format("%s/.local/share/fftcompare/backends", home ? home : "");
    add_folder(&files, own);
    free(own);

    char *shipped = path_of_plugins();
    add_listed(&files, shipped, false); /* first, since an earlier build may have left the plugin */
    add_listed(&files, shipped, true);
    add_folder(&files, shipped);
    free(shipped);
    char *python = path_of_python(), *libraries = text_format("%s/libraries", python);
    add_folder(&files, libraries);
    free(libraries);
    free(python);
    if (files.count)
        qsort(files.all, files.count, sizeof(struct plugin_file), by_name);
    return files;
}

bool runs_only_when_named(const struct plugin_file *file) {
    return file->path && is_script(file->path);
}

void plugin_files_free(struct plugin_files *files) {
    for (size_t i = 0; i < files->count; i++) {
        free(files->all[i].name);
        free(files->all[i].path);
        free(files->all[i].remedy);
    }
    free(files->all);
}
