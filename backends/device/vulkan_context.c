#include "vulkan_context.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

#include "cache.h"

enum { MAX_DEVICES = 64, MAX_FAMILIES = 16, MAX_QUEUES = 8 };

/* Older headers lack this flag, with which the loader also lists Apple's GPUs. */
enum { ENUMERATE_PORTABILITY = 1 };

struct vulkan vulkan;
static VkInstance instance;
static VkPhysicalDevice devices[MAX_DEVICES];

int vulkan_check(VkResult result, const char *doing) {
    switch (result) {
    case VK_SUCCESS:
        return FC_OK;
    case VK_ERROR_OUT_OF_DEVICE_MEMORY:
        return core->fail(FC_NO_MEMORY, "%s: out of device memory", doing);
    case VK_ERROR_OUT_OF_HOST_MEMORY:
        return core->fail(FC_NO_MEMORY, "%s: out of host memory", doing);
    case VK_ERROR_DEVICE_LOST:
        return core->fail(FC_FAILED, "%s: a shader faulted or ran for too long", doing);
    default:
        return core->fail(FC_FAILED, "%s: Vulkan error %d", doing, (int)result);
    }
}

int vulkan_check_type(uint64_t type) {
    if ((type == FC_F64 && !vulkan.has_double) || (type == FC_F16 && !vulkan.has_half))
        return core->fail(FC_UNSUPPORTED, "this device has no %s precision",
                          type == FC_F64 ? "double" : "half");
    return FC_OK;
}

int vulkan_check_reach(uint64_t bytes) {
    double reach = vulkan.properties.limits.maxStorageBufferRange;
    if ((double)bytes <= reach)
        return FC_OK;
    return core->fail(FC_UNSUPPORTED, "a shader on this device reaches only %.0f MiB of a buffer",
                      reach / (1 << 20));
}

/* Of the instance, if `device` is null. */
static bool has_extension(VkPhysicalDevice device, const char *name) {
    static VkExtensionProperties extensions[1024];
    uint32_t count = sizeof extensions / sizeof *extensions;
    if ((device ? vkEnumerateDeviceExtensionProperties(device, NULL, &count, extensions)
                : vkEnumerateInstanceExtensionProperties(NULL, &count, extensions)) < 0)
        return false;
    for (uint32_t i = 0; i < count; i++)
        if (strcmp(extensions[i].extensionName, name) == 0)
            return true;
    return false;
}

static VkPhysicalDeviceProperties properties_of(VkPhysicalDevice device) {
    VkPhysicalDeviceProperties properties;
    vkGetPhysicalDeviceProperties(device, &properties);
    return properties;
}

int vulkan_count(const struct fc_core *services, uint64_t *count) {
    static const VkPhysicalDeviceType best_first[] = {
        VK_PHYSICAL_DEVICE_TYPE_DISCRETE_GPU, VK_PHYSICAL_DEVICE_TYPE_INTEGRATED_GPU,
        VK_PHYSICAL_DEVICE_TYPE_VIRTUAL_GPU, VK_PHYSICAL_DEVICE_TYPE_OTHER,
        VK_PHYSICAL_DEVICE_TYPE_CPU};
    core = services;
    apply_kernel_cache_option();
    const char *portability = "VK_KHR_portability_enumeration";
    bool portable = has_extension(VK_NULL_HANDLE, portability);
    VkInstanceCreateInfo creation = {
        VK_STRUCTURE_TYPE_INSTANCE_CREATE_INFO, .flags = portable ? ENUMERATE_PORTABILITY : 0,
        .pApplicationInfo = &(VkApplicationInfo){VK_STRUCTURE_TYPE_APPLICATION_INFO,
                                                 .apiVersion = VK_API_VERSION_1_2},
        .enabledExtensionCount = portable, .ppEnabledExtensionNames = &portability};
    VkPhysicalDevice found[MAX_DEVICES];
    uint32_t found_count = MAX_DEVICES;
    if (vkCreateInstance(&creation, NULL, &instance) != VK_SUCCESS ||
        vkEnumeratePhysicalDevices(instance, &found_count, found) < 0 || found_count == 0)
        return core->fail(FC_NO_DEVICE, "no Vulkan driver has a device; install the GPU's driver, "
                                        "which for AMD and Intel is in mesa-vulkan-drivers");
    *count = 0;
    for (size_t rank = 0; rank < sizeof best_first / sizeof *best_first; rank++)
        for (uint32_t i = 0; i < found_count; i++) {
            VkPhysicalDeviceProperties properties = properties_of(found[i]);
            if (properties.deviceType == best_first[rank] &&
                properties.apiVersion >= VK_API_VERSION_1_2)
                devices[(*count)++] = found[i];
        }
    if (*count == 0)
        return core->fail(FC_NO_DEVICE, "the driver of %s is older than Vulkan 1.2",
                          properties_of(found[0]).deviceName);
    return FC_OK;
}

