#include "plugin.h"

#include <string.h>
#include <time.h>

const struct fc_core *core;

double now_seconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + 1e-9 * (double)now.tv_nsec;
}

uint64_t scalar_bytes(uint64_t type) {
    switch (type) {
    case FC_F64:
        return 8;
    case FC_F32:
        return 4;
    case FC_I8:
    case FC_U8:
        return 1;
    default:
        return 2;
    }
}

static struct side side_of(const struct layout *layout, uint64_t pitch, uint64_t scalars) {
    struct side side = {.pitch = pitch, .distance = 1};
    for (unsigned d = layout->rank; d-- > 0;) {
        side.stride[d] = side.distance;
        side.distance *= d == layout->rank - 1 ? pitch : layout->n[d];
    }
    side.step = 1;
    side.packed = true;
    side.element_bytes = scalars * layout->scalar_bytes;
    side.bytes = side.member_bytes = side.distance * side.element_bytes;
    side.span_bytes = side.bytes * layout->batch;
    return side;
}

/* `length` is the elements of a row on this side. */
static void take_strides(const struct fc_problem *problem, const struct layout *layout,
                         const struct fc_strides *strides, uint64_t length, struct side *side) {
    uint64_t group = problem->group ? problem->group : problem->batch;
    uint64_t span = 1 + (group - 1) * strides->distance +
                    (problem->batch / group - 1) * strides->group_distance;
    side->packed = !strides->imaginary;
    for (unsigned d = layout->rank, own = (unsigned)problem->rank; d-- > 0;) {
        while (problem->n[--own] != layout->n[d])
            continue;
        side->packed &= side->stride[d] == strides->stride[own];
        side->stride[d] = strides->stride[own];
        span += ((d + 1 < layout->rank ? layout->n[d] : length) - 1) * side->stride[d];
    }
    if (strides->imaginary)
        side->element_bytes = layout->scalar_bytes;
    side->step = side->stride[layout->rank - 1];
    if (layout->rank > 1)
        side->pitch = side->stride[layout->rank - 2];
    side->distance = strides->distance;
    side->bytes = side->distance * side->element_bytes;
    side->group_bytes = strides->group_distance * side->element_bytes;
    side->imaginary_bytes = strides->imaginary * layout->scalar_bytes;
    side->span_bytes = span * side->element_bytes;
}

/* The place of a kind among four, from 1; or 0. */
static unsigned type_among(uint64_t kinds, uint64_t kind) {
    return kind & kinds ? (unsigned)(__builtin_ctzll(kind) - __builtin_ctzll(kinds) + 1) : 0;
}

struct layout layout_of(const struct fc_problem *problem) {
    struct layout layout = {
        .real = problem->kind & (FC_R2C | FC_C2R),
        .inverse = problem->kind & (FC_C2C_INVERSE | FC_C2R),
        .in_place = problem->in_place,
        .cosine = type_among(COSINE_KINDS, problem->kind),
        .sine = type_among(SINE_KINDS, problem->kind),
        .n = {1, 1, 1},
        .length = 1,
        .rows = 1,
        .batch = problem->batch,
        .bits = problem->layout,
        .group = problem->group,
        .scalar_bytes = scalar_bytes(problem->type),
    };
    bool all_real = layout.cosine || layout.sine;
    for (uint64_t d = 0; d < problem->rank; d++) {
        bool last = d == problem->rank - 1;
        if (problem->n[d] > 1 || all_real || (last && (layout.real || layout.rank == 0))) {
            layout.rows *= layout.length;
            layout.length = layout.n[layout.rank++] = problem->n[d];
        }
    }
    layout.points = layout.rows * layout.length;

    uint64_t bins = layout.bins = layout.real ? layout.length / 2 + 1 : layout.length;
    struct side spectrum = side_of(&layout, bins, all_real ? 1 : 2), signal = spectrum;
    if (layout.real)
        signal = side_of(&layout, layout.in_place ? 2 * bins : layout.length, 1);
    layout.in = layout.inverse ? spectrum : signal;
    layout.out = layout.inverse ? signal : spectrum;
    if (problem->layout) {
        take_strides(problem, &layout, &problem->in, layout.inverse ? bins : layout.length,
                     &layout.in);
        take_strides(problem, &layout, &problem->out, layout.inverse ? layout.length : bins,
                     &layout.out);
    }
    return layout;
}

bool launches_groups(const struct layout *layout) {
    enum { POINTS_WORTH_A_LAUNCH = 1 << 18 };
    return layout->group * layout->points >= POINTS_WORTH_A_LAUNCH &&
           (layout->in.group_bytes | layout->out.group_bytes) % (2 * layout->scalar_bytes) == 0;
}

int lacks_strides(void) {
    return core->fail(FC_UNSUPPORTED, "the library cannot take these strides");
}

uint64_t direct_terms(const struct layout *layout, uint64_t largest_radix) {
    uint64_t terms = 0, rest = layout->points;
    for (uint64_t factor = 2; factor <= rest / factor; factor++)
        for (; rest % factor == 0; rest /= factor)
            terms += factor > largest_radix ? factor : 0;
    return terms + (rest > largest_radix ? rest : 0);
}

int limit_direct_sums(const struct layout *layout, uint64_t terms_per_point, double limit) {
    double terms = (double)terms_per_point * (double)layout->points * (double)layout->batch;
    if (terms <= limit)
        return FC_OK;
    return core->fail(FC_SKIPPED, "summed directly, this takes %.3g terms; the limit is %.3g",
                      terms, limit);
}

const char *last_part_of(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

int no_host_memory(const char *purpose) {
    return core->fail(FC_NO_MEMORY, "out of host memory for %s", purpose);
}
