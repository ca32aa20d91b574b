/* Compiles and launches the kernels of kernels.comp. */
#ifndef BACKENDS_DEVICE_VULKAN_KERNELS_H
#define BACKENDS_DEVICE_VULKAN_KERNELS_H

#include "launch.h"

int vulkan_launch(const struct fc_device *device, void *queue, const struct fc_kernel *kernel);
void vulkan_unload_kernels(void);

#endif
