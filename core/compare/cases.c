#include "compare/cases.h"

#include "base/memory.h"

#include <stdlib.h>
#include <string.h>

/* Sizes that an FFT library treats alike. Speeds make a smooth line only within a family. */

enum family family_of(const struct size *size) {
    static const uint64_t small_primes[] = {2, 3, 5, 7};
    uint64_t left = size->points;
    if (!(left & (left - 1)))
        return FAMILY_POWER_OF_TWO;
    for (size_t i = 0; i < COUNT_OF(small_primes); i++)
        while (left % small_primes[i] == 0)
            left /= small_primes[i];
    return left == 1 ? FAMILY_SMOOTH : FAMILY_REST;
}

enum { MAX_CASE_ROWS = 3 * MAX_ROWS };

static int compare_problems(const struct result *a, const struct result *b) {
    if (a->conditions->operation != b->conditions->operation)
        return ORDER(a->conditions->operation, b->conditions->operation);
    return a->size != b->size ? ORDER(a->size->order, b->size->order) : ORDER(a->batch, b->batch);
}

static int by_problem(const void *left, const void *right) {
    const struct result *a = *(const struct result *const *)left;
    const struct result *b = *(const struct result *const *)right;
    int order = compare_problems(a, b);
    if (!order)
        order = ORDER(a->conditions->order, b->conditions->order);
    return order ? order : ORDER(a->series, b->series);
}

static int by_conditions(const void *left, const void *right) {
    const struct joined_case *a = left, *b = right;
    if (a->conditions != b->conditions)
        return ORDER(a->conditions->order, b->conditions->order);
    return a->size != b->size ? ORDER(a->size->order, b->size->order) : ORDER(a->batch, b->batch);
}

struct builder {
    struct cases *cases;
    const struct results *results;
    size_t row_count;
};

/* Merges two lists that are in order of series. */
static void add_case(struct builder *builder, const struct result **own, size_t own_count,
                     const struct result **hosts, size_t host_count) {
    struct cases *cases = builder->cases;
    struct joined_case joined = {
        .conditions = own[0]->conditions, .size = own[0]->size, .batch = own[0]->batch};
    bool timed = false;
    for (size_t i = 0, j = 0; i < own_count || j < host_count; joined.row_count++) {
        if (i < own_count && j < host_count && own[i]->series == hosts[j]->series)
            j++;
        bool take_own = j == host_count || (i < own_count && own[i]->series < hosts[j]->series);
        const struct result *row = take_own ? own[i++] : hosts[j++];
        /* Measured series come first, so a claim finds out whether one of them has a time. */
        timed |= row->good && !builder->results->series[row->series].claim;
        joined.measured = timed || !builder->results->series[row->series].claim;
        cases->rows = grow(cases->rows, builder->row_count, sizeof(struct result *));
        cases->rows[builder->row_count++] = row;
    }
    cases->all = grow(cases->all, cases->count, sizeof joined);
    cases->all[cases->count++] = joined;
}

static bool is_plain_resident(const struct conditions *conditions) {
    for (enum axis c = 0; c < AXIS_COUNT; c++)
        if (axis_infos[c].role == ROLE_TRANSFER && axis_infos[c].usual && *conditions->value[c] &&
            !condition_is_usual(conditions, c))
            return false;
    return conditions->resident;
}

/* The rows of one problem and operation. `hosts` is room for as many. */
static void add_problem(struct builder *builder, const struct result **rows, size_t count,
                        const struct result **hosts) {
    size_t host_count = 0;
    for (size_t i = 0; i < count; i++) {
        if (builder->results->series[rows[i]->series].host &&
            is_plain_resident(rows[i]->conditions))
            hosts[host_count++] = rows[i];
    }
    for (size_t first = 0, end = 0; first < count && builder->row_count <= MAX_CASE_ROWS;
         first = end) {
        const struct conditions *conditions = rows[first]->conditions;
        while (end < count && rows[end]->conditions == conditions)
            end++;
        bool hosts_enter = conditions->resident || conditions->transfers;
        add_case(builder, rows + first, end - first, hosts, hosts_enter ? host_count : 0);
    }
}

bool is_ahead(const struct results *results, const struct result *row, const struct result *other) {
    struct judgement judgement;
    if (!judge(row, other, &judgement))
        return false;
    if (judgement.ratio.value != 1)
        return judgement.ratio.value < 1;
    return strcmp(results->series[row->series].name, results->series[other->series].name) < 0;
}

