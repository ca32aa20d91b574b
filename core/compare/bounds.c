#include "compare/bounds.h"

#include "base/memory.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

/* Why two rows get no ratio. */

/* NULL does not apply, and "" is not stated. */
static enum agreement agreement_of(const char *own, const char *other) {
    if ((own && !*own) || (other && !*other))
        return AGREEMENT_UNSTATED;
    return own && other && strcmp(own, other) != 0 ? AGREEMENT_DIFFERENT : AGREEMENT_SAME;
}

static const char *value_if_it_applies(const struct conditions *conditions, enum axis c) {
    return *conditions->value[c] || condition_is_missing(conditions, c) ? conditions->value[c]
                                                                        : NULL;
}

static bool enters(const struct results *results, const struct result *host,
                   const struct result *other) {
    return results->series[host->series].host && host->conditions->resident &&
           (other->conditions->resident || other->conditions->transfers);
}

struct differences find_differences(const struct results *results, const struct result *row,
                                    const struct result *other) {
    struct differences found = {.size = agreement_of(row->size->text, other->size->text)};
    bool any_io = enters(results, row, other) || enters(results, other, row);
    for (enum axis c = first_condition(); c < AXIS_COUNT; c = next_condition(c)) {
        enum agreement agreement = agreement_of(value_if_it_applies(row->conditions, c),
                                                value_if_it_applies(other->conditions, c));
        if (!(any_io && axis_infos[c].role == ROLE_TRANSFER && agreement == AGREEMENT_DIFFERENT))
            found.conditions[c] = agreement;
    }
    if (!row->batch || !other->batch)
        found.batch = AGREEMENT_UNSTATED;
    else if (row->batch != other->batch)
        found.batch = AGREEMENT_DIFFERENT;
    found.transfers = !any_io && row->conditions->transfers != other->conditions->transfers &&
                      *row->conditions->value[AXIS_IO] && *other->conditions->value[AXIS_IO];
    return found;
}

static bool can_be_bounded(const struct result *row) {
    const struct conditions *conditions = row->conditions;
    return row->good && row->size->points && (row->time_us > 0 || row->gflops > 0) &&
           (conditions->resident || conditions->transfers || !*conditions->value[AXIS_IO]);
}

bool needs_bounds(const struct results *results, const struct result *row) {
    return results->series[row->series].claim && can_be_bounded(row) && !is_comparable(row);
}

static int by_size(const void *left, const void *right) {
    const struct result *a = *(const struct result *const *)left;
    const struct result *b = *(const struct result *const *)right;
    return a->size != b->size ? ORDER(a->size->order, b->size->order) : ORDER(a, b);
}

struct rivals find_rivals(const struct results *results) {
    const struct result *rows = results->rows, *end = rows + results->count;
    bool *wanted = allocate(results->catalogue.size_keys.count, sizeof *wanted);
    struct rivals rivals = {.results = results};
    for (const struct result *row = rows; row < end; row++)
        wanted[row->size->order] |= needs_bounds(results, row);
    for (const struct result *row = rows; row < end; row++)
        if (wanted[row->size->order] && can_be_bounded(row)) {
            rivals.rows = grow(rivals.rows, rivals.count, sizeof(struct result *));
            rivals.rows[rivals.count++] = row;
        }
    if (rivals.rows)
        qsort(rivals.rows, rivals.count, sizeof(struct result *), by_size);
    free(wanted);
    return rivals;
}

