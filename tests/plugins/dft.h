/* A small complex transform for the test plugins, in any rank. */
#ifndef TESTS_PLUGINS_DFT_H
#define TESTS_PLUGINS_DFT_H

#include "fftcompare_backend.h"

#include <complex.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

/* The start of the table of a plugin that has only 1D c2c in single precision, and these names. */
#define SIMPLE_TABLE(called)                                                                       \
    .size = sizeof(struct fc_backend), .problem_size = sizeof(struct fc_problem),                  \
    .name = (called), .kinds = FC_C2C, .types = FC_F32, .ranks = FC_1D, .options = options,        \
    .open = open_plugin, .plan = make_plan, .execute = execute

static inline uint64_t points_of(const struct fc_problem *p) {
    return p->n[0] * p->n[1] * p->n[2];
}

static inline double complex load(const struct fc_problem *p, const void *from, uint64_t i) {
    return p->type == FC_F32 ? ((const float complex *)from)[i] : ((const double complex *)from)[i];
}

static inline void store(const struct fc_problem *p, void *to, uint64_t i, double complex value) {
    if (p->type == FC_F32)
        ((float complex *)to)[i] = (float complex)value;
    else
        ((double complex *)to)[i] = value;
}

static inline void dft_along(double complex *x, uint64_t points, uint64_t n, uint64_t stride,
                             int sign) {
    double complex *roots = calloc(2 * n + 1, sizeof *roots), *sums = roots + n;
    for (uint64_t k = 0; k < n; k++)
        roots[k] = cexp(sign * 2 * M_PI * I * (double)k / (double)n);
    for (uint64_t line = 0; n > 1 && line < points / n; line++) {
        double complex *start = x + line / stride * stride * n + line % stride;
        for (uint64_t k = 0; k < n; k++) {
            double complex sum = 0;
            for (uint64_t j = 0, jk = 0; j < n; j++, jk += jk + k < n ? k : k - n)
                sum += start[j * stride] * roots[jk];
            sums[k] = sum;
        }
        for (uint64_t k = 0; k < n; k++)
            start[k * stride] = sums[k];
    }
    free(roots);
}

/* The header's rule for where a number lies, in scalars. */
static inline uint64_t place_of(const struct fc_problem *p, const struct fc_strides *side,
                                uint64_t i) {
    uint64_t group = p->group ? p->group : p->batch, place = 0;
    for (uint64_t d = p->rank; d-- > 0; i /= p->n[d])
        place += i % p->n[d] * side->stride[d];
    place += i % group * side->distance + i / group * side->group_distance;
    return side->imaginary ? place : 2 * place;
}

/* Layouts are taken in single precision only. */
static inline double complex load_input(const struct fc_problem *p, const void *in, uint64_t i) {
    if (!p->layout)
        return load(p, in, i);
    const float *at = (const float *)in + place_of(p, &p->in, i);
    return at[0] + I * at[p->in.imaginary ? p->in.imaginary : 1];
}

static inline void store_output(const struct fc_problem *p, void *out, uint64_t i,
                                double complex value) {
    if (!p->layout) {
        store(p, out, i, value);
        return;
    }
    float *at = (float *)out + place_of(p, &p->out, i);
    at[0] = (float)creal(value);
    at[p->out.imaginary ? p->out.imaginary : 1] = (float)cimag(value);
}

/* A sign of 0 only copies. */
static inline void dft(const struct fc_problem *p, int sign, const void *in, void *out) {
    uint64_t points = points_of(p), all = p->batch * points;
    uint64_t at_once = points * (p->batch < 128 ? p->batch : 128); /* which share their roots */
    double complex *x = calloc(at_once, sizeof *x);
    for (uint64_t first = 0; first < all; first += at_once) {
        uint64_t count = all - first < at_once ? all - first : at_once;
        for (uint64_t i = 0; i < count; i++)
            x[i] = load_input(p, in, first + i);
        for (uint64_t d = 0, stride = points; sign && d < p->rank; d++)
            dft_along(x, count, p->n[d], stride /= p->n[d], sign);
        for (uint64_t i = 0; i < count; i++)
            store_output(p, out, first + i, x[i]);
    }
    free(x);
}

#endif
