#include "sweep/arrays.h"

#include <sys/param.h>

uint64_t scalar_bytes(uint64_t type) {
    return type == FC_F64 ? 8 : type == FC_F32 ? 4 : type == FC_I8 || type == FC_U8 ? 1 : 2;
}

static uint64_t array_bytes(const struct array *array, uint64_t batch) {
    return batch * array->rows * array->pitch * scalar_bytes(array->type);
}

static void take_strides(const struct fc_problem *problem, struct arrays *arrays) {
    struct fc_problem dense = dense_problem(problem);
    struct steps in = steps_of(&dense, SIDE_IN), out = steps_of(&dense, SIDE_OUT);
    uint64_t size = scalar_bytes(problem->type);
    arrays->in.scattered = !steps_agree(&arrays->in.steps, &in);
    arrays->out.scattered = !steps_agree(&arrays->out.steps, &out);
    arrays->in_used_bytes = steps_scalars(&arrays->in.steps) * size;
    arrays->out_used_bytes = steps_scalars(&arrays->out.steps) * size;
    arrays->in_bytes = steps_span(&arrays->in.steps) * size;
    arrays->out_bytes = steps_span(&arrays->out.steps) * size;
    if (problem->in_place)
        arrays->in_bytes = arrays->out_bytes = MAX(arrays->in_bytes, arrays->out_bytes);
}

static void add_convolution(const struct fc_problem *problem, struct arrays *arrays) {
    struct fc_problem dense = dense_problem(problem);
    arrays->answer = arrays->in;
    arrays->answer.scattered = false;
    arrays->answer.steps = steps_of(&dense, SIDE_IN);
    arrays->answer_bytes = array_bytes(&arrays->answer, problem->batch);
    arrays->filter_bytes = array_bytes(&arrays->out, 1);
}

struct arrays arrays_of(const struct fc_problem *problem, const struct scenario *scenario) {
    uint64_t length = problem->n[problem->rank - 1], rows = problem_points(problem) / length;
    uint64_t bins = kind_is_real(problem->kind) ? length / 2 + 1 : length;
    struct array complex_side = {problem->type, rows, 2 * bins, .pitch = 2 * bins};
    bool padded = problem->in_place && !kind_is_real_to_real(problem->kind);
    struct array real_side = {problem->type, rows, length, .pitch = padded ? 2 * bins : length};

    struct arrays arrays = {
        .in = kind_info(problem->kind)->real_in ? real_side : complex_side,
        .out = kind_info(problem->kind)->real_out ? real_side : complex_side,
    };
    arrays.in.steps = steps_of(problem, SIDE_IN);
    arrays.out.steps = steps_of(problem, SIDE_OUT);
    arrays.in_bytes = arrays.in_used_bytes = array_bytes(&arrays.in, problem->batch);
    arrays.out_bytes = arrays.out_used_bytes = array_bytes(&arrays.out, problem->batch);
    if (problem->layout)
        take_strides(problem, &arrays);
    arrays.source = arrays.in;
    if (scenario->input_type != INPUT_FLOAT) {
        static const uint64_t types[] = {
            [INPUT_INT16] = FC_I16, [INPUT_INT8] = FC_I8, [INPUT_UINT8] = FC_U8};
        arrays.source.type = types[scenario->input_type];
        if (!problem->layout)
            arrays.source.pitch = arrays.source.columns;
    }
    arrays.source_bytes = problem->layout ? arrays.in_bytes / scalar_bytes(problem->type) *
                                                scalar_bytes(arrays.source.type)
                                          : array_bytes(&arrays.source, problem->batch);
    arrays.answer = arrays.out;
    arrays.answer_bytes = arrays.out_bytes;
    if (scenario->work == WORK_CONVOLVE)
        add_convolution(problem, &arrays);
    arrays.result_bytes = arrays.answer_bytes;
    if (scenario->work == WORK_POWER)
        arrays.summary_bytes = arrays.result_bytes =
            problem->batch *
            (problem->type == FC_F64 ? sizeof(struct fc_power_f64) : sizeof(struct fc_power_f32));
    return arrays;
}

uint64_t end_to_end_bytes(const struct arrays *arrays, const struct scenario *scenario) {
    bool whole_source = scenario->io != IO_RESIDENT || scenario->input_type != INPUT_FLOAT;
    bool whole_result = scenario->io == IO_ROUNDTRIP || scenario->work != WORK_FFT;
    return (whole_source ? arrays->source_bytes : arrays->in_used_bytes) +
           (whole_result ? arrays->result_bytes : arrays->out_used_bytes);
}

uint64_t exchanged_bytes(const struct fc_problem *problem) {
    struct arrays arrays = arrays_of(problem, &(struct scenario){0});
    return MAX(arrays.in_bytes, arrays.out_bytes);
}

bool convolves_in_place(const struct fc_problem *problem) {
    return problem->in_place && !problem->layout;
}

bool consumes_input(const struct fc_problem *problem, const struct scenario *scenario) {
    return (problem->in_place || kind_info(problem->kind)->destroys_input) &&
           scenario->io == IO_RESIDENT && scenario->input_type == INPUT_FLOAT;
}