int vulkan_inspect(uint64_t index, struct fc_device_info *info) {
    VkPhysicalDevice device = devices[index];
    bool on_pci = has_extension(device, VK_EXT_PCI_BUS_INFO_EXTENSION_NAME);
    VkPhysicalDevicePCIBusInfoPropertiesEXT pci = {
        .sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_PCI_BUS_INFO_PROPERTIES_EXT};
    VkPhysicalDeviceDriverProperties driver = {VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_DRIVER_PROPERTIES,
                                               .pNext = on_pci ? &pci : NULL};
    VkPhysicalDeviceProperties2 all = {VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_PROPERTIES_2,
                                       .pNext = &driver};
    VkPhysicalDeviceMemoryProperties memory;
    vkGetPhysicalDeviceProperties2(device, &all);
    vkGetPhysicalDeviceMemoryProperties(device, &memory);
    VkPhysicalDeviceType type = all.properties.deviceType;
    info->type = type == VK_PHYSICAL_DEVICE_TYPE_CPU     ? FC_CPU
                 : type == VK_PHYSICAL_DEVICE_TYPE_OTHER ? FC_ACCELERATOR
                                                         : FC_GPU;
    info->uses_host_memory = info->type == FC_CPU || type == VK_PHYSICAL_DEVICE_TYPE_INTEGRATED_GPU;
    for (uint32_t i = 0; i < memory.memoryHeapCount; i++)
        if (memory.memoryHeaps[i].flags & VK_MEMORY_HEAP_DEVICE_LOCAL_BIT)
            info->memory_bytes = MAX(info->memory_bytes, memory.memoryHeaps[i].size);
    snprintf(info->name, sizeof info->name, "%.127s", all.properties.deviceName);
    snprintf(info->driver, sizeof info->driver, "%.40s %.60s, Vulkan %u.%u", driver.driverName,
             driver.driverInfo, VK_VERSION_MAJOR(all.properties.apiVersion),
             VK_VERSION_MINOR(all.properties.apiVersion));
    if (on_pci)
        snprintf(info->pci_address, sizeof info->pci_address, "%04x:%02x:%02x.%x", pci.pciDomain,
                 pci.pciBus & 0xff, pci.pciDevice & 0x1f, pci.pciFunction & 7);
    return FC_OK;
}

/* Lanes overlap only on queues of their own, so it takes the family that has the most. */
static void choose_families(void) {
    VkQueueFamilyProperties families[MAX_FAMILIES];
    uint32_t count = MAX_FAMILIES;
    vkGetPhysicalDeviceQueueFamilyProperties(vulkan.physical, &count, families);
    for (uint32_t i = 0; i < count; i++) {
        VkQueueFlags abilities = families[i].queueFlags & ~(VkQueueFlags)VK_QUEUE_PROTECTED_BIT &
                                 ~(VkQueueFlags)VK_QUEUE_SPARSE_BINDING_BIT;
        enum family family = abilities & VK_QUEUE_COMPUTE_BIT     ? COMPUTING
                             : abilities == VK_QUEUE_TRANSFER_BIT ? TRANSFERRING
                                                                  : FAMILIES;
        uint32_t queues = MIN(families[i].queueCount, family == COMPUTING ? MAX_QUEUES : 2);
        if (family != FAMILIES && queues > vulkan.families[family].queue_count) {
            vulkan.families[family].index = i;
            vulkan.families[family].queue_count = queues;
            vulkan.families[family].timestamp_bits = families[i].timestampValidBits;
        }
    }
}