/* The place of the first row of this size, and of this series or a later one. */
static size_t seek(const struct rivals *rivals, const struct size *size, size_t series) {
    size_t low = 0, high = rivals->count;
    while (low < high) {
        size_t middle = (low + high) / 2;
        const struct result *row = rivals->rows[middle];
        if (row->size != size ? row->size->order < size->order : row->series < series)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

const struct result *const *rivals_of(const struct rivals *rivals, const struct size *size,
                                      size_t series, size_t *count) {
    size_t first = seek(rivals, size, series == NOT_FOUND ? 0 : series);
    *count = seek(rivals, size, series == NOT_FOUND ? MAX_SERIES : series + 1) - first;
    return *count ? rivals->rows + first : NULL;
}

bool could_mean(const struct results *results, const struct result *claim,
                const struct result *row) {
    if (claim->size != row->size || claim->series == row->series || !can_be_bounded(row))
        return false;
    struct differences found = find_differences(results, claim, row);
    for (enum axis c = first_condition(); c < AXIS_COUNT; c = next_condition(c))
        if (found.conditions[c] == AGREEMENT_DIFFERENT)
            return false;
    return found.batch != AGREEMENT_DIFFERENT;
}

/* What the row's time is multiplied by, to be of the kind that the other has; NAN if it has none.
 * How a claim was timed is one more thing that it may leave open. */
static double timing_factor(const struct result *row, const struct result *other) {
    if (other->timing <= TIMING_MEDIAN || other->timing == row->timing)
        return 1;
    if (row->timing == TIMING_UNKNOWN && !is_comparable(row))
        return 1;
    return row->timing > TIMING_MEDIAN ? NAN : time_as(row, other->timing) / row->time_us;
}

/* Two times settle it without a count of operations, unless a rate allows for an unknown batch. */
static bool goes_by_gflops(const struct result *claim, const struct result *rival) {
    return claim->gflops > 0 && rival->gflops > 0 &&
           !(claim->batch && rival->batch && claim->time_us > 0 && rival->time_us > 0);
}

static void assume(struct bound *bound, const struct result *claim, const struct result *rival) {
    for (enum axis c = first_condition(); c < AXIS_COUNT; c = next_condition(c)) {
        const char *const *choices = axis_infos[c].choices;
        for (unsigned i = 0; choices && !*claim->conditions->value[c] && choices[i]; i++)
            bound->choices[c] |= (unsigned)!strcmp(choices[i], rival->conditions->value[c]) << i;
    }
    if (claim->batch || !rival->batch)
        return;
    if (!bound->least_batch || rival->batch < bound->least_batch)
        bound->least_batch = rival->batch;
    if (rival->batch > bound->most_batch)
        bound->most_batch = rival->batch;
}

static struct bound *bound_for(struct bounds *bounds, const struct result *claim,
                               const struct result *rival, bool by_io_case) {
    size_t number;
    key_add(&bounds->key, &rival->series, sizeof rival->series);
    for (enum axis c = 0; by_io_case && c < AXIS_COUNT; c++)
        if (axis_infos[c].role == ROLE_TRANSFER)
            key_add_text(&bounds->key, rival->conditions->value[c]);
    if (!index_add_key(&bounds->index, &bounds->key, &number))
        return &bounds->all[number];
    bounds->all = grow(bounds->all, bounds->count, sizeof *bounds->all);
    bounds->all[bounds->count] = (struct bound){claim, rival, .low = NAN, .high = NAN};
    return &bounds->all[bounds->count++];
}

void bounds_add(struct bounds *bounds, const struct rivals *rivals, const struct result *claim,
                size_t series) {
    size_t count;
    const struct result *const *rows = rivals_of(rivals, claim->size, series, &count);
    bool on_host = rivals->results->series[claim->series].host && claim->conditions->resident;
    for (size_t i = 0; i < count; i++) {
        const struct result *rival = rows[i];
        bool by_gflops = goes_by_gflops(claim, rival);
        double ratio = by_gflops ? rival->gflops / claim->gflops : claim->time_us / rival->time_us;
        ratio *= timing_factor(claim, rival) / timing_factor(rival, claim);
        if (!(ratio > 0) || !could_mean(rivals->results, claim, rival))
            continue;
        struct bound *bound = bound_for(bounds, claim, rival, on_host);
        bound->low = fmin(bound->low, ratio);
        bound->high = fmax(bound->high, ratio);
        bound->figures += bound->latest != claim;
        bound->latest = claim;
        bound->by_gflops |= by_gflops;
        assume(bound, claim, rival);
    }
}

void bounds_free(struct bounds *bounds) {
    free(bounds->all);
    free(bounds->key.text);
    index_free(&bounds->index);
}

/* The work grows with the square of each, and nobody reads further. */
enum { MOST_BOUNDED = 200, MOST_WEIGHED = 200 };

static int by_speedup(const void *left, const void *right, void *series) {
    const struct bound *a = left, *b = right;
    const struct series *all = series;
    int order = ORDER(b->low * b->high, a->low * a->high);
    if (!order)
        order = strcmp(all[a->rival->series].name, all[b->rival->series].name);
    return order ? order : ORDER(a->rival, b->rival);
}

static bool share_a_line(const struct series *all, const struct bound *a, const struct bound *b) {
    return all[a->rival->series].hardware_number == all[b->rival->series].hardware_number &&
           strcmp(a->rival->conditions->value[AXIS_IO], b->rival->conditions->value[AXIS_IO]) == 0;
}

/* Bounds over a single batch say little, if the machine has others over several. */
static bool is_essential(const struct series *all, const struct bounds *bounds, size_t place) {
    const struct bound *bound = &bounds->all[place];
    for (size_t i = 0; i < MIN(bounds->count, MOST_WEIGHED); i++) {
        const struct bound *other = &bounds->all[i];
        bool wider = i > place && bound->least_batch == bound->most_batch &&
                     other->least_batch < other->most_batch;
        if ((other->essential || wider) && share_a_line(all, other, bound))
            return false;
    }
    return strcmp(bound->rival->conditions->value[AXIS_IO], "input") != 0 ||
           bound->choices[AXIS_IO];
}

/* Two claims that both need bounds are set against each other once, under the first name. */
static void order_bounds(struct claim *claim, const struct results *results) {
    const struct series *all = results->series;
    struct bounds *bounds = &claim->bounds;
    size_t kept = 0;
    for (size_t i = 0; i < bounds->count; i++) {
        struct bound bound = bounds->all[i];
        if (needs_bounds(results, bound.rival) &&
            strcmp(all[bound.rival->series].name, all[bound.claim->series].name) < 0)
            continue;
        claim->by_gflops |= bound.by_gflops;
        bounds->all[kept++] = bound;
    }
    if ((bounds->count = kept))
        sort_with(bounds->all, kept, sizeof *bounds->all, by_speedup, results->series);
    for (size_t i = 0; i < MIN(kept, MOST_WEIGHED); i++)
        bounds->all[i].essential = is_essential(all, bounds, i);
}

static struct pair_speedup against_fastest(const struct comparison *comparison,
                                           const struct ranking *ranking, size_t claim) {
    struct pair_speedup pair = {0};
    for (size_t i = 0; ranking && !pair.speedup.cases && i < MIN(ranking->count, MOST_WEIGHED); i++)
        if (!comparison->results.series[ranking->standings[i].series].claim)
            pair = pair_speedup_of(comparison, ranking, ranking->standings[i].series, claim);
    return pair;
}

static int by_interest(const void *left, const void *right) {
    const struct claim *a = left, *b = right;
    int order = ORDER(!a->bounds.count, !b->bounds.count);
    if (!order)
        order = ORDER(!a->exact.speedup.cases, !b->exact.speedup.cases);
    return order ? order : ORDER(a->first, b->first);
}

struct claims find_claims(const struct comparison *comparison, const struct rankings *rankings) {
    const struct results *results = &comparison->results;
    struct rivals rivals = find_rivals(results);
    struct claims claims = {0};
    size_t bounded = 0;
    for (const struct result *first = results->rows, *end; first < results->rows + results->count;
         first = end) {
        struct claim claim = {.first = first};
        end = first + same_conditions_length(results, first);
        for (const struct result *row = first; results->series[first->series].claim && row < end;
             row++) {
            claim.figures += row->good;
            if (row->good && (!claim.peak || row->gflops > claim.peak->gflops))
                claim.peak = row;
            if (bounded == MOST_BOUNDED || !needs_bounds(results, row))
                continue;
            bounds_add(&claim.bounds, &rivals, row, NOT_FOUND);
            if (!claim.bounded_figures++)
                claim.first_bounded = row;
            claim.lacks_batch |= !row->batch;
        }
        if (!claim.figures)
            continue;
        order_bounds(&claim, results);
        bounded += claim.bounds.count > 0;
        claim.exact =
            against_fastest(comparison, ranking_under(rankings, first->conditions), first->series);
        claims.all = grow(claims.all, claims.count, sizeof claim);
        claims.all[claims.count++] = claim;
    }
    if (claims.count)
        qsort(claims.all, claims.count, sizeof *claims.all, by_interest);
    free(rivals.rows);
    return claims;
}

void claims_free(struct claims *claims) {
    for (size_t i = 0; i < claims->count; i++)
        bounds_free(&claims->all[i].bounds);
    free(claims->all);
}
