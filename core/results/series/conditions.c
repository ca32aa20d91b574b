#include "results/series/conditions.h"

#include "base/memory.h"
#include "base/text.h"
#include "results/read/tidy.h"
#include "sweep/sizes.h"

#include <stdlib.h>
#include <string.h>

static enum axis seek_condition(enum axis_role role, enum axis axis) {
    for (; role < ROLE_SHAPE; role++, axis = 0)
        for (; axis < AXIS_COUNT; axis++)
            if (axis_infos[axis].role == role)
                return axis;
    return AXIS_COUNT;
}

enum axis first_condition(void) {
    return seek_condition(ROLE_PROBLEM, 0);
}

enum axis next_condition(enum axis axis) {
    return seek_condition(axis_infos[axis].role, axis + 1);
}

static bool is(const char *cell, const char *word) {
    return cell && strcmp(cell, word) == 0;
}

bool row_is_on_host(const struct row *row) {
    const char *memory = row->cells[COLUMN_MEMORY], *io = row->cells[COLUMN_IO];
    return memory ? is(memory, "host")
                  : is(row->cells[COLUMN_DEVICE_TYPE], "cpu") && (!io || is(io, "resident"));
}

bool is_transposed(const struct conditions *conditions) {
    return is(conditions->value[AXIS_LAYOUT], "transposed");
}

bool condition_is_usual(const struct conditions *conditions, enum axis condition) {
    return is(axis_infos[condition].usual, conditions->value[condition]);
}

bool condition_is_missing(const struct conditions *conditions, enum axis condition) {
    return !*conditions->value[condition] &&
           (!axis_infos[condition].needs_transfers || conditions->transfers);
}

const struct conditions *catalogue_conditions(struct catalogue *catalogue, const struct row *row) {
    const char *io = row->cells[COLUMN_IO];
    if (!io && row_is_on_host(row))
        io = "resident";
    for (enum axis c = first_condition(); c < AXIS_COUNT; c = next_condition(c)) {
        const char *value = c == AXIS_IO ? io : row->cells[axis_columns[c]];
        if (axis_infos[c].needs_transfers && is(io, "resident"))
            value = NULL;
        key_add_text(&catalogue->key, value ? value : axis_infos[c].usual);
    }
    size_t number;
    if (!index_add_key(&catalogue->condition_keys, &catalogue->key, &number))
        return catalogue->conditions[number];

    struct conditions *made = allocate(1, sizeof *made);
    made->resident = is(io, "resident");
    made->transfers = is(io, "input") || is(io, "roundtrip");
    made->stated = true;
    const char *value = index_key(&catalogue->condition_keys, number);
    for (enum axis c = first_condition(); c < AXIS_COUNT; c = next_condition(c)) {
        made->value[c] = value;
        value += strlen(value) + 1;
        made->stated &= !condition_is_missing(made, c);
    }
    catalogue->conditions = grow(catalogue->conditions, number, sizeof(struct conditions *));
    return catalogue->conditions[number] = made;
}

const struct size *catalogue_size(struct catalogue *catalogue, const struct row *row) {
    size_t number;
    key_add_text(&catalogue->key, row->cells[COLUMN_SIZE]);
    if (!index_add_key(&catalogue->size_keys, &catalogue->key, &number))
        return catalogue->sizes[number];

    struct size *made = allocate(1, sizeof *made);
    struct fc_problem problem;
    struct error unstated;
    made->text = index_key(&catalogue->size_keys, number);
    if (parse_size(made->text, &problem, &unstated)) {
        made->points = problem_points(&problem);
        made->rank = problem.rank;
        memcpy(made->n, problem.n, sizeof made->n);
    }
    catalogue->sizes = grow(catalogue->sizes, number, sizeof(struct size *));
    return catalogue->sizes[number] = made;
}

/* Choices come in their own order, then other words, then silence. Without choices, the usual value
 * leads. */
static size_t rank_of(enum axis condition, const char *value) {
    const char *const *choices = column_choices(axis_columns[condition]);
    size_t rank = 0;
    while (choices && choices[rank] && strcmp(choices[rank], value) != 0)
        rank++;
    return axis_infos[condition].usual && !choices ? !is(axis_infos[condition].usual, value)
                                                   : rank + !*value;
}

static int compare_up_to(const struct conditions *a, const struct conditions *b,
                         enum axis_role end) {
    int order = 0;
    for (enum axis c = first_condition(); !order && c < AXIS_COUNT && axis_infos[c].role < end;
         c = next_condition(c)) {
        order = ORDER(rank_of(c, a->value[c]), rank_of(c, b->value[c]));
        if (!order)
            order = text_order(a->value[c], b->value[c]);
    }
    return order;
}

static int by_conditions(const void *a, const void *b) {
    return compare_up_to(*(struct conditions *const *)a, *(struct conditions *const *)b,
                         ROLE_SHAPE);
}

static int by_size(const void *left, const void *right) {
    const struct size *a = *(struct size *const *)left, *b = *(struct size *const *)right;
    int order = a->rank != b->rank ? ORDER(a->rank, b->rank) : ORDER(a->points, b->points);
    return order ? order : text_order(a->text, b->text);
}

void catalogue_rank(struct catalogue *catalogue) {
    struct conditions **all = catalogue->conditions;
    if (!all)
        return;
    qsort(all, catalogue->condition_keys.count, sizeof(struct conditions *), by_conditions);
    for (size_t i = 1; i < catalogue->condition_keys.count; i++) {
        all[i]->order = i;
        all[i]->operation =
            all[i - 1]->operation + (compare_up_to(all[i - 1], all[i], ROLE_TRANSFER) != 0);
    }
    qsort(catalogue->sizes, catalogue->size_keys.count, sizeof(struct size *), by_size);
    for (size_t i = 0; i < catalogue->size_keys.count; i++)
        catalogue->sizes[i]->order = i;
}

void catalogue_free(struct catalogue *catalogue) {
    for (size_t i = 0; i < catalogue->condition_keys.count; i++)
        free(catalogue->conditions[i]);
    for (size_t i = 0; i < catalogue->size_keys.count; i++)
        free(catalogue->sizes[i]);
    free(catalogue->conditions);
    free(catalogue->sizes);
    free(catalogue->key.text);
    index_free(&catalogue->condition_keys);
    index_free(&catalogue->size_keys);
}
