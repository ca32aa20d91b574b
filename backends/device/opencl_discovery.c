#include "opencl_discovery.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

#include "cache.h"

enum { MAX_PLATFORMS = 32, MAX_DEVICES = 256, NAME_BYTES = 256 };

/* Queries from extensions, which older headers lack. A driver without one refuses it. */
enum {
    PCI_ADDRESS_KHR = 0x410F,
    CAPABILITY_MAJOR_NV = 0x4000,
    CAPABILITY_MINOR_NV = 0x4001,
    PCI_BUS_NV = 0x4008,
    PCI_SLOT_NV = 0x4009,
    PCI_DOMAIN_NV = 0x400A,
};

const char *opencl_default_platform;
static cl_device_id devices[MAX_DEVICES];

#define QUERY(device, key, result)                                                                 \
    (clGetDeviceInfo(device, key, sizeof(result), &(result), NULL) == CL_SUCCESS)

static void name_platform(cl_platform_id platform, char name[NAME_BYTES]) {
    name[0] = '\0';
    clGetPlatformInfo(platform, CL_PLATFORM_NAME, NAME_BYTES, name, NULL);
}

static bool is_chosen(cl_platform_id platform, cl_uint number, const char *choice) {
    if (!choice)
        return true;
    char *end, name[NAME_BYTES];
    unsigned long chosen = strtoul(choice, &end, 10);
    if (end != choice && !*end)
        return chosen == number;
    name_platform(platform, name);
    return strcasestr(name, choice);
}

static int no_device(const cl_platform_id *platforms, cl_uint count, const char *choice) {
    char list[1024] = "", name[NAME_BYTES];
    for (cl_uint i = 0; i < count; i++) {
        size_t used = strlen(list);
        name_platform(platforms[i], name);
        snprintf(list + used, sizeof list - used, "%s%u (%s)", i ? ", " : "", i, name);
    }
    if (choice)
        return core->fail(FC_NO_DEVICE, "no OpenCL device on platform '%s'; the platforms are %s",
                          choice, list);
    return core->fail(FC_NO_DEVICE, "no OpenCL platform has a device; the platforms are %s", list);
}

/* Lower is better: a GPU with memory of its own, any other GPU, an accelerator, a CPU. */
static int preference(cl_device_id device) {
    cl_device_type type = 0;
    cl_bool unified = CL_FALSE;
    (void)QUERY(device, CL_DEVICE_TYPE, type);
    (void)QUERY(device, CL_DEVICE_HOST_UNIFIED_MEMORY, unified);
    if (type & CL_DEVICE_TYPE_GPU)
        return unified ? 1 : 0;
    return type & CL_DEVICE_TYPE_CPU ? 3 : 2;
}

int opencl_count(const struct fc_core *services, uint64_t *count) {
    core = services;
    apply_kernel_cache_option();
    cl_platform_id platforms[MAX_PLATFORMS];
    cl_uint platform_count = 0, total = 0;
    if (clGetPlatformIDs(MAX_PLATFORMS, platforms, &platform_count) != CL_SUCCESS ||
        platform_count == 0)
        return core->fail(FC_NO_DEVICE, "no OpenCL driver is installed; install the GPU's, or "
                                        "pocl-opencl-icd to run on the CPU");
    platform_count = MIN(platform_count, MAX_PLATFORMS);

    const char *choice = core->option("platform");
    choice = choice ? choice : opencl_default_platform;
    for (cl_uint i = 0; i < platform_count && total < MAX_DEVICES; i++) {
        cl_uint found = 0, room = MAX_DEVICES - total;
        if (is_chosen(platforms[i], i, choice) &&
            clGetDeviceIDs(platforms[i], CL_DEVICE_TYPE_ALL, room, devices + total, &found) ==
                CL_SUCCESS)
            total += MIN(found, room);
    }
    /* An insertion sort, so that equals keep the drivers' order. */
    for (cl_uint i = 1; i < total; i++)
        for (cl_uint j = i; j > 0 && preference(devices[j]) < preference(devices[j - 1]); j--) {
            cl_device_id better = devices[j];
            devices[j] = devices[j - 1];
            devices[j - 1] = better;
        }
    *count = total;
    return total ? FC_OK : no_device(platforms, platform_count, choice);
}

cl_device_id opencl_device_at(uint64_t index) {
    return devices[index];
}

static void inspect_extensions(cl_device_id device, struct fc_device_info *info) {
    cl_uint major, minor, pci[4] = {0}; /* domain, bus, device, function */
    if (QUERY(device, CAPABILITY_MAJOR_NV, major) && QUERY(device, CAPABILITY_MINOR_NV, minor))
        snprintf(info->compute_capability, sizeof info->compute_capability, "%u.%u", major, minor);
    if (!QUERY(device, PCI_ADDRESS_KHR, pci)) {
        cl_uint slot;
        if (!QUERY(device, PCI_BUS_NV, pci[1]) || !QUERY(device, PCI_SLOT_NV, slot))
            return;
        (void)QUERY(device, PCI_DOMAIN_NV, pci[0]);
        pci[2] = slot >> 3;
        pci[3] = slot & 7;
    }
    snprintf(info->pci_address, sizeof info->pci_address, "%04x:%02x:%02x.%x", pci[0],
             pci[1] & 0xff, pci[2] & 0x1f, pci[3] & 7);
}

int opencl_inspect(uint64_t index, struct fc_device_info *info) {
    static const uint64_t types[] = {FC_GPU, FC_GPU, FC_ACCELERATOR, FC_CPU};
    cl_device_id device = devices[index];
    cl_platform_id platform;
    cl_bool unified;
    cl_uint clock_mhz, units;
    char name[NAME_BYTES], version[NAME_BYTES], platform_name[NAME_BYTES];
    if (!QUERY(device, CL_DEVICE_NAME, name) || !QUERY(device, CL_DRIVER_VERSION, version) ||
        clGetDeviceInfo(device, CL_DEVICE_PLATFORM, sizeof(cl_platform_id), &platform, NULL) ||
        !QUERY(device, CL_DEVICE_GLOBAL_MEM_SIZE, info->memory_bytes) ||
        !QUERY(device, CL_DEVICE_GLOBAL_MEM_CACHE_SIZE, info->cache_bytes) ||
        !QUERY(device, CL_DEVICE_MAX_CLOCK_FREQUENCY, clock_mhz) ||
        !QUERY(device, CL_DEVICE_MAX_COMPUTE_UNITS, units))
        return core->fail(FC_NO_DEVICE, "the OpenCL driver would not describe its device");
    name_platform(platform, platform_name);
    info->type = types[preference(device)];
    info->uses_host_memory =
        info->type == FC_CPU || (QUERY(device, CL_DEVICE_HOST_UNIFIED_MEMORY, unified) && unified);
    info->clock_mhz = clock_mhz;
    info->compute_units = units;
    snprintf(info->name, sizeof info->name, "%.127s", name);
    snprintf(info->driver, sizeof info->driver, "%.63s %.63s", platform_name, version);
    inspect_extensions(device, info);
    /* A GPU's driver reports the first-level caches here. Passed on, that would have a cold run
     * served from the last level. */
    if (info->type == FC_GPU)
        info->cache_bytes = 0;
    return FC_OK;
}
