/* What a queue is under CUDA and HIP. */
#ifndef BACKENDS_DEVICE_CUDA_QUEUE_H
#define BACKENDS_DEVICE_CUDA_QUEUE_H

#include "launch.h"

#ifdef __HIP_PLATFORM_AMD__
#include "amd.h"
#else
#include "nvidia.h"
#endif

struct cuda_queue {
    cudaStream_t stream;
    cudaEvent_t started, stopped;
    struct scratch scratch;
};

#endif
