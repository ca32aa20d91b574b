#include "render/text/outline.h"

#include "compare/cautions.h"
#include "compare/totals.h"
#include "render/text/bounds_text.h"
#include "render/text/gate_text.h"
#include "render/text/grid.h"
#include "render/text/listing.h"
#include "render/text/notes.h"
#include "render/text/ranking_text.h"
#include "render/text/stream_text.h"
#include "render/text/terminal.h"
#include "render/text/totals_text.h"
#include "render/text/unlike.h"

#include <string.h>

/* What every report opens with. */

enum { MOST_RANKINGS = 200 };

static bool is_round_trip(const struct conditions *conditions) {
    return strcmp(conditions->value[AXIS_IO], "roundtrip") == 0;
}

/* Each workload's first ranking, and its first for a round trip. `before` may be NULL. */
static bool is_essential(const struct conditions *conditions, const struct conditions *before) {
    return !before || before->operation != conditions->operation ||
           (is_round_trip(conditions) && !is_round_trip(before));
}

static void describe_rankings(struct document *document, const struct comparison *comparison,
                              bool abridged, struct caveats *caveats) {
    struct rankings rankings = rank_series(comparison);
    const struct conditions *before = NULL;
    for (size_t i = 0; i < rankings.count && i < MOST_RANKINGS; i++)
        if (!abridged || is_essential(rankings.all[i].conditions, before)) {
            describe_ranking(document, comparison, &rankings.all[i], abridged, caveats);
            before = rankings.all[i].conditions;
        }
    if (rankings.count > MOST_RANKINGS)
        document_add(document, BLOCK_TEXT, "There are %zu more rankings; choose rows with --where.",
                     rankings.count - MOST_RANKINGS);
    rankings_free(&rankings);
}

static void tell_what_is_left_out(struct document *document, const struct results *results) {
    size_t failures = 0;
    for (const struct result *row = results->rows; row < results->rows + results->count; row++)
        failures += !row->good && !is_harmless(row) && !results->series[row->series].claim;
    if (failures)
        document_add(document, BLOCK_WARNING,
                     "%zu row%s no time, because of a failure or a wrong result.", failures,
                     failures == 1 ? " has" : "s have");
    document_add(
        document, BLOCK_TEXT,
        "Without --brief: every library and I/O case, crossovers, and figures that get no ratio.");
}

void describe_opening(struct document *document, const struct comparison *comparison,
                      bool abridged) {
    const struct results *results = &comparison->results;
    struct caveats caveats = {0};
    document_add(document, BLOCK_TITLE, "Verdict");
    size_t start = document->count;
    /* Means that give every problem the same weight would only contradict the totals. */
    if (!describe_totals(document, comparison, &caveats))
        describe_rankings(document, comparison, abridged, &caveats);
    describe_bounds(document, results, abridged);
    if (document->count == start && results->series_count == 1)
        document_add(document, BLOCK_TEXT, "There is only %s, and nothing to compare it with.",
                     results->series->title);
    else if (document->count == start)
        document_add(document, BLOCK_TEXT, "No two series have like rows, so there is no ratio.");
    describe_caveats(document, comparison, &caveats);
    if (abridged)
        tell_what_is_left_out(document, results);
}

/* All that `compare` prints, in order. */

enum { FEW_SERIES = 12 };

static void print_gate(const struct comparison *comparison, const struct gate *gate, FILE *to) {
    struct document document = {0};
    describe_regressions(&document, &comparison->results, gate);
    document_print(&document, false, to);
    document_clear(&document);
}

void findings_print(const struct comparison *comparison, const struct gate *gate, bool brief) {
    const struct results *results = &comparison->results;
    bool abridged = brief && results->series_count > FEW_SERIES;
    struct document document = {0};
    describe_streams(&document, results, abridged);
    describe_opening(&document, comparison, abridged);
    if (!abridged) {
        describe_crossovers(&document, comparison);
        describe_failures(&document, results);
        describe_unlike(&document, comparison);
        describe_cautions(&document, results);
        describe_machines(&document, results);
    }
    document_print(&document, abridged, stdout);
    document_clear(&document);
    if (!brief) {
        putchar('\n');
        listing_print(comparison, stdout);
    }
    if (gate) {
        putchar('\n');
        print_gate(comparison, gate, stdout);
    }
}

void findings_write_csv(const struct comparison *comparison, const struct gate *gate) {
    listing_write_csv(comparison, stdout);
    if (gate)
        print_gate(comparison, gate, stderr);
}

enum { MOST_SIZES = 40 };

static bool has_flagged_time(const struct results *results) {
    for (size_t i = 0; i < results->count; i++)
        if (*results->rows[i].flags_text && results->rows[i].time_us > 0)
            return true;
    return false;
}

bool summary_print(const char *path, FILE *to, struct error *error) {
    struct comparison comparison = {
        .results.sources = {.paths = (char *const[]){(char *)path}, .count = 1}};
    struct document document = {0};
    bool loaded = comparison_load(&comparison, NULL, false, error);
    if (loaded) {
        bool has_verdict = comparison.results.series_count > 1 || has_calls(&comparison.results);
        if (has_verdict)
            describe_opening(&document, &comparison, false);
        document_add(&document, BLOCK_TITLE, "Time for one batch%s",
                     has_flagged_time(&comparison.results) ? " (* is flagged: see the notes)" : "");
        describe_grids(&document, &comparison.results, READABLE_TIME, MOST_SIZES);
        if (!has_verdict)
            describe_caveats(&document, &comparison, &(struct caveats){0});
        describe_crossovers(&document, &comparison);
        describe_cautions(&document, &comparison.results);
        describe_failures(&document, &comparison.results);
        describe_streams(&document, &comparison.results, false); /* last, to stay on the screen */
        document_print(&document, true, to);
    }
    document_clear(&document);
    comparison_free(&comparison);
    return loaded;
}
