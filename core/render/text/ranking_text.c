#include "render/text/ranking_text.h"

#include "base/memory.h"
#include "base/text.h"
#include "render/text/commands.h"

#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

void add_speed_headings(struct headings *headings) {
    headings_add(headings, "speed", 'r');
    headings_add(headings, "95% interval", 'r');
}

void start_speed_table(struct document *document, const char *caption,
                       const struct headings *headings) {
    document_table(document, caption, headings->align, headings->header);
    document_mark_optional(document, "95% interval");
}

void add_speed_cells(struct document *document, struct ratio speedup, bool is_baseline) {
    document_cell(document, is_baseline ? "baseline" : speed_phrase(speedup.value).text);
    document_cell(document, speed_interval_phrase(speedup).text);
}

struct phrase cases_phrase(size_t cases, size_t of, struct lack lack) {
    struct phrase phrase = count_phrase(cases);
    if (cases != of)
        APPEND(" of %zu", of);
    if (lack.cases)
        APPEND(", %zu %.20s", lack.cases, lack.first->status_text);
    return phrase;
}

void tell_more(struct document *document, size_t shown, size_t count) {
    if (count > shown)
        document_add(document, BLOCK_TEXT, "And %zu more.", count - shown);
}

/* Where not all fit, the essential ones come before the rest. For the caller to free. */
static bool *choose_standings(const struct ranking *ranking, size_t room) {
    bool *shown = allocate(ranking->count, sizeof *shown);
    for (int round = 0; round < 3; round++)
        for (size_t i = 0; room && i < ranking->count; i++) {
            const struct standing *standing = &ranking->standings[i];
            bool wanted[] = {!i || standing->series == ranking->baseline, standing->essential,
                             true};
            room -= wanted[round] && !shown[i];
            shown[i] |= wanted[round];
        }
    return shown;
}

static void add_standings(struct view *view, const struct ranking *ranking, size_t room) {
    struct document *document = view->document;
    struct headings headings = {0};
    bool *shown = choose_standings(ranking, room), energy = false, partial = false;
    for (size_t i = 0; i < ranking->count; i++) {
        energy |= shown[i] && ranking->standings[i].speedup.gflops_per_watt > 0;
        partial |= shown[i] && ranking->standings[i].speedup.cases != ranking->timed;
    }
    add_series_headings(&headings, view->results);
    headings_add(&headings, "GFLOPS", 'r');
    if (energy)
        headings_add(&headings, "GFLOPS/W", 'r');
    add_speed_headings(&headings);
    if (partial)
        headings_add(&headings, "cases", 'l');
    start_speed_table(document, "", &headings);
    for (size_t i = 0; i < ranking->count; i++) {
        const struct standing *standing = &ranking->standings[i];
        const struct speedup *speedup = &standing->speedup;
        if (!shown[i])
            continue;
        add_series_cells(document, view->results, standing->series);
        document_cell(document, figure_phrase(speedup->gflops).text);
        if (energy)
            document_cell(document, figure_phrase(speedup->gflops_per_watt).text);
        add_speed_cells(document, speedup->ratio, standing->series == ranking->baseline);
        if (partial)
            document_cell(document,
                          cases_phrase(speedup->cases, ranking->timed, standing->lack).text);
    }
    free(shown);
}

