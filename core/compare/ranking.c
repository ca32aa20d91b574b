#include "compare/ranking.h"

#include "base/memory.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* Those who compete under one set of conditions, and how much faster one is than another. */

static int by_case(const void *a, const void *b) {
    return ORDER(((const struct peer_row *)a)->joined, ((const struct peer_row *)b)->joined);
}

static int by_team(const void *left, const void *right) {
    const struct peer_row *a = left, *b = right;
    return a->team != b->team ? ORDER(a->team, b->team) : by_case(a, b);
}

/* Leaves each team's best of one case's rows, and returns how many that is. */
static size_t keep_best(const struct results *results, struct peer_row *rows, size_t count) {
    size_t kept = 0;
    qsort(rows, count, sizeof *rows, by_team);
    for (size_t i = 0; i < count; i++)
        if (!kept || rows[kept - 1].team != rows[i].team)
            rows[kept++] = rows[i];
        else if (is_ahead(results, rows[i].row, rows[kept - 1].row))
            rows[kept - 1] = rows[i];
    return kept;
}

static void add_peers(struct peers *peers, const struct series *all, size_t row_count) {
    for (const struct peer_row *at = peers->rows; at < peers->rows + row_count; at++) {
        if (at == peers->rows || at->team != at[-1].team) {
            peers->all = grow(peers->all, peers->count, sizeof *peers->all);
            peers->all[peers->count++] = (struct peer){.series = at->row->series, .rows = at};
        }
        struct peer *last = &peers->all[peers->count - 1];
        if (strcmp(all[at->row->series].name, all[last->series].name) < 0)
            last->series = at->row->series;
        last->count++;
        last->compared += at->compared;
        last->wins += at->wins;
    }
}

/* By series: whether no other of its team has more threads. */
static bool *find_full_strength(const struct results *results, const size_t *team_of) {
    bool *full = allocate(results->series_count, sizeof *full);
    double *most = allocate(results->series_count, sizeof *most);
    for (size_t i = 0; i < results->series_count; i++)
        if (team_of[i] != NOT_FOUND)
            most[team_of[i]] =
                fmax(most[team_of[i]], cell_number(results->series[i].about, COLUMN_THREADS));
    for (size_t i = 0; i < results->series_count; i++)
        full[i] = team_of[i] != NOT_FOUND &&
                  !(cell_number(results->series[i].about, COLUMN_THREADS) < most[team_of[i]]);
    free(most);
    return full;
}

struct peers peers_make(const struct comparison *comparison, const struct conditions *conditions,
                        const size_t *team_of) {
    const struct results *results = &comparison->results;
    const struct joined_case *group = first_case_under(&comparison->cases, conditions);
    const struct joined_case *end = group + group_length(&comparison->cases, group);
    size_t room = 0, count = 0;
    for (const struct joined_case *joined = group; joined < end; joined++)
        room += joined->row_count;
    struct peers peers = {.rows = allocate(room, sizeof *peers.rows)};
    const struct result **entered = allocate(room, sizeof(struct result *));
    bool *full = team_of ? find_full_strength(results, team_of) : NULL;
    /* By team: the latest case that it tried at full strength. */
    const struct joined_case **tried =
        team_of ? allocate(results->series_count, sizeof(struct joined_case *)) : NULL;
    for (const struct joined_case *joined = group; joined < end; joined++) {
        for (size_t i = 0; team_of && i < joined->row_count; i++)
            if (full[joined->rows[i]->series])
                tried[team_of[joined->rows[i]->series]] = joined;
        struct peer_row *rows = peers.rows + count;
        size_t taken = 0;
        for (size_t i = 0; i < joined->row_count && comparison_includes(comparison, joined); i++) {
            const struct result *row = joined->rows[i];
            size_t team = team_of ? team_of[row->series] : row->series;
            if (team != NOT_FOUND && (!team_of || tried[team] == joined) && is_comparable(row))
                rows[taken++] = (struct peer_row){.team = team, .joined = joined, .row = row};
        }
        struct joined_case among = *joined;
        if (team_of) {
            taken = keep_best(results, rows, taken);
            for (size_t i = 0; i < taken; i++)
                entered[i] = rows[i].row;
            among = (struct joined_case){.rows = entered, .row_count = taken};
            find_winner(&among, results);
        }
        for (size_t i = 0; i < taken; i++) {
            rows[i].compared = among.best;
            rows[i].wins = among.decided && among.best == rows[i].row;
        }
        peers.compared += taken && among.best;
        peers.uncompared += taken && !among.best;
        peers.decided += taken && among.decided;
        count += taken;
    }
    free(tried);
    free(full);
    free(entered);
    qsort(peers.rows, count, sizeof *peers.rows, by_team);
    add_peers(&peers, results->series, count);
    return peers;
}

