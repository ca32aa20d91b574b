#include "sweep/problem.h"

#include "base/text.h"

#include <inttypes.h>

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
