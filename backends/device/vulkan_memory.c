#include "vulkan_memory.h"

#include <stdio.h>
#include <stdlib.h>

enum {
    LOCAL = VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT,
    MAPPED = VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT | VK_MEMORY_PROPERTY_HOST_COHERENT_BIT,
    CACHED = VK_MEMORY_PROPERTY_HOST_CACHED_BIT, /* without it the host reads very slowly */
};

static struct vulkan_buffer *pinned_list;

/* Drivers list a type before those that have more properties, and faster ones first. */
static bool find_type(VkMemoryRequirements needs, VkMemoryPropertyFlags wanted, uint32_t *type) {
    VkPhysicalDeviceMemoryProperties memory;
    vkGetPhysicalDeviceMemoryProperties(vulkan.physical, &memory);
    for (*type = 0; *type < memory.memoryTypeCount; ++*type) {
        VkMemoryType found = memory.memoryTypes[*type];
        if (needs.memoryTypeBits >> *type & 1 && (found.propertyFlags & wanted) == wanted &&
            needs.size <= memory.memoryHeaps[found.heapIndex].size)
            return true;
    }
    return false;
}

static VkResult create(struct vulkan_buffer *buffer, bool pinned) {
    uint32_t families[] = {vulkan.families[COMPUTING].index, vulkan.families[TRANSFERRING].index};
    bool shared = vulkan.families[TRANSFERRING].queue_count;
    VkBufferCreateInfo creation = {
        VK_STRUCTURE_TYPE_BUFFER_CREATE_INFO,
        .size = buffer->bytes,
        .usage = VK_BUFFER_USAGE_TRANSFER_SRC_BIT | VK_BUFFER_USAGE_TRANSFER_DST_BIT |
                 (pinned ? 0 : VK_BUFFER_USAGE_STORAGE_BUFFER_BIT),
        .sharingMode = shared ? VK_SHARING_MODE_CONCURRENT : VK_SHARING_MODE_EXCLUSIVE,
        .queueFamilyIndexCount = FAMILIES,
        .pQueueFamilyIndices = families};
    VkResult result = vkCreateBuffer(vulkan.device, &creation, NULL, &buffer->handle);
    if (result != VK_SUCCESS)
        return result;
    VkMemoryRequirements needs;
    vkGetBufferMemoryRequirements(vulkan.device, buffer->handle, &needs);
    VkMemoryAllocateInfo allocation = {VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_INFO,
                                       .allocationSize = needs.size};
    uint32_t *type = &allocation.memoryTypeIndex;
    if (!(pinned ? find_type(needs, MAPPED | CACHED, type) || find_type(needs, MAPPED, type)
                 : find_type(needs, LOCAL, type)))
        return VK_ERROR_OUT_OF_DEVICE_MEMORY;
    result = vkAllocateMemory(vulkan.device, &allocation, NULL, &buffer->memory);
    if (result == VK_SUCCESS)
        result = vkBindBufferMemory(vulkan.device, buffer->handle, buffer->memory, 0);
    void *host = NULL;
    if (result == VK_SUCCESS && pinned)
        result = vkMapMemory(vulkan.device, buffer->memory, 0, VK_WHOLE_SIZE, 0, &host);
    buffer->host = host;
    return result;
}

static int allocate(uint64_t bytes, bool pinned, void **handle) {
    char doing[64];
    snprintf(doing, sizeof doing, "allocating %.0f MiB %s", (double)bytes / (1 << 20),
             pinned ? "of pinned memory" : "on the device");
    if (bytes > vulkan.largest_allocation || bytes > INT64_MAX)
        return core->fail(FC_NO_MEMORY, "%s: larger than the device allows for one buffer", doing);
    struct vulkan_buffer *buffer = calloc(1, sizeof *buffer);
    if (!buffer)
        return no_host_memory("a buffer");
    buffer->bytes = (bytes + 15) / 16 * 16; /* shaders read whole words and vectors */
    VkResult result = create(buffer, pinned);
    if (result == VK_SUCCESS)
        *handle = buffer;
    else
        vulkan_release(buffer);
    return vulkan_check(result == VK_SUCCESS || !pinned ? result : VK_ERROR_OUT_OF_HOST_MEMORY,
                        doing);
}

int vulkan_alloc(uint64_t bytes, void **buffer) {
    return allocate(bytes, false, buffer);
}

void vulkan_release(void *handle) {
    struct vulkan_buffer *buffer = handle;
    vkDestroyBuffer(vulkan.device, buffer->handle, NULL);
    vkFreeMemory(vulkan.device, buffer->memory, NULL);
    free(buffer);
}

int vulkan_pinned_alloc(uint64_t bytes, void **host) {
    void *handle = NULL;
    int status = allocate(bytes, true, &handle);
    struct vulkan_buffer *buffer = handle;
    if (buffer) {
        buffer->next_pinned = pinned_list;
        pinned_list = buffer;
        *host = buffer->host;
    }
    return status;
}

static struct vulkan_buffer **link_to(const void *host) {
    struct vulkan_buffer **link = &pinned_list;
    while (*link && (uintptr_t)host - (uintptr_t)(*link)->host >= (*link)->bytes)
        link = &(*link)->next_pinned;
    return link;
}

struct vulkan_buffer *vulkan_pinned_at(const void *host) {
    return *link_to(host);
}

void vulkan_pinned_release(void *host) {
    struct vulkan_buffer **link = link_to(host), *buffer = *link;
    if (buffer) {
        *link = buffer->next_pinned;
        vulkan_release(buffer);
    }
}
