#include "compare/matchups.h"

#include "base/memory.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_HARDWARE = 64 };

static void add_pair(struct pair_speedups *pairs, struct pair_speedup pair) {
    if (!pair.speedup.cases)
        return;
    pairs->all = grow(pairs->all, pairs->count, sizeof pair);
    pairs->all[pairs->count++] = pair;
}

static struct pair_speedup faster_in_front(const struct comparison *comparison,
                                           const struct ranking *ranking, size_t a, size_t b) {
    struct pair_speedup pair = pair_speedup_of(comparison, ranking, a, b);
    return pair.speedup.ratio.value < 1 ? pair_speedup_of(comparison, ranking, b, a) : pair;
}

static void find_closest(struct matchups *found, const struct comparison *comparison,
                         const struct ranking *ranking) {
    size_t first = ranking->standings[0].series, second = ranking->standings[1].series;
    const bool *named = comparison->baselines.is_baseline;
    const struct series *all = comparison->results.series;
    /* Two hosts have met already, where there were no transfers. */
    for (size_t i = 2; i < ranking->count && ranking->conditions->transfers && all[first].host &&
                       all[second].host;
         i++)
        second = ranking->standings[i].series;
    add_pair(&found->closest, faster_in_front(comparison, ranking, first, second));
    if (named && named[ranking->baseline] && !found->by_baselines && ranking->baseline != first &&
        ranking->baseline != second)
        add_pair(&found->closest, faster_in_front(comparison, ranking, first, ranking->baseline));
}

/* Two kinds of hardware, as sides 0 and 1. */
struct sides {
    const struct results *results;
    const struct series *names[2]; /* with the most cores */
    unsigned char *ran;            /* by library: a bit for each side */
    size_t *tried_in;              /* by library and side: the latest case, from 1 */
    bool only_shared;
};

/* 2 if it is on neither, or does not enter. */
static size_t side_of(const struct sides *sides, const struct series *series) {
    if (series->claim || (sides->only_shared && sides->ran[series->library_number] != 3))
        return 2;
    return series->hardware_number == sides->names[0]->hardware_number   ? 0
           : series->hardware_number == sides->names[1]->hardware_number ? 1
                                                                         : 2;
}

static void choose_libraries(struct sides *sides, const struct ranking *ranking,
                             struct hardware_speedup *found) {
    const struct series *all = sides->results->series, *names[2] = {0};
    bool alike = series_is_on_cpu(sides->names[0]) == series_is_on_cpu(sides->names[1]);
    for (size_t i = 0; alike && i < ranking->count; i++) {
        const struct series *series = &all[ranking->standings[i].series];
        size_t side = side_of(sides, series);
        unsigned char *ran = &sides->ran[series->library_number];
        if (side == 2 || *ran >> side & 1)
            continue;
        *ran |= (unsigned char)(1 << side);
        if (*ran == 3 && !found->shared_libraries++)
            found->library = series->library;
    }
    sides->only_shared = found->shared_libraries;
    for (size_t i = 0; i < ranking->count; i++) {
        const struct series *series = &all[ranking->standings[i].series];
        size_t side = side_of(sides, series);
        if (side < 2 && (!names[side] || series->cores_used > names[side]->cores_used))
            names[side] = series;
    }
    for (size_t side = 0; side < 2; side++)
        sides->names[side] = names[side] ? names[side] : sides->names[side];
}

/* A CPU goes by the name of its most cores, so it enters only the cases that it tried with those.
 */
static void add_best_rows(struct speedup_sum *sum, struct sides *sides,
                          const struct joined_case *joined, size_t number) {
    const struct result *best[2] = {0};
    bool tried[2] = {0};
    for (int choosing = 0; choosing < 2; choosing++)
        for (size_t i = 0; i < joined->row_count; i++) {
            const struct result *row = joined->rows[i];
            const struct series *series = &sides->results->series[row->series];
            size_t side = side_of(sides, series),
                   *in = &sides->tried_in[2 * series->library_number];
            if (side == 2)
                continue;
            tried[side] |= !(series->cores_used < sides->names[side]->cores_used);
            in[side] = number;
            if (choosing && is_comparable(row) && (!sides->only_shared || in[1 - side] == number) &&
                (!best[side] || is_ahead(sides->results, row, best[side])))
                best[side] = row;
        }
    if (best[0] && best[1] && tried[0] && tried[1])
        speedup_add(sum, best[0], best[1], 1);
}

static struct hardware_speedup set_against(const struct comparison *comparison,
                                           const struct ranking *ranking, const struct series *a,
                                           const struct series *b) {
    const struct results *results = &comparison->results;
    struct sides sides = {results,
                          {a, b},
                          allocate(results->library_count, 1),
                          allocate(2 * results->library_count, sizeof(size_t)),
                          false};
    struct hardware_speedup found = {0};
    struct speedup_sum sum = {0};
    choose_libraries(&sides, ranking, &found);
    for (const struct joined_case *joined = ranking->first_case; joined < ranking->end_case;
         joined++)
        if (is_ranked(comparison, joined))
            add_best_rows(&sum, &sides, joined, (size_t)(joined - ranking->first_case) + 1);
    found.pair = (struct pair_speedup){(size_t)(sides.names[0] - results->series),
                                       (size_t)(sides.names[1] - results->series),
                                       .speedup = geometric_speedup(&sum)};
    free(sides.ran);
    free(sides.tried_in);
    return found;
}

