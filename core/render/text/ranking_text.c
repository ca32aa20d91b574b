#include "render/text/ranking_text.h"

#include "base/memory.h"
#include "compare/crossovers.h"
#include "render/text/wording.h"

#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

enum { MOST_LINES = 60, MOST_MACHINES_IN_A_SENTENCE = 6 };

#define SPEEDUP_HEADER "speed-up|95% interval|range|cases"

static void add_speedup_cells(struct document *document, const struct speedup *speedup,
                              bool is_baseline) {
    struct ratio ratio = speedup->ratio;
    bool has_interval = ratio.low<ratio.high, has_range = speedup->cases> 1 && !is_baseline;
    document_cell(document, speedup->cases ? ratio_phrase(ratio.value).text : "-");
    document_cell(document, is_baseline    ? "baseline"
                            : has_interval ? range_phrase(ratio.low, ratio.high).text
                                           : "");
    document_cell(document, has_range ? range_phrase(speedup->least, speedup->most).text : "");
    document_cell(document, count_phrase(speedup->cases).text);
}

static void tell_more(struct document *document, size_t count) {
    if (count > MOST_LINES)
        document_add(document, BLOCK_TEXT, "And %zu more; choose rows with --where.",
                     count - MOST_LINES);
}

static void add_standings(struct document *document, const struct results *results,
                          const struct ranking *ranking, bool best_only, struct caveats *caveats) {
    bool *shown = allocate(results->hardware_count, sizeof *shown);
    size_t *most_cases = allocate(results->hardware_count, sizeof *most_cases), lines = 0;
    for (const struct standing *at = ranking->standings; at < ranking->standings + ranking->count;
         at++) {
        size_t *most = &most_cases[results->series[at->series].hardware_number];
        *most = MAX(*most, results->series[at->series].claim ? 0 : at->speedup.cases);
    }
    document_table(document, "", "llrrrrr", "library|hardware|" SPEEDUP_HEADER "|wins");
    for (size_t i = 0; i < ranking->count; i++) {
        const struct standing *standing = &ranking->standings[i];
        const struct series *series = &results->series[standing->series];
        bool is_baseline = standing->series == ranking->baseline;
        /* A mean over a few of its cases cannot stand for a machine. */
        bool stands_for_it = !shown[series->hardware_number] &&
                             2 * standing->speedup.cases >= most_cases[series->hardware_number];
        if (best_only && !series->claim && !stands_for_it && !is_baseline)
            continue;
        shown[series->hardware_number] |= !series->claim;
        if (lines++ >= MOST_LINES)
            continue;
        add_series_cells(document, series);
        add_speedup_cells(document, &standing->speedup, is_baseline);
        document_cell(document, count_phrase(standing->wins).text);
        caveats_add(caveats, &standing->speedup);
    }
    tell_more(document, lines);
    free(most_cases);
    free(shown);
}

void tell_lead(struct document *document, const char *fast, const char *slow,
               const struct speedup *speedup) {
    struct phrase ratio = figure_phrase(speedup->ratio.value);
    if (is_too_noisy(speedup->ratio))
        document_extend(document, "%s may be %sx faster than %s", fast, ratio.text, slow);
    else if (speedup->verdict == VERDICT_CLOSE)
        document_extend(document, "%s and %s are too close to call: %sx", fast, slow, ratio.text);
    else
        document_extend(document, "%s is %sx faster than %s", fast, ratio.text, slow);
}

void tell_doubt(struct document *document, struct ratio ratio) {
    if (is_too_noisy(ratio))
        document_extend(document, ", but the data is too noisy to tell (95%% interval %s)",
                        range_phrase(ratio.low, ratio.high).text);
}

static void tell_series_lead(struct document *document, const struct series *all,
                             const struct pair_speedup *pair) {
    const struct speedup *speedup = &pair->speedup;
    document_add(document, BLOCK_TEXT, "%s", "");
    tell_lead(document, all[pair->series].title, all[pair->other].title, speedup);
    if (speedup->cases == 1)
        document_extend(document, " in their one case");
    else if (!strcmp(figure_phrase(speedup->least).text, figure_phrase(speedup->most).text))
        document_extend(document, " in each of %zu cases", speedup->cases);
    else
        document_extend(document, ", the geometric mean of %zu cases from %sx to %sx",
                        speedup->cases, figure_phrase(speedup->least).text,
                        figure_phrase(speedup->most).text);
    tell_doubt(document, speedup->ratio);
    if (speedup->disturbed)
        document_extend(document, "; a machine was busy or throttled in %zu", speedup->disturbed);
    if (speedup->timing != TIMING_MEDIAN)
        document_extend(document, "; by %s",
                        speedup->timing == TIMING_BEST_OF ? "best times" : "single executions");
    document_extend(document, ".");
}

