/* Launches the kernels of kernels.cl under CUDA or HIP. */
#ifndef BACKENDS_DEVICE_CUDA_KERNELS_H
#define BACKENDS_DEVICE_CUDA_KERNELS_H

#include "launch.h"

int cuda_launch(const struct fc_device *device, void *queue, const struct fc_kernel *kernel);
void cuda_unload_kernels(void);

#endif
