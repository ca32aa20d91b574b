#include "render/text/outline.h"

#include "base/memory.h"
#include "render/text/claims_text.h"
#include "render/text/commands.h"
#include "render/text/details.h"
#include "render/text/gate_text.h"
#include "render/text/grid.h"
#include "render/text/listing.h"
#include "render/text/program_text.h"
#include "render/text/ranking_text.h"
#include "render/text/scaling_text.h"
#include "render/text/stream_text.h"
#include "render/text/totals_text.h"
#include "render/text/unlike.h"
#include "render/text/warnings_text.h"

#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

enum {
    SCREEN_LINES = 23,
    BRIEF_LINES = 40,
    MOST_SIZES = 40,
    MOST_ITEMS = 200,
    MOST_ROWS = 60,
    FEW_OPERATIONS = 4
};

static void describe_lack_of_ratio(struct view *view) {
    const struct findings *findings = view->findings;
    if (findings->rankings.count || findings->workloads.count || findings->choice_count ||
        findings->streams.count || scales_over_ranks(findings) || findings->unmeasured.count ||
        (findings->claims.count && findings->claims.all->bounds.count))
        return;
    if (view->results->series_count == 1)
        document_add(view->document, BLOCK_TEXT,
                     "There is only %s, and nothing to compare it with.",
                     view->results->series->label);
    else
        document_add(view->document, BLOCK_TEXT,
                     "No two series have like rows, so there is no ratio.");
}

/* What was asked for comes first. A part is bounded by the limits from its own to the next one's.
 */
static const struct part {
    void (*describe)(struct view *view);
    enum limit first_limit;
    const char *heading; /* unless it has its own; parts in a row may share one */
    bool is_detail;
} parts[] = {{describe_missing, LIMIT_MISSING, NULL, false},
             {describe_gate, LIMIT_REGRESSIONS, NULL, false},
             {describe_lack_of_ratio, LIMIT_CLAIM_TABLES, NULL, false},
             {describe_claims, LIMIT_CLAIM_TABLES, NULL, false},
             {describe_totals, LIMIT_TOTALS, NULL, false},
             {describe_problems, LIMIT_PROBLEMS, "Where the time goes", false},
             {describe_program, LIMIT_PROGRAM, NULL, false},
             {describe_streams, LIMIT_STREAM_ROWS, NULL, false},
             {describe_rankings, LIMIT_OPERATIONS, NULL, false},
             {describe_scalings, LIMIT_SCALINGS, NULL, false},
             {describe_baselines, LIMIT_BASELINES, "Each against its own baseline", false},
             {describe_libraries, LIMIT_LIBRARIES, "Each library against itself", false},
             {describe_unmeasured, LIMIT_NEAREST, NULL, false},
             {describe_choices, LIMIT_CHOICES, "Before you choose", false},
             {describe_crossovers, LIMIT_CROSSOVERS, "Before you choose", false},
             {describe_warnings, LIMIT_WARNINGS, "Before you choose", false},
             {describe_gaps, LIMIT_GAPS, "Side by side, without a ratio", true},
             {describe_failures, LIMIT_FAILURES, "Rows without a time", true},
             {describe_notes, LIMIT_NOTES, "Notes", true},
             {describe_machines, LIMIT_MACHINES, "Machines", true},
             {NULL, LIMIT_EXPLANATIONS, NULL, false}};

