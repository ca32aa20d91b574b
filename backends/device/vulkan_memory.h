/* Device buffers and pinned host memory. */
#ifndef BACKENDS_DEVICE_VULKAN_MEMORY_H
#define BACKENDS_DEVICE_VULKAN_MEMORY_H

#include "vulkan_context.h"

struct vulkan_buffer {
    VkBuffer handle;
    VkDeviceMemory memory;
    uint64_t bytes;
    char *host; /* where pinned memory is mapped */
    struct vulkan_buffer *next_pinned;
};

int vulkan_alloc(uint64_t bytes, void **buffer);
void vulkan_release(void *buffer);
int vulkan_pinned_alloc(uint64_t bytes, void **host);
void vulkan_pinned_release(void *host);

/* The pinned buffer that an address lies in, or NULL. */
struct vulkan_buffer *vulkan_pinned_at(const void *host);

#endif
