/* The judge on outputs that are wrong in one way each, for every form of input. */
#include "tap.h"

#include "base/memory.h"
#include "verify/judge.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static const enum input_form forms[] = {FORM_PLAIN, FORM_SUMS, FORM_PRODUCTS};
static const struct scenario plain = {.lanes = 1};
static struct error error;

/* Rows are no whole number of chunks, and there is enough for two threads. */
static const struct fc_problem usual = {FC_C2C, FC_F64, 0, 3, 3, .n = {16, 32, 33}};

struct output {
    struct input input;
    struct reference *reference;
    uint64_t scalars; /* of a member */
    double *values;   /* start as the right answer */
    double rms, tolerance;
};

static struct output right_output(struct fc_problem problem, enum input_form form, uint64_t first) {
    struct output out = {input_of(&problem, &plain, 7), .tolerance = tolerance_of(&problem)};
    out.input.form = form;
    out.reference = reference_create(&out.input, 2, 1e9);
    out.scalars = box_scalars(NULL, &out.input.arrays.out);
    out.values = allocate((problem.batch + 1) * out.scalars, sizeof(double));
    for (uint64_t member = 0; member < problem.batch; member++) {
        struct answer answer = reference_answer(out.reference, first + member, 0);
        answer_read(&answer, 0, out.scalars, out.values + member * out.scalars,
                    out.values + problem.batch * out.scalars);
    }
    for (uint64_t i = 0; i < out.scalars; i++)
        out.rms += out.values[i] * out.values[i];
    out.rms = sqrt(out.rms / (double)problem_points(&problem));
    return out;
}

static void output_free(struct output *out) {
    reference_destroy(out->reference);
    free(out->values);
}

static bool passes(const struct output *out, unsigned lane) {
    const struct arrays *arrays = &out->input.arrays;
    void *stored = allocate(arrays->out_bytes, 1);
    array_write(&arrays->out, stored, 0, out->input.problem.batch * out->scalars, out->values);
    bool right = judge_output(out->reference, lane, 1, stored, NULL, &(struct accuracy){0}, &error);
    free(stored);
    return right;
}

/* That is far too little to show in the L2 error. */
static void one_bin_that_is_slightly_off(void) {
    for (size_t f = 0; f < COUNT_OF(forms); f++)
        for (uint64_t kind = FC_C2C; kind <= FC_C2R; kind *= 8) {
            struct fc_problem problem = usual;
            problem.kind = kind;
            problem.type = kind == FC_C2C ? FC_F64 : FC_F32;
            struct output out = right_output(problem, forms[f], 0);
            EXPECT(passes(&out, 0));
            const uint64_t places[] = {0, 1, 2, 3, out.scalars + 1025, 3 * out.scalars - 1};
            for (size_t i = 0; i < COUNT_OF(places); i++) {
                double right = out.values[places[i]];
                out.values[places[i]] += 6 * out.tolerance * out.rms;
                EXPECT(!passes(&out, 0) && strstr(error.text, "1 of 3 batch members wrong"));
                out.values[places[i]] = NAN;
                EXPECT(!passes(&out, 0));
                out.values[places[i]] = right + 0.5 * out.tolerance * out.rms;
                EXPECT(passes(&out, 0));
                out.values[places[i]] = right;
            }
            output_free(&out);
        }
}

/* No bin is far off beside the largest. */
static void every_bin_a_little_off(void) {
    struct output out = right_output(usual, FORM_PLAIN, 0);
    for (uint64_t i = 0; i < out.scalars; i += 2)
        out.values[i] += 1.5 * out.tolerance * out.rms;
    EXPECT(!passes(&out, 0));
    output_free(&out);
}

static void the_reported_error_is_the_worst_of_any_member_and_any_look(void) {
    struct output out = right_output(usual, FORM_PLAIN, 0);
    struct accuracy accuracy = {0};
    double right = out.values[0], off = 0.5 * out.tolerance * out.rms;
    out.values[0] += off;
    EXPECT(judge_output(out.reference, 0, 1, out.values, NULL, &accuracy, &error));
    out.values[0] = right;
    EXPECT(judge_output(out.reference, 0, 1, out.values, NULL, &accuracy, &error));
    EXPECT(accuracy.max > 0.1 * out.tolerance);
    output_free(&out);
}

static void a_gain_within_the_tolerance_of_half_precision(void) {
    struct fc_problem problem = usual;
    problem.type = FC_F16;
    for (int sign = -1; sign <= 1; sign += 2) {
        struct output out = right_output(problem, FORM_PLAIN, 0);
        EXPECT(passes(&out, 0));
        for (uint64_t i = 0; i < out.scalars; i++)
            out.values[2 * out.scalars + i] *= 1 + 0.01 * sign;
        EXPECT(!passes(&out, 0) && strstr(error.text, "gain"));
        output_free(&out);
    }
}

static void undoing_a_scale_adds_no_error(void) {
    struct output out = right_output(usual, FORM_PLAIN, 0);
    struct answer answer = reference_answer(out.reference, 0, 0);
    double divisor = problem_divisor(&usual), energy = 0;
    for (uint64_t i = 0; i < out.scalars; i++) {
        double high, low;
        answer_read(&answer, i, 1, &high, &low);
        out.values[i] /= divisor;
        energy += pow(fma(out.values[i], divisor, -high) - low, 2);
    }
    struct norms norms = measure_box(&answer, divisor, NULL, &out.input.arrays.out, out.values);
    EXPECT(fabs(norms.error_energy / energy - 1) < 1e-4);
    output_free(&out);
}

