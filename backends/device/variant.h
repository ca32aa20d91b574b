/* Chooses how the kernels are compiled for a piece of work. */
#ifndef BACKENDS_DEVICE_VARIANT_H
#define BACKENDS_DEVICE_VARIANT_H

#include "../plugin.h"

/* What does not apply to the kernel is 0. */
struct variant {
    uint64_t op;
    uint64_t threads;      /* in a block; a power of two */
    uint64_t float_bytes;  /* of the floating-point side's scalars */
    uint64_t sample_bytes; /* of the integer side's */
    uint64_t is_unsigned;
    uint64_t columns, pitch;
    uint64_t width; /* floating-point scalars that are loaded or stored at once */
    uint64_t run;   /* integers that are loaded at once */
    uint64_t loads; /* vectors for each thread */
    uint64_t lanes, segments, merge_lanes;
    struct fc_loops loops; /* of repacking, whose tiles are `lanes` wide */
};

/* FC_UNSUPPORTED if no kernel does this. */
int choose_variant(const struct fc_kernel *kernel, uint64_t max_threads, struct variant *variant);

/* How many blocks of threads a repacking variant takes. */
uint64_t repacking_blocks(const struct variant *variant);

/* The text to compile, for the caller to free. NULL if memory ran out. */
char *variant_source(const struct variant *variant, const char *kernels);

static inline uint64_t divide_up(uint64_t dividend, uint64_t divisor) {
    return (dividend + divisor - 1) / divisor;
}

#endif
