/* Results with their cases, baselines and pairs: what every finding is drawn from. */
#ifndef COMPARE_COMPARISON_H
#define COMPARE_COMPARISON_H

#include "compare/baseline.h"
#include "compare/cases.h"
#include "compare/ratio.h"

struct series_pair {
    size_t series, baseline;
};

/* Those whose means and crossovers are told. Starts zeroed; free `all`. */
struct pairs {
    struct series_pair *all;
    size_t count;
};

/* A case in which both of a pair could be judged. */
struct shared_case {
    const struct joined_case *joined;
    const struct result *row, *baseline;
    struct judgement judgement;
};

/* In the order of the cases, for the caller to free. */
struct shared_case *shared_cases_of(const struct cases *cases, struct series_pair pair,
                                    size_t *count);

/* Zero it and prepare `results` as for results_load. Free it whatever the outcome. */
struct comparison {
    struct results results;
    struct cases cases;
    struct baselines baselines;
    struct pairs pairs;
    bool claims_aside; /* there are measured series, so cases with only claims are not judged */
};

/* `baseline` has a line for each name, file or folder, and may be NULL. For a `gate` it defaults to
 * the first operand, or to the first entry of the only one. */
bool comparison_load(struct comparison *comparison, const char *baseline, bool gate,
                     struct error *error);
void comparison_free(struct comparison *comparison);

/* Whether the case counts towards winners. */
bool comparison_includes(const struct comparison *comparison, const struct joined_case *joined);

#endif
