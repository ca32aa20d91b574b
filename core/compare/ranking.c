#include "compare/ranking.h"

#include "base/memory.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

/* Setting neighbours against each other takes quadratic time, and nobody reads further. */
enum { MOST_SETTLED = 64 };

bool is_ranked(const struct comparison *comparison, const struct joined_case *joined) {
    return comparison_includes(comparison, joined) && !joined->totalled;
}

/* The places of the ranking's cases that a series has a row in. */
static const size_t *cases_within(const struct cases *cases, const struct ranking *ranking,
                                  size_t series, const size_t **end) {
    size_t count, low = 0;
    const size_t *places = cases_of(cases, series, &count);
    for (size_t high = count; low < high;)
        if (&cases->all[places[(low + high) / 2]] < ranking->first_case)
            low = (low + high) / 2 + 1;
        else
            high = (low + high) / 2;
    for (*end = places + low; *end < places + count && &cases->all[**end] < ranking->end_case;)
        ++*end;
    return places + low;
}

static void add_lack(struct lack *lack, const struct result *row) {
    if (!lack->cases++)
        lack->first = row;
}

struct pair_speedup pair_speedup_of(const struct comparison *comparison,
                                    const struct ranking *ranking, size_t series, size_t other) {
    struct pair_speedup pair = {.series = series, .other = other};
    struct speedup_sum sum = {0};
    for (const size_t *end, *at = cases_within(&comparison->cases, ranking, series, &end); at < end;
         at++) {
        const struct joined_case *joined = &comparison->cases.all[*at];
        const struct result *row = case_row(joined, series), *rival = case_row(joined, other);
        if (!rival || !is_comparable(rival) || !is_ranked(comparison, joined))
            continue;
        if (row->good)
            speedup_add(&sum, row, rival, 1);
        else
            add_lack(&pair.lack, row);
    }
    pair.speedup = geometric_speedup(&sum);
    return pair;
}

/* A series that has a time in a ranking. */
struct ranked {
    struct standing standing;
    const struct series *series;
    size_t timed, compared; /* cases, and those in which it has a rival */
    double lag;             /* behind each case's best, summed on a logarithmic scale */
};

static bool has_time(const struct joined_case *joined) {
    for (size_t i = 0; i < joined->row_count; i++)
        if (is_comparable(joined->rows[i]))
            return true;
    return false;
}

/* `all` is by series, and `present` gets those that have a row. Returns how many those are. */
static size_t count_cases(const struct comparison *comparison, struct ranking *ranking,
                          struct ranked *all, size_t *present, bool *has_own_row) {
    size_t count = 0;
    for (const struct joined_case *joined = ranking->first_case; joined < ranking->end_case;
         joined++) {
        if (!is_ranked(comparison, joined) || !has_time(joined))
            continue;
        ranking->timed++;
        ranking->compared += joined->best != NULL;
        for (size_t i = 0; i < joined->row_count; i++) {
            const struct result *row = joined->rows[i];
            struct ranked *own = &all[row->series];
            if (!own->series)
                present[count++] = own->standing.series = row->series;
            own->series = &comparison->results.series[row->series];
            if (!row->good)
                add_lack(&own->standing.lack, row);
            own->timed += is_comparable(row);
            if (!is_comparable(row) || !joined->best)
                continue;
            own->compared++;
            own->lag += log(row->time_us / joined->best->time_us);
            *has_own_row |= row->conditions == joined->conditions;
        }
    }
    return count;
}

static bool is_better_baseline(const struct ranked *a, const struct ranked *b, const bool *named,
                               size_t before) {
    size_t one = a->standing.series, other = b->standing.series;
    if (named && named[one] != named[other])
        return named[one];
    if (a->series->claim != b->series->claim)
        return b->series->claim;
    if (a->series->reference != b->series->reference)
        return b->series->reference;
    if (a->compared != b->compared)
        return a->compared > b->compared;
    if (a->standing.lack.cases != b->standing.lack.cases)
        return a->standing.lack.cases < b->standing.lack.cases;
    if (one == before || other == before)
        return one == before;
    return a->lag != b->lag ? a->lag < b->lag : strcmp(a->series->name, b->series->name) < 0;
}

/* Speed decides only within one of these. */
static int group_of(const struct ranked *ranked) {
    return !ranked->standing.speedup.cases ? 2 : ranked->standing.lack.cases > ranked->timed;
}

static int by_speedup(const void *left, const void *right) {
    const struct ranked *a = left, *b = right;
    int order = ORDER(group_of(a), group_of(b));
    if (!order)
        order = ORDER(b->standing.speedup.ratio.value, a->standing.speedup.ratio.value);
    return order ? order : strcmp(a->series->name, b->series->name);
}

/* Means over different cases do not tell which of two is faster: leaving out the hard sizes would
 * gain a place. The cases that the two share do, and they always decide the first place. */
static void settle_order(const struct comparison *comparison, const struct ranking *ranking,
                         struct ranked *all) {
    for (size_t i = 1; i < MIN(ranking->count, MOST_SETTLED) && group_of(&all[i]) < 2; i++)
        for (struct ranked *at = &all[i]; at > all && group_of(at) == group_of(at - 1); at--) {
            struct ranked ahead = at[-1];
            bool same_cases = ahead.standing.speedup.cases == ranking->timed &&
                              at->standing.speedup.cases == ranking->timed;
            if ((same_cases && at > all + 1) ||
                !(pair_speedup_of(comparison, ranking, at->standing.series, ahead.standing.series)
                      .speedup.ratio.value > 1))
                break;
            at[-1] = *at;
            *at = ahead;
        }
}

