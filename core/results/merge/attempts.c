#include "results/merge/attempts.h"

#include "base/memory.h"
#include "results/read/identity.h"

#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

/* One run of one shard. */
struct attempt {
    const char *run;
    struct moment start;
    size_t merit; /* 1 for each row, and 1 more if it is `ok` */
};

struct attempted_row {
    uint64_t place, total;
    uint32_t sweep, attempt, label, setup, line;
    bool ok, anonymous;
};

static uint32_t number_of(struct index *index, struct key *key) {
    size_t number;
    index_add_key(index, key, &number);
    return (uint32_t)number;
}

void attempts_add(struct attempts *attempts, const struct row *row, size_t line, bool side) {
    char *const *cells = row->cells;
    struct key *key = &attempts->key;
    if (!row_is_sharded(row) || !cells[COLUMN_SWEEP_ROW])
        return;
    struct attempted_row noted = {
        .place = strtoull(cells[COLUMN_SWEEP_ROW], NULL, 10),
        .total = cells[COLUMN_SWEEP_ROWS] ? strtoull(cells[COLUMN_SWEEP_ROWS], NULL, 10) : 0,
        .line = (uint32_t)line,
        .ok = status_named(cells[COLUMN_STATUS]) == STATUS_OK,
        .anonymous = row_is_anonymous(row)};
    key_add_text(key, cells[COLUMN_SWEEP]);
    key_add(key, &side, sizeof side);
    noted.sweep = number_of(&attempts->sweeps, key);
    key_add_text(key, cells[COLUMN_LABEL]);
    noted.label = number_of(&attempts->labels, key);
    key_add_identity(key, row);
    noted.setup = number_of(&attempts->setups, key);

    size_t known = attempts->runs.count;
    key_add_text(key, cells[COLUMN_RUN]);
    key_add(key, &noted.sweep, sizeof noted.sweep);
    noted.attempt = number_of(&attempts->runs, key);
    if (noted.attempt == known) {
        attempts->all = grow(attempts->all, known, sizeof *attempts->all);
        attempts->all[known] =
            (struct attempt){.run = index_key(&attempts->runs, known), .start = moment_of(row)};
    }
    keep_earlier(&attempts->all[noted.attempt].start, moment_of(row));
    attempts->rows = grow(attempts->rows, attempts->count, sizeof noted);
    attempts->rows[attempts->count++] = noted;
}

static int compare_places(const struct attempted_row *a, const struct attempted_row *b) {
    return a->sweep != b->sweep ? ORDER(a->sweep, b->sweep) : ORDER(a->place, b->place);
}

/* An attempt wins as a whole, so that one problem's rows are from one node. */
static int by_place_then_merit(const void *left, const void *right, void *context) {
    const struct attempted_row *a = left, *b = right;
    const struct attempt *all = context, *first = &all[a->attempt], *second = &all[b->attempt];
    int order = compare_places(a, b);
    if (!order)
        order = ORDER(second->merit, first->merit);
    if (!order)
        order = strcmp(first->start.date, second->start.date);
    return order ? order : strcmp(first->run, second->run);
}

/* A row that was read twice follows itself. */
static bool is_copy(const struct attempted_row *rows, size_t i) {
    return i && !compare_places(&rows[i - 1], &rows[i]) && rows[i - 1].attempt == rows[i].attempt;
}

/* The end of the rows at the place of rows[first], and how many attempts they are from. */
static size_t end_of_place(const struct attempted_row *rows, size_t first, size_t count,
                           size_t *attempts) {
    size_t end = first;
    for (*attempts = 0; end < count && !compare_places(&rows[first], &rows[end]); end++)
        *attempts += !is_copy(rows, end);
    return end;
}

static size_t count_full_sets(const struct attempted_row *rows, size_t count, bool chosen) {
    size_t sets = SIZE_MAX, places = 0, attempts;
    for (size_t first = 0; first < count; places++) {
        first = end_of_place(rows, first, count, &attempts);
        sets = MIN(sets, attempts);
    }
    return chosen || places >= rows->total ? sets : 0;
}

static bool repeats_a_better(const struct attempted_row *rows, size_t i) {
    for (size_t better = 0; better < i; better++)
        if (rows[better].attempt != rows[i].attempt &&
            (rows[i].anonymous ? rows[better].label == rows[i].label
                               : rows[better].setup == rows[i].setup))
            return true;
    return false;
}

static void settle_sweep(const struct attempted_row *rows, size_t count, bool chosen,
                         bool *displaced) {
    size_t sets = count_full_sets(rows, count, chosen), left;
    for (size_t first = 0, end; first < count; first = end) {
        end = end_of_place(rows, first, count, &left);
        for (size_t i = end; i-- > first && left > sets;)
            if (repeats_a_better(rows + first, i - first)) {
                displaced[rows[i].line] = true;
                left -= !is_copy(rows, i);
            }
    }
}

void attempts_settle(struct attempts *attempts, bool chosen, bool *displaced) {
    struct attempted_row *rows = attempts->rows;
    if (!attempts->count)
        return;
    /* The first sorting brings copies together, so that they add no merit. */
    sort_with(rows, attempts->count, sizeof *rows, by_place_then_merit, attempts->all);
    for (size_t i = 0; i < attempts->count; i++)
        if (!is_copy(rows, i))
            attempts->all[rows[i].attempt].merit += 1u + rows[i].ok;
    sort_with(rows, attempts->count, sizeof *rows, by_place_then_merit, attempts->all);
    for (size_t first = 0, end = 0; first < attempts->count; first = end) {
        while (end < attempts->count && rows[end].sweep == rows[first].sweep)
            end++;
        settle_sweep(rows + first, end - first, chosen, displaced);
    }
}

void attempts_free(struct attempts *attempts) {
    free(attempts->rows);
    free(attempts->all);
    free(attempts->key.text);
    index_free(&attempts->sweeps);
    index_free(&attempts->runs);
    index_free(&attempts->labels);
    index_free(&attempts->setups);
}
