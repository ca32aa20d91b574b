/* Finding plugins by name. The current folder is never searched. */
#ifndef RUN_ENTRIES_DISCOVERY_H
#define RUN_ENTRIES_DISCOVERY_H

#include <stdbool.h>
#include <stddef.h>

struct plugin_file {
    char *name;
    char *path;   /* NULL if it ships with the project but was not built */
    char *remedy; /* what to install: for one of those, or one whose library is an optional extra */
};

/* By name. Of two with one name, only the one that the search meets first. */
struct plugin_files {
    struct plugin_file *all;
    size_t count;
};

struct plugin_files plugin_files_read(void);
const struct plugin_file *plugin_files_find(const struct plugin_files *files, const char *name);
void plugin_files_free(struct plugin_files *files);

/* Whether a plugin is a Python file. */
bool is_script(const char *path);

/* True of a script, which may take seconds to start. */
bool runs_only_when_named(const struct plugin_file *file);

#endif
