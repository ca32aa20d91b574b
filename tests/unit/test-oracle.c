/* The oracle against the definition, on seeded random problems, and the judge's tolerance. */
#include "tap.h"

#include "base/hash.h"
#include "sweep/axes.h"
#include "verify/judge.h"
#include "verify/pairs.h"

#include <complex.h>
#include <float.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#define PI 3.141592653589793238462643383279502884L

enum { MOST_POINTS = 9 * 9 * 9 };
static uint64_t state = 20261225;
static const struct scenario plain = {.lanes = 1};

static void read_answer(struct reference *reference, uint64_t member, uint64_t first, size_t count,
                        double *high, double *low) {
    struct answer answer = reference_answer(reference, member, 0);
    answer_read(&answer, first, count, high, low);
}

static uint64_t negated(const struct fc_problem *p, uint64_t place) {
    uint64_t i = place / p->n[2] / p->n[1], j = place / p->n[2] % p->n[1], k = place % p->n[2];
    return ((p->n[0] - i) % p->n[0] * p->n[1] + (p->n[1] - j) % p->n[1]) * p->n[2] +
           (p->n[2] - k) % p->n[2];
}

static long double complex element(const struct fc_problem *p, const double *in, uint64_t place) {
    uint64_t length = p->n[p->rank - 1], bins = length / 2 + 1;
    if (p->kind == FC_R2C)
        return in[place];
    if (p->kind != FC_C2R)
        return in[2 * place] + I * in[2 * place + 1];
    if (place % length >= bins)
        return conjl(element(p, in, negated(p, place)));
    place = place / length * bins + place % length;
    return in[2 * place] + I * in[2 * place + 1];
}

/* What input j adds to output k, for each kind apart, as FFTW's manual defines them. */
static long double cosine_term(uint64_t kind, long double n, long double j, long double k) {
    long double alternating = fmodl(k, 2) == 0 ? 1 : -1;
    switch (kind) {
    case FC_DCT1:
        return j == 0       ? 1
               : j == n - 1 ? alternating
                            : 2 * cosl(PI * fmodl(j * k, 2 * (n - 1)) / (n - 1));
    case FC_DCT2:
        return 2 * cosl(PI * fmodl((j + 0.5L) * k, 2 * n) / n);
    case FC_DCT3:
        return j == 0 ? 1 : 2 * cosl(PI * fmodl(j * (k + 0.5L), 2 * n) / n);
    case FC_DCT4:
        return 2 * cosl(PI * fmodl((j + 0.5L) * (k + 0.5L), 2 * n) / n);
    case FC_DST1:
        return 2 * sinl(PI * fmodl((j + 1) * (k + 1), 2 * (n + 1)) / (n + 1));
    case FC_DST2:
        return 2 * sinl(PI * fmodl((j + 0.5L) * (k + 1), 2 * n) / n);
    case FC_DST3:
        return j == n - 1 ? alternating : 2 * sinl(PI * fmodl((j + 1) * (k + 0.5L), 2 * n) / n);
    default:
        return 2 * sinl(PI * fmodl((j + 0.5L) * (k + 0.5L), 2 * n) / n);
    }
}

static long double cosine_definition(const struct fc_problem *p, const double *in, uint64_t bin) {
    long double sum = 0;
    for (uint64_t place = 0; place < problem_points(p); place++) {
        long double term = in[place];
        for (uint64_t d = p->rank, a = place, b = bin; d-- > 0; a /= p->n[d], b /= p->n[d])
            term *= cosine_term(p->kind, p->n[d], a % p->n[d], b % p->n[d]);
        sum += term;
    }
    return sum;
}

static long double complex definition(const struct fc_problem *p, const double *in, uint64_t bin) {
    if (kind_is_real_to_real(p->kind))
        return cosine_definition(p, in, bin);
    long double complex sum = 0;
    for (uint64_t place = 0; place < problem_points(p); place++) {
        long double turns = 0;
        for (uint64_t d = 3, a = place, b = bin; d-- > 0; a /= p->n[d], b /= p->n[d])
            turns += (long double)(a % p->n[d] * (b % p->n[d]) % p->n[d]) / p->n[d];
        long double angle = (kind_is_inverse(p->kind) ? 2 : -2) * PI * turns;
        sum += element(p, in, place) * (cosl(angle) + I * sinl(angle)); /* musl's cexpl is cexp */
    }
    return sum;
}

