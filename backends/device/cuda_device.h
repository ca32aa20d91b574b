/* The device table for CUDA, or for HIP where that is compiled in. Buffers are device pointers, and
 * queues are `struct cuda_queue`. */
#ifndef BACKENDS_DEVICE_CUDA_DEVICE_H
#define BACKENDS_DEVICE_CUDA_DEVICE_H

#include "cuda_queue.h"

extern const struct fc_device cuda_device;

/* For the streams that are created from now on. cudaStreamNonBlocking unless a plugin changes it.
 */
extern unsigned cuda_stream_flags;

/* FC_OK, or a failure that says what was being done. */
int cuda_check(cudaError_t error, const char *doing);

#endif