static int seek_team(const void *team, const void *peer) {
    return ORDER(*(const size_t *)team, ((const struct peer *)peer)->rows->team);
}

const struct peer *peers_find(const struct peers *peers, size_t team) {
    return peers->count ? bsearch(&team, peers->all, peers->count, sizeof *peers->all, seek_team)
                        : NULL;
}

void peers_free(struct peers *peers) {
    free(peers->all);
    free(peers->rows);
}

static bool was_disturbed(const struct result *row) {
    return row->flags & (1u << ROW_FLAG_BUSY | 1u << ROW_FLAG_THROTTLED);
}

void speedup_add_case(struct speedup *speedup, const struct result *row, const struct result *rival,
                      const struct judgement *judged) {
    speedup->cases++;
    speedup->least = fmin(speedup->least, judged->ratio.value);
    speedup->most = fmax(speedup->most, judged->ratio.value);
    if (judged->timing > speedup->timing)
        speedup->timing = judged->timing;
    speedup->disturbed += was_disturbed(row) || was_disturbed(rival);
    speedup->rests_on_one_run |= judged->rests_on_one_run;
    speedup->taken_as_exact |= isnan(row->low_us + rival->low_us);
    speedup->timing_unknown |= !row->timing || !rival->timing;
}

void speedup_settle(struct speedup *speedup, struct ratio mean) {
    speedup->ratio = mean;
    speedup->verdict = verdict_of((struct ratio){1 / mean.value, 1 / mean.high, 1 / mean.low});
}

/* The cases' errors may share a cause, such as a run's drift, so the mean's interval is not
 * narrowed by their number. */
struct speedup speedup_over(const struct peer *own, const struct peer *other) {
    struct speedup speedup = {.least = NAN, .most = NAN};
    struct ratio sum = {0};
    for (const struct peer_row *at = own->rows; at < own->rows + own->count; at++) {
        const struct peer_row *rival = bsearch(at, other->rows, other->count, sizeof *at, by_case);
        struct judgement judged = {.ratio = {1, 1, 1}, .timing = TIMING_MEDIAN};
        if (!rival || !(own == other ? at->compared : judge(rival->row, at->row, &judged)))
            continue;
        sum = (struct ratio){sum.value + log(judged.ratio.value), sum.low + log(judged.ratio.low),
                             sum.high + log(judged.ratio.high)};
        speedup_add_case(&speedup, at->row, rival->row, &judged);
    }
    double n = speedup.cases ? (double)speedup.cases : NAN;
    speedup_settle(&speedup,
                   (struct ratio){exp(sum.value / n), exp(sum.low / n), exp(sum.high / n)});
    return speedup;
}

/* Setting neighbours against each other takes quadratic time, and nobody reads further. */
enum { MOST_SETTLED = 64 };

struct runner {
    const struct peer *peer;
    const char *name;
    struct speedup speedup;
};

static int by_speedup(const void *left, const void *right) {
    const struct runner *a = left, *b = right;
    int order = ORDER(!a->speedup.cases, !b->speedup.cases);
    if (!order)
        order = ORDER(b->speedup.ratio.value, a->speedup.ratio.value);
    return order ? order : strcmp(a->name, b->name);
}

/* Means over different cases do not tell which of two is faster: leaving out the hard sizes would
 * gain a place. The cases that the two share do. */
static void settle(struct runner *runners, size_t count, size_t all_cases) {
    for (size_t i = 1; i < count && i < MOST_SETTLED && runners[i].speedup.cases; i++)
        for (struct runner *at = &runners[i]; at > runners; at--) {
            struct runner ahead = at[-1];
            if ((ahead.speedup.cases == all_cases && at->speedup.cases == all_cases) ||
                !(speedup_over(at->peer, ahead.peer).ratio.value > 1))
                break;
            at[-1] = *at;
            *at = ahead;
        }
}