static void agrees_in_form(const struct fc_problem *p, enum input_form form) {
    struct input input = input_of(p, &plain, (uint32_t)random_below(&state, 1000));
    input.form = form;
    struct reference *reference =
        reference_create(&input, 1, (double)random_below(&state, 2) * 1e9);
    uint64_t member = random_below(&state, 4) ? random_below(&state, p->batch) : PROBE_MEMBER;
    uint64_t length = p->n[p->rank - 1];
    double *in = calloc(2 * problem_points(p), sizeof *in), high[2] = {0}, low[2] = {0};
    input_values(&input, member, 0, input.arrays.in.rows * input.arrays.in.columns, in);
    struct answer answer = reference_answer(reference, member, 0);
    uint64_t width = kind_info(p->kind)->real_out ? 1 : 2, kept = input.arrays.out.columns / width;
    /* A pair of doubles holds less than a long double of 128 bits. */
    long double finest = fmaxl(LDBL_EPSILON, 0x1p-72);
    long double allowed = 64 * (p->type == FC_F64 ? finest : DBL_EPSILON) *
                          (member == PROBE_MEMBER ? problem_points(p) : sqrtl(problem_points(p)));
    double largest = 1; /* the definition's own error grows with the input */
    for (uint64_t i = 0; form == FORM_PRODUCTS && i < 2 * problem_points(p); i++)
        largest = fmax(largest, fabs(in[i]));
    allowed *= largest;
    if (form == FORM_PRODUCTS && member == PROBE_MEMBER) /* whose input is rounded */
        allowed = 64 * DBL_EPSILON * (double)problem_points(p);
    for (uint64_t i = 0; member != PROBE_MEMBER && i < 2 * problem_points(p); i++)
        EXPECT(in[i] == rounded_to(p->type, in[i]));
    for (int i = 0; i < 4; i++) {
        uint64_t row = random_below(&state, input.arrays.out.rows),
                 column = random_below(&state, kept);
        answer_read(&answer, (row * kept + column) * width, width, high, low);
        long double complex got =
            (long double)high[0] + low[0] + I * ((long double)high[1] + low[1]);
        if (!EXPECT(cabsl(got - definition(p, in, row * length + column)) <= allowed))
            printf("# %s\n", problem_phrase(p).text);
    }
    EXPECT(!reference->disagrees);
    reference_destroy(reference);
    free(in);
}

static void agrees_with_the_definition(const struct fc_problem *p) {
    agrees_in_form(p, FORM_PLAIN);
}

static void random_problems_in(enum input_form form) {
    for (int i = 0, count = getenv("EMULATOR") ? 60 : 600; i < count; i++) {
        struct fc_problem p = {.n = {1, 1, 1}, .batch = form == FORM_SUMS ? 40 : 3};
        p.kind =
            i % 2 ? 1u << random_below(&state, 4) : (unsigned)FC_DCT1 << random_below(&state, 8);
        p.type = 1u << random_below(&state, form == FORM_PRODUCTS ? 2 : 3);
        p.in_place = random_below(&state, 2);
        p.rank = 1 + random_below(&state, 3);
        for (uint64_t d = 0; d < p.rank; d++)
            p.n[d] = 1 + random_below(&state, p.rank == 1 ? MOST_POINTS : 9);
        if (problem_is_defined(&p))
            agrees_in_form(&p, form);
    }
}

static void random_problems(void) {
    random_problems_in(FORM_PLAIN);
}

static void random_sums_of_addends(void) {
    random_problems_in(FORM_SUMS);
}

static void random_sums_of_products(void) {
    random_problems_in(FORM_PRODUCTS);
}

