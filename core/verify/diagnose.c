#include "verify/diagnose.h"

#include "base/memory.h"
#include "base/text.h"
#include "verify/pairs.h"
#include "verify/tolerance.h"

#include <math.h>
#include <stdlib.h>

/* Larger members are not worth the memory: a mistake shows at a small size too. */
enum { MOST_SCALARS = 1 << 20 };

struct evidence {
    struct reference *reference;
    const struct fc_problem *problem;
    uint64_t member;
    size_t count;
    double applied; /* the factor that `got` has been multiplied by */
    double tolerance;
    double *got, *expected, *guess, *spare;
};

static double dot(const double *a, const double *b, size_t count) {
    struct pair sum = pair_of(0, 0);
    for (size_t i = 0; i < count; i++)
        sum = pair_plus(sum, pair_of(a[i] * b[i], 0));
    return sum.high[0] + sum.low[0];
}

static double distance(const struct evidence *e, const double *guess, double factor) {
    for (size_t i = 0; i < e->count; i++)
        e->spare[i] = e->got[i] - factor * guess[i];
    return sqrt(dot(e->spare, e->spare, e->count) / dot(e->got, e->got, e->count));
}

static bool matches(const struct evidence *e, const double *guess, double factor) {
    return distance(e, guess, factor) <= e->tolerance;
}

static bool is_input(const struct evidence *e) {
    if (kind_is_real(e->problem->kind) && !kind_is_real_to_real(e->problem->kind))
        return false;
    input_values(&e->reference->input, e->member, 0, e->count, e->guess);
    return matches(e, e->guess, fabs(e->applied));
}

/* The other sign gives the output at the negated indices, which for real input is its conjugate. */
static bool has_wrong_sign(const struct evidence *e) {
    if (kind_is_real_to_real(e->problem->kind))
        return false;
    const struct array *out = &e->reference->input.arrays.out;
    uint64_t width = e->problem->kind == FC_C2R ? 1 : 2;
    for (uint64_t i = 0; i < e->count; i++) {
        uint64_t part = i % width, column = (out->columns - i % out->columns + part) % out->columns;
        uint64_t mirror = mirror_row(e->problem, i / out->columns) * out->columns + column + part;
        e->guess[i] =
            e->problem->kind == FC_R2C ? (part ? -1 : 1) * e->expected[i] : e->expected[mirror];
    }
    return matches(e, e->guess, 1);
}

/* Whether it is the answer to another problem, on the same numbers. */
static bool answers(const struct evidence *e, const struct fc_problem *problem) {
    struct input input = e->reference->input;
    input.problem = *problem;
    input.arrays = arrays_of(problem, &(struct scenario){0});
    struct reference *other = reference_create(&input, MAX_LANES, 0);
    if (!other)
        return false;
    struct answer answer = reference_answer(other, e->member, 0);
    answer_read(&answer, 0, e->count, e->guess, e->spare);
    reference_destroy(other);
    return matches(e, e->guess, 1);
}

static bool has_swapped_dimensions(const struct evidence *e) {
    if (e->problem->rank == 1 || e->problem->layout || kind_is_real(e->problem->kind))
        return false;
    struct fc_problem swapped = *e->problem;
    swapped.n[0] = e->problem->n[swapped.rank - 1];
    swapped.n[swapped.rank - 1] = e->problem->n[0];
    return answers(e, &swapped);
}

/* Libraries number the cosine and sine transforms in several ways. */
static bool is_sibling_kind(const struct evidence *e, uint64_t *kind) {
    struct fc_problem sibling = *e->problem;
    for (*kind = FC_DCT1; kind_is_real_to_real(e->problem->kind) && *kind <= FC_DST4; *kind <<= 1) {
        sibling.kind = *kind;
        if (problem_is_defined(&sibling) && answers(e, &sibling))
            return true;
    }
    return false;
}

#define NAME(...) text_append(mistake->text, sizeof mistake->text, __VA_ARGS__)

