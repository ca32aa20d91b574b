#include "compare/scaling.h"

#include "base/memory.h"
#include "base/text.h"
#include "results/read/identity.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static char *without_threads(const struct series *series, const char *options) {
    const char *key = cell_text(series->about, COLUMN_THREADS_OPTION);
    char *unforced = options_without(options, "force-threads");
    char *rest = options_without(unforced, *key ? key : "threads");
    free(unforced);
    return rest;
}

char *name_without_workers(const struct series *series) {
    char *library = series->ranks ? options_without(series->library, "ranks")
                                  : without_threads(series, series->library);
    char *name =
        text_format("%s%s", library, series->name + strnlen(series->name, strlen(series->library)));
    free(library);
    return name;
}

unsigned exchanges_under(const struct conditions *conditions) {
    return is_transposed(conditions) ? 1 : 2;
}

static double threads_of(const struct series *series) {
    return series->host && !series->claim && !series->ranks
               ? cell_number(series->about, COLUMN_THREADS)
               : NAN;
}

static void key_add_kin(struct key *key, const struct series *series) {
    static const enum column shared[] = {COLUMN_LABEL, COLUMN_BACKEND, COLUMN_LIBRARY,
                                         COLUMN_PLUGIN};
    char *options = without_threads(series, series->options);
    key_add(key, &series->hardware_number, sizeof series->hardware_number);
    key_add_text(key, options);
    free(options);
    for (size_t i = 0; i < COUNT_OF(shared); i++)
        key_add_text(key, cell_text(series->about, shared[i]));
}

/* By series: the one with the fewest threads among its kin. Where a number of threads was measured
 * twice, each file stands alone. */
static size_t *find_leaders(const struct results *results) {
    const struct series *all = results->series;
    size_t count = results->series_count, *kin = allocate(count, sizeof *kin), number;
    size_t *leaders = allocate(count, sizeof *leaders);
    bool *twice = allocate(count, sizeof *twice);
    struct index kins = {0}, counts = {0}, curves = {0};
    struct key key = {0};
    for (size_t i = 0; i < count; i++) {
        key_add_kin(&key, &all[i]);
        index_add_key(&kins, &key, &kin[i]);
        key_add(&key, (double[]){(double)kin[i], threads_of(&all[i])}, 2 * sizeof(double));
        twice[kin[i]] |= !index_add_key(&counts, &key, &number);
    }
    for (size_t i = 0; i < count; i++) {
        key_add(&key, (size_t[]){kin[i], twice[kin[i]] ? all[i].first_file : 0}, 2 * sizeof i);
        if (index_add_key(&curves, &key, &kin[i]) ||
            threads_of(&all[i]) < fmin(INFINITY, threads_of(&all[leaders[kin[i]]])))
            leaders[kin[i]] = i;
    }
    for (size_t i = 0; i < count; i++)
        kin[i] = leaders[kin[i]];
    index_free(&kins);
    index_free(&counts);
    index_free(&curves);
    free(key.text);
    free(twice);
    free(leaders);
    return kin;
}

static int by_workers(const void *left, const void *right, void *context) {
    const struct scaling_step *a = left, *b = right;
    const size_t *leaders = context;
    int order = ORDER(leaders[a->row->series], leaders[b->row->series]);
    if (!order)
        order = ORDER(a->workers, b->workers);
    return order ? order : ORDER(a->row->series, b->row->series);
}

static void add_threads(struct scalings *scalings, size_t series, struct scaling_step *steps,
                        size_t count) {
    const struct scaling_step *base = steps, *end = steps + count;
    bool compared = false;
    while (base < end && !is_comparable(base->row))
        base++;
    for (struct scaling_step *at = steps; base < end && at < end; at++) {
        struct judgement judged = {.ratio = {1, 1, 1}};
        if (at != base && !judge(base->row, at->row, &judged))
            continue;
        double share = base->workers / at->workers;
        at->speedup = judged.ratio;
        at->efficiency = (struct ratio){judged.ratio.value * share, judged.ratio.low * share,
                                        judged.ratio.high * share};
        compared |= at->workers > base->workers;
    }
    if (!compared)
        return;
    scalings->all = grow(scalings->all, scalings->count, sizeof *scalings->all);
    scalings->all[scalings->count++] = (struct scaling){
        .kind = SCALING_THREADS,
        .series = series,
        .base = base->row,
        .steps = memcpy(allocate(count, sizeof *steps), steps, count * sizeof *steps),
        .count = count};
}

struct scalings find_scalings(const struct results *results, const struct cases *cases) {
    size_t *leaders = find_leaders(results);
    struct scaling_step *steps = allocate(results->series_count, sizeof *steps);
    struct scalings scalings = {0};
    for (const struct joined_case *joined = cases->all; joined < cases->all + cases->count;
         joined++) {
        size_t count = 0;
        for (size_t i = 0; joined->size->points && i < joined->row_count; i++) {
            const struct result *row = joined->rows[i];
            double threads = row->conditions == joined->conditions
                                 ? threads_of(&results->series[row->series])
                                 : 0;
            if (threads > 0)
                steps[count++] = (struct scaling_step){.row = row,
                                                       .workers = threads,
                                                       .speedup = {NAN, NAN, NAN},
                                                       .efficiency = {NAN, NAN, NAN}};
        }
        sort_with(steps, count, sizeof *steps, by_workers, leaders);
        for (size_t first = 0, end = 0; first < count; first = end) {
            size_t leader = leaders[steps[first].row->series];
            while (end < count && leaders[steps[end].row->series] == leader)
                end++;
            add_threads(&scalings, leader, steps + first, end - first);
        }
    }
    free(leaders);
    free(steps);
    return scalings;
}

void scalings_free(struct scalings *scalings) {
    for (size_t i = 0; i < scalings->count; i++)
        free(scalings->all[i].steps);
    free(scalings->all);
}
