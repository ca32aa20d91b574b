/* Loading a plugin's tables, and saying what is wrong with them. */
#ifndef MEASURE_PLUGIN_LOADER_H
#define MEASURE_PLUGIN_LOADER_H

#include "fftcompare_backend.h"

#include <stdbool.h>
#include <stddef.h>

/* Gives the table of the plugin in a file, or NULL and the reason. */
typedef const struct fc_backend *table_loader(const char *path, char *reason, size_t capacity);
table_loader load_shared_object;

bool plugin_load(const char *path, table_loader *loader);

/* Whether the plugin claims this problem, and can understand all of it. */
bool plugin_takes(const struct fc_problem *problem);

#endif
