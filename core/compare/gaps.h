/* Rows that get no ratio, because the other side has no like row, and the cases nearest to them. */
#ifndef COMPARE_GAPS_H
#define COMPARE_GAPS_H

#include "compare/comparison.h"

/* The series from `first` up to `end`. */
struct span {
    size_t first, end;
};

/* A row, and the fastest rows of the nearest case. Either or both of those may be NULL. */
struct nearest {
    const struct result *row, *device, *host;
};

/* What we can measure that is most like the value. */
const char *measurable_value(const struct conditions *conditions, enum axis condition);

enum { MOST_GAPS = 60, MOST_SHOWN = 6 };

/* Rows of one series, under one set of conditions, that `among` has no like row for. */
struct gap {
    const struct result **rows;
    size_t count;
    struct span among;
    const struct result *peak; /* the highest throughput, or else the first row */
    /* All the rows, or of many just the peak, each with its nearest. */
    struct nearest shown[MOST_SHOWN];
    size_t shown_count;
};

struct gaps {
    struct gap all[MOST_GAPS];
    size_t count;
    bool more;
};

/* In order of I/O case. */
void gaps_find(struct gaps *gaps, const struct comparison *comparison);
void gaps_free(struct gaps *gaps);

/* The user's own problems that the reference results lack. Starts zeroed. */
struct unmeasured {
    const struct result **rows; /* one for each, all of the first one's series */
    size_t count, all_count;    /* those, and the problems of all series */
    struct nearest
        shown[MOST_SHOWN]; /* the first, with the nearest that a device has and that a host has */
    size_t shown_count;
    struct comparison reference; /* whose rows those are */
};

/* Finds nothing unless the reference was given beside other results. Free it whatever the outcome.
 */
bool unmeasured_find(struct unmeasured *found, const struct comparison *comparison,
                     struct error *error);
void unmeasured_free(struct unmeasured *found);

#endif
