#include "compare/rank_scaling.h"

#include "base/memory.h"
#include "csv/statistics.h"
#include "results/read/identity.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* Cubes cannot double exactly, so the points of a rank may differ by this factor in weak scaling.
 */
#define SAME_LOAD 1.1
/* An exchange that takes this much of the time is why. */
#define MOST_OF_THE_TIME 0.5
/* An interval that reaches down to this share of the time leaves a gain open. */
#define HIDDEN_GAIN 0.8
/* Weak scaling below this wants a cause. */
#define GOOD_EFFICIENCY 0.8

/* A timed row on ranks. */
struct point {
    const struct result *row, *serial;
    size_t kin, leader;
    double ranks, nodes, load;
};

/* Jobs of different sizes are given different cores, so the processor stands for the hardware. */
static void key_add_library(struct key *key, const struct series *series) {
    static const enum column shared[] = {COLUMN_LABEL,  COLUMN_BACKEND, COLUMN_LIBRARY,
                                         COLUMN_PLUGIN, COLUMN_DRIVER,  COLUMN_DEVICE,
                                         COLUMN_THREADS};
    char *options = options_without(series->options, "ranks");
    key_add_text(key, options);
    free(options);
    for (size_t i = 0; i < COUNT_OF(shared); i++)
        key_add_text(key, cell_text(series->about, shared[i]));
}

/* By series: a number for those that differ only in ranks and nodes. Where the same of both were
 * measured twice, each file stands alone. */
static size_t *number_kin(const struct results *results) {
    const struct series *all = results->series;
    size_t count = results->series_count, *kin = allocate(count, sizeof *kin), unused;
    bool *twice = allocate(count, sizeof *twice);
    struct index libraries = {0}, places = {0}, curves = {0};
    struct key key = {0};
    for (size_t i = 0; i < count; i++) {
        key_add_library(&key, &all[i]);
        index_add_key(&libraries, &key, &kin[i]);
        key_add(&key, (double[]){(double)kin[i], all[i].ranks, all[i].nodes}, 3 * sizeof(double));
        twice[kin[i]] |= !index_add_key(&places, &key, &unused);
    }
    for (size_t i = 0; i < count; i++) {
        key_add(&key, (size_t[]){kin[i], twice[kin[i]] ? all[i].first_file : 0}, 2 * sizeof i);
        index_add_key(&curves, &key, &kin[i]);
    }
    index_free(&libraries);
    index_free(&places);
    index_free(&curves);
    free(key.text);
    free(twice);
    return kin;
}

static const struct result *best_serial(const struct results *results,
                                        const struct joined_case *joined) {
    const struct result *best = NULL;
    for (size_t i = 0; i < joined->row_count; i++) {
        const struct result *row = joined->rows[i];
        const struct series *series = &results->series[row->series];
        if (!series->ranks && !series->claim && !series->reference && is_comparable(row) &&
            (!best || is_ahead(results, row, best)))
            best = row;
    }
    return best;
}

static struct point *collect_points(const struct results *results, const struct cases *cases,
                                    size_t *count) {
    const struct series *all = results->series;
    size_t *kin = number_kin(results), *leaders = allocate(results->series_count, sizeof *leaders);
    struct point *points = NULL;
    for (size_t i = results->series_count; i-- > 0;)
        leaders[kin[i]] = i;
    for (size_t i = 0; i < results->series_count; i++)
        if (all[i].ranks < all[leaders[kin[i]]].ranks)
            leaders[kin[i]] = i;
    for (const struct joined_case *joined = cases->all; joined < cases->all + cases->count;
         joined++) {
        const struct result *serial = best_serial(results, joined);
        for (size_t i = 0; joined->size->points && i < joined->row_count; i++) {
            const struct result *row = joined->rows[i];
            const struct series *series = &all[row->series];
            if (!series->ranks || row->conditions != joined->conditions || !is_comparable(row))
                continue;
            points = grow(points, *count, sizeof *points);
            points[(*count)++] = (struct point){row,
                                                serial,
                                                kin[row->series],
                                                leaders[kin[row->series]],
                                                series->ranks,
                                                series->nodes,
                                                (double)row->size->points / series->ranks};
        }
    }
    free(leaders);
    free(kin);
    return points;
}

static int by_operation(const struct point *a, const struct point *b) {
    int order = ORDER(a->kin, b->kin);
    order = order ? order : ORDER(a->row->conditions->order, b->row->conditions->order);
    order = order ? order : ORDER(a->row->batch, b->row->batch);
    return order ? order : ORDER(a->row->size->rank, b->row->size->rank);
}

static int by_ranks(const void *left, const void *right, void *unused) {
    const struct point *a = left, *b = right;
    (void)unused;
    return a->ranks != b->ranks ? ORDER(a->ranks, b->ranks) : ORDER(a->nodes, b->nodes);
}

static int by_curve(const void *left, const void *right, void *kind) {
    const struct point *a = left, *b = right;
    int order = by_operation(a, b);
    return order ? order
           : *(enum scaling_kind *)kind == SCALING_WEAK
               ? ORDER(a->load, b->load)
               : ORDER(a->row->size->order, b->row->size->order);
}

static bool lies_on_curve(enum scaling_kind kind, const struct point *first,
                          const struct point *next) {
    return by_operation(first, next) == 0 &&
           (kind == SCALING_WEAK ? next->load <= SAME_LOAD * first->load
                                 : next->row->size == first->row->size);
}

