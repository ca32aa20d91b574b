#include "results/select/missing.h"

#include "base/memory.h"
#include "results/read/identity.h"
#include "sweep/sweep.h"

#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

struct noted_row {
    uint64_t place;
    uint32_t run, label;
};

struct noted_run {
    struct missing_rows about;
    const char *shard; /* NULL unless it has just one */
    uint64_t shard_rows;
    bool chosen;
};

static size_t number_text(struct coverage *coverage, const char *text) {
    return index_add(&coverage->texts, text ? text : "", text ? strlen(text) : 0);
}

static const char *keep_text(struct coverage *coverage, const char *text) {
    return index_key(&coverage->texts, number_text(coverage, text));
}

static uint64_t count_in(const struct row *row, enum column column) {
    return row->cells[column] ? strtoull(row->cells[column], NULL, 10) : 0;
}

void coverage_add(struct coverage *coverage, const struct row *row, size_t file, bool baseline) {
    char *const *cells = row->cells;
    uint64_t place = count_in(row, COLUMN_SWEEP_ROW), total = count_in(row, COLUMN_SWEEP_ROWS);
    if (!place || place > total)
        return;
    bool sharded = row_is_sharded(row);
    size_t number;
    key_add_text(&coverage->key, cells[COLUMN_SWEEP]);
    key_add_text(&coverage->key, sharded ? NULL : cells[COLUMN_RUN]);
    key_add(&coverage->key,
            (uint64_t[]){total, baseline, sharded || cells[COLUMN_RUN] ? 0 : file + 1},
            3 * sizeof(uint64_t));
    if (index_add_key(&coverage->run_keys, &coverage->key, &number)) {
        coverage->runs = grow(coverage->runs, number, sizeof *coverage->runs);
        coverage->runs[number] = (struct noted_run){
            .about = {.sweep = keep_text(coverage, cells[COLUMN_SWEEP]),
                      .lists = keep_text(coverage, cells[COLUMN_SWEEP_AXES]),
                      .run = sharded ? NULL : keep_text(coverage, cells[COLUMN_RUN]),
                      .file = file,
                      .baseline = baseline,
                      .total = total},
            .shard = sharded ? keep_text(coverage, cells[COLUMN_SHARD]) : NULL,
            .shard_rows = count_in(row, COLUMN_SHARD_ROWS)};
    }
    struct noted_run *run = &coverage->runs[number];
    run->chosen |= cells[COLUMN_CHOSEN_BY] != NULL;
    if (sharded && run->shard && strcmp(run->shard, cells[COLUMN_SHARD]) != 0)
        run->shard = NULL;
    coverage->rows = grow(coverage->rows, coverage->row_count, sizeof *coverage->rows);
    coverage->rows[coverage->row_count++] = (struct noted_row){
        place, (uint32_t)number, (uint32_t)number_text(coverage, cells[COLUMN_LABEL])};
}

/* Unless sizes have ranks of their own, every problem has equally many rows, so the sweep's lists
 * tell which problem a row belongs to.
 * Returns how many each has, or 0 if the lists are not known. Free the sweep either way. */
static uint64_t expand_lists(const struct missing_rows *missing, struct sweep *sweep) {
    struct axes axes = {0};
    struct error ignored;
    axes_read(&axes, missing->lists);
    axes_add_defaults(&axes);
    bool known = *missing->lists && sweep_expand(&axes, sweep, &ignored) &&
                 !sweep->own_ranks.count && missing->total % sweep->problem_count == 0;
    axes_free(&axes);
    return known ? missing->total / sweep->problem_count : 0;
}

static bool is_wanted(struct filter *filter, const struct fc_problem *problem) {
    struct row row = {0};
    for (enum axis axis = 0; axis < AXIS_COUNT; axis++)
        if (problem_heading(axis))
            row_set(&row, axis_columns[axis], axis_text(axis, problem, NULL).text);
    row_set_integer(&row, COLUMN_POINTS, problem_points(problem));
    bool wanted = filter_could_pass(filter, &row);
    row_clear(&row);
    return wanted;
}

static void add_range(struct missing_rows *missing, uint64_t first, uint64_t last) {
    missing->count += last - first + 1;
    if (missing->range_count++ < LISTED_RANGES)
        missing->ranges[missing->range_count - 1] = (struct row_range){first, last};
}

static void add_wanted(struct missing_rows *missing, struct row_range range,
                       struct filter *filter) {
    struct sweep sweep = {0};
    uint64_t each = filter->count ? expand_lists(missing, &sweep) : 0;
    if (!each)
        add_range(missing, range.first, range.last);
    for (uint64_t problem = each ? (range.first - 1) / each : 0;
         each && problem <= (range.last - 1) / each; problem++)
        if (is_wanted(filter, &sweep.problems[problem]))
            add_range(missing, MAX(range.first, problem * each + 1),
                      MIN(range.last, (problem + 1) * each));
    sweep_free(&sweep);
}

