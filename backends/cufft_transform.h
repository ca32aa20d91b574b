/* One plan of cuFFT's, with its work area. Its Xt calls take 64-bit sizes and all three precisions.
 */
#ifndef BACKENDS_CUFFT_TRANSFORM_H
#define BACKENDS_CUFFT_TRANSFORM_H

#include "cufft_callbacks.h"

/* Set the buffers and any callback, and zero the rest. */
struct transform {
    void *in, *out;
    struct callback callback;
    bool created;
    cufftHandle handle;
    int direction;
    uint64_t groups, in_step, out_step; /* the bytes from one group to the next */
    void *work_area;
    size_t work_bytes;
};

/* FC_OK, or a failure that says what was being done. */
int cufft_check(cufftResult result, const char *doing);

bool takes_strides(const struct layout *layout);

int transform_prepare(struct transform *transform, const struct layout *layout,
                      cudaStream_t stream);
/* Submits `count` rounds of the first `steps` transforms. */
int transforms_submit(const struct transform *transforms, unsigned steps, uint64_t count);
/* Also after a failure, or with nothing prepared. It frees the callback's code too. */
void transform_release(const struct transform *transform);

#endif