/* The row's speed over the other's, where speed counts N log N for each transform. */
static struct ratio speed_over(const struct result *row, const struct result *other) {
    struct judgement judged;
    if (row == other)
        return (struct ratio){1, 1, 1};
    if (row->size == other->size)
        return judge(other, row, &judged) ? judged.ratio : (struct ratio){NAN, NAN, NAN};
    struct uncertainty uncertainty = uncertainty_of(other, row);
    double work =
        transform_flops(FC_C2C, row->size->points) / transform_flops(FC_C2C, other->size->points);
    return ratio_within(work * other->time_us / row->time_us, &uncertainty, MISS_CHANCE);
}

static struct scaling_step step_of(const struct point *point, const struct point *first,
                                   const struct result *base) {
    const struct result *row = point->row;
    struct ratio gain = speed_over(row, first->row);
    double share = first->ranks / point->ranks;
    double exchanges = exchanges_under(row->conditions) * row->exchange_us / row->time_us;
    return (struct scaling_step){
        row,
        point->ranks,
        speed_over(row, point->serial && first->serial ? point->serial : base),
        {gain.value * share, gain.low * share, gain.high * share},
        point->nodes,
        exchanges > 1 ? 1 : exchanges};
}

static enum scaling_cause cause_at(const struct scaling_step *step) {
    if (step->row->flags & 1u << ROW_FLAG_OVERSUBSCRIBED)
        return CAUSE_FEW_CORES;
    if (step->exchange_share >= MOST_OF_THE_TIME)
        return step->nodes > 1 ? CAUSE_NETWORK : CAUSE_EXCHANGE;
    return was_disturbed(step->row)      ? CAUSE_DISTURBED
           : isnan(step->exchange_share) ? CAUSE_UNKNOWN
                                         : CAUSE_NOT_EXCHANGE;
}

/* The first step that no later one clearly beats. */
static void judge_strong(struct scaling *scaling) {
    const struct scaling_step *steps = scaling->steps;
    for (bool beaten = true; beaten; scaling->last_useful += beaten) {
        beaten = scaling->too_noisy = false;
        for (size_t later = scaling->last_useful + 1; later < scaling->count; later++) {
            struct judgement judged;
            if (!judge(steps[later].row, steps[scaling->last_useful].row, &judged))
                continue;
            beaten |= judged.verdict == VERDICT_FASTER;
            scaling->too_noisy |= judged.ratio.low < HIDDEN_GAIN ||
                                  (judged.ratio.value < 1 && is_too_noisy(judged.ratio));
        }
    }
    scaling->blamed = scaling->last_useful + 1;
}

static void judge_weak(struct scaling *scaling) {
    scaling->last_useful = scaling->count - 1;
    scaling->blamed = scaling->last_useful +
                      !(scaling->steps[scaling->last_useful].efficiency.value < GOOD_EFFICIENCY);
}

/* Several sizes may have nearly the same load on as many ranks. The first stands for them. */
static void add_curve(struct scalings *scalings, enum scaling_kind kind, struct point *points,
                      size_t count) {
    sort_with(points, count, sizeof *points, by_ranks, NULL);
    struct scaling scaling = {kind, points->leader, points->serial ? points->serial : points->row,
                              .steps = allocate(count, sizeof *scaling.steps)};
    for (size_t i = 0; i < count; i++)
        if (!i || by_ranks(&points[i - 1], &points[i], NULL))
            scaling.steps[scaling.count++] = step_of(&points[i], points, scaling.base);
    if (scaling.count < 2 || (kind == SCALING_WEAK && points->ranks == points[count - 1].ranks)) {
        free(scaling.steps);
        return;
    }
    (kind == SCALING_WEAK ? judge_weak : judge_strong)(&scaling);
    scaling.cause =
        scaling.blamed < scaling.count ? cause_at(&scaling.steps[scaling.blamed]) : CAUSE_NONE;
    scalings->all = grow(scalings->all, scalings->count, sizeof scaling);
    scalings->all[scalings->count++] = scaling;
}

static int by_interest(const void *left, const void *right, void *unused) {
    const struct scaling *a = left, *b = right;
    const struct result *x = a->steps[a->last_useful].row, *y = b->steps[b->last_useful].row;
    (void)unused;
    int order = ORDER(b->count, a->count);
    order = order ? order : ORDER(y->size->points, x->size->points);
    order = order ? order : ORDER(x->conditions->order, y->conditions->order);
    return order ? order : ORDER(x->time_us, y->time_us);
}

void add_rank_scalings(struct scalings *scalings, const struct results *results,
                       const struct cases *cases) {
    bool any = false;
    for (size_t i = 0; i < results->series_count; i++)
        any |= results->series[i].ranks > 0;
    size_t count = 0;
    struct point *points = any ? collect_points(results, cases, &count) : NULL;
    for (enum scaling_kind kind = SCALING_STRONG; count && kind <= SCALING_WEAK; kind++) {
        size_t before = scalings->count;
        sort_with(points, count, sizeof *points, by_curve, &kind);
        for (size_t first = 0, end = 0; first < count; first = end) {
            while (end < count && lies_on_curve(kind, &points[first], &points[end]))
                end++;
            add_curve(scalings, kind, points + first, end - first);
        }
        if (scalings->count > before)
            sort_with(scalings->all + before, scalings->count - before, sizeof *scalings->all,
                      by_interest, NULL);
    }
    free(points);
}
