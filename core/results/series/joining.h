/* Joins parts into series. Parts from the same software and hardware are one series, unless they
 * give different results for a case: a repeated run is something to compare with. They are taken in
 * the order in which they were measured, so the order of files and rows does not matter. */
#ifndef RESULTS_SERIES_JOINING_H
#define RESULTS_SERIES_JOINING_H

#include "results/read/identity.h"
#include "results/series/results.h"

struct part {
    struct series series;
    struct moment moment; /* of its first row */
    size_t run;           /* a place in `starts` */
    size_t setup; /* parts with the same may be one series: like identity, on one machine or in one
                     sharded sweep, and on one side of a gate */
    size_t
        caller; /* the same for one entry of a run or sharded sweep, whatever it says of itself */
    uint64_t digest; /* of its cases and figures, in any order */
    bool anonymous, sharded;
};

/* Numbers the distinct values of each owner from 0. */
struct numbering {
    struct index values, owners;
    uint32_t *numbers, *counts; /* by value, and by owner */
};

/* Starts zeroed. */
struct parts {
    struct part *all;
    struct index keys, runs, setups, callers;
    struct moment *starts;              /* by run */
    struct numbering figures, variants; /* of each case: claimed figures, and unknown cells */
    struct packer packer;
    struct key key;
};

/* Sets result->series to the number of its part. */
bool parts_add(struct parts *parts, const struct file_row *read, size_t file, bool baseline,
               struct result *result, struct error *error);
void parts_free(struct parts *parts);

void key_add_case(struct key *key, size_t owner, const struct result *result);

/* Makes results->series, and points each row at its own. */
void parts_join(struct parts *parts, struct results *results);

#endif
