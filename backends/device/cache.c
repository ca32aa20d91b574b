#include "cache.h"

#include <stdlib.h>
#include <string.h>

#include "../plugin.h"

void apply_kernel_cache_option(void) {
    if (strcmp(core->option("kernel-cache"), "off") != 0)
        return;
    setenv("CUDA_CACHE_DISABLE", "1", 1);     /* NVIDIA's OpenCL shares this cache */
    setenv("__GL_SHADER_DISK_CACHE", "0", 1); /* NVIDIA's Vulkan */
    setenv("AMD_COMGR_CACHE", "0", 1);        /* hipRTC's */
    setenv("ROCFFT_RTC_CACHE_PATH", ":memory:", 1);
    setenv("SYCL_CACHE_PERSISTENT", "0", 1);
    setenv("POCL_KERNEL_CACHE", "0", 1);
    setenv("NEO_CACHE_PERSISTENT", "0", 1);      /* Intel's GPU runtime */
    setenv("MESA_SHADER_CACHE_DISABLE", "1", 1); /* Rusticl and Mesa's Vulkan */
    unsetenv("CLFFT_CACHE_PATH");
}
