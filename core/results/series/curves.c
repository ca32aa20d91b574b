#include "results/series/curves.h"

#include "base/memory.h"

#include <stdlib.h>

static int compare_panels(const struct result *a, const struct result *b) {
    int order = ORDER(a->conditions->operation, b->conditions->operation);
    if (!order)
        order = ORDER(a->size->rank, b->size->rank);
    return order ? order : ORDER(batching_of(a), batching_of(b));
}

/* Within a panel, the order of the rows in memory is the one wanted. */
static int by_panel(const void *left, const void *right) {
    const struct result *a = *(const struct result *const *)left;
    const struct result *b = *(const struct result *const *)right;
    int order = compare_panels(a, b);
    return order ? order : ORDER(a, b);
}

void curves_build(struct curves *curves, const struct results *results) {
    const struct result **rows = allocate(results->count, sizeof(struct result *));
    size_t count = 0;
    *curves = (struct curves){.rows = rows};
    for (size_t i = 0; i < results->count; i++)
        if (results->rows[i].size->points)
            rows[count++] = &results->rows[i];
    qsort(rows, count, sizeof(struct result *), by_panel);
    for (size_t first = 0, end = 0; first < count; first = end) {
        while (end < count && compare_panels(rows[first], rows[end]) == 0 &&
               rows[first]->series == rows[end]->series &&
               rows[first]->conditions == rows[end]->conditions)
            end++;
        curves->all = grow(curves->all, curves->count, sizeof *curves->all);
        curves->all[curves->count++] = (struct curve){rows + first, end - first};
    }
}

void curves_free(struct curves *curves) {
    free(curves->all);
    free(curves->rows);
}

static int by_size(const void *a, const void *b) {
    return ORDER((*(const struct size *const *)a)->order, (*(const struct size *const *)b)->order);
}

const struct size **panel_sizes(struct panel panel, size_t *count) {
    size_t total = 0;
    for (size_t i = 0; i < panel.count; i++)
        total += panel.curves[i].count;
    const struct size **sizes = allocate(total, sizeof(struct size *));
    for (size_t i = 0, at = 0; i < panel.count; i++)
        for (size_t j = 0; j < panel.curves[i].count; j++)
            sizes[at++] = panel.curves[i].rows[j]->size;
    qsort(sizes, total, sizeof(struct size *), by_size);
    *count = 0;
    for (size_t i = 0; i < total; i++)
        if (!*count || sizes[i] != sizes[*count - 1])
            sizes[(*count)++] = sizes[i];
    return sizes;
}

static int find_size(const void *size, const void *row) {
    return by_size(size, &(*(const struct result *const *)row)->size);
}

const struct result *curve_at(const struct curve *curve, const struct size *size) {
    const struct result **found =
        bsearch(&size, curve->rows, curve->count, sizeof(struct result *), find_size);
    return found ? *found : NULL;
}
