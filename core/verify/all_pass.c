#include "verify/all_pass.h"

#include "base/hash.h"
#include "system/parallel.h"
#include "system/system.h"

#include <math.h>
#include <sys/param.h>

bool filter_keeps_size(const struct fc_problem *problem) {
    return problem->type != FC_F16;
}

void filter_bin(const struct input *input, uint64_t row, uint64_t column, double bin[2]) {
    const struct fc_problem *problem = &input->problem;
    uint64_t length = problem->n[problem->rank - 1], place = row * length + column;
    /* A real signal's spectrum has the conjugate at the negated indices. */
    uint64_t mirror = kind_is_real(problem->kind)
                          ? mirror_row(problem, row) * length + (column ? length - column : 0)
                          : UINT64_MAX;
    uint64_t drawn = random_at(~input->key, MIN(place, mirror));
    /* The tangent of half the angle gives a point on the unit circle without trigonometry. */
    double tangent = place == mirror ? 0 : (double)(int32_t)(drawn >> 32) * 0x1p-31;
    double points = (double)problem_points(problem);
    double scale = (place == mirror || drawn & 1 ? -1 : 1) /
                   ((1 + tangent * tangent) * (filter_keeps_size(problem) ? points : sqrt(points)));
    bin[0] = rounded_to(problem->type, scale * (1 - tangent * tangent));
    bin[1] = rounded_to(problem->type, scale * (mirror < place ? -2 : 2) * tangent);
}

struct filling {
    const struct input *input;
    double gain;
    void *filter;
};

static void fill_part(void *context, uint64_t first, uint64_t end, unsigned part) {
    (void)part;
    const struct filling *filling = context;
    const struct array *out = &filling->input->arrays.out, plain = {.type = out->type};
    uint64_t bins = out->columns / 2;
    double values[CHUNK];
    for (size_t count; (count = MIN(CHUNK / 2, end - first)) > 0; first += count) {
        for (size_t i = 0; i < count; i++)
            filter_bin(filling->input, (first + i) / bins, (first + i) % bins, values + 2 * i);
        for (size_t i = 0; i < 2 * count; i++)
            values[i] *= filling->gain;
        array_write(&plain, filling->filter, 2 * first, 2 * count, values);
    }
}

void filter_fill(const struct input *input, bool way_back_is_scaled, void *filter) {
    const struct arrays *arrays = &input->arrays;
    bool unscaled = way_back_is_scaled && filter_keeps_size(&input->problem);
    double gain = unscaled ? problem_divisor(&input->problem) : 1;
    parallel_for(threads_worth(usable_cpus(), arrays->filter_bytes),
                 arrays->out.rows * arrays->out.columns / 2, fill_part,
                 &(struct filling){input, gain, filter});
}
