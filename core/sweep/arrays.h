/* A case's arrays: their types, their sizes, and where their numbers lie. */
#ifndef SWEEP_ARRAYS_H
#define SWEEP_ARRAYS_H

#include "sweep/strides.h"

/* One batch member. Columns and pitch count scalars, so a complex number is two. */
struct array {
    uint64_t type, rows, columns, pitch;
    bool scattered;     /* it is not contiguous, and `pitch` means nothing */
    struct steps steps; /* of the whole batch */
};

/* Sizes in bytes are for the whole batch. */
struct arrays {
    struct array in, out;
    /* The input as it arrives. Integers lie as `in` does, but for contiguous rows' padding. */
    struct array source;
    /* What is judged: `out`, or a convolution's result, which lies as a contiguous input would. */
    struct array answer;
    uint64_t in_bytes, out_bytes, source_bytes; /* of the buffers, which a transfer moves whole */
    uint64_t in_used_bytes, out_used_bytes;     /* without a layout's gaps */
    uint64_t answer_bytes;
    uint64_t filter_bytes;  /* a convolution's one spectrum, or 0 */
    uint64_t summary_bytes; /* the power stage's records, or 0 */
    uint64_t result_bytes;  /* what a round trip brings back */
};

uint64_t scalar_bytes(uint64_t type);
struct arrays arrays_of(const struct fc_problem *problem, const struct scenario *scenario);

/* The samples that go in and the result that comes out, once each. Gaps count only where a
 * transfer or the conversion takes them along. */
uint64_t end_to_end_bytes(const struct arrays *arrays, const struct scenario *scenario);

/* What ranks pass among them in one step: the whole spectrum. */
uint64_t exchanged_bytes(const struct fc_problem *problem);

/* Whether a convolution's result takes the place of its input. */
bool convolves_in_place(const struct fc_problem *problem);

/* Whether a batch destroys its input, with no earlier stage to renew it. */
bool consumes_input(const struct fc_problem *problem, const struct scenario *scenario);

#endif
