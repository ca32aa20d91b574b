/* Findings on their way into a document, and how much of each part it has room for. */
#ifndef RENDER_TEXT_VIEW_H
#define RENDER_TEXT_VIEW_H

#include "compare/findings.h"
#include "render/text/document.h"

/* In the order of the parts that they bound. */
enum limit {
    LIMIT_MISSING,
    LIMIT_REGRESSIONS,
    LIMIT_CLAIM_TABLES,
    LIMIT_CLAIM_ROWS,
    LIMIT_CLAIM_LINES,
    LIMIT_TOTALS,
    LIMIT_TOTAL_ROWS,
    LIMIT_LATER_TOTAL_ROWS,
    LIMIT_PROBLEMS,
    LIMIT_PROGRAM,
    LIMIT_PROGRAM_CHOICES,
    LIMIT_STREAM_ROWS,
    LIMIT_OPERATIONS, /* with more, the rankings give way to a line each */
    LIMIT_RANKINGS,
    LIMIT_FIRST_ROWS,
    LIMIT_LATER_ROWS,
    LIMIT_MACHINES_TOLD,
    LIMIT_SUMMARY_IO_CASES,
    LIMIT_SUMMARIES,
    LIMIT_SCALINGS, /* of each kind */
    LIMIT_SCALING_TABLES,
    LIMIT_BASELINES,
    LIMIT_LIBRARIES,
    LIMIT_NEAREST,
    LIMIT_CHOICES,
    LIMIT_CROSSOVERS,
    LIMIT_WARNINGS,
    LIMIT_GAPS,
    LIMIT_FAILURES,
    LIMIT_NOTES,
    LIMIT_MACHINES,
    /* These are 0 or 1. */
    LIMIT_EXPLANATIONS, /* sentences that say nothing new */
    LIMIT_LONG_NAMES,   /* the hardware in sentences, which the table has too */
    LIMIT_SPACING,      /* empty lines */
    LIMIT_COUNT
};

struct view {
    struct document *document;
    const struct findings *findings;
    const struct results *results;
    size_t most[LIMIT_COUNT];
    size_t told[LIMIT_COUNT]; /* the first items of a list, which stand elsewhere */
    bool cut[LIMIT_COUNT];
    bool shared;     /* others will read it, so it names no folder */
    bool rest_above; /* what it has no room for is printed before it */
};

/* How many of `count` items there is room for. */
static inline size_t view_take(struct view *view, enum limit limit, size_t count) {
    view->cut[limit] |= count > view->most[limit];
    return count > view->most[limit] ? view->most[limit] : count;
}

/* What a sentence calls a series. `usual` is its name or its label. */
static inline const char *view_name(const struct view *view, const struct series *series,
                                    const char *usual) {
    return !view->most[LIMIT_LONG_NAMES] && series->sole_of_library ? series->library : usual;
}

#endif