/* "H200 is 1.20x faster than H100, 30.0x faster than EPYC (2 of 2 cores)". Means over different
 * cases cannot be set side by side, so one that leaves some out says so. */
static void tell_hardware_leads(struct document *document, const struct results *results,
                                const struct matchups *matchups, size_t count) {
    document_add(document, BLOCK_TEXT, "With the best library in each case, ");
    for (size_t i = 0; i < count; i++) {
        const struct pair_speedup *pair = &matchups->hardware_leads.all[i];
        const struct speedup *speedup = &pair->speedup;
        struct phrase fast = machine_phrase(results, &results->series[pair->series]);
        struct phrase slow = machine_phrase(results, &results->series[pair->other]);
        if (i && pair->series == pair[-1].series && speedup->verdict == VERDICT_FASTER &&
            pair[-1].speedup.verdict == VERDICT_FASTER) {
            document_extend(document, ", %sx faster than %s",
                            figure_phrase(speedup->ratio.value).text, slow.text);
        } else {
            document_extend(document, "%s", i ? "; " : "");
            tell_lead(document, fast.text, slow.text, speedup);
        }
        if (speedup->cases < matchups->hardware.all->compared)
            document_extend(document, " in their %zu shared case%s", speedup->cases,
                            plural(speedup->cases));
        tell_doubt(document, speedup->ratio);
    }
    document_extend(document, ".");
}

static void tell_hardware_wins(struct document *document, const struct series *all,
                               const struct ranking *ranking) {
    document_extend(document, " Of %zu case%s", ranking->compared, plural(ranking->compared));
    for (size_t i = 0; i < ranking->count && i < MOST_LINES; i++)
        if (ranking->standings[i].wins)
            document_extend(document, ", %s wins %zu", all[ranking->standings[i].series].hardware,
                            ranking->standings[i].wins);
    document_extend(document, "%s.", ranking->decided ? "" : ", none has a clear winner");
}

static void tell_wins(struct document *document, const struct ranking *ranking) {
    size_t open = ranking->compared - ranking->decided;
    if (open && ranking->compared > 1)
        document_add(document, BLOCK_TEXT, "In %zu of %zu cases, none is clearly the fastest.",
                     open, ranking->compared);
    if (ranking->uncompared)
        document_add(document, BLOCK_TEXT, "%zu more case%s no two like times, and so no winner.",
                     ranking->uncompared, ranking->uncompared == 1 ? " has" : "s have");
}

static void add_hardware(struct document *document, const struct results *results,
                         const struct ranking *ranking) {
    document_table(document, "Hardware, with its best library in each case", "lrrrrr",
                   "hardware|" SPEEDUP_HEADER "|wins");
    for (size_t i = 0; i < ranking->count && i < MOST_LINES; i++) {
        const struct standing *standing = &ranking->standings[i];
        document_cell(document, machine_phrase(results, &results->series[standing->series]).text);
        add_speedup_cells(document, &standing->speedup, standing->series == ranking->baseline);
        document_cell(document, count_phrase(standing->wins).text);
    }
    tell_more(document, ranking->count);
}

/* Each group opens with the series that the lines under it are against. */
static void add_counterparts(struct document *document, const struct series *all,
                             const struct matchups *matchups, struct caveats *caveats) {
    const struct pair_speedup *pairs = matchups->counterparts.all;
    document_table(document,
                   matchups->by_baselines ? "Each against its own baseline"
                                          : "Each library against itself",
                   "llrrrr", "library|hardware|" SPEEDUP_HEADER);
    for (size_t i = 0; i < matchups->counterparts.count && i < MOST_LINES; i++) {
        if (!i || pairs[i].other != pairs[i - 1].other) {
            static const char *const cells[] = {"1.00", "baseline", "", ""};
            add_series_cells(document, &all[pairs[i].other]);
            for (size_t c = 0; c < COUNT_OF(cells); c++)
                document_cell(document, cells[c]);
        }
        add_series_cells(document, &all[pairs[i].series]);
        add_speedup_cells(document, &pairs[i].speedup, false);
        caveats_add(caveats, &pairs[i].speedup);
    }
    tell_more(document, matchups->counterparts.count);
}

