/* Finds Vulkan's devices and opens one, for the plugins and the rest of this layer. */
#ifndef BACKENDS_DEVICE_VULKAN_CONTEXT_H
#define BACKENDS_DEVICE_VULKAN_CONTEXT_H

#include <vulkan/vulkan.h>

#include "../plugin.h"

/* The queues that compute, and those that only transfer. A device may have none of the latter. */
enum family { COMPUTING, TRANSFERRING, FAMILIES };

/* The open device. */
extern struct vulkan {
    VkPhysicalDevice physical;
    VkDevice device;
    VkPhysicalDeviceProperties properties;
    uint64_t largest_allocation;
    struct {
        uint32_t index, queue_count, timestamp_bits;
        VkCommandPool pool;
    } families[FAMILIES];
    VkFence fence; /* for a library that waits while it plans */
    bool has_double, has_half;
} vulkan;

int vulkan_count(const struct fc_core *services, uint64_t *count);
int vulkan_inspect(uint64_t index, struct fc_device_info *info);
int vulkan_open(uint64_t index);
void vulkan_close(void);

/* FC_OK, or a failure that says what was being done. */
int vulkan_check(VkResult result, const char *doing);

/* FC_UNSUPPORTED for a type that the device lacks, and for more bytes than a shader can reach. */
int vulkan_check_type(uint64_t type);
int vulkan_check_reach(uint64_t bytes);

#endif