/* What gives way when there is too little room, and in what order. */
static const struct step {
    enum limit limit;
    size_t most;
} steps[] = {{LIMIT_NOTES, 0},
             {LIMIT_LIBRARIES, 0},
             {LIMIT_GAPS, 1},
             {LIMIT_FAILURES, 4},
             {LIMIT_SCALING_TABLES, 1},
             {LIMIT_EXPLANATIONS, 0},
             {LIMIT_MISSING, 2},
             {LIMIT_CROSSOVERS, 4},
             {LIMIT_CHOICES, 6},
             {LIMIT_MACHINES_TOLD, 4},
             {LIMIT_PROBLEMS, 1},
             {LIMIT_GAPS, 0},
             {LIMIT_FAILURES, 0},
             {LIMIT_CLAIM_ROWS, 8},
             {LIMIT_CLAIM_TABLES, 2},
             {LIMIT_CLAIM_LINES, 12},
             {LIMIT_NEAREST, 2},
             {LIMIT_WARNINGS, 5},
             {LIMIT_SCALING_TABLES, 0},
             {LIMIT_SCALINGS, 4},
             {LIMIT_OPERATIONS, 1},
             {LIMIT_CROSSOVERS, 2},
             {LIMIT_PROBLEMS, 0},
             {LIMIT_LATER_ROWS, 12},
             {LIMIT_FIRST_ROWS, 24},
             {LIMIT_TOTAL_ROWS, 12},
             {LIMIT_REGRESSIONS, 12},
             {LIMIT_STREAM_ROWS, 12},
             {LIMIT_BASELINES, 8},
             {LIMIT_CROSSOVERS, 1},
             {LIMIT_SUMMARY_IO_CASES, 0},
             {LIMIT_SUMMARIES, 24},
             {LIMIT_LATER_ROWS, 6},
             {LIMIT_LATER_TOTAL_ROWS, 6},
             {LIMIT_FIRST_ROWS, 12},
             {LIMIT_CHOICES, 3},
             {LIMIT_WARNINGS, 3},
             {LIMIT_MACHINES_TOLD, 1},
             {LIMIT_LATER_ROWS, 3},
             {LIMIT_FIRST_ROWS, 8},
             {LIMIT_SCALINGS, 2},
             {LIMIT_LONG_NAMES, 0},
             {LIMIT_LATER_ROWS, 0},
             {LIMIT_LATER_TOTAL_ROWS, 0},
             {LIMIT_SPACING, 0},
             {LIMIT_TOTALS, 2},
             {LIMIT_TOTAL_ROWS, 6},
             {LIMIT_PROGRAM_CHOICES, 4},
             {LIMIT_RANKINGS, 4},
             {LIMIT_NEAREST, 1},
             {LIMIT_CLAIM_LINES, 6},
             {LIMIT_FIRST_ROWS, 6},
             {LIMIT_MACHINES_TOLD, 0},
             {LIMIT_REGRESSIONS, 6},
             {LIMIT_BASELINES, 4},
             {LIMIT_RANKINGS, 2},
             {LIMIT_CLAIM_TABLES, 1},
             {LIMIT_WARNINGS, 2},
             {LIMIT_CHOICES, 1},
             {LIMIT_SUMMARIES, 16},
             {LIMIT_SCALINGS, 1},
             {LIMIT_SUMMARIES, 12},
             {LIMIT_STREAM_ROWS, 6},
             {LIMIT_CLAIM_LINES, 3},
             {LIMIT_SUMMARIES, 8},
             {LIMIT_REGRESSIONS, 3},
             {LIMIT_BASELINES, 0},
             {LIMIT_WARNINGS, 1},
             {LIMIT_RANKINGS, 1},
             {LIMIT_TOTALS, 1},
             {LIMIT_CROSSOVERS, 0},
             {LIMIT_SUMMARIES, 4},
             {LIMIT_CHOICES, 0},
             {LIMIT_FIRST_ROWS, 3},
             {LIMIT_NEAREST, 0},
             {LIMIT_MISSING, 1},
             {LIMIT_CLAIM_ROWS, 4},
             {LIMIT_FIRST_ROWS, 0},
             {LIMIT_SUMMARIES, 0},
             {LIMIT_RANKINGS, 0},
             {LIMIT_PROGRAM_CHOICES, 0},
             {LIMIT_TOTAL_ROWS, 2},
             {LIMIT_STREAM_ROWS, 2},
             {LIMIT_CLAIM_TABLES, 0},
             {LIMIT_REGRESSIONS, 1},
             {LIMIT_CLAIM_LINES, 1},
             {LIMIT_SCALINGS, 0},
             {LIMIT_WARNINGS, 0}};

struct view view_of(struct document *document, const struct findings *findings, bool shared) {
    static const enum limit of_rows[] = {
        LIMIT_CLAIM_TABLES,  LIMIT_CLAIM_ROWS,    LIMIT_TOTALS,     LIMIT_TOTAL_ROWS,
        LIMIT_PROBLEMS,      LIMIT_STREAM_ROWS,   LIMIT_FIRST_ROWS, LIMIT_LATER_ROWS,
        LIMIT_MACHINES_TOLD, LIMIT_FAILURES,      LIMIT_NOTES,      LIMIT_LATER_TOTAL_ROWS,
        LIMIT_SCALINGS,      LIMIT_SCALING_TABLES};
    struct view view = {document, findings, findings->results, .shared = shared};
    for (enum limit limit = 0; limit < LIMIT_COUNT; limit++)
        view.most[limit] = MOST_ITEMS;
    for (size_t i = 0; i < COUNT_OF(of_rows); i++)
        view.most[of_rows[i]] = MOST_ROWS;
    view.most[LIMIT_OPERATIONS] = SIZE_MAX;
    return view;
}

