#include "describe.h"

static int64_t item(struct integers integers, int place) {
    if (integers.reversed_count)
        place = integers.reversed_count - 1 - place;
    return integers.item_bytes == sizeof(int) ? ((const int *)integers.all)[place]
                                              : ((const int64_t *)integers.all)[place];
}

/* Whether there is room for them. */
static bool set_counts(struct seen_transform *transform, int rank, int loop_count) {
    transform->rank = (uint32_t)rank;
    transform->loop_count = (uint32_t)loop_count;
    return (uint64_t)transform->rank + transform->loop_count <= SEEN_DIMENSIONS;
}

static int64_t dense_row(const struct seen_transform *transform, bool output, int64_t n) {
    if (transform->kind != SEEN_R2C && transform->kind != SEEN_C2R)
        return n;
    if (output == (transform->kind == SEEN_R2C))
        return n / 2 + 1;
    return transform->in_place ? 2 * (n / 2 + 1) : n;
}

static void set_strides(struct seen_transform *transform, const struct embedding *side,
                        bool output) {
    int last = (int)transform->rank - 1;
    int64_t stride = side->stride;
    for (int d = last; d >= 0; d--) {
        struct seen_dimension *dimension = &transform->dimensions[d];
        *(output ? &dimension->out : &dimension->in) = stride;
        int64_t length = side->lengths.all ? item(side->lengths, d)
                         : d == last       ? dense_row(transform, output, dimension->n)
                                           : dimension->n;
        if (__builtin_mul_overflow(stride, length, &stride))
            stride = INT64_MAX;
    }
    struct seen_dimension *loop = &transform->dimensions[transform->rank];
    *(output ? &loop->out : &loop->in) = side->distance == NEXT_IN_LINE ? stride : side->distance;
}

void describe_advanced(struct seen_transform *transform, const struct advanced_plan *arguments) {
    if (!set_counts(transform, arguments->rank, 1))
        return;
    for (int d = 0; d < arguments->rank; d++)
        transform->dimensions[d].n = item(arguments->n, d);
    transform->dimensions[arguments->rank].n = arguments->batch;
    set_strides(transform, &arguments->in, false);
    set_strides(transform, &arguments->out, true);
}

static void copy_dimensions(struct seen_dimension *to, int count, struct integers from) {
    for (int d = 0; d < count; d++)
        to[d] = (struct seen_dimension){item(from, 3 * d), item(from, 3 * d + 1),
                                        item(from, 3 * d + 2)};
}

void describe_guru(struct seen_transform *transform, int rank, struct integers dimensions,
                   int loop_count, struct integers loops) {
    if (!set_counts(transform, rank, loop_count))
        return;
    copy_dimensions(transform->dimensions, rank, dimensions);
    copy_dimensions(transform->dimensions + rank, loop_count, loops);
}

void describe_lists(struct seen_transform *transform, struct dimension_lists dimensions,
                    struct dimension_lists loops) {
    if (!set_counts(transform, dimensions.count, loops.count))
        return;
    for (int d = 0; d < dimensions.count + loops.count; d++) {
        const struct dimension_lists *from = d < dimensions.count ? &dimensions : &loops;
        int at = d < dimensions.count ? d : d - dimensions.count;
        transform->dimensions[d] =
            (struct seen_dimension){item(from->n, at), item(from->in, at), item(from->out, at)};
    }
}
