/* What the plugins that ship with fftcompare have in common. */
#ifndef BACKENDS_PLUGIN_H
#define BACKENDS_PLUGIN_H

#include <stdbool.h>
#include <stdint.h>

#include "fftcompare_backend.h"

enum {
    FOURIER_KINDS = FC_C2C | FC_C2C_INVERSE | FC_R2C | FC_C2R,
    ALL_RANKS = FC_1D | FC_2D | FC_3D
};
enum { COSINE_KINDS = FC_DCT1 | FC_DCT2 | FC_DCT3 | FC_DCT4 };
enum { SINE_KINDS = FC_DST1 | FC_DST2 | FC_DST3 | FC_DST4 };

/* Set by the first hook that is called: a device's count, or a host plugin's open. */
extern const struct fc_core *core;

/* On the monotonic clock. */
double now_seconds(void);

/* One side of a transform. Its elements are scalars if it is real, and pairs of them if not. */
struct side {
    uint64_t stride[3]; /* in elements, slowest dimension first */
    uint64_t pitch;     /* elements from one row to the next */
    uint64_t distance;  /* elements from one batch member to the next */
    uint64_t bytes;     /* the same in bytes */
    /* For plugins that take layouts. */
    uint64_t step;          /* elements from one in a row to the next */
    bool packed;            /* a member lies as in the contiguous layout, wherever it starts */
    uint64_t element_bytes; /* in a plane, a scalar's */
    uint64_t member_bytes;  /* of a packed one */
    uint64_t group_bytes, imaginary_bytes; /* as in fc_strides */
    uint64_t span_bytes;                   /* of the whole batch, in one plane */
};

/* A problem in the terms that libraries ask for. Dimensions of 1 change neither the answer nor
 * where it lies, and several libraries mishandle them, so they are left out. The exceptions are a
 * real transform's last dimension, which is the halved one, a lone dimension, and those of a
 * cosine or sine transform, which scale. */
struct layout {
    bool real, inverse, in_place; /* `real` has a half spectrum on one side */
    unsigned cosine, sine;        /* the type of such a transform, from 1 to 4; else 0 */
    unsigned rank;
    uint64_t n[3];
    uint64_t length, rows; /* the last dimension, and the product of the others */
    uint64_t points, batch, scalar_bytes;
    uint64_t bins;  /* in a row of the spectrum */
    uint64_t bits;  /* fc_problem.layout */
    uint64_t group; /* 0 unless FC_GROUPED */
    struct side in, out;
};

struct layout layout_of(const struct fc_problem *problem);
uint64_t scalar_bytes(uint64_t type);

/* Where a batch member starts. */
static inline char *member_at(const struct layout *layout, const struct side *side, char *buffer,
                              uint64_t member) {
    if (!layout->group)
        return buffer + member * side->bytes;
    return buffer + member % layout->group * side->bytes +
           member / layout->group * side->group_bytes;
}

/* For a GPU's library whose plan has one loop over its batch: whether to give each group a launch.
 * Small groups are quicker to repack. Real data must start where a complex number could. */
bool launches_groups(const struct layout *layout);

/* Fails with FC_UNSUPPORTED, so that the core repacks. */
int lacks_strides(void);

/* The terms that a mixed-radix library adds up for each point, if it has butterflies for the
 * primes up to `largest_radix` and sums the other factors directly. */
uint64_t direct_terms(const struct layout *layout, uint64_t largest_radix);

/* FC_SKIPPED if one execution would add up more than `limit` terms, else FC_OK. */
int limit_direct_sums(const struct layout *layout, uint64_t terms_per_point, double limit);

/* What follows the last slash. */
const char *last_part_of(const char *path);

/* Fails with FC_NO_MEMORY. */
int no_host_memory(const char *purpose);

#endif
