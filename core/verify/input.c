#include "verify/input.h"

#include "base/hash.h"
#include "base/memory.h"
#include "base/parallel.h"
#include "system/resources.h"
#include "verify/scalars.h"

#include <math.h>
#include <sys/param.h>

/* Leaves half precision room for spikes that coincide, and for a library's intermediate sums. */
#define HIGHEST_SPIKE 4096

#define QUARTER_TURN ((uint64_t)1 << 62)

bool can_be_probed(const struct arrays *arrays) {
    struct steps member = arrays->in.steps;
    member.count[STEP_GROUP] = member.count[STEP_MEMBER] = 1;
    return arrays->source.type == arrays->in.type && !steps_collide(&member);
}

/* Close to a sine, from two parabolas. A turn is 2^64, so a phase is exact wherever it starts. */
static double near_sine(uint64_t phase) {
    double x = (double)(int32_t)(phase >> 32) * 0x1p-31;
    return 4 * x * (1 - fabs(x));
}

static uint64_t phase_step(uint64_t key, uint64_t length) {
    return UINT64_MAX / length * (random_at(key, length) % length);
}

/* Without the symmetry that c2r needs. `key` chooses the tone and the third impulse. */
static void probe_values(const struct fc_problem *problem, const struct array *in, uint64_t key,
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
        double steady =
            0.75 * near_sine(row * down + index * along + (imaginary ? 0 : QUARTER_TURN)) +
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

struct input input_of(const struct fc_problem *problem, const struct scenario *scenario,
                      uint32_t seed) {
    struct input input = {*problem, arrays_of(problem, scenario), random_at(seed, 0), 0, 0};
    uint64_t type = input.arrays.source.type;
    input.bits = type == FC_F64   ? 53
                 : type == FC_F32 ? 24
                 : type == FC_F16 ? 11
                 : type == FC_U8  ? 9 /* it counts in halves */
                                  : 8 * (int)scalar_bytes(type);
    /* A transform multiplies the amplitude by the root of N. Half precision has little range, so
     * there the input starts as far below 1 as the output ends above it. */
    int headroom = problem->type == FC_F16 ? MIN(ilogb((double)problem_points(problem)) / 4, 9) : 0;
    input.unit = ldexp(1, 1 - input.bits - headroom);
    return input;
}

struct input other_input(struct input input) {
    input.key = random_at(input.key, PROBE_MEMBER - 1);
    return input;
}

bool inputs_agree(const struct input *one, const struct input *other) {
    return one->key == other->key && one->arrays.source.type == other->arrays.source.type &&
           one->arrays.filter_bytes == other->arrays.filter_bytes;
}

bool is_scaled(const struct fc_problem *planned, const struct row_flags *flags) {
    char words[512];
    flags_write(flags, words, sizeof words);
    bool flagged = false;
    for (char *rest = words, *word; (word = strsep(&rest, " "));)
        flagged |= strcmp(word, "scaled") == 0;
    return flagged && !(planned->kind & (FC_C2C | FC_R2C));
}

double sample_scale(const struct input *input) {
    return input->arrays.source.type == FC_U8 ? 2 * input->unit : input->unit;
}

uint64_t mirror_row(const struct fc_problem *problem, uint64_t row) {
    uint64_t mirror = 0, stride = 1;
    for (uint64_t d = problem->rank - 1; d-- > 0; row /= problem->n[d], stride *= problem->n[d])
        mirror += (problem->n[d] - row % problem->n[d]) % problem->n[d] * stride;
    return mirror;
}

static double random_value(const struct input *input, uint64_t key, uint64_t place) {
    int64_t drawn = (int64_t)(random_at(key, place) >> (64 - input->bits) | 1);
    return (double)(drawn - ((int64_t)1 << (input->bits - 1))) * input->unit;
}

/* Members that share elements must agree on them, so there a value goes by its place. */
static void shared_values(const struct input *input, uint64_t member, uint64_t first, size_t count,
                          double *values) {
    const struct array *in = &input->arrays.in;
    uint64_t key = random_at(input->key, member / input->problem.batch), places[CHUNK];
    first += member % input->problem.batch * in->rows * in->columns;
    for (size_t run; (run = MIN(count, CHUNK)) > 0; first += run, count -= run) {
        steps_places(&in->steps, first, run, places);
        for (size_t i = 0; i < run; i++)
            *values++ = random_value(input, key, places[i]);
    }
}

static void free_values(const struct input *input, uint64_t member, uint64_t first, size_t count,
                        double *restrict values) {
    if (member == PROBE_MEMBER) {
        probe_values(&input->problem, &input->arrays.in, input->key, first, count, values);
        return;
    }
    if (input->problem.layout & FC_OVERLAPPING) {
        shared_values(input, member, first, count, values);
        return;
    }
    uint64_t key = random_at(input->key, member);
    for (size_t i = 0; i < count; i++)
        values[i] = random_value(input, key, first + i);
}

/* The half spectrum of a real signal is free, except in the bins that are their own mirror image
 * along a row: there, one row is the conjugate of another. */
static void make_hermitian(const struct input *input, uint64_t member, uint64_t first, size_t count,
                           double *values) {
    uint64_t columns = input->arrays.in.columns, length = input->problem.n[input->problem.rank - 1];
    const uint64_t tied[] = {0, 1, length, length + 1};
    for (uint64_t row = first / columns; row * columns < first + count; row++) {
        uint64_t mirror = mirror_row(&input->problem, row);
        for (size_t i = 0; mirror <= row && i < (length % 2 ? 2 : 4); i++) {
            uint64_t place = row * columns + tied[i];
            if (place < first || place >= first + count)
                continue;
            double value;
            free_values(input, member, mirror * columns + tied[i], 1, &value);
            values[place - first] = i % 2 == 0 ? value : mirror == row ? 0 : -value;
        }
    }
}

void input_values(const struct input *input, uint64_t member, uint64_t first, size_t count,
                  double *restrict values) {
    free_values(input, member, first, count, values);
    if (input->problem.kind == FC_C2R)
        make_hermitian(input, member, first, count, values);
}

struct filling {
    const struct input *input;
    uint64_t first_member;
    double gain;
    void *source;
};

static void fill_part(void *context, uint64_t first, uint64_t end, unsigned part) {
    (void)part;
    const struct filling *filling = context;
    const struct array *array = &filling->input->arrays.source;
    uint64_t per_member = array->rows * array->columns;
    double values[CHUNK];
    for (size_t count; first < end; first += count) {
        uint64_t within = first % per_member;
        count = MIN(CHUNK, MIN(end - first, per_member - within));
        input_values(filling->input, filling->first_member + first / per_member, within, count,
                     values);
        for (size_t i = 0; filling->gain != 1 && i < count; i++)
            values[i] *= filling->gain;
        array_write(array, filling->source, first, count, values);
    }
}

void input_fill(const struct input *input, uint64_t first_member, uint64_t members, double gain,
                void *source) {
    const struct arrays *arrays = &input->arrays;
    bool integers = arrays->source.type != arrays->in.type;
    struct filling filling = {input, first_member,
                              integers ? copysign(1 / input->unit, gain) : gain, source};
    if (input->problem.layout && members == input->problem.batch)
        memset(source, 0, arrays->source_bytes);
    else if (!input->problem.layout && arrays->source.pitch != arrays->source.columns)
        memset(source, 0, arrays->source_bytes / input->problem.batch * members);
    parallel_for(threads_worth(usable_cpus(), arrays->in_bytes / input->problem.batch * members),
                 members * arrays->source.rows * arrays->source.columns, fill_part, &filling);
}

static void negate_part(void *context, uint64_t first, uint64_t end, unsigned part) {
    (void)part;
    const struct filling *filling = context;
    scalars_negate(filling->input->arrays.source.type, filling->source, first, end);
}

void input_negate(const struct input *input, void *source) {
    const struct arrays *arrays = &input->arrays;
    parallel_for(threads_worth(usable_cpus(), arrays->source_bytes),
                 arrays->source_bytes / scalar_bytes(arrays->source.type), negate_part,
                 &(struct filling){.input = input, .source = source});
}