/* `heading` is the one that the document is under. */
static void describe_part(struct view *view, const struct part *part, const char **heading) {
    bool continues = part->heading && *heading && strcmp(part->heading, *heading) == 0;
    bool more_above = view->rest_above && part->first_limit >= LIMIT_CHOICES &&
                      view->findings->warnings.count > view->most[LIMIT_WARNINGS];
    if (part->heading && !continues)
        document_add(view->document, BLOCK_HEADING, "%s%s", part->heading,
                     more_above ? " (there is more above)" : "");
    size_t before = view->document->count;
    part->describe(view);
    if (view->document->count > before)
        *heading = part->heading;
    else if (part->heading && !continues)
        document_drop_empty(view->document);
}

static void describe_parts(struct view *view, bool details) {
    const char *heading = NULL;
    for (const struct part *part = parts; part->describe; part++)
        if (part->is_detail == details)
            describe_part(view, part, &heading);
}

static void add_title(struct view *view) {
    const struct results *results = view->results;
    document_add(view->document, BLOCK_TITLE, "Verdict");
    if (results->hardware_count == 1 && strcmp(results->series->hardware, UNNAMED_HARDWARE) != 0)
        document_extend(view->document, " for %s",
                        results->same_cores ? machine_phrase(results->series).text
                                            : results->series->hardware);
}

void describe_verdict(struct document *document, const struct findings *findings) {
    struct view view = view_of(document, findings, true);
    add_title(&view);
    describe_parts(&view, false);
}

void describe_details(struct document *document, const struct findings *findings) {
    struct view view = view_of(document, findings, true);
    document_add(document, BLOCK_TITLE, "Details");
    describe_parts(&view, true);
}

bool rankings_come_first(const struct findings *findings) {
    return !findings->results->coverage.missing_count &&
           (!findings->workloads.count || findings->totals_aside);
}

/* A verdict that has to fit a number of lines. */
struct answer {
    struct view view;
    struct screen screen;
    size_t lines;
    bool brief;            /* nothing comes before it, so it has what details fit */
    const char *extension; /* it ends with the command for such a chart, or NULL */
};

static void describe_answer(struct answer *answer) {
    struct view *view = &answer->view;
    bool cut = false;
    document_clear(view->document);
    memset(view->cut, 0, sizeof view->cut);
    view->document->tight = !answer->brief && !view->most[LIMIT_SPACING];
    view->rest_above = !answer->brief;
    add_title(view);
    describe_parts(view, false);
    if (answer->brief)
        describe_parts(view, true);
    for (enum limit limit = 0; limit < LIMIT_MACHINES; limit++)
        cut |= view->cut[limit];
    if (answer->brief && cut && !view->shared)
        document_add(view->document, BLOCK_TEXT, "There is more without --brief.");
    if (answer->extension) {
        const char *path = view->results->sources.paths[0];
        document_add(view->document, BLOCK_HEADING, "The results are in %s. To chart them:", path);
        tell_charts(view, path, answer->extension);
    }
}

/* The start of line `number`, from 0, or the end of the text. */
static char *line_at(char *text, size_t number) {
    for (; number && *text; text++)
        number -= *text == '\n';
    return text;
}

static bool fits(struct answer *answer) {
    describe_answer(answer);
    char *text = document_text(answer->view.document, answer->screen);
    bool all_there = !*line_at(text, answer->lines);
    free(text);
    return all_there;
}

/* Takes the steps until it fits, and then takes back those that a later one made needless. */
static void fit_answer(struct answer *answer) {
    size_t *most = answer->view.most, before[COUNT_OF(steps)], taken = 0;
    bool fitting = fits(answer), held[LIMIT_COUNT] = {0};
    for (; !fitting && taken < COUNT_OF(steps); taken++) {
        before[taken] = most[steps[taken].limit];
        most[steps[taken].limit] = MIN(before[taken], steps[taken].most);
        fitting = fits(answer);
    }
    while (fitting && taken--) {
        enum limit limit = steps[taken].limit;
        size_t kept = most[limit];
        if (held[limit])
            continue;
        most[limit] = before[taken];
        held[limit] = !fits(answer);
        if (held[limit])
            most[limit] = kept;
    }
    describe_answer(answer);
}

