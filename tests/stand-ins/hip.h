/* What the stand-in for HIP offers the one for rocFFT. */
#ifndef TESTS_STAND_INS_HIP_H
#define TESTS_STAND_INS_HIP_H

#include <hip/hip_runtime_api.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>

#define RULE(condition)                                                                            \
    ((condition) ? (void)0 : (fprintf(stderr, "%s: broken: %s\n", __func__, #condition), abort()))

bool is_on_device(const void *start, size_t bytes);

/* `run` gets a copy of `work`, once something waits for the stream. */
void defer(hipStream_t stream, void (*run)(void *work), const void *work, size_t bytes);

static inline void *zeros(size_t bytes) {
    void *memory = calloc(1, bytes);
    RULE(memory);
    return memory;
}

#endif
