#include "compare/matchups.h"

#include "base/memory.h"

#include <stdlib.h>

static void add_pair_speedup(struct pair_speedups *pairs, const struct peer *own,
                             const struct peer *other) {
    struct pair_speedup pair = {own->series, other->series, speedup_over(own, other)};
    if (!pair.speedup.cases)
        return;
    pairs->all = grow(pairs->all, pairs->count, sizeof pair);
    pairs->all[pairs->count++] = pair;
}

static void add_lead(struct pair_speedups *pairs, const struct peer *a, const struct peer *b) {
    bool behind = speedup_over(a, b).ratio.value < 1;
    add_pair_speedup(pairs, behind ? b : a, behind ? a : b);
}

static void find_leads(struct matchups *found, const struct comparison *comparison,
                       const struct ranking *ranking, const struct peers *peers) {
    size_t first = ranking->standings[0].series, second = ranking->standings[1].series;
    const bool *named = comparison->baselines.is_baseline;
    const struct series *all = comparison->results.series;
    /* Two hosts have met already, where there were no transfers. */
    for (size_t i = 2; i < ranking->count && ranking->conditions->transfers && all[first].host &&
                       all[second].host;
         i++)
        second = ranking->standings[i].series;
    add_lead(&found->leads, peers_find(peers, first), peers_find(peers, second));
    if (named && named[ranking->baseline] && !found->by_baselines && ranking->baseline != first &&
        ranking->baseline != second)
        add_lead(&found->leads, peers_find(peers, first), peers_find(peers, ranking->baseline));
}

static void rank_teams(struct matchups *found, const struct results *results,
                       const struct peers *teams, const struct peer *baseline) {
    const struct peer **all = allocate(teams->count, sizeof(struct peer *));
    for (size_t i = 0; i < teams->count; i++)
        all[i] = &teams->all[i];
    struct ranking *ranking = rankings_add(&found->hardware, results, all, teams->count, baseline);
    ranking->compared = teams->compared;
    ranking->decided = teams->decided;
    for (size_t i = 0; i < ranking->count; i++)
        all[i] = peers_find(teams, results->series[ranking->standings[i].series].hardware_number);
    for (size_t i = 1; i < ranking->count; i++)
        add_lead(&found->hardware_leads, all[0], all[i]);
    free(all);
}

static const struct series *find_unmatched(const struct results *results,
                                           const struct ranking *ranking, const struct peers *teams,
                                           const struct pair_speedup *lead) {
    const struct series *all = results->series, *unmatched = NULL;
    size_t own = all[lead->series].hardware_number, other = all[lead->other].hardware_number;
    bool *ran = allocate(results->library_count, sizeof *ran), shared = false;
    for (size_t i = 0; i < ranking->count; i++) {
        const struct series *series = &all[ranking->standings[i].series];
        ran[series->library_number] |= !series->claim && series->hardware_number == other;
    }
    for (size_t i = 0; i < ranking->count; i++) {
        const struct series *series = &all[ranking->standings[i].series];
        shared |= series->hardware_number == own && ran[series->library_number];
    }
    const struct peer *team = peers_find(teams, own);
    for (size_t i = 0; shared && !unmatched && i < team->count; i++)
        if (team->rows[i].compared && !ran[all[team->rows[i].row->series].library_number])
            unmatched = &all[team->rows[i].row->series];
    free(ran);
    return unmatched;
}

static void rank_hardware(struct matchups *found, const struct comparison *comparison,
                          const struct ranking *ranking) {
    const struct results *results = &comparison->results;
    size_t *team_of = allocate(results->series_count, sizeof *team_of), measured = 0;
    for (size_t i = 0; i < results->series_count; i++)
        team_of[i] = results->series[i].claim ? NOT_FOUND : results->series[i].hardware_number;
    struct peers teams = peers_make(comparison, ranking->conditions, team_of);
    const struct peer *baseline = NULL;
    for (const struct standing *at = ranking->standings; at < ranking->standings + ranking->count;
         at++) {
        const struct peer *team = peers_find(&teams, team_of[at->series]);
        measured += team != NULL;
        if (team && team->compared && (!baseline || at->series == ranking->baseline))
            baseline = team;
    }
    if (baseline && measured > teams.count)
        rank_teams(found, results, &teams, baseline);
    if (found->hardware_leads.count && found->hardware_leads.all->speedup.verdict == VERDICT_FASTER)
        found->unmatched = find_unmatched(results, ranking, &teams, found->hardware_leads.all);
    peers_free(&teams);
    free(team_of);
}

struct rematch {
    size_t place, other_place; /* in the ranking */
};

static int by_other_then_own(const void *left, const void *right) {
    const struct rematch *a = left, *b = right;
    int order = ORDER(a->other_place, b->other_place);
    return order ? order : ORDER(a->place, b->place);
}

static void find_counterparts(struct matchups *found, const struct comparison *comparison,
                              const struct ranking *ranking, const struct peers *peers) {
    const struct series *all = comparison->results.series;
    const struct standing *standings = ranking->standings;
    /* Places count from 1. They are by series, or by library for the first that has it. */
    size_t *places = allocate(comparison->results.series_count, sizeof *places), count = 0;
    struct rematch *rematches = allocate(ranking->count, sizeof *rematches);
    for (size_t i = ranking->count; i-- > 0;)
        places[found->by_baselines ? standings[i].series
                                   : all[standings[i].series].library_number] = i + 1;
    for (size_t i = 0; i < ranking->count; i++) {
        const struct series *own = &all[standings[i].series];
        size_t key = found->by_baselines ? comparison->baselines.baseline_of[standings[i].series]
                     : *own->library     ? own->library_number
                                         : NOT_FOUND;
        if (key == NOT_FOUND || !places[key] || places[key] == i + 1)
            continue;
        /* Two hosts do the same in every I/O case. */
        if (!own->host || !all[standings[places[key] - 1].series].host ||
            !ranking->conditions->transfers)
            rematches[count++] = (struct rematch){i, places[key] - 1};
    }
    qsort(rematches, count, sizeof *rematches, by_other_then_own);
    for (size_t i = 0; i < count; i++)
        add_pair_speedup(&found->counterparts,
                         peers_find(peers, standings[rematches[i].place].series),
                         peers_find(peers, standings[rematches[i].other_place].series));
    free(rematches);
    free(places);
}

static bool has_several_baselines(const struct comparison *comparison) {
    size_t count = 0;
    for (size_t i = 0; comparison->baselines.is_baseline && i < comparison->results.series_count;
         i++)
        count += comparison->baselines.is_baseline[i];
    return count > 1;
}

struct matchups find_matchups(const struct comparison *comparison, const struct ranking *ranking) {
    struct matchups found = {.by_baselines = has_several_baselines(comparison)};
    struct peers peers = peers_make(comparison, ranking->conditions, NULL);
    find_leads(&found, comparison, ranking, &peers);
    if (ranking->count > 2) {
        rank_hardware(&found, comparison, ranking);
        find_counterparts(&found, comparison, ranking, &peers);
    }
    peers_free(&peers);
    return found;
}

void matchups_free(struct matchups *matchups) {
    free(matchups->leads.all);
    free(matchups->hardware_leads.all);
    free(matchups->counterparts.all);
    rankings_free(&matchups->hardware);
}