static struct answer start_answer(struct document *document, const struct findings *findings,
                                  struct screen screen, size_t lines) {
    struct answer answer = {view_of(document, findings, false), screen, .lines = lines};
    answer.view.most[LIMIT_MACHINES] = 0;
    if (findings->totals_aside)
        answer.view.most[LIMIT_TOTALS] = answer.view.most[LIMIT_PROBLEMS] = 0;
    if (findings->streams_aside)
        answer.view.most[LIMIT_STREAM_ROWS] = 0;
    /* With many operations, each one's line matters more than a remark on one of them. */
    if (operation_count(&findings->rankings) > FEW_OPERATIONS) {
        answer.view.most[LIMIT_CROSSOVERS] = 0;
        if (findings->results->series->installed)
            answer.view.most[LIMIT_CHOICES] = answer.view.most[LIMIT_WARNINGS] =
                answer.view.most[LIMIT_SCALINGS] = 0;
    }
    return answer;
}

void describe_briefly(struct document *document, const struct findings *findings,
                      struct screen screen, size_t lines, bool shared) {
    struct answer answer = start_answer(document, findings, screen, lines);
    answer.brief = true;
    answer.view.shared = shared;
    fit_answer(&answer);
}

void findings_print_brief(const struct findings *findings) {
    struct document document = {0};
    struct screen screen = screen_of(stdout, true);
    describe_briefly(&document, findings, screen, BRIEF_LINES, false);
    char *text = document_text(&document, screen);
    bool too_long = *line_at(text, BRIEF_LINES); /* as names of any length can make it */
    if (too_long)
        *line_at(text, BRIEF_LINES - 1) = '\0';
    printf("%s%s", text, too_long ? "  ...\n" : "");
    free(text);
    document_clear(&document);
}

/* The details, and each part that the answer had too little room for: the rest of it if it is a
 * list, and otherwise all of it. */
static void describe_the_rest(struct document *document, const struct view *answer, bool machines) {
    static const enum limit lists[] = {LIMIT_REGRESSIONS, LIMIT_CHOICES, LIMIT_CROSSOVERS,
                                       LIMIT_WARNINGS};
    struct view view = view_of(document, answer->findings, false);
    const char *heading = NULL;
    for (size_t i = 0; i < COUNT_OF(lists); i++)
        view.told[lists[i]] = answer->most[lists[i]];
    view.most[LIMIT_MACHINES] *= machines;
    document_add(document, BLOCK_TITLE, "Details");
    describe_parts(&view, true);
    for (const struct part *part = parts + 1; part->describe; part++) {
        struct part rest = *part;
        bool cut = false;
        for (enum limit limit = part->first_limit; limit < part[1].first_limit; limit++)
            cut |= answer->cut[limit];
        if (part->first_limit >= LIMIT_CHOICES)
            rest.heading = "Further findings";
        if (cut && !part->is_detail)
            describe_part(&view, &rest, &heading);
    }
    document_drop_empty(document);
}

static void print_part(const struct findings *findings, void (*describe)(struct view *), FILE *to) {
    struct document document = {0};
    struct view view = view_of(&document, findings, false);
    describe(&view);
    document_print(&document, false, to);
    if (document.count)
        putc('\n', to);
    document_clear(&document);
}

static void print_rest_and_answer(const struct findings *findings, const char *extension) {
    struct document rest = {0}, document = {0};
    struct answer answer =
        start_answer(&document, findings, screen_of(stdout, false), SCREEN_LINES);
    answer.extension = extension;
    fit_answer(&answer);
    describe_the_rest(&rest, &answer.view, !extension);
    if (rest.count)
        putchar('\n');
    document_print(&rest, false, stdout);
    putchar('\n');
    document_print(&document, false, stdout);
    document_clear(&rest);
    document_clear(&document);
}

void findings_print(const struct findings *findings) {
    print_part(findings, describe_missing, stdout);
    listing_print(findings->comparison, stdout);
    print_rest_and_answer(findings, NULL);
}

void findings_write_csv(const struct findings *findings) {
    print_part(findings, describe_missing, stderr);
    listing_write_csv(findings->comparison, stdout);
    print_part(findings, describe_gate, stderr);
}

void findings_print_summary(const struct findings *findings, const char *opening,
                            const char *extension) {
    const struct results *results = findings->results;
    struct document document = {0};
    bool flagged = false;
    for (size_t i = 0; i < results->count; i++)
        flagged |= *results->rows[i].flags_text && results->rows[i].time_us > 0;
    document_add(&document, BLOCK_TEXT, "%s", opening);
    document_add(&document, BLOCK_TITLE, "Time for one batch%s",
                 flagged ? " (* is flagged: see the notes)" : "");
    describe_grids(&document, results, READABLE_TIME, MOST_SIZES);
    document_print(&document, true, stdout);
    document_clear(&document);
    print_rest_and_answer(findings, extension);
}