static void name_scale(const struct evidence *e, double factor, struct phrase *mistake) {
    double points = problem_divisor(e->problem);
    if (fabs(factor * points - 1) < 0.01)
        NAME("scaled by 1/N; transforms must be unnormalised%s",
             e->problem->kind & (FC_C2C | FC_R2C) ? "" : ", or flagged 'scaled'");
    else if (fabs(e->applied) > 1 && fabs(factor / fabs(e->applied) - 1) < 0.01)
        NAME("flagged 'scaled', but it is not");
    else if (fabs(factor * sqrt(points) - 1) < 0.01)
        NAME("scaled by 1/sqrt(N); transforms must be unnormalised");
    else
        NAME("scaled by %.15g", factor);
}

static bool convolves(const struct evidence *e) {
    return e->reference->input.arrays.filter_bytes > 0;
}

/* The input comes back, at whatever scale. */
static bool is_unfiltered(const struct evidence *e) {
    input_values(&e->reference->input, e->member, 0, e->count, e->guess);
    return matches(e, e->guess,
                   dot(e->got, e->guess, e->count) / dot(e->guess, e->guess, e->count));
}

static void name_mistake(const struct evidence *e, struct phrase *mistake) {
    double energy = dot(e->expected, e->expected, e->count);
    double factor = dot(e->got, e->expected, e->count) / energy;
    size_t missing = 0, off = 0;
    uint64_t sibling;
    for (size_t i = 0; i < e->count; i++) {
        missing += isfinite(e->got[i]) ? 0u : 1u;
        off += fabs(e->got[i] - e->expected[i]) > e->tolerance * sqrt(energy / (double)e->count);
    }
    if (missing == e->count)
        NAME("never written, or all NaN");
    else if (missing)
        NAME("%zu of its %zu values are NaN, infinite or never written", missing, e->count);
    else if (convolves(e) && is_unfiltered(e))
        NAME("the output is the input, unfiltered");
    else if (is_input(e))
        NAME("the output is the input, untransformed");
    else if (e->applied < 0 && matches(e, e->expected, -1))
        NAME("it is the answer to an earlier input");
    else if (off * 16 <= e->count)
        NAME("%zu of its %zu values are off", off, e->count);
    else if (fabs(factor - 1) <= e->tolerance && distance(e, e->expected, 1) <= 10 * e->tolerance)
        NAME("nearly right, but too imprecise");
    else if (matches(e, e->expected, factor))
        name_scale(e, factor, mistake);
    else if (convolves(e))
        return; /* the other mistakes are a transform's */
    else if (has_wrong_sign(e))
        NAME("wrong sign of the exponent");
    else if (is_sibling_kind(e, &sibling))
        NAME("it is %s", kind_name(sibling));
    else if (has_swapped_dimensions(e))
        NAME("swapped dimensions; n[0] is the slowest");
    else if (factor < 0.99 && fabs(dot(e->got, e->got, e->count) / energy - 1) <= 2 * e->tolerance)
        NAME("the right energy in the wrong bins: permuted, or swapped dimensions");
}

struct phrase diagnose(struct reference *reference, uint64_t member, double factor,
                       const void *output) {
    const struct array *out = &reference->input.arrays.answer;
    const struct fc_problem *problem = &reference->input.problem;
    struct phrase mistake = {""};
    size_t count = out->rows * out->columns;
    if (count > MOST_SCALARS)
        return mistake;
    double *values = allocate(4 * count, sizeof *values);
    struct evidence e = {reference,
                         problem,
                         member,
                         count,
                         factor,
                         tolerance_of(problem),
                         values,
                         values + count,
                         values + 2 * count,
                         values + 3 * count};
    array_read(out, output, member % problem->batch * count, count, e.got);
    for (size_t i = 0; i < count; i++)
        e.got[i] *= factor;
    struct answer answer = reference_answer(reference, member, 0);
    answer_read(&answer, 0, count, e.expected, e.spare);
    name_mistake(&e, &mistake);
    free(values);
    return mistake;
}