/* Only the features that are used: others, such as bounds checks, would cost time. */
static VkResult create_device(void) {
    VkPhysicalDeviceVulkan12Features has_12 = {
        .sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_2_FEATURES};
    VkPhysicalDeviceVulkan11Features has_11 = {
        VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_1_FEATURES, .pNext = &has_12};
    VkPhysicalDeviceFeatures2 has = {VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_FEATURES_2,
                                     .pNext = &has_11};
    vkGetPhysicalDeviceFeatures2(vulkan.physical, &has);
    vulkan.has_double = has.features.shaderFloat64;
    vulkan.has_half = has_11.storageBuffer16BitAccess && has_12.shaderFloat16;
    VkPhysicalDeviceVulkan12Features uses_12 = {has_12.sType, .shaderFloat16 = vulkan.has_half,
                                                .timelineSemaphore = VK_TRUE};
    VkPhysicalDeviceVulkan11Features uses_11 = {has_11.sType, &uses_12,
                                                .storageBuffer16BitAccess = vulkan.has_half};
    VkPhysicalDeviceFeatures uses = {.shaderFloat64 = vulkan.has_double,
                                     .shaderInt64 = has.features.shaderInt64,
                                     .shaderInt16 = has.features.shaderInt16};

    static const float priorities[MAX_QUEUES] = {1, 1, 1, 1, 1, 1, 1, 1};
    VkDeviceQueueCreateInfo queues[FAMILIES];
    for (enum family family = 0; family < FAMILIES; family++)
        queues[family] = (VkDeviceQueueCreateInfo){
            VK_STRUCTURE_TYPE_DEVICE_QUEUE_CREATE_INFO,
            .queueFamilyIndex = vulkan.families[family].index,
            .queueCount = vulkan.families[family].queue_count, .pQueuePriorities = priorities};
    const char *subset = "VK_KHR_portability_subset"; /* whoever has it demands it */
    VkDeviceCreateInfo creation = {VK_STRUCTURE_TYPE_DEVICE_CREATE_INFO,
                                   &uses_11,
                                   .queueCreateInfoCount = queues[TRANSFERRING].queueCount ? 2 : 1,
                                   .pQueueCreateInfos = queues,
                                   .enabledExtensionCount = has_extension(vulkan.physical, subset),
                                   .ppEnabledExtensionNames = &subset,
                                   .pEnabledFeatures = &uses};
    return vkCreateDevice(vulkan.physical, &creation, NULL, &vulkan.device);
}

int vulkan_open(uint64_t index) {
    VkPhysicalDeviceMaintenance3Properties sizes = {
        .sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_MAINTENANCE_3_PROPERTIES};
    VkPhysicalDeviceProperties2 all = {VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_PROPERTIES_2,
                                       .pNext = &sizes};
    vkGetPhysicalDeviceProperties2(devices[index], &all);
    vulkan = (struct vulkan){devices[index], .properties = all.properties,
                             .largest_allocation = sizes.maxMemoryAllocationSize};
    choose_families();
    if (!vulkan.families[COMPUTING].queue_count)
        return core->fail(FC_NO_DEVICE, "this device runs no compute shaders");
    VkResult result = create_device();
    for (enum family family = 0; family < FAMILIES && result == VK_SUCCESS; family++) {
        VkCommandPoolCreateInfo pool = {VK_STRUCTURE_TYPE_COMMAND_POOL_CREATE_INFO,
                                        .flags = VK_COMMAND_POOL_CREATE_RESET_COMMAND_BUFFER_BIT,
                                        .queueFamilyIndex = vulkan.families[family].index};
        if (vulkan.families[family].queue_count)
            result = vkCreateCommandPool(vulkan.device, &pool, NULL, &vulkan.families[family].pool);
    }
    VkFenceCreateInfo fence = {.sType = VK_STRUCTURE_TYPE_FENCE_CREATE_INFO};
    if (result == VK_SUCCESS)
        result = vkCreateFence(vulkan.device, &fence, NULL, &vulkan.fence);
    if (result == VK_SUCCESS)
        return FC_OK;
    vulkan_close();
    return core->fail(FC_NO_DEVICE, "opening the device: Vulkan error %d", (int)result);
}

void vulkan_close(void) {
    if (vulkan.device) {
        vkDestroyFence(vulkan.device, vulkan.fence, NULL);
        for (enum family family = 0; family < FAMILIES; family++)
            vkDestroyCommandPool(vulkan.device, vulkan.families[family].pool, NULL);
        vkDestroyDevice(vulkan.device, NULL);
    }
    vkDestroyInstance(instance, NULL);
    instance = VK_NULL_HANDLE;
    vulkan = (struct vulkan){0};
}
