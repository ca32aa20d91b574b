#include "nvidia.h"

#include <stdio.h>
#include <stdlib.h>

#include "cuda_compiler.h"

int no_gpu(cudaError_t error) {
    int driver = 0;
    cudaDriverGetVersion(&driver);
    if (driver == 0)
        return core->fail(FC_NO_DEVICE, "no NVIDIA driver is installed");
    if (error == cudaErrorInsufficientDriver)
        return core->fail(FC_NO_DEVICE,
                          "the NVIDIA driver is for CUDA %d.%d, but this was built with CUDA %d; "
                          "update the driver or configure with an older toolkit",
                          driver / 1000, driver % 1000 / 10, CUDART_VERSION / 1000);
    const char *visible = getenv("CUDA_VISIBLE_DEVICES");
    if (visible)
        return core->fail(FC_NO_DEVICE, "no usable NVIDIA GPU with CUDA_VISIBLE_DEVICES='%s': %s",
                          visible, cudaGetErrorString(error));
    return core->fail(FC_NO_DEVICE, "no usable NVIDIA GPU: %s", cudaGetErrorString(error));
}

static void describe_driver(char *text, size_t size) {
    int cuda = 0;
    cudaDriverGetVersion(&cuda);
    char release[32] = "";
    FILE *file = fopen("/sys/module/nvidia/version", "r");
    if (file) {
        if (fscanf(file, "%31s", release) != 1)
            release[0] = '\0';
        fclose(file);
    }
    snprintf(text, size, "NVIDIA %s%sCUDA %d.%d", release, release[0] ? ", " : "", cuda / 1000,
             cuda % 1000 / 10);
}

void describe_gpu(const gpu_properties *device, struct fc_device_info *info) {
    info->cache_bytes = (uint64_t)device->l2CacheSize;
    describe_driver(info->driver, sizeof info->driver);
    snprintf(info->compute_capability, sizeof info->compute_capability, "%d.%d", device->major,
             device->minor);
}

int load_module(const char *source, CUmodule *module) {
    struct image image = {0};
    int status = find_cuda_driver();
    if (status == FC_OK)
        status = cuda_build(&(struct compilation){source, .capability = cuda_capability()}, &image);
    if (status == FC_OK)
        status = cuda_driver_check(cuda_driver.load(module, image.code), FC_UNSUPPORTED,
                                   "loading a kernel");
    free(image.code);
    return status;
}
