#include "compare/keeping_up.h"

#include "base/memory.h"

#include <math.h>
#include <stdlib.h>

#define CLEAR_HEADROOM 1.1

enum keeping keeping_of(const struct result *row, const struct tail *tail) {
    if (!(tail->rate > 0))
        return KEEPING_NOT_ASKED;
    if (tail->headroom < 1 || row->flags & 1u << ROW_FLAG_FELL_BEHIND)
        return FALLS_BEHIND;
    if (tail->headroom < CLEAR_HEADROOM)
        return KEEPS_UP_BARELY;
    return tail->headroom < row->high_us / row->time_us ? KEEPS_UP_PROBABLY : KEEPS_UP;
}

static int compare_streams(const struct stream_verdict *a, const struct stream_verdict *b) {
    int order = ORDER(b->tail->rate, a->tail->rate);
    if (!order)
        order = ORDER(a->row->conditions->operation, b->row->conditions->operation);
    return order ? order : ORDER(a->row->size->order, b->row->size->order);
}

/* The results have a series' rows together, by I/O case and in the end by batch. */
static int by_stream_then_place(const void *left, const void *right) {
    const struct stream_verdict *a = left, *b = right;
    int order = compare_streams(a, b);
    return order ? order : ORDER(a->row, b->row);
}

static double lateness(const struct stream_verdict *verdict) {
    const struct tail *tail = verdict->tail;
    return verdict->keeping == FALLS_BEHIND ? 1 / tail->headroom
                                            : fmin(tail->us[TAIL_P99], tail->us[TAIL_WORST]);
}

static int by_stream_then_merit(const void *left, const void *right) {
    const struct stream_verdict *a = left, *b = right;
    int order = compare_streams(a, b);
    if (!order)
        order = ORDER(a->keeping, b->keeping);
    if (!order && a->keeping == KEEPING_NOT_ASKED)
        order = ORDER(a->row->batch, b->row->batch);
    if (!order)
        order = ORDER(lateness(a), lateness(b));
    return order ? order : ORDER(a->row, b->row);
}

static bool differ_in_batch_alone(const struct stream_verdict *a, const struct stream_verdict *b) {
    return a->row->series == b->row->series && a->row->conditions == b->row->conditions &&
           !compare_streams(a, b);
}

static void take_larger_batch(struct stream_verdict *verdict, const struct stream_verdict *larger) {
    if (verdict->keeping == FALLS_BEHIND) {
        if (larger->keeping != FALLS_BEHIND || larger->tail->headroom > verdict->tail->headroom)
            *verdict = *larger;
    } else if (!verdict->exception &&
               larger->keeping == (verdict->keeping == KEEPS_UP ? FALLS_BEHIND : KEEPS_UP)) {
        verdict->exception = larger->row;
    }
}

struct stream_verdicts find_stream_verdicts(const struct results *results) {
    struct stream_verdict *all = allocate(results->tail_count, sizeof *all);
    size_t count = 0, kept = 0;
    for (const struct result *row = results->rows; row < results->rows + results->count; row++) {
        const struct tail *tail = result_tail(results, row);
        if (tail)
            all[count++] = (struct stream_verdict){row, tail, keeping_of(row, tail), NULL};
    }
    qsort(all, count, sizeof *all, by_stream_then_place);
    for (const struct stream_verdict *next = all; next < all + count; next++)
        if (kept && next->keeping != KEEPING_NOT_ASKED &&
            differ_in_batch_alone(&all[kept - 1], next))
            take_larger_batch(&all[kept - 1], next);
        else
            all[kept++] = *next;
    qsort(all, kept, sizeof *all, by_stream_then_merit);
    return (struct stream_verdicts){all, kept};
}

size_t stream_length(const struct stream_verdicts *verdicts, const struct stream_verdict *first) {
    const struct stream_verdict *end = first;
    while (end < verdicts->all + verdicts->count && !compare_streams(first, end))
        end++;
    return (size_t)(end - first);
}

double backlog_of(const struct tail *tail) {
    return ceil(tail->us[TAIL_WORST] / tail->period_us);
}
