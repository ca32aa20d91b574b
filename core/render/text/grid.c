#include "render/text/grid.h"

#include "base/memory.h"
#include "base/text.h"
#include "render/text/wording.h"

#include <stdlib.h>

enum { MOST_BATCHES = 6 }; /* in one table, so that it fits the page */

static int by_conditions(const void *left, const void *right) {
    const struct result *a = *(const struct result *const *)left;
    const struct result *b = *(const struct result *const *)right;
    int order = ORDER(a->conditions->order, b->conditions->order);
    return order ? order : ORDER(a->series, b->series);
}

static int by_batching(const void *left, const void *right) {
    return ORDER(batching_of(*(const struct result *const *)left),
                 batching_of(*(const struct result *const *)right));
}

static int by_place(const void *a, const void *b) {
    return ORDER(*(const struct result *const *)a, *(const struct result *const *)b);
}

static void add_value(struct document *document, const struct result *row, size_t column) {
    struct phrase time = time_phrase(row->time_us);
    const char *text = column == READABLE_TIME ? time.text : cell_text(row->cells, column);
    if (column == READABLE_TIME && *text && *row->flags_text)
        snprintf(time.text, sizeof time.text, "*%.40s", time_phrase(row->time_us).text);
    document_cell(document, *text ? text : row->good ? "-" : row->status_text);
}

/* One table, of rows that have at most MOST_BATCHES batchings and come in order of batching. */
static size_t add_table(struct document *document, const char *caption, const struct result **rows,
                        size_t count, size_t column, size_t most_sizes) {
    uint64_t batchings[MOST_BATCHES];
    size_t batching_count = 0, taken = 0, sizes = 0;
    char header[256] = "size", align[MOST_BATCHES + 3] = "r";
    for (; taken < count; taken++) {
        uint64_t batching = batching_of(rows[taken]);
        if (batching_count && batching == batchings[batching_count - 1])
            continue;
        if (batching_count == MOST_BATCHES)
            break;
        batchings[batching_count++] = batching;
        if (batching == SLIDING)
            text_append(header, sizeof header, "|batch|");
        else
            text_append(header, sizeof header, "|batch %s", batch_phrase(batching).text);
        text_append(align, sizeof align, "%s", batching == SLIDING ? "rr" : "r");
    }
    document_table(document, caption, align, header);
    qsort(rows, taken, sizeof(struct result *), by_place);
    for (size_t i = 0; i < taken; sizes++) {
        const struct size *size = rows[i]->size;
        bool cut = sizes == most_sizes;
        document_cell(document, cut ? "..." : size->points ? size->text : "?");
        for (size_t t = 0; t < batching_count; t++) {
            bool here =
                !cut && i < taken && rows[i]->size == size && batching_of(rows[i]) == batchings[t];
            if (batchings[t] == SLIDING)
                document_cell(document, here ? batch_phrase(rows[i]->batch).text : "");
            if (here)
                add_value(document, rows[i++], column);
            else
                document_cell(document, "");
        }
        if (cut)
            break;
    }
    return taken;
}

void describe_grids(struct document *document, const struct results *results, size_t column,
                    size_t most_sizes) {
    const struct result **firsts = allocate(2 * results->count, sizeof(struct result *));
    const struct result **rows = firsts + results->count;
    size_t count = 0;
    for (size_t i = 0; i < results->count; i += same_conditions_length(results, &results->rows[i]))
        firsts[count++] = &results->rows[i];
    qsort(firsts, count, sizeof(struct result *), by_conditions);
    for (size_t s = 0; s < count; s++) {
        const struct result *first = firsts[s];
        if (!s || first->conditions != firsts[s - 1]->conditions)
            document_add(document, BLOCK_HEADING, "%s", conditions_phrase(first->conditions).text);
        size_t length = same_conditions_length(results, first);
        for (size_t i = 0; i < length; i++)
            rows[i] = first + i;
        qsort(rows, length, sizeof(struct result *), by_batching);
        for (size_t done = 0; done < length;)
            done += add_table(document, results->series[first->series].label, rows + done,
                              length - done, column, most_sizes);
    }
    free(firsts);
}