static void another_members_or_lanes_answer(void) {
    for (size_t f = 0; f < COUNT_OF(forms); f++) {
        struct output out = right_output(usual, forms[f], 3);
        EXPECT(passes(&out, 1) && !passes(&out, 0) && strstr(error.text, "3 of 3"));
        memcpy(out.values + out.scalars, out.values, out.scalars * sizeof(double));
        EXPECT(!passes(&out, 1) &&
               strstr(error.text, "1 of 3 batch members wrong, first number 2"));
        output_free(&out);
    }
}

/* DC holds a good share of the probe's energy. Any other bin is judged beside the largest. */
static void the_probe_shows_a_wrong_dc_and_one_wrong_bin(void) {
    struct fc_problem problem = usual;
    problem.batch = 1;
    for (size_t f = 0; f < COUNT_OF(forms); f++) {
        struct output out = right_output(problem, forms[f], PROBE_MEMBER);
        double dc = out.values[0], allowed = probe_tolerance_of(&problem);
        EXPECT(judge_probe(out.reference, 1, out.values, NULL, &error));
        out.values[0] *= 1 + 1.5 * allowed;
        EXPECT(!judge_probe(out.reference, 1, out.values, NULL, &error));
        out.values[0] = dc;
        out.values[777] += 1.5 * allowed * dc;
        EXPECT(!judge_probe(out.reference, 1, out.values, NULL, &error));
        output_free(&out);
    }
}

static void the_distance_of_two_outputs_is_the_worst_members(void) {
    for (uint64_t batch = 1; batch <= 5; batch += 4) {
        struct fc_problem problem = {FC_C2C, FC_F64, 0, batch, 1, .n = {1 << 16, 1, 1}};
        struct output one = right_output(problem, FORM_PLAIN, 0);
        struct output other = right_output(problem, FORM_PLAIN, 0);
        EXPECT(output_distance(&one.input, one.values, other.values, 1) == 0);
        for (uint64_t i = 0; i < batch * one.scalars; i++)
            other.values[i] /= i < (batch - 1) * one.scalars ? 4 : 4 * (1 + 1e-6);
        EXPECT(fabs(output_distance(&one.input, one.values, other.values, 4) / 1e-6 - 1) < 1e-3);
        output_free(&one);
        output_free(&other);
    }
}

/* The box's first dimension is the fastest in memory. */
static struct array transposed(const struct box *box, const struct array *whole) {
    uint64_t width = whole->steps.imaginary ? 2 : 1;
    const uint64_t *count = box->count;
    return (struct array){whole->type, .scattered = true,
                          .steps = {{1, 1, count[0], count[1], count[2]},
                                    {0, 0, width, width * count[0], width * count[0] * count[1]},
                                    whole->steps.imaginary}};
}

static uint64_t place_in_whole(const struct box *box, const struct array *whole, uint64_t stored) {
    uint64_t width = whole->steps.imaginary ? 2 : 1, number = stored / width, place = 0;
    for (size_t d = 0; d < 3; number /= box->count[d++])
        place = place * whole->steps.count[STEP_FIRST + d] + box->first[d] + number % box->count[d];
    return place * width + stored % width;
}

static void boxes_in_any_order_make_up_the_whole(void) {
    const struct box boxes[] = {{{0, 0, 0}, {16, 32, 5}},
                                {{0, 0, 5}, {9, 32, 12}},
                                {{9, 0, 5}, {7, 3, 12}},
                                {{9, 3, 5}, {7, 29, 12}},
                                {{16, 0, 0}, {0, 32, 17}}};
    struct fc_problem problem = usual;
    problem.kind = FC_R2C;
    for (size_t f = 0; f < COUNT_OF(forms); f++) {
        struct output out = right_output(problem, forms[f], 0);
        const struct arrays *arrays = &out.input.arrays;
        double *input = allocate(out.scalars, sizeof *input), *held = allocate(out.scalars, 8);
        input_values(&out.input, 0, 0, box_scalars(NULL, &arrays->in), input);
        out.values[out.scalars - 1] += 1e-3;
        struct answer answer = reference_answer(out.reference, 0, 0);
        struct norms joined = {0}, whole = measure_box(&answer, 1, NULL, &arrays->out, out.values);
        for (const struct box *box = boxes; box < boxes + COUNT_OF(boxes); box++) {
            struct array own = transposed(box, &arrays->in);
            input_fill_box(&out.input, 0, -1, box, &own, held);
            for (uint64_t i = 0; i < box_scalars(box, &arrays->in); i++)
                EXPECT(held[i] == -input[place_in_whole(box, &arrays->in, i)]);
            own = transposed(box, &arrays->out);
            for (uint64_t i = 0; i < box_scalars(box, &arrays->out); i++)
                held[i] = out.values[place_in_whole(box, &arrays->out, i)];
            struct norms norms = measure_box(&answer, 1, box, &own, held);
            EXPECT((norms.error_peak > 1e-20) == (box == &boxes[3]));
            joined = norms_join(joined, norms);
        }
        EXPECT(fabs(joined.energy / whole.energy - 1) < 1e-15 && joined.peak == whole.peak);
        EXPECT(fabs(accuracy_of(&joined).l2 / accuracy_of(&whole).l2 - 1) < 1e-9);
        free(input);
        free(held);
        output_free(&out);
    }
}

int main(void) {
    RUN(one_bin_that_is_slightly_off);
    RUN(every_bin_a_little_off);
    RUN(the_reported_error_is_the_worst_of_any_member_and_any_look);
    RUN(a_gain_within_the_tolerance_of_half_precision);
    RUN(undoing_a_scale_adds_no_error);
    RUN(another_members_or_lanes_answer);
    RUN(the_probe_shows_a_wrong_dc_and_one_wrong_bin);
    RUN(the_distance_of_two_outputs_is_the_worst_members);
    RUN(boxes_in_any_order_make_up_the_whole);
    return tap_done();
}