/* These need no long double, which may be no more than a double. */
static void roots_are_good_to_72_bits(void) {
    struct pair eighth = root_of_unity(3, 24), twelfth = root_of_unity(7, 12);
    EXPECT(eighth.high[0] == 0x1.6a09e667f3bcdp-1 && eighth.high[1] == -eighth.high[0]);
    EXPECT(fabs(eighth.low[0] + 0x1.bdd3413b26456p-55) < 0x1p-72);
    EXPECT(twelfth.high[1] == 0.5 && fabs(twelfth.low[1]) < 0x1p-72);
    for (int i = 0; i < 1000; i++) {
        uint64_t order = 1 + random_below(&state, (uint64_t)1 << (1 + i % 48));
        uint64_t j = random_below(&state, order), k = random_below(&state, order);
        struct pair product = pair_times(root_of_unity(j, order), root_of_unity(k, order));
        struct pair off = pair_tidied(pair_minus(product, root_of_unity((j + k) % order, order)));
        EXPECT(hypot(off.high[0], off.high[1]) < 0x1p-72);
    }
}

static void no_two_members_have_the_same_addends(void) {
    enum { MEMBERS = 2000, ADDENDS = 64 };
    static bool seen[ADDENDS][ADDENDS][2];
    EXPECT(addend_count(MEMBERS) == ADDENDS && addend_count(16) == 6);
    for (uint64_t member = 0; member < MEMBERS; member++) {
        struct addends of = addends_of(member);
        uint64_t count = addend_count(member + 1);
        EXPECT(of.one % 2 == 0 && of.other % 2 == 1 && of.one < count && of.other < count);
        EXPECT(member == 0 || count >= addend_count(member));
        EXPECT(!seen[of.one][of.other][of.sign < 0]);
        seen[of.one][of.other][of.sign < 0] = true;
    }
}

static void only_large_problems_take_a_cheap_form(void) {
    const struct scenario integers = {.input_type = INPUT_INT8}, filtered = {.work = WORK_CONVOLVE};
    struct fc_problem cube = {FC_C2C, FC_F32, 0, 1, 3, .n = {1024, 1024, 1024}};
    struct fc_problem rows = {FC_R2C, FC_F64, 0, 178958, 1, .n = {1152, 1, 1}};
    struct input input = input_of(&cube, &plain, 1);
    EXPECT(input.form == FORM_PRODUCTS && reference_least_bytes(&input) < 1e7);
    EXPECT(input_of(&cube, &integers, 1).form == FORM_PLAIN);
    EXPECT(input_of(&cube, &filtered, 1).form == FORM_PLAIN);
    EXPECT(input_of(&rows, &integers, 1).form == FORM_SUMS);
    rows.batch = cube.n[0] = cube.n[1] = 16;
    EXPECT(input_of(&rows, &plain, 1).form == FORM_PLAIN);
    EXPECT(input_of(&cube, &plain, 1).form == FORM_PLAIN);
}

static void lengths_that_need_both_tables_of_roots(void) {
    agrees_with_the_definition(&(struct fc_problem){FC_C2C, FC_F32, 0, 1, 1, .n = {8192, 1, 1}});
    agrees_with_the_definition(&(struct fc_problem){FC_C2R, FC_F64, 0, 1, 1, .n = {4099, 1, 1}});
    agrees_with_the_definition(&(struct fc_problem){FC_DST4, FC_F64, 0, 1, 1, .n = {4099, 1, 1}});
}

static void input_has_no_mean_and_differs_between_members(void) {
    struct input input =
        input_of(&(struct fc_problem){FC_C2C, FC_F32, 0, 2, 1, .n = {512, 1, 1}}, &plain, 1);
    double a[1024], b[1024], sum = 0, shared = 0, energy = 0;
    input_values(&input, 0, 0, 1024, a);
    input_values(&input, 1, 0, 1024, b);
    for (size_t i = 0; i < 1024; i++) {
        sum += a[i];
        shared += a[i] * b[i];
        energy += a[i] * a[i];
        EXPECT(a[i] == (float)a[i]);
    }
    EXPECT(fabs(sum) < 75 && fabs(shared) < 45 && fabs(energy - 1024 / 3.0) < 40);
}

static void sums_are_odd_and_within_their_type(void) {
    struct fc_problem p = {FC_R2C, FC_F32, 0, 1 << 10, 1, .n = {1024, 1, 1}};
    for (enum input_type type = INPUT_FLOAT; type <= INPUT_UINT8; type++) {
        struct input input = input_of(&p, &(struct scenario){.input_type = type}, 1);
        double values[1024], energy = 0;
        input_values(&input, 5, 0, 1024, values);
        for (size_t i = 0; i < 1024; i++) {
            EXPECT(fmod(fabs(values[i]) / input.unit, 2) == 1);
            EXPECT(fabs(values[i]) < (type == INPUT_FLOAT ? 2 : 1));
            energy += values[i] * values[i];
        }
        EXPECT(input.form == FORM_SUMS && (type != INPUT_FLOAT || fabs(energy - 1024 / 3.0) < 50));
    }
}