static int by_closeness(const void *left, const void *right) {
    const struct pair_speedup *a = left, *b = right;
    int order = ORDER(a->speedup.ratio.value, b->speedup.ratio.value);
    return order ? order : ORDER(a->other, b->other);
}

static void find_hardware(struct matchups *found, const struct comparison *comparison,
                          const struct ranking *ranking) {
    const struct series *kinds[MOST_HARDWARE];
    size_t count = 0, measured = 0, fastest = 0;
    for (size_t i = 0; i < ranking->count; i++) {
        const struct series *series = &comparison->results.series[ranking->standings[i].series];
        size_t place = 0;
        while (place < count && kinds[place]->hardware_number != series->hardware_number)
            place++;
        measured += !series->claim;
        if (!series->claim && place == count && count < MOST_HARDWARE)
            kinds[count++] = series;
    }
    if (count < 2 || measured == count)
        return;
    for (size_t i = 1; i < count; i++)
        if (set_against(comparison, ranking, kinds[i], kinds[fastest]).pair.speedup.ratio.value > 1)
            fastest = i;
    found->hardware = allocate(count, sizeof *found->hardware);
    for (size_t i = 0; i < count; i++) {
        if (i == fastest)
            continue;
        struct hardware_speedup one = set_against(comparison, ranking, kinds[fastest], kinds[i]);
        if (one.pair.speedup.ratio.value < 1) /* on other libraries or cases, it may still lose */
            one = set_against(comparison, ranking, kinds[i], kinds[fastest]);
        if (one.pair.speedup.cases)
            found->hardware[found->hardware_count++] = one;
    }
    qsort(found->hardware, found->hardware_count, sizeof *found->hardware, by_closeness);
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
                              const struct ranking *ranking) {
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
        add_pair(&found->counterparts,
                 pair_speedup_of(comparison, ranking, standings[rematches[i].place].series,
                                 standings[rematches[i].other_place].series));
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
    find_closest(&found, comparison, ranking);
    if (ranking->count > 2) {
        find_hardware(&found, comparison, ranking);
        find_counterparts(&found, comparison, ranking);
    }
    return found;
}

void matchups_free(struct matchups *matchups) {
    free(matchups->closest.all);
    free(matchups->hardware);
    free(matchups->counterparts.all);
}

static struct speedup over_shared_sizes(const struct results *results, const struct result *row,
                                        const struct result *usual) {
    const struct result *end = row + same_conditions_length(results, row);
    const struct result *usual_end = usual + same_conditions_length(results, usual);
    struct speedup_sum sum = {0};
    while (row < end && usual < usual_end) {
        int order = row->size != usual->size ? ORDER(row->size->order, usual->size->order)
                                             : ORDER(row->batch, usual->batch);
        if (!order && isnan(row->calls))
            speedup_add(&sum, row, usual, 1);
        row += order <= 0;
        usual += order >= 0;
    }
    return geometric_speedup(&sum);
}

/* The number that rows have in common if they differ in nothing but this axis and their shape. */
static size_t number_alike(struct index *alike, const struct result *row, enum axis axis) {
    struct key key = {0};
    size_t number;
    key_add(&key, (size_t[]){row->series, axis}, 2 * sizeof(size_t));
    for (enum axis c = first_condition(); c < AXIS_COUNT; c = next_condition(c))
        key_add_text(&key, c == axis ? "" : row->conditions->value[c]);
    index_add_key(alike, &key, &number);
    free(key.text);
    return number;
}

/* Such a layout gives another answer, so nobody can choose it for its speed. */
static bool is_other_work(const struct conditions *conditions) {
    return is_transposed(conditions) || strstr(conditions->value[AXIS_LAYOUT], "overlap");
}

struct choice *find_choices(const struct results *results, size_t *count) {
    static const enum axis axes[] = {AXIS_LAYOUT, AXIS_PLACEMENT};
    const struct result **usual = NULL, *end = results->rows + results->count;
    struct index alike = {0};
    struct choice *found = NULL;
    *count = 0;

    for (const struct result *row = results->rows; row < end;
         row += same_conditions_length(results, row))
        for (size_t i = 0; i < COUNT_OF(axes); i++) {
            if (axes[i] == AXIS_LAYOUT && is_other_work(row->conditions))
                continue;
            const struct series *series = &results->series[row->series];
            size_t known = alike.count, number = number_alike(&alike, row, axes[i]);
            if (!usual || number == known) {
                usual = grow(usual, known, sizeof(struct result *));
                usual[number] = row;
            }
            if (usual[number] == row || series->claim || series->reference)
                continue;
            struct choice choice = {row->series, axes[i], row->conditions,
                                    usual[number]->conditions,
                                    over_shared_sizes(results, row, usual[number])};
            if (choice.speedup.cases) {
                found = grow(found, *count, sizeof choice);
                found[(*count)++] = choice;
            }
        }
    index_free(&alike);
    free(usual);
    return found;
}
