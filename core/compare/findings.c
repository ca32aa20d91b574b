#include "compare/findings.h"

#include "base/memory.h"
#include "compare/rank_scaling.h"

#include <stdlib.h>
#include <string.h>

/* One that was named comes first, then the user's own, then the one that is in the most rankings.
 */
static size_t find_common_baseline(const struct findings *findings) {
    const struct results *results = findings->results;
    const bool *named = findings->comparison->baselines.is_baseline;
    size_t *merit = allocate(results->series_count, sizeof *merit), best = 0,
           count = findings->rankings.count;
    for (const struct ranking *ranking = findings->rankings.all;
         ranking && ranking < findings->rankings.all + count; ranking++) {
        for (size_t i = 0; i < ranking->count; i++)
            merit[ranking->standings[i].series] += count + 1;
        merit[ranking->baseline]++;
    }
    for (size_t i = 0; i < results->series_count; i++) {
        const struct series *series = &results->series[i];
        size_t standing = named && named[i] ? 3 : series->claim ? 0 : series->reference ? 1 : 2;
        merit[i] += merit[i] ? standing * (count + 2) * (count + 2) : 0;
        if (merit[i] > merit[best] ||
            (merit[i] == merit[best] && strcmp(series->name, results->series[best].name) < 0))
            best = i;
    }
    free(merit);
    return best;
}

static void compare_in_rankings(struct findings *findings) {
    size_t count = findings->rankings.count;
    findings->matchups = allocate(count, sizeof *findings->matchups);
    findings->summaries = allocate(count, sizeof *findings->summaries);
    findings->common_baseline = find_common_baseline(findings);
    for (size_t i = 0; i < count; i++) {
        const struct ranking *ranking = &findings->rankings.all[i];
        size_t first = ranking->standings[0].series;
        struct pair_speedup *summary = &findings->summaries[i];
        if (!findings->fullest || ranking->timed > findings->fullest->timed)
            findings->fullest = ranking;
        findings->matchups[i] = find_matchups(findings->comparison, ranking);
        *summary = pair_speedup_of(findings->comparison, ranking, first, findings->common_baseline);
        if (!summary->speedup.cases || first == findings->common_baseline)
            *summary =
                pair_speedup_of(findings->comparison, ranking, first, ranking->standings[1].series);
    }
}

/* The sum of its two series' places. */
static size_t remoteness(const struct findings *findings, const struct crossover *crossover) {
    const struct ranking *ranking =
        ranking_under(&findings->rankings, crossover->trends->conditions);
    const struct standing *winner = ranking ? standing_of(ranking, crossover->winner) : NULL;
    const struct standing *loser = ranking ? standing_of(ranking, crossover->loser) : NULL;
    return winner && loser ? (size_t)(winner - ranking->standings + (loser - ranking->standings))
                           : SIZE_MAX;
}

/* Those near the top of a ranking matter most. */
static void sort_crossovers(struct findings *findings) {
    struct crossover *all = findings->crossovers.all;
    size_t keys[MOST_CROSSOVERS];
    for (size_t i = 0; i < findings->crossovers.count; i++) {
        struct crossover own = all[i];
        size_t key = remoteness(findings, &own), at = i;
        for (; at && keys[at - 1] > key; at--) {
            all[at] = all[at - 1];
            keys[at] = keys[at - 1];
        }
        all[at] = own;
        keys[at] = key;
    }
}

static void set_aside(struct findings *findings) {
    const struct results *results = findings->results;
    findings->totals_aside = findings->streams_aside = findings->rankings.count;
    for (const struct result *row = results->rows; row < results->rows + results->count; row++)
        if (!results->series[row->series].installed) {
            findings->totals_aside &= !(row->calls > 0);
            findings->streams_aside &= !row->tail;
        }
}

bool findings_make(struct findings *findings, struct comparison *comparison,
                   const struct gate *gate, struct error *error) {
    const struct results *results = findings->results = &comparison->results;
    findings->comparison = comparison;
    findings->gate = gate;
    findings->workloads = workloads_make(comparison);
    findings->program = find_program(results, &findings->workloads);
    findings->rankings = rank_series(comparison);
    compare_in_rankings(findings);
    findings->claims = find_claims(comparison, &findings->rankings);
    findings->choices = find_choices(results, &findings->choice_count);
    findings->crossovers = find_crossovers(comparison, MOST_CROSSOVERS);
    sort_crossovers(findings);
    findings->scalings = find_scalings(results, &comparison->cases);
    add_rank_scalings(&findings->scalings, results, &comparison->cases);
    findings->streams = find_stream_verdicts(results);
    set_aside(findings);
    findings->warnings = find_warnings(comparison, gate, &findings->workloads, &findings->rankings,
                                       findings->matchups);
    gaps_find(&findings->gaps, comparison);
    findings->cautions = find_cautions(results);
    findings->failures = find_failures(results);
    return unmeasured_find(&findings->unmeasured, comparison, error);
}

void findings_free(struct findings *findings) {
    for (size_t i = 0; i < findings->rankings.count; i++)
        matchups_free(&findings->matchups[i]);
    free(findings->matchups);
    free(findings->summaries);
    rankings_free(&findings->rankings);
    workloads_free(&findings->workloads);
    free(findings->program.choices);
    claims_free(&findings->claims);
    free(findings->choices);
    crossovers_free(&findings->crossovers);
    scalings_free(&findings->scalings);
    free(findings->streams.all);
    unmeasured_free(&findings->unmeasured);
    gaps_free(&findings->gaps);
    row_groups_free(&findings->cautions.flagged);
    row_groups_free(&findings->cautions.bus_bound);
    row_groups_free(&findings->cautions.remarks);
    row_groups_free(&findings->failures);
}

size_t findings_baseline(const struct findings *findings, const struct conditions *conditions) {
    const struct ranking *ranking = ranking_under(&findings->rankings, conditions);
    for (size_t i = 0; !ranking && i < findings->workloads.count; i++) {
        const struct workload_totals *workload = &findings->workloads.all[i];
        bool same = workload->baseline;
        for (enum axis c = first_condition(); same && c < AXIS_COUNT; c = next_condition(c))
            same = !axis_is_of_scenario(c) ||
                   strcmp(conditions->value[c], workload->conditions->value[c]) == 0;
        if (same)
            return workload->baseline->series;
    }
    return ranking ? ranking->baseline : NOT_FOUND;
}
