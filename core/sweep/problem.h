/* What is computed (a problem), and under which conditions (a scenario). */
#ifndef SWEEP_PROBLEM_H
#define SWEEP_PROBLEM_H

#include "fftcompare_backend.h"

#include <stdbool.h>

#define REAL_TO_REAL(...) .flops = 2.5, .real_in = true, .real_out = true, .cosine = {__VA_ARGS__}

/* The kinds of transform, in the order of their bits in the plugin header. */
/* clang-format off */
#define KINDS(X) \
X("c2c",         .flops = 5) \
X("c2c-inverse", .flops = 5,   .inverse = true) \
X("r2c",         .flops = 2.5, .real_in = true) \
X("c2r",         .flops = 2.5, .real_out = true, .inverse = true, .destroys_input = true) \
X("dct1",        REAL_TO_REAL("e00", false, 0, 0, -1)) \
X("dct2",        REAL_TO_REAL("e10", false, 1, 0, 0)) \
X("dct3",        REAL_TO_REAL("e01", false, 0, 1, 0)) \
X("dct4",        REAL_TO_REAL("e11", false, 1, 1, 0)) \
X("dst1",        REAL_TO_REAL("o00", true,  2, 2, 1)) \
X("dst2",        REAL_TO_REAL("o10", true,  1, 2, 0)) \
X("dst3",        REAL_TO_REAL("o01", true,  2, 1, 0)) \
X("dst4",        REAL_TO_REAL("o11", true,  1, 1, 0))
/* clang-format on */

/* A cosine or sine transform. Output k is the sum of 2 x[j] cos(pi (j + a) (k + b) / (n + extra)),
 * or of sines. A term whose j + a is 0 or n + extra lies on a mirror, and has 1 for that 2. */
struct cosine {
    const char *bench_name; /* in the problem strings of FFTW's bench */
    bool sine;
    unsigned twice_a, twice_b;
    int extra;
};

struct kind_info {
    double flops; /* by convention, for each of N log2(N) */
    bool real_in, real_out, inverse;
    bool destroys_input;  /* even out of place */
    struct cosine cosine; /* if both sides are real */
};

extern const char *const kind_names[]; /* ends with NULL */

/* Each takes one of the plugin header's bits. */
const struct kind_info *kind_info(uint64_t kind);
const char *kind_name(uint64_t kind);
bool kind_is_real(uint64_t kind);
bool kind_is_real_to_real(uint64_t kind);
bool kind_is_inverse(uint64_t kind);
/* The kind that takes its output back to its input, but for a scale. */
uint64_t kind_undoing(uint64_t kind);

/* The length whose prime factors decide how hard a dimension of n points is: n + extra. */
uint64_t kind_period(uint64_t kind, uint64_t n);

/* The conventional operation count of one transform. */
double transform_flops(uint64_t kind, uint64_t points);

enum { MAX_LANES = 16 };

/* Each is in the order of its words in the table of axes. */
enum io { IO_RESIDENT, IO_INPUT, IO_ROUNDTRIP };
enum host_memory { HOST_PINNED, HOST_PAGEABLE };
enum input_type { INPUT_FLOAT, INPUT_INT16, INPUT_INT8, INPUT_UINT8 };
enum work { WORK_FFT, WORK_POWER, WORK_CONVOLVE };
enum cache { CACHE_WARM, CACHE_COLD };

struct scenario {
    enum io io;
    enum host_memory host_memory; /* means nothing without transfers */
    unsigned lanes;
    enum input_type input_type;
    enum work work;
    enum cache cache;
};

/* In the order of their bits in the plugin header, and ending with NULL. */
extern const char *const precision_names[];
const char *precision_name(uint64_t type);

uint64_t problem_points(const struct fc_problem *problem);
/* What a scaled transform divides by, which makes it the inverse of an unscaled one. */
double problem_divisor(const struct fc_problem *problem);
/* All are, but for a dct1 with a dimension of 1. */
bool problem_is_defined(const struct fc_problem *problem);
/* The conventional operation count of one batch member. Only transforms count. */
double work_flops(enum work work, uint64_t kind, uint64_t points);
uint64_t largest_prime_factor(uint64_t number);

struct phrase {
    char text[192];
};
/* Adds to the variable `phrase`. */
#define APPEND(...) text_append(phrase.text, sizeof phrase.text, __VA_ARGS__)

/* "64x32" */
struct phrase size_phrase(const struct fc_problem *problem);

#endif
