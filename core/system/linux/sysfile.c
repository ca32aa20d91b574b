#include "system/linux/linux.h"

#include "base/text.h"

#include <ctype.h>
#include <limits.h>
#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

const char *system_root = "";

static FILE *open_under_root(const char *path) {
    char full[PATH_MAX] = "";
    text_append(full, sizeof full, "%s%s", system_root, path);
    return fopen(full, "re");
}

struct sysline sysfile_text(const char *key, const char *path_format, ...) {
    char path[PATH_MAX], line[sizeof(struct sysline)];
    va_list arguments;
    va_start(arguments, path_format);
    vsnprintf(path, sizeof path, path_format, arguments);
    va_end(arguments);

    struct sysline found = {""};
    size_t length = strlen(key);
    FILE *file = open_under_root(path);
    while (file && fgets(line, sizeof line, file)) {
        char *rest = line + length;
        if (strncmp(line, key, length) != 0 || (length && !strchr(" \t:=", *rest)))
            continue;
        rest += strspn(rest, " \t:=\"");
        rest[strcspn(rest, "\"")] = '\0';
        TEXT_COPY(found.text, text_trim(rest));
        break;
    }
    if (file)
        fclose(file);
    return found;
}

double sysline_number(struct sysline line) {
    return isdigit((unsigned char)line.text[0]) ? strtod(line.text, NULL) : NAN;
}

static bool lists(char *controllers, const char *wanted) {
    for (const char *name; (name = strsep(&controllers, ","));)
        if (strcmp(name, wanted) == 0)
            return true;
    return false;
}

void for_each_cgroup(const char *controller, void (*visit)(const char *folder, void *context),
                     void *context) {
    char line[PATH_MAX], folder[PATH_MAX];
    FILE *file = open_under_root("/proc/self/cgroup");
    while (file && fgets(line, sizeof line, file)) {
        char *path = text_trim(line);
        strsep(&path, ":");
        char *controllers = strsep(&path, ":");
        bool unified = path && !*controllers; /* version 2 has one tree for all controllers */
        if (!path || !(unified || lists(controllers, controller)))
            continue;
        /* In a container the upper part of the path is mounted away, so go on up to the root. */
        for (char *end = strchr(path, '\0'); end; end = strrchr(path, '/')) {
            *end = '\0';
            snprintf(folder, sizeof folder, "/sys/fs/cgroup/%s%s", unified ? "" : controller, path);
            visit(folder, context);
        }
    }
    if (file)
        fclose(file);
}
