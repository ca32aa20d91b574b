/* --problems FILE: a table with a header, or else one problem a line. */
#ifndef CLI_PROBLEMS_FILE_H
#define CLI_PROBLEMS_FILE_H

#include "base/error.h"
#include "csv/recording.h"
#include "sweep/lists.h"

/* Replaces the size list of axes that are complete. `flags` has what was typed for each axis.
 * `recording` starts zeroed; free it whatever the outcome. */
bool read_problems(const char *path, char *const *flags, struct axes *axes,
                   struct recording *recording, struct error *error);

#endif
