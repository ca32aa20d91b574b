#include "sweep/guru.h"

#include "sweep/layouts.h"
#include "sweep/sizes.h"

#include <sys/param.h>

static bool check(const struct guru_dimension *all, size_t count, double *points,
                  struct error *error) {
    for (const struct guru_dimension *one = all; count-- > 0; one++) {
        *points *= (double)one->n;
        if (one->n < 1)
            return FAIL(error, "it has no points");
        if (one->n > 1 && (one->in < 1 || one->out < 1))
            return FAIL(error, "it has a stride that is negative or zero");
        if (*points > (double)MAX_POINTS ||
            (one->n > 1 && (uint64_t)MAX(one->in, one->out) > MAX_REACH))
            return FAIL(error, "it is too large");
    }
    return true;
}

static bool continues(const struct guru_dimension *inner, const struct guru_dimension *outer) {
    return outer->in % inner->n == 0 && outer->in / inner->n == inner->in &&
           outer->out % inner->n == 0 && outer->out / inner->n == inner->out;
}

/* Leaves as few loops as give the same batch, the shortest step first. Each at least doubles the
 * points, so there is room for them all. */
static size_t join_loops(const struct guru *guru, struct guru_dimension loops[64]) {
    size_t count = 0, kept = 0;
    for (size_t i = 0; i < guru->loop_count; i++) {
        if (guru->loops[i].n == 1)
            continue;
        size_t at = count++;
        for (; at > 0 && loops[at - 1].out > guru->loops[i].out; at--)
            loops[at] = loops[at - 1];
        loops[at] = guru->loops[i];
    }
    for (size_t i = 0; i < count; i++)
        if (kept && continues(&loops[kept - 1], &loops[i]))
            loops[kept - 1].n *= loops[i].n;
        else
            loops[kept++] = loops[i];
    return kept;
}

bool problem_from_guru(struct fc_problem *problem, const struct guru *guru, struct error *error) {
    double points = 1;
    if (guru->rank < 1 || guru->rank > 3)
        return FAIL(error, "it has %zu dimensions, and not 1 to 3", guru->rank);
    if (!check(guru->dimensions, guru->rank, &points, error) ||
        !check(guru->loops, guru->loop_count, &points, error))
        return false;
    struct guru_dimension loops[64];
    size_t loop_count = join_loops(guru, loops);
    if (loop_count > 2)
        return FAIL(error, "its batch takes %zu nested loops, and the most is 2", loop_count);

    struct layout_spec spec = {LAYOUT_STRIDES, guru->planar, .rank = guru->rank};
    problem->rank = guru->rank;
    problem->batch = problem->n[0] = problem->n[1] = problem->n[2] = 1;
    for (size_t d = 0; d < guru->rank; d++) {
        problem->n[d] = (uint64_t)guru->dimensions[d].n;
        spec.in.stride[d] = (uint64_t)guru->dimensions[d].in;
        spec.out.stride[d] = (uint64_t)guru->dimensions[d].out;
    }
    for (size_t i = 0; i < loop_count; i++) {
        spec.group = i ? problem->batch : 0;
        problem->batch *= (uint64_t)loops[i].n;
        *(i ? &spec.in.group_distance : &spec.in.distance) = (uint64_t)loops[i].in;
        *(i ? &spec.out.group_distance : &spec.out.distance) = (uint64_t)loops[i].out;
    }
    return arrange(problem, &spec, error);
}

bool problem_from_array(struct fc_problem *problem, const struct array_shape *array,
                        struct error *error) {
    bool has_half_spectrum = kind_is_real(problem->kind) && !kind_is_real_to_real(problem->kind);
    size_t halved =
        has_half_spectrum ? array->axes[array->fortran ? 0 : array->rank - 1] : SIZE_MAX;
    struct guru_dimension dimensions[3] = {0}, loops[MAX_ARRAY_AXES];
    struct guru guru = {array->rank, 0, dimensions, loops, false};
    size_t unfilled = array->rank - has_half_spectrum;
    int64_t signal = 1, spectrum = 1;
    for (size_t i = 0; i < array->dimensions; i++) { /* from the fastest */
        size_t axis = array->fortran ? i : array->dimensions - 1 - i;
        bool transformed = false;
        for (size_t d = 0; d < array->rank; d++)
            transformed |= array->axes[d] == axis;
        int64_t n = (int64_t)array->length[axis], bins = axis == halved ? n / 2 + 1 : n;
        struct guru_dimension *place = axis == halved ? &dimensions[array->rank - 1]
                                       : transformed  ? &dimensions[--unfilled]
                                                      : &loops[guru.loop_count++];
        *place = problem->kind == FC_C2R ? (struct guru_dimension){n, spectrum, signal}
                                         : (struct guru_dimension){n, signal, spectrum};
        signal *= axis == halved && problem->in_place ? 2 * bins : n;
        spectrum *= bins;
    }
    return problem_from_guru(problem, &guru, error);
}
