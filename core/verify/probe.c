#include "verify/probe.h"

#include "base/hash.h"
#include "base/memory.h"
#include "verify/scalars.h"

#include <math.h>

/* Leaves half precision room for spikes that coincide, and for a library's intermediate sums. */
#define HIGHEST_SPIKE 4096

#define QUARTER_TURN ((uint64_t)1 << 62)

bool can_be_probed(const struct layout *layout) {
    struct steps member = layout->in.steps;
    member.count[STEP_GROUP] = member.count[STEP_MEMBER] = 1;
    return layout->source.type == layout->in.type && !steps_collide(&member);
}

/* Close to a sine, from two parabolas. A turn is 2^64, so a phase is exact wherever it starts. */
static double wave(uint64_t phase) {
    double x = (double)(int32_t)(phase >> 32) * 0x1p-31;
    return 4 * x * (1 - fabs(x));
}

static uint64_t phase_step(uint64_t key, uint64_t length) {
    return UINT64_MAX / length * (random_at(key, length) % length);
}

void probe_values(const struct fc_problem *problem, const struct array *in, uint64_t key,
                  uint64_t first, size_t count, double *values) {
    unsigned complex_in = !kind_info(problem->kind)->real_in;
    uint64_t length = problem->n[problem->rank - 1];
    uint64_t along = phase_step(key, length);
    uint64_t down = problem->rank > 1 ? phase_step(key, problem->n[problem->rank - 2]) : 0;
    uint64_t nyquist = length / 2 << complex_in;
    uint64_t anywhere = random_at(key, 0) % (in->rows * in->columns);
    double points = (double)problem_points(problem), spike = fmin(points, HIGHEST_SPIKE);
    double level = spike / points, impulse = spike / sqrt(points);

    uint64_t row = first / in->columns, column = first % in->columns;
    for (uint64_t place = first; place < first + count; place++) {
        uint64_t index = column >> complex_in, imaginary = column & complex_in;
        double steady = 0.75 * wave(row * down + index * along + (imaginary ? 0 : QUARTER_TURN)) +
                        (imaginary   ? 0
                         : index % 2 ? 0.25
                                     : 1.75);
        values[place - first] = level * steady;
        if (++column == in->columns) {
            column = 0;
            row++;
        }
    }
    const uint64_t impulses[] = {0, nyquist, anywhere};
    for (size_t i = 0; i < COUNT_OF(impulses); i++)
        if (impulses[i] >= first && impulses[i] < first + count)
            values[impulses[i] - first] += i == 0 ? impulse : 0.75 * impulse;
    for (size_t i = 0; i < count; i++)
        values[i] = rounded_to(problem->type, values[i]);
}
