/* From the text of --backend to running entries. */
#ifndef RUN_ENTRIES_ENTRIES_H
#define RUN_ENTRIES_ENTRIES_H

#include "run/entries/entry.h"

struct entries {
    struct entry *all[MAX_WORKERS];
    size_t count;
    bool named; /* asked for, rather than there by default */
};

/* Loads and opens each backend in `list`, or every one there is if that is NULL. Fails on a mistake
 * in the list; a backend that cannot be used is marked unavailable. Free them whatever happens.
 * Each will need a worker for every one of `repeats`. From here on, this process and its workers
 * keep to one kind of core. */
bool entries_open(const char *list, double timeout, unsigned repeats, struct entries *entries,
                  struct error *error);

/* Drops the unavailable ones, saying why if they were asked for. False if any of them was. */
bool entries_drop_unavailable(struct entries *entries);
void entries_free(struct entries *entries);

#endif
