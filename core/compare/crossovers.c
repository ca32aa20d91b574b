#include "compare/crossovers.h"

#include "base/memory.h"

#include <stdlib.h>

static uint64_t batching_of_shared(const struct shared_case *one) {
    return one->row->sliding && one->baseline->sliding ? SLIDING : one->row->batch;
}

/* Cases that agree in this make up one crossover. */
static int compare_lines(const struct shared_case *a, const struct shared_case *b) {
    int order = ORDER(a->joined->conditions->operation, b->joined->conditions->operation);
    if (!order)
        order = ORDER(a->joined->size->rank, b->joined->size->rank);
    if (!order)
        order = ORDER(family_of(a->joined->size), family_of(b->joined->size));
    return order ? order : ORDER(batching_of_shared(a), batching_of_shared(b));
}

static int by_line(const void *left, const void *right) {
    const struct shared_case *a = left, *b = right;
    int order = compare_lines(a, b);
    return order ? order : ORDER(a->joined, b->joined);
}

/* Follows a pair through the I/O case that starts at `*at`, and steps over it. */
static struct trend follow_trend(const struct shared_case **at, const struct shared_case *end) {
    struct trend trend = {.conditions = (*at)->joined->conditions, .end = VERDICT_CLOSE};
    for (; *at < end && (*at)->joined->conditions == trend.conditions; ++*at) {
        enum verdict verdict = (*at)->judgement.verdict;
        trend.close_calls |= verdict == VERDICT_CLOSE;
        if (verdict == VERDICT_CLOSE || verdict == trend.end)
            continue;
        if (trend.end != VERDICT_CLOSE) {
            trend.from = (*at)->joined->size;
            trend.changes++;
        }
        trend.end = verdict;
    }
    return trend;
}

static void add_crossover(struct crossovers *found, const struct series *all,
                          struct series_pair pair, const struct shared_case *shared,
                          const struct shared_case *end) {
    const struct shared_case *opening = shared, *at = shared;
    struct trend first = {0};
    while (at < end && !first.from) {
        opening = at;
        first = follow_trend(&at, end);
    }
    if (!first.from)
        return;
    struct crossover crossover = {
        .winner = first.end == VERDICT_FASTER ? pair.series : pair.baseline,
        .loser = first.end == VERDICT_FASTER ? pair.baseline : pair.series,
        .rank = shared->joined->size->rank,
        .family = family_of(shared->joined->size),
        .batching = batching_of_shared(shared),
        .on_hosts = all[pair.series].host && all[pair.baseline].host};
    at = opening;
    do {
        crossover.trends = grow(crossover.trends, crossover.trend_count, sizeof *crossover.trends);
        crossover.trends[crossover.trend_count++] = follow_trend(&at, end);
        at = at == end ? shared : at;
    } while (at != opening && !crossover.on_hosts);
    found->all = grow(found->all, found->count, sizeof crossover);
    found->all[found->count++] = crossover;
}

struct crossovers find_crossovers(const struct comparison *comparison, size_t most) {
    struct crossovers found = {0};
    for (size_t p = 0; p < comparison->pairs.count && found.count < most; p++) {
        struct series_pair pair = comparison->pairs.all[p];
        size_t count;
        struct shared_case *shared = shared_cases_of(&comparison->cases, pair, &count);
        qsort(shared, count, sizeof *shared, by_line);
        for (size_t first = 0, end = 0; first < count && found.count < most; first = end) {
            while (end < count && compare_lines(&shared[first], &shared[end]) == 0)
                end++;
            add_crossover(&found, comparison->results.series, pair, shared + first, shared + end);
        }
        free(shared);
    }
    return found;
}

void crossovers_free(struct crossovers *crossovers) {
    for (size_t i = 0; i < crossovers->count; i++)
        free(crossovers->all[i].trends);
    free(crossovers->all);
}
