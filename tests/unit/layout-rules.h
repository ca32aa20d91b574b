/* What holds for every problem that the parsers accept. The property tests and the fuzzer share it.
 * Places are worked out here from the plugin header's rule, one number at a time. */
#ifndef TESTS_LAYOUT_RULES_H
#define TESTS_LAYOUT_RULES_H

#include "base/memory.h"
#include "sweep/arrays.h"
#include "sweep/layouts.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_WALKED_SCALARS = 1 << 14 };

struct census {
    uint64_t numbers, distinct, span; /* the last in scalars */
    bool placed;                      /* steps_places agrees */
};

static inline struct census take_census(const struct fc_problem *problem, enum side side) {
    struct steps steps = steps_of(problem, side);
    struct fc_strides strides = !problem->layout  ? dense_strides(problem, side)
                                : side == SIDE_IN ? problem->in
                                                  : problem->out;
    uint64_t parts = side_is_real(problem, side) ? 1 : 2, width = strides.imaginary ? 1 : parts;
    uint64_t group = problem->group ? problem->group : problem->batch;
    struct census census = {.numbers = problem->batch, .placed = true};
    bool *taken = allocate(steps_span(&steps), sizeof *taken);
    for (uint64_t d = 0; d < problem->rank; d++)
        census.numbers *= side_length(problem, side, d);
    for (uint64_t number = 0; number < census.numbers; number++) {
        uint64_t rest = number, at = 0, places[2];
        for (uint64_t d = problem->rank; d-- > 0; rest /= side_length(problem, side, d))
            at += rest % side_length(problem, side, d) * strides.stride[d];
        at = width * (at + rest % group * strides.distance + rest / group * strides.group_distance);
        uint64_t last = at + (strides.imaginary ? strides.imaginary : parts - 1);
        steps_places(&steps, number * parts, parts, places);
        census.placed &= places[0] == at && places[parts - 1] == last;
        census.span = last < census.span ? census.span : last + 1;
        census.distinct += !taken[at] && !taken[last];
        taken[at] = taken[last] = true;
    }
    free(taken);
    return census;
}

static inline const char *broken_rule_of_places(const struct fc_problem *problem, enum side side) {
    struct steps steps = steps_of(problem, side);
    if (steps_span(&steps) > MOST_WALKED_SCALARS ||
        problem_points(problem) * problem->batch > MOST_WALKED_SCALARS)
        return NULL;
    struct census census = take_census(problem, side);
    bool shares = census.distinct < census.numbers;
    uint64_t parts = side_is_real(problem, side) ? 1 : 2, used = steps_scalars(&steps);
    if (!census.placed || census.span != steps_span(&steps))
        return "numbers lie where the header says";
    if (shares != (side == SIDE_IN && problem->layout & FC_OVERLAPPING))
        return "only an input that is marked so overlaps";
    return used < census.distinct * parts || used > census.numbers * parts
               ? "the scalars in use are counted"
               : NULL;
}

/* NULL if all hold. */
static inline const char *broken_layout_rule(const struct fc_problem *problem) {
    struct fc_problem again = dense_problem(problem);
    struct layout_spec spec;
    struct error error;
    if (!parse_layout(layout_phrase(problem).text, &spec, &error) ||
        !arrange(&again, &spec, &error) || memcmp(&again, problem, sizeof again) != 0)
        return "a layout's spelling gives the same problem";
    if (problem->layout & FC_OVERLAPPING && (problem->in_place || problem->kind == FC_C2R))
        return "an input that is overwritten does not overlap";
    if (problem->in.imaginary % 128 || problem->out.imaginary % 128)
        return "planes are aligned";
    const char *broken = broken_rule_of_places(problem, SIDE_IN);
    return broken ? broken : broken_rule_of_places(problem, SIDE_OUT);
}

#endif
