/* How long a recorded program's transforms take under each series: the times weighted by `calls`,
 * and the planning. */
#ifndef COMPARE_TOTALS_H
#define COMPARE_TOTALS_H

#include "compare/ranking.h"
#include "csv/recording.h"

struct weighted_case {
    const struct joined_case *joined;
    double calls;       /* the same for every series: the most that any of its rows has */
    double share;       /* the largest that it has of any series' total */
    bool hosts_only;    /* no device has it in this I/O case, so `joined` is of another */
    struct usage usage; /* from the row that has those calls */
    double processes;   /* of the program */
};

struct total {
    size_t series;
    double time_us; /* of the cases that it has a time for */
    double plan_us; /* the part of that which is planning */
    size_t timed;   /* those cases. Without them all, it gets no speed-up */
    struct speedup speedup;
};

/* The problems that have calls, in one scenario. */
struct workload_totals {
    const struct conditions *conditions; /* of one of them */
    struct weighted_case *cases;         /* that some series timed, the largest share first */
    size_t case_count, untimed_cases;
    double calls, untimed_calls;
    double all_calls;     /* the program's, with those that have no row here */
    struct total *totals; /* the whole ones first, and of those the shortest */
    size_t total_count, whole_count;
    const struct total *baseline; /* one that --baseline names, or the first; NULL unless whole */
    struct pair_speedup closest;  /* the first against the second, if both are whole */
    bool calls_differ;            /* between the rows of a case */
};

struct workloads {
    struct workload_totals *all;
    size_t count;
    size_t unweighted;      /* measured cases without calls */
    bool withheld;          /* there are calls, but only from incomplete runs, and so no totals */
    size_t reference_cases; /* if no series of the reference has all the problems, the most that one
                               has */
};

/* Marks the cases that are `totalled`. */
struct workloads workloads_make(struct comparison *comparison);
void workloads_free(struct workloads *workloads);
/* Whether it is FFTW, and not another library with that interface. */
bool is_really_fftw(const struct series *series);
/* Making a row's plan as often as the program plans. 0 if that was not recorded. */
double planning_us(const struct results *results, const struct weighted_case *weighted,
                   const struct result *row);
/* All the case's calls and plans under the series, or NAN. */
double weighted_time_us(const struct results *results, const struct weighted_case *weighted,
                        size_t series);

#endif
