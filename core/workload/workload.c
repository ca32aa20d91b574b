#include "workload/workload.h"

#include "base/memory.h"
#include "base/text.h"
#include "csv/columns.h"
#include "sweep/guru.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

/* A transform that the recorder saw, in our terms. The program could have written over it, so these
 * take any bytes. */

static const char *precision_word(const struct seen_transform *seen) {
    static const char *const words[] = {"half",     "single",      "double",
                                        "bfloat16", "long-double", "quad"};
    return seen->precision < COUNT_OF(words) ? words[seen->precision] : "unknown";
}

static const char *kind_word(uint32_t kind) {
    static const char *const words[] = {"c2c",  "c2c-inverse", "r2c",  "c2r",  "r2r",  "r2hc",
                                        "hc2r", "dht",         "dct1", "dct3", "dct2", "dct4",
                                        "dst1", "dst3",        "dst2", "dst4"};
    return kind < COUNT_OF(words) ? words[kind] : "unknown";
}

static bool is_whole(const struct seen_transform *seen) {
    return (uint64_t)seen->rank + seen->loop_count <= SEEN_DIMENSIONS;
}

static bool set_word(struct fc_problem *problem, enum axis axis, const char *word,
                     struct error *error) {
    int place = text_choose(word, axis_infos[axis].choices, axis_infos[axis].name, error);
    if (place < 0)
        return FAIL(error, "fftcompare has no such %s", axis_infos[axis].name);
    axis_set(axis, problem, (uint64_t)place);
    return true;
}

/* Split arrays that are one scalar apart, with even strides, are ordinary complex numbers. */
static uint32_t join_parts(uint32_t parts, struct guru_dimension *all, size_t count, bool output) {
    if (parts != PARTS_ADJACENT && parts != PARTS_SWAPPED)
        return parts;
    for (size_t d = 0; d < count; d++)
        if (all[d].n > 1 && (output ? all[d].out : all[d].in) % 2)
            return PARTS_APART;
    for (size_t d = 0; d < count; d++)
        *(output ? &all[d].out : &all[d].in) /= 2;
    return PARTS_JOINED;
}

/* A dimension of one point changes nothing, unless it is the one that a real transform halves. */
static void drop_unit_dimensions(struct guru *guru, struct guru_dimension *all, uint32_t kind) {
    bool halves = kind == SEEN_R2C || kind == SEEN_C2R;
    size_t kept = 0;
    for (size_t d = 0; d < guru->rank; d++)
        if (all[d].n != 1 || (d + 1 == guru->rank && (halves || !kept)))
            all[kept++] = all[d];
    guru->rank = kept;
}

bool problem_from_seen(struct fc_problem *problem, const struct seen_transform *seen,
                       struct error *error) {
    if (!is_whole(seen))
        return FAIL(error, "it has more than %d dimensions and loops", SEEN_DIMENSIONS);
    if (seen->kind == SEEN_MIXED_R2R)
        return FAIL(error, "its dimensions have different kinds");
    if (seen->rank == 0)
        return FAIL(error, "it has no dimensions, and only copies");
    struct guru_dimension all[SEEN_DIMENSIONS] = {0};
    size_t count = seen->rank + seen->loop_count;
    for (size_t d = 0; d < count; d++)
        all[d] = (struct guru_dimension){seen->dimensions[d].n, seen->dimensions[d].in,
                                         seen->dimensions[d].out};
    bool split_in = join_parts(seen->in_parts, all, count, false) != PARTS_JOINED;
    bool split_out = join_parts(seen->out_parts, all, count, true) != PARTS_JOINED;
    if (seen->kind == SEEN_C2C && split_in != split_out)
        return FAIL(error, "it is planar on one side only");
    /* Swapping the parts is how FFTW's split interface goes backward. */
    bool backward = seen->kind == SEEN_C2C && !split_in && seen->in_parts == PARTS_SWAPPED;
    struct guru guru = {seen->rank, seen->loop_count, all, all + seen->rank, split_in || split_out};
    drop_unit_dimensions(&guru, all, seen->kind);
    *problem = (struct fc_problem){.in_place = seen->in_place != 0};
    return set_word(problem, AXIS_KIND, kind_word(backward ? SEEN_C2C_INVERSE : seen->kind),
                    error) &&
           set_word(problem, AXIS_PRECISION, precision_word(seen), error) &&
           problem_from_guru(problem, &guru, error);
}

/* "r2hc double 64x32 batch 4", whether or not it can be expressed. */
static struct phrase seen_phrase(const struct seen_transform *seen) {
    struct phrase phrase = {""};
    text_append(phrase.text, sizeof phrase.text, "%s %s", kind_word(seen->kind),
                precision_word(seen));
    for (size_t d = 0; is_whole(seen) && d < seen->rank + seen->loop_count; d++)
        text_append(phrase.text, sizeof phrase.text, "%s%" PRId64,
                    d == seen->rank ? " batch "
                    : d == 0        ? " "
                                    : "x",
                    seen->dimensions[d].n);
    return phrase;
}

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
