/* Rows as lines over the sizes: what a wide table has as columns. */
#ifndef RESULTS_SERIES_CURVES_H
#define RESULTS_SERIES_CURVES_H

#include "results/series/results.h"

/* One series under one set of conditions, at one rank and batching. */
struct curve {
    const struct result **rows; /* by size */
    size_t count;
};

/* Curves that are shown together. */
struct panel {
    const struct curve *curves;
    size_t count;
};

struct curves {
    struct curve *all; /* by operation, rank, batching, series and I/O case */
    size_t count;
    const struct result **rows;
};

/* Rows that state no size are on no curve. */
void curves_build(struct curves *curves, const struct results *results);
void curves_free(struct curves *curves);

/* Every size that a curve has, in order, for the caller to free. */
const struct size **panel_sizes(struct panel panel, size_t *count);

/* NULL if the curve has no row of that size. */
const struct result *curve_at(const struct curve *curve, const struct size *size);

#endif