const struct result *winner_of(const struct results *results, const struct ranking *ranking,
                               const struct joined_case *joined) {
    if (!joined->decided)
        return NULL;
    const struct series *first = ranking ? &results->series[ranking->standings->series] : NULL;
    bool tried = !first || first->claim || case_row(joined, ranking->standings->series);
    for (size_t i = 0; !tried && i < joined->row_count; i++)
        tried =
            results->series[joined->rows[i]->series].hardware_number == first->hardware_number &&
            results->series[joined->best->series].hardware_number != first->hardware_number;
    return tried ? joined->best : NULL;
}

/* A mean over a few of its cases cannot stand for a machine. */
static void mark_essential(const struct results *results, struct ranking *ranking) {
    struct standing *end = ranking->standings + ranking->count;
    size_t *most_cases = allocate(results->hardware_count, sizeof *most_cases);
    for (struct standing *at = ranking->standings; at < end; at++) {
        size_t *most = &most_cases[results->series[at->series].hardware_number];
        *most = MAX(*most, results->series[at->series].claim ? 0 : at->speedup.cases);
    }
    for (struct standing *at = ranking->standings; at < end; at++) {
        const struct series *series = &results->series[at->series];
        size_t *most = &most_cases[series->hardware_number];
        bool best = !series->claim && *most && 2 * at->speedup.cases >= *most;
        if (best)
            *most = 0;
        at->essential =
            best || series->claim || at == ranking->standings || at->series == ranking->baseline;
    }
    free(most_cases);
}

/* `places` is room for one by series. */
static void count_wins(const struct comparison *comparison, struct ranking *ranking,
                       size_t *places) {
    for (size_t i = 0; i < ranking->count; i++)
        places[ranking->standings[i].series] = i;
    for (const struct joined_case *joined = ranking->first_case; joined < ranking->end_case;
         joined++)
        if (is_ranked(comparison, joined) && winner_of(&comparison->results, ranking, joined)) {
            ranking->standings[places[joined->best->series]].wins++;
            ranking->decided++;
        }
}

static void put_in_order(const struct comparison *comparison, struct ranking *ranking,
                         struct ranked *all, size_t before) {
    const struct ranked *baseline = NULL;
    for (const struct ranked *at = all; at < all + ranking->count; at++)
        if (at->compared &&
            (!baseline ||
             is_better_baseline(at, baseline, comparison->baselines.is_baseline, before)))
            baseline = at;
    ranking->baseline = (baseline ? baseline : all)->standing.series;
    for (struct ranked *at = all; at < all + ranking->count; at++)
        at->standing.speedup =
            pair_speedup_of(comparison, ranking, at->standing.series, ranking->baseline).speedup;
    qsort(all, ranking->count, sizeof *all, by_speedup);
    settle_order(comparison, ranking, all);
    ranking->standings = allocate(ranking->count, sizeof *ranking->standings);
    for (size_t i = 0; i < ranking->count; i++)
        ranking->standings[i] = all[i].standing;
}

struct rankings rank_series(const struct comparison *comparison) {
    const struct cases *cases = &comparison->cases;
    size_t series_count = comparison->results.series_count, before = NOT_FOUND;
    struct ranked *by_series = allocate(2 * series_count, sizeof *by_series),
                  *all = by_series + series_count;
    size_t *present = allocate(series_count, sizeof *present);
    struct rankings rankings = {0};
    for (const struct joined_case *first = cases->all, *end; first < cases->all + cases->count;
         first = end) {
        end = first + group_length(cases, first);
        struct ranking ranking = {
            .conditions = first->conditions, .first_case = first, .end_case = end};
        bool has_own_row = false;
        size_t count = count_cases(comparison, &ranking, by_series, present, &has_own_row);
        for (size_t i = 0; i < count; i++) {
            if (by_series[present[i]].timed)
                all[ranking.count++] = by_series[present[i]];
            by_series[present[i]] = (struct ranked){0};
        }
        if (!has_own_row) /* hosts stand in every I/O case, and among themselves are ranked once */
            continue;
        put_in_order(comparison, &ranking, all, before);
        mark_essential(&comparison->results, &ranking);
        count_wins(comparison, &ranking, present);
        before = ranking.baseline;
        rankings.all = grow(rankings.all, rankings.count, sizeof ranking);
        rankings.all[rankings.count++] = ranking;
    }
    free(by_series);
    free(present);
    return rankings;
}

void rankings_free(struct rankings *rankings) {
    for (size_t i = 0; i < rankings->count; i++)
        free(rankings->all[i].standings);
    free(rankings->all);
}

static int seek_conditions(const void *conditions, const void *ranking) {
    return ORDER(((const struct conditions *)conditions)->order,
                 ((const struct ranking *)ranking)->conditions->order);
}

const struct ranking *ranking_under(const struct rankings *rankings,
                                    const struct conditions *conditions) {
    return rankings->count ? bsearch(conditions, rankings->all, rankings->count,
                                     sizeof *rankings->all, seek_conditions)
                           : NULL;
}

const struct standing *standing_of(const struct ranking *ranking, size_t series) {
    for (size_t i = 0; i < ranking->count; i++)
        if (ranking->standings[i].series == series)
            return &ranking->standings[i];
    return NULL;
}

bool starts_operation(const struct rankings *rankings, size_t place) {
    return !place || rankings->all[place].conditions->operation !=
                         rankings->all[place - 1].conditions->operation;
}

size_t operation_count(const struct rankings *rankings) {
    size_t count = 0;
    for (size_t i = 0; i < rankings->count; i++)
        count += starts_operation(rankings, i);
    return count;
}
