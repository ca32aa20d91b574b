/* The device table for Vulkan 1.2. Buffers are `struct vulkan_buffer`, and queues are
 * `struct vulkan_queue`. */
#ifndef BACKENDS_DEVICE_VULKAN_DEVICE_H
#define BACKENDS_DEVICE_VULKAN_DEVICE_H

#include "vulkan_memory.h"
#include "vulkan_queue.h"

extern const struct fc_device vulkan_device;

#endif
