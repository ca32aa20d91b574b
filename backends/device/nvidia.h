/* What cuda_device.c and cuda_kernels.c need for NVIDIA's GPUs. amd.h has the same for AMD's. */
#ifndef BACKENDS_DEVICE_NVIDIA_H
#define BACKENDS_DEVICE_NVIDIA_H

#include <cuda_runtime_api.h>

#include "../plugin.h"
#include "cuda_driver.h"

typedef struct cudaDeviceProp gpu_properties;

/* Fails with FC_NO_DEVICE and the likely cause, given what counting the GPUs returned. */
int no_gpu(cudaError_t error);

/* Fills in the driver, the compute capability and the cache. */
void describe_gpu(const gpu_properties *device, struct fc_device_info *info);

/* Compiles for the current device. */
int load_module(const char *source, CUmodule *module);

static inline uint64_t most_blocks(uint64_t threads) {
    (void)threads;
    return INT32_MAX;
}

#endif
