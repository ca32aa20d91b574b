#include "sweep/problem.h"

#include "base/text.h"

#include <inttypes.h>
#include <math.h>
#include <stddef.h>

#define KIND_NAME(name, ...) name,
#define KIND_INFO(name, ...) {__VA_ARGS__},
const char *const kind_names[] = {KINDS(KIND_NAME) NULL};
static const struct kind_info infos[] = {KINDS(KIND_INFO)};

const struct kind_info *kind_info(uint64_t kind) {
    return &infos[__builtin_ctzll(kind)];
}

const char *kind_name(uint64_t kind) {
    return kind_names[__builtin_ctzll(kind)];
}

bool kind_is_real(uint64_t kind) {
    return kind_info(kind)->real_in || kind_info(kind)->real_out;
}

bool kind_is_real_to_real(uint64_t kind) {
    return kind_info(kind)->real_in && kind_info(kind)->real_out;
}

uint64_t kind_period(uint64_t kind, uint64_t n) {
    return (uint64_t)((int64_t)n + kind_info(kind)->cosine.extra);
}

bool kind_is_inverse(uint64_t kind) {
    return kind_info(kind)->inverse;
}

uint64_t kind_undoing(uint64_t kind) {
    if (kind & (FC_C2C | FC_R2C | FC_DCT2 | FC_DST2))
        return kind << 1;
    return kind & (FC_C2C_INVERSE | FC_C2R | FC_DCT3 | FC_DST3) ? kind >> 1 : kind;
}

double transform_flops(uint64_t kind, uint64_t points) {
    return kind_info(kind)->flops * (double)points * log2((double)points);
}

const char *const precision_names[] = {"single", "double", "half", NULL};

const char *precision_name(uint64_t type) {
    return precision_names[__builtin_ctzll(type)];
}

uint64_t problem_points(const struct fc_problem *problem) {
    return problem->n[0] * problem->n[1] * problem->n[2];
}

double problem_divisor(const struct fc_problem *problem) {
    double divisor = 1;
    for (uint64_t d = 0; d < problem->rank; d++)
        divisor *= (kind_is_real_to_real(problem->kind) ? 2 : 1) *
                   (double)kind_period(problem->kind, problem->n[d]);
    return divisor;
}

bool problem_is_defined(const struct fc_problem *problem) {
    for (uint64_t d = 0; d < problem->rank; d++)
        if (!kind_period(problem->kind, problem->n[d]))
            return false;
    return true;
}

double work_flops(enum work work, uint64_t kind, uint64_t points) {
    return (work == WORK_CONVOLVE ? 2 : 1) * transform_flops(kind, points);
}

uint64_t largest_prime_factor(uint64_t number) {
    for (uint64_t factor = 2; factor * factor <= number; factor++)
        while (number % factor == 0 && number > factor)
            number /= factor;
    return number;
}

struct phrase size_phrase(const struct fc_problem *problem) {
    struct phrase phrase = {""};
    for (uint64_t d = 0; d < problem->rank; d++)
        text_append(phrase.text, sizeof phrase.text, "%s%" PRIu64, d ? "x" : "", problem->n[d]);
    return phrase;
}
