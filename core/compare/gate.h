/* The gate: which cases got slower, lost accuracy or lost their result, and which it cannot tell.
 */
#ifndef COMPARE_GATE_H
#define COMPARE_GATE_H

#include "compare/comparison.h"

enum { LISTED_REGRESSIONS = 100 };

struct gate_rules {
    double percent;         /* slower; NAN if speed is not checked */
    double accuracy_factor; /* on error_l2; NAN likewise */
    bool strict;            /* an undecided case fails */
};

enum regression_kind {
    REGRESSION_SLOWER,
    REGRESSION_SLOWER_ON_AVERAGE,
    REGRESSION_UNDECIDED,
    REGRESSION_LESS_HEADROOM,
    REGRESSION_LESS_HEADROOM_ON_AVERAGE,
    REGRESSION_LESS_ACCURATE,
    REGRESSION_NO_TIME,
    REGRESSION_NOT_COMPARABLE,
    REGRESSION_CASE_MISSING,
    REGRESSION_SERIES_MISSING
};

struct regression {
    enum regression_kind kind;
    size_t series;
    const struct joined_case *joined;  /* NULL if it is about a whole series */
    const struct result *now, *before; /* where there is one */
    struct judgement judgement;        /* if it is about speed; of a series, only the ratio */
    size_t cases;                      /* if it is about a whole series */
    bool with_stalls;                  /* the new time is a mean */
    bool lacks_mean; /* and the baseline is too old to tell whether it stalled too */
};

struct gate {
    struct gate_rules rules;
    size_t checked, failed; /* cases that got slower or lost their result */
    size_t timed, undecided, paired, on_one_run;
    size_t with_errors, less_accurate;
    size_t slower_series; /* on average, although none of their cases is for certain */
    /* The smallest slowdown that would have failed, in percent: in the median and the worst case.
     */
    double usually_seen, always_seen;
    struct regression listed[LISTED_REGRESSIONS]; /* the first ones */
    size_t listed_count;
    bool incomplete; /* a run lacks rows */
    /* A backend that had one core on one side, and all by default on the other; or NULL. */
    const struct series *old_threads, *new_threads;
};

/* The comparison must have a baseline. */
void gate_check(struct gate *gate, const struct comparison *comparison, struct gate_rules rules);
bool gate_fails(const struct gate *gate);

#endif