static void find_winner(struct joined_case *joined, const struct results *results) {
    size_t first = 0;
    while (first < joined->row_count && !is_comparable(joined->rows[first]))
        first++;
    if (first == joined->row_count)
        return;
    const struct result *best = joined->rows[first];
    struct judgement judgement;
    for (size_t i = first + 1; i < joined->row_count; i++)
        if (is_ahead(results, joined->rows[i], best))
            best = joined->rows[i];
    bool beats_all = true, runner_up_beaten = false;
    for (size_t i = 0; i < joined->row_count; i++) {
        const struct result *row = joined->rows[i];
        if (row == best || !is_comparable(row))
            continue;
        bool judged = judge(row, best, &judgement);
        bool beaten = judged && judgement.verdict == VERDICT_SLOWER;
        beats_all &= beaten;
        if (judged &&
            (!joined->runner_up ||
             (beaten == runner_up_beaten ? is_ahead(results, row, joined->runner_up) : !beaten))) {
            joined->runner_up = row;
            joined->runner_up_ratio = judgement.ratio;
            runner_up_beaten = beaten;
        }
    }
    joined->best = joined->runner_up ? best : NULL;
    joined->decided = joined->best && beats_all;
}

static void index_by_series(struct cases *cases, size_t series_count, size_t row_count) {
    /* Counts are kept two places up, so that filling leaves each series' start in its own place. */
    size_t *starts = cases->series_starts = allocate(series_count + 2, sizeof(size_t));
    cases->by_series = allocate(row_count, sizeof(size_t));
    for (size_t i = 0; i < row_count; i++)
        starts[cases->rows[i]->series + 2]++;
    for (size_t i = 2; i < series_count + 2; i++)
        starts[i] += starts[i - 1];
    for (size_t i = 0; i < cases->count; i++)
        for (size_t j = 0; j < cases->all[i].row_count; j++)
            cases->by_series[starts[cases->all[i].rows[j]->series + 1]++] = i;
}

bool cases_build(struct cases *cases, const struct results *results, struct error *error) {
    size_t count = results->count;
    const struct result **rows = allocate(2 * count, sizeof(struct result *));
    struct builder builder = {cases, results, 0};
    *cases = (struct cases){0};
    for (size_t i = 0; i < count; i++)
        rows[i] = &results->rows[i];
    qsort(rows, count, sizeof(struct result *), by_problem);
    for (size_t first = 0, end = 0; first < count; first = end) {
        while (end < count && compare_problems(rows[first], rows[end]) == 0)
            end++;
        add_problem(&builder, rows + first, end - first, rows + count);
    }
    free(rows);
    if (builder.row_count > MAX_CASE_ROWS)
        return FAIL(error, "too many series times I/O cases; choose some with --where");

    for (size_t i = 0, at = 0; i < cases->count; at += cases->all[i++].row_count) {
        cases->all[i].rows = cases->rows + at;
        find_winner(&cases->all[i], results);
    }
    if (cases->count)
        qsort(cases->all, cases->count, sizeof *cases->all, by_conditions);
    index_by_series(cases, results->series_count, builder.row_count);
    return true;
}

void cases_free(struct cases *cases) {
    free(cases->all);
    free(cases->rows);
    free(cases->by_series);
    free(cases->series_starts);
}

size_t case_seek(const struct joined_case *joined, size_t series) {
    size_t low = 0, high = joined->row_count;
    while (low < high) {
        size_t middle = (low + high) / 2;
        if (joined->rows[middle]->series < series)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

const struct result *case_row(const struct joined_case *joined, size_t series) {
    size_t place = case_seek(joined, series);
    bool found = place < joined->row_count && joined->rows[place]->series == series;
    return found ? joined->rows[place] : NULL;
}

const size_t *cases_of(const struct cases *cases, size_t series, size_t *count) {
    *count = cases->series_starts[series + 1] - cases->series_starts[series];
    return cases->by_series + cases->series_starts[series];
}

size_t group_length(const struct cases *cases, const struct joined_case *first) {
    const struct joined_case *joined = first;
    while (joined < cases->all + cases->count && joined->conditions == first->conditions)
        joined++;
    return (size_t)(joined - first);
}
