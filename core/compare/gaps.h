/* Rows that get no ratio, because the other side has no like row, and the cases nearest to them. */
#ifndef COMPARE_GAPS_H
#define COMPARE_GAPS_H

#include "compare/comparison.h"

/* The series from `first` up to `end`. */
struct span {
    size_t first, end;
};

/* The fastest rows of the nearest case. Either or both may be NULL. */
struct neighbours {
    const struct result *device, *host;
};

/* Where the row gives no size or batch, the highest throughput decides: a claim is a best case. */
struct neighbours find_nearest(const struct cases *cases, const struct results *results,
                               const struct result *row, struct span among);

/* What we can measure that is most like the value. */
const char *measurable_value(const struct conditions *conditions, enum axis condition);

enum { MOST_GAPS = 60 };

/* Rows of one series, under one set of conditions, that `among` has no like row for. */
struct gap {
    const struct result **rows;
    size_t count;
    struct span among;
    const struct result *peak; /* the highest throughput, or else the first row */
};

struct gaps {
    struct gap all[MOST_GAPS];
    size_t count;
    bool more;
};

/* In order of I/O case. */
void gaps_find(struct gaps *gaps, const struct comparison *comparison);
void gaps_free(struct gaps *gaps);

#endif
