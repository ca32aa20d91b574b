#include "workload/workload.h"

#include "base/memory.h"
#include "base/text.h"
#include "csv/columns.h"
#include "workload/seen.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

#define LEFT_OUT_REMARK "# left out: "

static void add_item(struct workload *workload, struct workload_item item) {
    size_t count = workload->texts.count;
    size_t number = index_add(&workload->texts, item.text, strlen(item.text));
    if (number < count) {
        workload->items[number].calls += item.calls;
        return;
    }
    item.text = index_key(&workload->texts, number);
    workload->items = grow(workload->items, count, sizeof item);
    workload->items[count] = item;
}

void workload_add(struct workload *workload, const struct seen_transform *seen, uint64_t calls) {
    struct fc_problem problem;
    struct error reason;
    char text[sizeof reason.text] = "";
    struct workload_item item = {text, calls,
                                 .left_out = !problem_from_seen(&problem, seen, &reason)};
    if (item.left_out) {
        text_append(text, sizeof text, "%s: %s", seen_phrase(seen).text, reason.text);
    } else {
        item.flops =
            (double)problem.batch * transform_flops(problem.kind, problem_points(&problem));
        for (enum axis axis = 0; axis < AXIS_COUNT; axis++)
            if (problem_heading(axis))
                text_append(text, sizeof text, "%s,", axis_text(axis, &problem, NULL).text);
    }
    add_item(workload, item);
}

void workload_add_tally(struct workload *workload, const struct tally *tally) {
    static const char *const undescribed[FIRST_TRANSFORM] = {
        [UNKNOWN_PLAN] =
            "unknown transforms: their planner is not watched (such as FFTW's for MPI)",
        [TALLY_FULL] = "further transforms: there was no room for so many different plans",
        [ON_SEVERAL_GPUS] = "cuFFT's transforms on descriptors: they are spread over several GPUs"};
    uint64_t count = FIRST_TRANSFORM + MIN(tally->taken, TALLY_TRANSFORMS - FIRST_TRANSFORM);
    uint64_t stripes = MIN(tally->threads, TALLY_STRIPES);
    for (uint64_t number = 0; number < count; number++) {
        uint64_t calls = 0;
        for (uint64_t stripe = 0; stripe < stripes; stripe++)
            calls += tally->calls[stripe][number];
        if (calls && number < FIRST_TRANSFORM)
            add_item(workload, (struct workload_item){undescribed[number], calls, 0, true});
        else if (calls)
            workload_add(workload, &tally->transforms[number], calls);
    }
}

static int by_weight(const void *left, const void *right) {
    const struct workload_item *a = left, *b = right;
    int order = ORDER(a->left_out, b->left_out);
    if (!order)
        order = ORDER(b->flops * (double)b->calls, a->flops * (double)a->calls);
    if (!order)
        order = ORDER(b->calls, a->calls);
    return order ? order : strcmp(a->text, b->text);
}

void workload_sort(struct workload *workload) {
    if (workload->items)
        qsort(workload->items, workload->texts.count, sizeof *workload->items, by_weight);
}

void workload_write(const struct workload *workload, FILE *to) {
    for (enum axis axis = 0; axis < AXIS_COUNT; axis++)
        if (problem_heading(axis))
            fprintf(to, "%s,", problem_heading(axis));
    fprintf(to, "%s\n", columns[COLUMN_CALLS].name);
    for (size_t i = 0; i < workload->texts.count; i++) {
        const struct workload_item *item = &workload->items[i];
        if (item->left_out)
            fprintf(to, LEFT_OUT_REMARK "%" PRIu64 " call%s of %s\n", item->calls,
                    item->calls == 1 ? "" : "s", item->text);
        else
            fprintf(to, "%s%" PRIu64 "\n", item->text, item->calls);
    }
}

void workload_free(struct workload *workload) {
    free(workload->items);
    index_free(&workload->texts);
}

uint64_t left_out_calls(const char *line) {
    size_t bytes = strlen(LEFT_OUT_REMARK);
    return strncmp(line, LEFT_OUT_REMARK, bytes) == 0 ? strtoull(line + bytes, NULL, 10) : 0;
}