struct ranking *rankings_add(struct rankings *rankings, const struct results *results,
                             const struct peer *const *ranked, size_t count,
                             const struct peer *baseline) {
    struct runner *runners = allocate(count, sizeof *runners);
    for (size_t i = 0; i < count; i++)
        runners[i] = (struct runner){ranked[i], results->series[ranked[i]->series].name,
                                     speedup_over(ranked[i], baseline)};
    qsort(runners, count, sizeof *runners, by_speedup);
    settle(runners, count, baseline->compared);
    struct ranking ranking = {.conditions = baseline->rows->joined->conditions,
                              .baseline = baseline->series,
                              .standings = allocate(count, sizeof *ranking.standings),
                              .count = count};
    for (size_t i = 0; i < count; i++)
        ranking.standings[i] =
            (struct standing){runners[i].peer->series, runners[i].speedup, runners[i].peer->wins};
    free(runners);
    rankings->all = grow(rankings->all, rankings->count, sizeof ranking);
    rankings->all[rankings->count] = ranking;
    return &rankings->all[rankings->count++];
}

struct candidate {
    const struct peer *peer;
    const struct series *series;
    bool named, kept; /* by --baseline; from the ranking before */
    bool reference;
    double lag; /* behind each case's best, summed on a logarithmic scale */
};

static bool is_better_baseline(const struct candidate *a, const struct candidate *b) {
    if (a->named != b->named)
        return a->named;
    if (a->series->claim != b->series->claim)
        return b->series->claim;
    if (a->reference != b->reference)
        return b->reference;
    if (a->peer->compared != b->peer->compared)
        return a->peer->compared > b->peer->compared;
    if (a->kept != b->kept)
        return a->kept;
    return a->lag != b->lag ? a->lag < b->lag : strcmp(a->series->name, b->series->name) < 0;
}

static const struct peer *choose_baseline(const struct comparison *comparison,
                                          const struct peers *peers, size_t before) {
    const bool *named = comparison->baselines.is_baseline;
    struct candidate best = {0};
    for (const struct peer *at = peers->all; at < peers->all + peers->count; at++) {
        const struct series *series = &comparison->results.series[at->series];
        struct candidate candidate = {at,
                                      series,
                                      named && named[at->series],
                                      at->series == before,
                                      comparison->results.files.all[series->first_file].reference,
                                      0};
        for (const struct peer_row *one = at->rows; one < at->rows + at->count; one++)
            if (one->compared)
                candidate.lag += log(one->row->time_us / one->joined->best->time_us);
        if (at->compared && (!best.peer || is_better_baseline(&candidate, &best)))
            best = candidate;
    }
    return best.peer;
}

/* Hosts stand in every I/O case, and among themselves they are ranked once. */
static bool has_own_row(const struct peers *peers) {
    for (const struct peer *at = peers->all; at < peers->all + peers->count; at++)
        for (const struct peer_row *one = at->rows; one < at->rows + at->count; one++)
            if (one->compared && one->row->conditions == one->joined->conditions)
                return true;
    return false;
}

static void rank_peers(struct rankings *rankings, const struct comparison *comparison,
                       const struct peers *peers) {
    size_t before = rankings->count ? rankings->all[rankings->count - 1].baseline : NOT_FOUND;
    const struct peer **all = allocate(peers->count, sizeof(struct peer *));
    for (size_t i = 0; i < peers->count; i++)
        all[i] = &peers->all[i];
    struct ranking *ranking = rankings_add(rankings, &comparison->results, all, peers->count,
                                           choose_baseline(comparison, peers, before));
    ranking->compared = peers->compared;
    ranking->uncompared = peers->uncompared;
    ranking->decided = peers->decided;
    free(all);
}

struct rankings rank_series(const struct comparison *comparison) {
    const struct cases *cases = &comparison->cases;
    struct rankings rankings = {0};
    for (size_t first = 0; first < cases->count; first += group_length(cases, &cases->all[first])) {
        struct peers peers = peers_make(comparison, cases->all[first].conditions, NULL);
        if (peers.count && has_own_row(&peers))
            rank_peers(&rankings, comparison, &peers);
        peers_free(&peers);
    }
    return rankings;
}

void rankings_free(struct rankings *rankings) {
    for (size_t i = 0; i < rankings->count; i++)
        free(rankings->all[i].standings);
    free(rankings->all);
}
