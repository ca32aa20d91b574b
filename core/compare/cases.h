/* Joins the series on problem and scenario. A host's row stands in every I/O case. */
#ifndef COMPARE_CASES_H
#define COMPARE_CASES_H

#include "compare/ratio.h"

/* A smooth size has no prime factor above 7. */
enum family { FAMILY_POWER_OF_TWO, FAMILY_SMOOTH, FAMILY_REST, FAMILY_COUNT };

/* A shape is of the family of its most awkward side. */
enum family family_of(const struct size *size);

struct joined_case {
    const struct conditions *conditions;
    const struct size *size;
    uint64_t batch;
    const struct result **rows; /* by series */
    size_t row_count;
    /* Both are NULL unless two rows can be judged. The runner-up is the fastest of those that the
     * best does not clearly beat, or else of all the others. The ratio is of its time to the best.
     */
    const struct result *best, *runner_up;
    struct ratio runner_up_ratio;
    bool decided;  /* the best is faster than every other */
    bool totalled; /* a workload's total speaks for it, so no ranking does */
    bool measured; /* it has a time that we measured, or no claim */
};

struct cases {
    struct joined_case *all; /* by conditions, size and batch */
    size_t count;
    const struct result **rows;
    size_t *by_series, *series_starts; /* see cases_of */
};

/* Free them whatever the outcome. */
bool cases_build(struct cases *cases, const struct results *results, struct error *error);
void cases_free(struct cases *cases);

/* Whether the row has the shorter of two like times, by however little. Names settle a tie. */
bool is_ahead(const struct results *results, const struct result *row, const struct result *other);

/* The place of the first row of this series or a later one. */
size_t case_seek(const struct joined_case *joined, size_t series);
/* The series' row in the case, or NULL. */
const struct result *case_row(const struct joined_case *joined, size_t series);

/* The places of the cases that a series has a row in, in order. */
const size_t *cases_of(const struct cases *cases, size_t series, size_t *count);

/* How many cases from `first` on have its conditions. */
size_t group_length(const struct cases *cases, const struct joined_case *first);

#endif
