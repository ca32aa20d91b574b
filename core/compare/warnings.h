/* What could change the choice that the rankings and totals suggest. */
#ifndef COMPARE_WARNINGS_H
#define COMPARE_WARNINGS_H

#include "compare/matchups.h"
#include "compare/totals.h"

enum { SEVERAL_TIMES = 3, LISTED_SERIES = 4 };

/* The gravest first. The comments tell which members of a warning each one has. */
enum warning_kind {
    WARNING_FAILURES,       /* series, count of rows */
    WARNING_OVERSUBSCRIBED, /* likewise */
    WARNING_STALLS,       /* series, count of rows; the first's row whose mean is `factor` times its
                             median */
    WARNING_NOISE,        /* those of two series that it leaves open which are the user's own */
    WARNING_INACCURACY,   /* series; the first's worst row and factor, and count `of` its cases */
    WARNING_IDLE_CORES,   /* a series, which is `factor` times slower than `ahead` */
    WARNING_MODEST_BUILD, /* likewise */
    WARNING_DISTURBED,    /* series, count of rows that were busy or throttled */
    /* What the figures rest on. These have no more. */
    WARNING_ONE_RUN,
    WARNING_BEST_TIMES,
    WARNING_SINGLE_EXECUTIONS,
    WARNING_TIMING_UNKNOWN,
    WARNING_TAKEN_AS_EXACT,
    WARNING_KINDS
};

struct warning {
    enum warning_kind kind;
    const struct series *series[LISTED_SERIES], *ahead;
    size_t series_count; /* may be more than are listed */
    const struct result *row;
    size_t count, of;
    double factor;
};

/* At most one of each kind, in their order. */
struct warnings {
    struct warning all[WARNING_KINDS];
    size_t count;
};

/* `matchups` is by ranking. A gate tells for itself what the noise leaves open. */
struct warnings find_warnings(const struct comparison *comparison, bool gated,
                              const struct workloads *workloads, const struct rankings *rankings,
                              const struct matchups *matchups);

#endif
