/* --problems FILE: a table with a header, or else one problem a line. */
#ifndef CLI_PROBLEMS_FILE_H
#define CLI_PROBLEMS_FILE_H

#include "base/error.h"
#include "sweep/lists.h"

/* Replaces the size list of axes that are complete. `flags` has what was typed for each axis.
 * `all_calls` has those that the file lists as left out too. */
bool read_problems(const char *path, char *const *flags, struct axes *axes, uint64_t *all_calls,
                   struct error *error);

#endif