static void the_other_input_differs(void) {
    struct input own =
        input_of(&(struct fc_problem){FC_C2C, FC_F64, 0, 1, 1, .n = {8, 1, 1}}, &plain, 1);
    struct input other = other_input(own);
    double a[2], b[2];
    input_values(&own, 0, 0, 2, a);
    input_values(&other, 0, 0, 2, b);
    EXPECT(fabs(a[0]) != fabs(b[0]) && !inputs_agree(&own, &other));
}

static void first_member(const void *input, uint64_t first, size_t count, double *values) {
    input_values(input, 0, first, count, values);
}

/* Scratch space that lies on the data spoils the transform, and not the direct sums. */
static void the_oracle_notices_its_own_mistake(void) {
    struct fc_problem p = {FC_DCT2, FC_F64, 0, 1, 1, .n = {64, 1, 1}};
    struct input input = input_of(&p, &plain, 1);
    struct reference *own = reference_create(&input, 1, 0);
    struct signal signal = {&input, first_member, NULL};
    EXPECT(own->oracle->compute(own->tables, &signal, own->slots, own->scratch, true));
    EXPECT(!own->oracle->compute(own->tables, &signal, own->scratch, own->scratch, true));
    reference_destroy(own);
}

static void half_precision_survives_a_round_trip(void) {
    for (unsigned bits = 0; bits < 0x10000; bits++)
        if ((bits & 0x7c00) != 0x7c00)
            EXPECT(double_to_half(half_to_double((uint16_t)bits)) == bits);
    EXPECT(half_to_double(0x7bff) == 65504 && half_to_double(1) == 0x1p-24 &&
           isnan(half_to_double(0xffff)));
}

static void the_tolerance_is_the_stated_formula(void) {
    struct fc_problem p = {FC_C2C, FC_F32, 0, 1, 1, .n = {65536, 1, 1}};
    EXPECT(fabs(tolerance_of(&p) / (32 * FLT_EPSILON * (1 + sqrt(2) / 64)) - 1) < 1e-12);
    EXPECT(probe_tolerance_of(&p) == 16 * tolerance_of(&p));
    p.n[0] = 8388593;
    EXPECT(tolerance_of(&p) < 2.5e-5); /* 10 bits of mantissa are off by 2e-4 */
    p.type = FC_F64;
    EXPECT(tolerance_of(&p) < 5e-14);
}

static void the_probe_fits_half_precision_at_any_length(void) {
    for (uint64_t length = 1; length <= 1 << 18; length *= 8) {
        struct fc_problem p = {FC_C2C, FC_F16, 0, 1, 1, .n = {length, 1, 1}};
        struct input input = input_of(&p, &plain, 1);
        struct reference *reference = reference_create(&input, 1, 0);
        struct answer answer = reference_answer(reference, PROBE_MEMBER, 0);
        double value, low, dc, largest = 0;
        answer_read(&answer, 0, 1, &dc, &low);
        for (uint64_t i = 0; i < 2 * length; i++) {
            answer_read(&answer, i, 1, &value, &low);
            largest = fmax(largest, fabs(value));
        }
        EXPECT(largest < 65504.0 / 4 && dc > largest / 4);
        reference_destroy(reference);
    }
}

static void a_probe_that_borrows_a_slot_spoils_no_answer(void) {
    struct input input =
        input_of(&(struct fc_problem){FC_C2C, FC_F32, 0, 1, 1, .n = {8, 1, 1}}, &plain, 1);
    struct reference *reference = reference_create(&input, 1, 0);
    double dc[3], low;
    for (size_t i = 0; i < 3; i++)
        read_answer(reference, i == 1 ? PROBE_MEMBER : 0, 0, 1, &dc[i], &low);
    EXPECT(dc[0] == dc[2] && dc[0] != dc[1]);
    reference_destroy(reference);
}

