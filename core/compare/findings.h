/* All that a comparison shows, decided once and unrounded. The terminal, the page, the workbook,
 * JSON and Markdown only present it. The rows that runs lack are in the results' coverage. */
#ifndef COMPARE_FINDINGS_H
#define COMPARE_FINDINGS_H

#include "compare/bounds.h"
#include "compare/cautions.h"
#include "compare/crossovers.h"
#include "compare/gaps.h"
#include "compare/gate.h"
#include "compare/keeping_up.h"
#include "compare/program.h"
#include "compare/scaling.h"
#include "compare/warnings.h"

enum { MOST_CROSSOVERS = 200 };

struct findings {
    const struct comparison *comparison;
    const struct results *results;
    const struct gate *gate; /* or NULL */
    struct workloads workloads;
    struct program program;
    struct rankings rankings;  /* of the cases that no total speaks for */
    struct matchups *matchups; /* by ranking */
    /* By ranking: its first against the series that is in the most rankings. Where the first is
     * that series, or has no case in common with it, against the second. */
    struct pair_speedup *summaries;
    size_t common_baseline;
    const struct ranking *fullest; /* that with the most cases, or NULL */
    struct claims claims;
    struct choice *choices;
    size_t choice_count;
    struct crossovers crossovers;
    struct scalings scalings;
    struct stream_verdicts streams;
    /* Totals and streams of the reference results alone, beside rankings, answer nobody's question.
     */
    bool totals_aside, streams_aside;
    struct warnings warnings;
    struct unmeasured unmeasured;
    struct gaps gaps;
    struct cautions cautions;
    struct row_groups failures;
};

/* They start zeroed, and must not outlive the comparison or the gate. Free them whatever the
 * outcome. */
bool findings_make(struct findings *findings, struct comparison *comparison,
                   const struct gate *gate, struct error *error);
void findings_free(struct findings *findings);

/* The series that speed-ups under these conditions are against, or NOT_FOUND. */
size_t findings_baseline(const struct findings *findings, const struct conditions *conditions);

#endif
