/* What is computed (a problem), and under which conditions (a scenario). */
#ifndef SWEEP_PROBLEM_H
#define SWEEP_PROBLEM_H

#include "sweep/kinds.h"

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