/* The rows are in order of place, which may come more than once. */
static void settle_pass(struct coverage *coverage, const struct noted_row *rows, size_t count,
                        struct filter *filter, bool all_shards) {
    const struct noted_run *run = &coverage->runs[rows->run];
    struct missing_rows missing = run->about;
    bool alone = run->shard && !all_shards;
    uint64_t reached = 0, places = 0;
    for (const struct noted_row *row = rows; row < rows + count; reached = row++->place) {
        places += row->place > reached;
        if (!alone && row->place - reached > 1)
            add_wanted(&missing, (struct row_range){reached + 1, row->place - 1}, filter);
    }
    if (alone) {
        missing.total = run->shard_rows;
        missing.count = missing.total - MIN(places, missing.total);
    } else if (reached < missing.total) {
        add_wanted(&missing, (struct row_range){reached + 1, missing.total}, filter);
    }
    if (!missing.count)
        return;
    missing.label = index_key(&coverage->texts, rows->label);
    coverage->missing = grow(coverage->missing, coverage->missing_count, sizeof missing);
    coverage->missing[coverage->missing_count++] = missing;
}

static int by_run_then_place(const void *left, const void *right) {
    const struct noted_row *a = left, *b = right;
    if (a->run != b->run)
        return ORDER(a->run, b->run);
    return a->place != b->place ? ORDER(a->place, b->place) : ORDER(a->label, b->label);
}

static int by_label_then_place(const void *left, const void *right) {
    const struct noted_row *a = left, *b = right;
    return a->label != b->label ? ORDER(a->label, b->label) : ORDER(a->place, b->place);
}

/* Labels that share a place mark separate passes over the sweep, and each has to be complete.
 * Otherwise they only tell the shards apart. */
static void settle_run(struct coverage *coverage, struct noted_row *rows, size_t count,
                       struct filter *filter, bool all_shards) {
    bool passes = false;
    for (size_t i = 1; i < count; i++)
        passes |= rows[i].place == rows[i - 1].place && rows[i].label != rows[i - 1].label;
    if (passes)
        qsort(rows, count, sizeof *rows, by_label_then_place);
    for (size_t first = 0, end = 0; first < count; first = end) {
        while (end < count && (!passes || rows[end].label == rows[first].label))
            end++;
        settle_pass(coverage, rows + first, end - first, filter, all_shards);
    }
}

void coverage_settle(struct coverage *coverage, struct filter *filter, bool all_shards) {
    struct noted_row *rows = coverage->rows;
    if (rows)
        qsort(rows, coverage->row_count, sizeof *rows, by_run_then_place);
    for (size_t first = 0, end = 0; rows && first < coverage->row_count; first = end) {
        while (end < coverage->row_count && rows[end].run == rows[first].run)
            end++;
        if (!coverage->runs[rows[first].run].chosen)
            settle_run(coverage, rows + first, end - first, filter, all_shards);
    }
}

bool coverage_lacks(const struct coverage *coverage, const char *run, const char *sweep,
                    bool baseline) {
    for (size_t i = 0; i < coverage->missing_count; i++) {
        const struct missing_rows *missing = &coverage->missing[i];
        if (missing->baseline == baseline &&
            strcmp(missing->run ? missing->run : missing->sweep, missing->run ? run : sweep) == 0)
            return true;
    }
    return false;
}

void coverage_free(struct coverage *coverage) {
    free(coverage->missing);
    free(coverage->rows);
    free(coverage->runs);
    free(coverage->key.text);
    index_free(&coverage->run_keys);
    index_free(&coverage->texts);
}

struct missing_problems find_missing_problems(const struct missing_rows *missing) {
    struct sweep sweep = {0};
    uint64_t each = expand_lists(missing, &sweep);
    struct missing_problems found = {.rows_each = each,
                                     .more = each && missing->range_count > LISTED_RANGES};
    for (uint64_t i = 0; each && i < missing->range_count && i < LISTED_RANGES; i++) {
        uint64_t first = missing->ranges[i].first, last = missing->ranges[i].last;
        for (uint64_t end; first <= last && found.count < LISTED_RANGES; first = end + 1) {
            uint64_t problem = (first - 1) / each;
            end = MIN(last, (problem + 1) * each);
            found.problems[found.count] = sweep.problems[problem];
            found.ranges[found.count++] = (struct row_range){first, end};
        }
        found.more |= first <= last;
    }
    sweep_free(&sweep);
    return found;
}