static bool summary_passes(struct reference *reference, uint64_t member, const double *out,
                           const struct fc_power_f64 *summary) {
    struct error error;
    return member == PROBE_MEMBER
               ? judge_probe(reference, 1, NULL, summary, &error)
               : judge_output(reference, 0, 1, out, summary, &(struct accuracy){0}, &error);
}

static void try_summaries(struct reference *reference, uint64_t member, double allowed) {
    double out[16], low[16];
    read_answer(reference, member, 0, 16, out, low);
    struct fc_power_f64 right = {0};
    for (uint64_t bin = 0; bin < 8; bin++) {
        double power = out[2 * bin] * out[2 * bin] + out[2 * bin + 1] * out[2 * bin + 1];
        right.sum += power;
        if (power > right.peak)
            right = (struct fc_power_f64){right.sum, power, bin};
    }
    struct fc_power_f64 tries[] = {right, right, right, right, right, right};
    tries[0].sum *= 1 + 0.7 * allowed;
    tries[1].sum *= 1 + 1.3 * allowed;
    tries[2].peak *= 1 - 1.3 * allowed;
    tries[3].bin ^= 1;
    tries[4].bin = 8;
    tries[5].sum = NAN;
    for (size_t i = 0; i < 6; i++)
        EXPECT(summary_passes(reference, member, out, &tries[i]) == (i == 0));
}

static void a_wrong_sum_peak_or_bin_is_refused(void) {
    struct fc_problem p = {FC_C2C, FC_F64, 0, 1, 1, .n = {8, 1, 1}};
    struct input input = input_of(&p, &plain, 1);
    struct reference *reference = reference_create(&input, 1, 0);
    try_summaries(reference, 0, 4 * tolerance_of(&p));
    try_summaries(reference, PROBE_MEMBER, probe_tolerance_of(&p));
    reference_destroy(reference);
}

static void another_cosine_transform_is_named(void) {
    struct fc_problem p = {FC_DCT3, FC_F64, 0, 1, 1, .n = {8, 1, 1}};
    struct input input = input_of(&p, &plain, 1);
    double in[8], out[8];
    input_values(&input, 0, 0, 8, in);
    struct reference *reference = reference_create(&input, 1, 0);
    for (p.kind = FC_DCT2; p.kind <= FC_DCT3; p.kind *= 2) {
        for (uint64_t bin = 0; bin < 8; bin++)
            out[bin] = (double)cosine_definition(&p, in, bin);
        struct error error = {""};
        bool right = judge_output(reference, 0, 1, out, NULL, &(struct accuracy){0}, &error);
        EXPECT(p.kind == FC_DCT3 ? right : !right && strstr(error.text, "it is dct2"));
    }
    reference_destroy(reference);
}

static void members_that_are_shared_among_threads(void) {
    agrees_with_the_definition(&(struct fc_problem){FC_C2C, FC_F32, 0, 1, 1, .n = {32768, 1, 1}});
    agrees_with_the_definition(&(struct fc_problem){FC_C2R, FC_F32, 0, 1, 3, .n = {33, 32, 35}});
    agrees_with_the_definition(&(struct fc_problem){FC_R2C, FC_F64, 0, 1, 2, .n = {4099, 5, 1}});
}

int main(void) {
    RUN(another_cosine_transform_is_named);
    RUN(random_problems);
    RUN(random_sums_of_addends);
    RUN(random_sums_of_products);
    RUN(roots_are_good_to_72_bits);
    RUN(no_two_members_have_the_same_addends);
    RUN(only_large_problems_take_a_cheap_form);
    RUN(lengths_that_need_both_tables_of_roots);
    RUN(members_that_are_shared_among_threads);
    RUN(input_has_no_mean_and_differs_between_members);
    RUN(sums_are_odd_and_within_their_type);
    RUN(the_other_input_differs);
    RUN(the_oracle_notices_its_own_mistake);
    RUN(half_precision_survives_a_round_trip);
    RUN(the_tolerance_is_the_stated_formula);
    RUN(the_probe_fits_half_precision_at_any_length);
    RUN(a_probe_that_borrows_a_slot_spoils_no_answer);
    RUN(a_wrong_sum_peak_or_bin_is_refused);
    return tap_done();
}
