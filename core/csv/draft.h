/* A file that takes its name's place in one step, once it is whole. */
#ifndef CSV_DRAFT_H
#define CSV_DRAFT_H

#include <stdbool.h>

/* Starts zeroed, which is no draft. */
struct draft {
    char *path;   /* where it is written */
    char *target; /* what it replaces; NULL if it is already under its name */
    int replaced; /* that file, held open to keep its lock */
};

/* Whether a new file can be put in the place of this open one. Not if its folder is closed to us,
 * nor if it was named as a descriptor, since whoever opened that would be left with the old one. */
bool can_be_replaced(const char *path, int descriptor);

/* Makes a draft with the owner and permissions of the open file, and gives its descriptor. The
 * draft takes over the old one. On failure these two give -1 or false, and errno. */
int draft_begin(struct draft *draft, const char *path, int descriptor);
bool draft_keep(struct draft *draft);

/* Removes it, unless it was kept. */
void draft_drop(struct draft *draft);

#endif