void describe_ranking(struct document *document, const struct comparison *comparison,
                      const struct ranking *ranking, bool abridged, struct caveats *caveats) {
    const struct results *results = &comparison->results;
    struct matchups matchups = find_matchups(comparison, ranking);
    bool best_only = abridged && matchups.hardware_leads.count;
    document_add(document, BLOCK_HEADING, "%s: speed-up over %s",
                 conditions_phrase(ranking->conditions).text,
                 results->series[ranking->baseline].title);
    add_standings(document, results, ranking, best_only, caveats);
    for (size_t i = 0; !best_only && i < matchups.leads.count; i++) {
        tell_series_lead(document, results->series, &matchups.leads.all[i]);
        caveats_add_lead(caveats, &matchups.leads.all[i], ranking->conditions, false);
    }
    if (!best_only)
        tell_wins(document, ranking);
    if (matchups.hardware.count && !abridged)
        add_hardware(document, results, matchups.hardware.all);
    if (matchups.hardware_leads.count) {
        size_t told =
            abridged ? MIN(matchups.hardware_leads.count, MOST_MACHINES_IN_A_SENTENCE) : 1;
        tell_hardware_leads(document, results, &matchups, told);
        if (matchups.unmatched)
            document_extend(document, " %s had %s, which %s did not run.",
                            matchups.unmatched->hardware, matchups.unmatched->library,
                            results->series[matchups.hardware_leads.all->other].hardware);
        if (abridged)
            tell_hardware_wins(document, results->series, matchups.hardware.all);
        for (size_t i = 0; i < told; i++)
            caveats_add_lead(caveats, &matchups.hardware_leads.all[i], ranking->conditions, true);
    }
    if (matchups.counterparts.count && (!abridged || matchups.by_baselines))
        add_counterparts(document, results->series, &matchups, caveats);
    matchups_free(&matchups);
}

/* Crossovers in words. */

enum { MOST_SENTENCES = 201 };

static void tell_trend(struct document *document, const struct trend *trend, enum verdict overtaker,
                       bool first) {
    const char *joint = first ? " " : ", and ";
    if (trend->end == overtaker && trend->from)
        document_extend(document, "%sfrom %s%s", joint, trend->from->text, first ? " points" : "");
    else if (trend->end == overtaker)
        document_extend(document, "%s%s", joint,
                        trend->close_calls ? "is never behind" : "leads at every size");
    else if (trend->from)
        document_extend(document, ", but falls behind from %s", trend->from->text);
    else
        document_extend(document, ", but never");
}

static void tell_crossover(struct document *document, const struct series *all,
                           const struct crossover *crossover) {
    const struct trend *first = crossover->trends, *end = first + crossover->trend_count;
    bool usual = crossover->family == FAMILY_POWER_OF_TWO;
    document_add(document, BLOCK_TEXT, "%s, %s%s%s: %s overtakes %s",
                 operation_phrase(first->conditions).text,
                 batching_phrase(crossover->rank, crossover->batching).text, usual ? "" : ", ",
                 usual ? "" : family_name(crossover->family), all[crossover->winner].title,
                 all[crossover->loser].title);
    bool has_pageable = false;
    for (const struct trend *trend = first; trend < end; trend++)
        has_pageable |= is_pageable(trend->conditions);
    for (const struct trend *trend = first; trend < end; trend++) {
        tell_trend(document, trend, first->end, trend == first);
        if (!crossover->on_hosts)
            document_extend(document, " %s", io_clause(trend->conditions, has_pageable).text);
        if (trend->changes > 1)
            document_extend(document, " (the lead changes %zu times)", trend->changes);
    }
    document_extend(document, ".");
}

void describe_crossovers(struct document *document, const struct comparison *comparison) {
    struct crossovers found = find_crossovers(comparison, MOST_SENTENCES);
    document_add(document, BLOCK_TITLE, "Crossovers");
    for (size_t i = 0; i < found.count; i++)
        tell_crossover(document, comparison->results.series, &found.all[i]);
    if (found.count == MOST_SENTENCES)
        document_add(document, BLOCK_TEXT, "There may be more; choose rows with --where.");
    document_drop_empty(document);
    crossovers_free(&found);
}