void tell_speedup(struct document *document, const char *fast, const char *slow,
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

static const char *label_in(const struct view *view, size_t series) {
    return view_name(view, &view->results->series[series], view->results->series[series].label);
}

static void tell_pair(struct view *view, const struct ranking *ranking,
                      const struct pair_speedup *pair) {
    struct document *document = view->document;
    const struct speedup *speedup = &pair->speedup;
    const char *fast = label_in(view, pair->series);
    if (pair->lack.cases)
        document_add(document, BLOCK_WARNING,
                     "%s has no time for %zu of %zu cases (%s). In the rest, ", fast,
                     pair->lack.cases, pair->lack.cases + speedup->cases,
                     pair->lack.first->status_text);
    else
        document_add(document, BLOCK_TEXT, "%s", "");
    tell_speedup(document, fast, label_in(view, pair->other), speedup);
    if (speedup->cases < ranking->timed && !pair->lack.cases)
        document_extend(document, " in their %zu shared case%s", speedup->cases,
                        plural(speedup->cases));
    if (strcmp(figure_phrase(speedup->least).text, figure_phrase(speedup->most).text) != 0)
        document_extend(document, " (%sx to %sx by case)", ratio_phrase(speedup->least).text,
                        ratio_phrase(speedup->most).text);
    tell_doubt(document, speedup->ratio);
    if (speedup->timing != TIMING_MEDIAN)
        document_extend(document, "; by %s",
                        speedup->timing == TIMING_BEST_OF ? "best times" : "single executions");
    document_extend(document, ".");
}

static void tell_libraries(struct document *document, const struct hardware_speedup *one) {
    if (one->shared_libraries == 1)
        document_add(document, BLOCK_TEXT, "On %s, which both ran, ", one->library);
    else if (one->shared_libraries)
        document_add(document, BLOCK_TEXT, "On the %zu libraries that both ran, ",
                     one->shared_libraries);
    else
        document_add(document, BLOCK_TEXT, "With the best library in each case, ");
}

/* Means over different cases cannot be set side by side, so one that leaves some out says so. */
static void tell_hardware(struct view *view, const struct ranking *ranking,
                          const struct matchups *matchups) {
    struct document *document = view->document;
    size_t count = view_take(view, LIMIT_MACHINES_TOLD, matchups->hardware_count);
    bool continues = false;
    for (const struct hardware_speedup *one = matchups->hardware; count--; one++) {
        const struct speedup *speedup = &one->pair.speedup;
        struct phrase slow = machine_phrase(&view->results->series[one->pair.other]);
        if (continues && one->pair.series == one[-1].pair.series &&
            speedup->verdict == VERDICT_FASTER && one[-1].pair.speedup.verdict == VERDICT_FASTER) {
            document_extend(document, ", %sx faster than %s",
                            figure_phrase(speedup->ratio.value).text, slow.text);
        } else {
            if (continues)
                document_extend(document, "; ");
            else
                tell_libraries(document, one);
            tell_speedup(document, machine_phrase(&view->results->series[one->pair.series]).text,
                         slow.text, speedup);
        }
        if (speedup->cases < ranking->timed)
            document_extend(document, " in their %zu shared case%s", speedup->cases,
                            plural(speedup->cases));
        tell_doubt(document, speedup->ratio);
        continues = count && !one->shared_libraries && !one[1].shared_libraries;
        if (!continues)
            document_extend(document, ".");
    }
}

static void describe_ranking(struct view *view, size_t place) {
    const struct ranking *ranking = &view->findings->rankings.all[place];
    const struct matchups *matchups = &view->findings->matchups[place];
    size_t room = view_take(view, place ? LIMIT_LATER_ROWS : LIMIT_FIRST_ROWS, ranking->count);
    document_add(view->document, BLOCK_HEADING, "%s, %zu case%s",
                 conditions_phrase(ranking->conditions).text, ranking->timed,
                 plural(ranking->timed));
    if (room && room < ranking->count)
        document_extend(view->document, ": %zu of %zu series", room, ranking->count);
    if (room)
        add_standings(view, ranking, room);
    for (size_t i = 0; i < matchups->closest.count; i++)
        tell_pair(view, ranking, &matchups->closest.all[i]);
    tell_hardware(view, ranking, matchups);
}

static void add_summary(struct view *view, size_t place, enum axis told) {
    const struct findings *findings = view->findings;
    const struct ranking *ranking = &findings->rankings.all[place];
    const struct pair_speedup *pair = &findings->summaries[place];
    const struct speedup *speedup = &pair->speedup;
    bool against_next = speedup->cases && pair->other != findings->common_baseline;
    bool doubtful = speedup->cases && is_too_noisy(speedup->ratio);
    bool with_io = strcmp(io_phrase(ranking->conditions).text, "resident") != 0;
    struct phrase phrase = {""};
    if (speedup->cases && speedup->verdict == VERDICT_CLOSE && !doubtful)
        APPEND("ties%s", against_next ? " with next" : "");
    else if (against_next)
        APPEND("next %s", speed_phrase(1 / speedup->ratio.value).text);
    else
        phrase = speed_phrase(speedup->ratio.value);
    APPEND("%s", doubtful ? "?" : "");
    document_cell(view->document, conditions_phrase_but(ranking->conditions, told, with_io).text);
    document_cell(view->document, view->results->series[pair->series].name);
    document_cell(view->document, phrase.text);
    document_cell(view->document,
                  cases_phrase(speedup->cases, ranking->timed, ranking->standings->lack).text);
}

static bool share_placement(const struct rankings *rankings) {
    for (size_t i = 1; i < rankings->count; i++)
        if (strcmp(rankings->all[i].conditions->value[AXIS_PLACEMENT],
                   rankings->all->conditions->value[AXIS_PLACEMENT]) != 0)
            return false;
    return *rankings->all->conditions->value[AXIS_PLACEMENT];
}

/* A line for each ranking, or where that is too many, for each operation. */
static void describe_summaries(struct view *view, size_t operations) {
    const struct rankings *rankings = &view->findings->rankings;
    bool all = view_take(view, LIMIT_SUMMARY_IO_CASES, rankings->count) == rankings->count &&
               rankings->count <= view->most[LIMIT_SUMMARIES];
    size_t count = all ? rankings->count : operations,
           shown = view_take(view, LIMIT_SUMMARIES, count);
    if (!shown)
        return;
    enum axis told = share_placement(rankings) ? AXIS_PLACEMENT : AXIS_COUNT;
    document_add(view->document, BLOCK_HEADING, "The fastest");
    if (told == AXIS_PLACEMENT)
        document_extend(view->document, " %s", value_phrase(rankings->all->conditions, told).text);
    document_extend(view->document, ", against %s",
                    view->results->series[view->findings->common_baseline].label);
    if (shown < count)
        document_extend(view->document, ": %zu of %zu operations", shown, count);
    document_table(view->document, "", "llll", "operation|fastest|speed|cases");
    bool doubtful = false;
    for (size_t i = 0; shown; i++)
        if (all || starts_operation(rankings, i)) {
            add_summary(view, i, told);
            doubtful |= is_too_noisy(view->findings->summaries[i].speedup.ratio);
            shown--;
        }
    document_add(view->document, BLOCK_TEXT, "%sTo see one in full, choose it with --where.",
                 doubtful ? "? is too noisy to tell. " : "");
    tell_narrower(view, view->findings->fullest->conditions);
}

void describe_rankings(struct view *view) {
    const struct rankings *rankings = &view->findings->rankings;
    size_t operations = operation_count(rankings);
    if (view_take(view, LIMIT_OPERATIONS, operations) < operations) {
        describe_summaries(view, operations);
        return;
    }
    size_t shown = view_take(view, LIMIT_RANKINGS, rankings->count);
    for (size_t i = 0; i < shown; i++)
        describe_ranking(view, i);
    if (shown < rankings->count)
        document_add(view->document, BLOCK_TEXT, "There %s %zu more ranking%s%s.",
                     rankings->count - shown == 1 ? "is" : "are", rankings->count - shown,
                     plural(rankings->count - shown),
                     view->rest_above ? " above" : "; choose rows with --where");
}

/* Each group opens with the series that the lines under it are against. */
static void add_counterparts(struct view *view, const struct ranking *ranking,
                             const struct pair_speedup *pairs, size_t count) {
    struct document *document = view->document;
    struct headings headings = {0};
    add_series_headings(&headings, view->results);
    add_speed_headings(&headings);
    headings_add(&headings, "cases", 'l');
    start_speed_table(document, conditions_phrase(ranking->conditions).text, &headings);
    for (size_t i = 0; i < count; i++) {
        if (!i || pairs[i].other != pairs[i - 1].other) {
            add_series_cells(document, view->results, pairs[i].other);
            add_speed_cells(document, (struct ratio){1, 1, 1}, true);
            document_cell(document, "");
        }
        add_series_cells(document, view->results, pairs[i].series);
        add_speed_cells(document, pairs[i].speedup.ratio, false);
        document_cell(document,
                      cases_phrase(pairs[i].speedup.cases,
                                   pairs[i].speedup.cases + pairs[i].lack.cases, pairs[i].lack)
                          .text);
    }
}

static void describe_counterparts(struct view *view, enum limit limit) {
    const struct findings *findings = view->findings;
    size_t count = 0;
    if (!findings->rankings.count || findings->matchups->by_baselines != (limit == LIMIT_BASELINES))
        return;
    for (size_t i = 0; i < findings->rankings.count; i++)
        count += findings->matchups[i].counterparts.count;
    size_t shown = view_take(view, limit, count);
    for (size_t i = 0, left = shown; left; i++) {
        const struct pair_speedups *pairs = &findings->matchups[i].counterparts;
        if (pairs->count)
            add_counterparts(view, &findings->rankings.all[i], pairs->all, MIN(left, pairs->count));
        left -= MIN(left, pairs->count);
    }
    if (shown)
        tell_more(view->document, shown, count);
}

void describe_baselines(struct view *view) {
    describe_counterparts(view, LIMIT_BASELINES);
}

void describe_libraries(struct view *view) {
    describe_counterparts(view, LIMIT_LIBRARIES);
}

void describe_choices(struct view *view) {
    size_t end = view_take(view, LIMIT_CHOICES, view->findings->choice_count);
    for (size_t i = view->told[LIMIT_CHOICES]; i < end; i++) {
        const struct choice *choice = &view->findings->choices[i];
        struct speedup speedup = choice->speedup;
        bool slower = speedup.ratio.value < 1;
        struct phrase own = value_phrase(choice->conditions, choice->axis),
                      usual = value_phrase(choice->usual, choice->axis);
        speedup.ratio = slower ? ratio_inverse(speedup.ratio) : speedup.ratio;
        document_add(view->document, BLOCK_TEXT,
                     "Choice of layout for %s (%s, %zu case%s): ", label_in(view, choice->series),
                     conditions_phrase_but(choice->usual, choice->axis, true).text, speedup.cases,
                     plural(speedup.cases));
        tell_speedup(view->document, slower ? usual.text : own.text, slower ? own.text : usual.text,
                     &speedup);
        tell_doubt(view->document, speedup.ratio);
        document_extend(view->document, ".");
    }
}

static bool tells_the_same(const struct trend *a, const struct trend *b) {
    return !a->from && !b->from && a->end == b->end && a->close_calls == b->close_calls;
}

static void tell_trend(struct document *document, const struct trend *trend, enum verdict overtaker,
                       bool first) {
    const char *joint = first ? " " : ", and ";
    if (!first && trend->end == overtaker && tells_the_same(trend, trend - 1))
        document_extend(document, ", and");
    else if (trend->end == overtaker && trend->from)
        document_extend(document, "%sfrom %s%s", joint, trend->from->text, first ? " points" : "");
    else if (trend->end == overtaker)
        document_extend(document, "%s%s", joint,
                        trend->close_calls ? "is never behind" : "leads at every size");
    else if (trend->from)
        document_extend(document, ", but falls behind from %s", trend->from->text);
    else
        document_extend(document, ", but never");
}

static void tell_crossover(struct view *view, const struct crossover *crossover) {
    struct document *document = view->document;
    const struct cases *cases = &view->findings->comparison->cases;
    const struct trend *first = crossover->trends, *end = first + crossover->trend_count;
    bool usual = crossover->family == FAMILY_POWER_OF_TWO, has_pageable = false;
    document_add(document, BLOCK_TEXT, "Crossover, ");
    if (cases->all->conditions->operation != cases->all[cases->count - 1].conditions->operation)
        document_extend(document, "%s, ", operation_phrase(first->conditions).text);
    document_extend(document, "%s%s%s: %s overtakes %s",
                    batching_phrase(crossover->rank, crossover->batching).text, usual ? "" : ", ",
                    usual ? "" : family_name(crossover->family), label_in(view, crossover->winner),
                    label_in(view, crossover->loser));
    for (const struct trend *trend = first; trend < end; trend++)
        has_pageable |= is_pageable(trend->conditions);
    for (const struct trend *trend = first; trend < end; trend++) {
        tell_trend(document, trend, first->end, trend == first);
        if (!crossover->on_hosts)
            document_extend(document, " %s", io_clause(trend->conditions, has_pageable).text);
        if (trend->changes > 1)
            document_extend(document, " (they change places %zu times)", trend->changes);
    }
    document_extend(document, ".");
}

void describe_crossovers(struct view *view) {
    const struct crossovers *found = &view->findings->crossovers;
    size_t end = view_take(view, LIMIT_CROSSOVERS, found->count);
    for (size_t i = view->told[LIMIT_CROSSOVERS]; i < end; i++)
        tell_crossover(view, &found->all[i]);
    if (end == MOST_CROSSOVERS)
        document_add(view->document, BLOCK_TEXT, "There may be more; choose rows with --where.");
}
