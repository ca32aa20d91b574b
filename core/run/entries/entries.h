/* From the text of --backend to running entries. */
#ifndef RUN_ENTRIES_ENTRIES_H
#define RUN_ENTRIES_ENTRIES_H

#include "run/entries/entry.h"
#include "sweep/sweep.h"

/* On how many ranks the distributed plugins are to run, and what starts them. */
struct ranks_wish {
    struct rank_counts listed; /* for all problems; without any, 1 */
    struct rank_counts of_sizes;
    bool only_of_sizes;   /* every size has its own */
    const char *launcher; /* or NULL */
};

struct entries {
    struct entry *all[MAX_WORKERS];
    size_t count;
    bool named;        /* asked for, rather than there by default */
    bool ranks_wanted; /* else distributed plugins run only when they are named */
};

/* Loads and opens each backend in `list`, or every one there is if that is NULL. Fails on a mistake
 * in the list; a backend that cannot be used is marked unavailable. Free them whatever happens.
 * Each will need a worker for every one of `repeats`. From here on, this process and its workers
 * keep to one kind of core. */
bool entries_open(const char *list, double timeout, unsigned repeats,
                  const struct ranks_wish *ranks, struct entries *entries, struct error *error);

/* Drops the unavailable ones, saying why if they were asked for. False if any of them was. */
bool entries_drop_unavailable(struct entries *entries);
/* Starts the ranks of those that have any, which tell their machines. A failure is left pending. */
void entries_launch(struct entries *entries);

void entries_free(struct entries *entries);

#endif
