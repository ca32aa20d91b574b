/* Which rows a sweep lacks. */
#ifndef RESULTS_SWEEPS_MISSING_H
#define RESULTS_SWEEPS_MISSING_H

#include "fftcompare_backend.h"

#include <stdbool.h>
#include <stddef.h>

enum { LISTED_RANGES = 20 };

/* Of `sweep_row`, both ends included. */
struct row_range {
    uint64_t first, last;
};

struct missing_rows {
    const char *about; /* the cells of one of the sweep's rows */
    uint64_t count, total, range_count;
    struct row_range ranges[LISTED_RANGES]; /* the first */
};

/* Gets the rows of one sweep, each with all its cells (see cells.h), in order of `sweep_row`; a
 * place may come more than once. */
struct missing_rows find_missing_rows(const char *const *rows, size_t count);

/* The first ranges, cut at each problem's end. There are none if the sweep's lists are not known.
 */
struct missing_problems {
    struct fc_problem problems[LISTED_RANGES];
    struct row_range ranges[LISTED_RANGES];
    size_t count;
    uint64_t rows_each;
    bool more;
};
struct missing_problems find_missing_problems(const struct missing_rows *missing);

#endif
