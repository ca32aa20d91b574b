/* How long a recorded program's transforms take under each series: the times weighted by `calls`.
 */
#ifndef COMPARE_TOTALS_H
#define COMPARE_TOTALS_H

#include "compare/ranking.h"

struct weighted_case {
    const struct joined_case *joined;
    double calls; /* the same for every series: the most that any of its rows has */
    double share; /* the largest that it has of any series' total */
};

struct total {
    size_t series;
    double time_us; /* of the cases that it has a time for */
    size_t timed;   /* those cases. Without them all, it gets no speed-up */
    struct speedup speedup;
};

/* The problems that have calls, in one scenario. */
struct workload_totals {
    const struct conditions *conditions; /* of one of them */
    struct weighted_case *cases;         /* that some series timed, the largest share first */
    size_t case_count, untimed_cases;
    double calls, untimed_calls;
    struct total *totals; /* the whole ones first, and of those the shortest */
    size_t total_count, whole_count;
    const struct total *baseline; /* one that --baseline names, or the first; NULL unless whole */
    struct speedup lead;          /* of the first over the second, if both are whole */
    bool calls_differ;            /* between the rows of a case */
};

struct workloads {
    struct workload_totals *all;
    size_t count;
    size_t unweighted; /* measured cases without calls */
    bool cover_all;    /* there is no such case, and no claim */
};

bool has_calls(const struct results *results);

struct workloads workloads_make(const struct comparison *comparison);
void workloads_free(struct workloads *workloads);

/* All the case's calls under the series, or NAN. */
double weighted_time_us(const struct weighted_case *weighted, size_t series);

#endif
