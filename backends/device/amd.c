#include "amd.h"

#include <errno.h>
#include <hip/hiprtc.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

const struct cuda_driver cuda_driver = {hipModuleUnload, hipModuleGetFunction,
                                        hipModuleLaunchKernel};

int cuda_driver_check(hipError_t error, int status, const char *doing) {
    if (error == hipSuccess)
        return FC_OK;
    return core->fail(error == hipErrorOutOfMemory ? FC_NO_MEMORY : status, "%s: %s", doing,
                      hipGetErrorString(error));
}

int no_gpu(hipError_t error) {
    static const char *const filters[] = {"ROCR_VISIBLE_DEVICES", "HIP_VISIBLE_DEVICES",
                                          "CUDA_VISIBLE_DEVICES"};
    if (access("/dev/kfd", R_OK | W_OK) != 0)
        return core->fail(FC_NO_DEVICE, "no usable AMD GPU: %s",
                          errno == ENOENT ? "there is no /dev/kfd, which the amdgpu driver makes"
                                          : "/dev/kfd is closed to you; join the group 'render'");
    for (size_t i = 0; i < sizeof filters / sizeof *filters; i++) {
        const char *visible = getenv(filters[i]);
        if (visible)
            return core->fail(FC_NO_DEVICE, "no usable AMD GPU with %s='%s'", filters[i], visible);
    }
    return core->fail(FC_NO_DEVICE, "no usable AMD GPU: %s", hipGetErrorString(error));
}

/* The cache stays unknown: HIP gives the size of L2, behind which many cards have a larger one. */
void describe_gpu(const gpu_properties *device, struct fc_device_info *info) {
    int version = 0;
    hipRuntimeGetVersion(&version);
    snprintf(info->driver, sizeof info->driver, "AMD HIP %d.%d", version / 10000000,
             version / 100000 % 100);
    /* The settings that follow, as in gfx90a:sramecc+:xnack-, are left out. */
    snprintf(info->compute_capability, sizeof info->compute_capability, "%.*s",
             (int)strcspn(device->gcnArchName, ":"), device->gcnArchName);
}

static int explain(hiprtcProgram program, hiprtcResult result) {
    size_t bytes = 0;
    char *log =
        hiprtcGetProgramLogSize(program, &bytes) == HIPRTC_SUCCESS ? calloc(bytes + 1, 1) : NULL;
    if (log && hiprtcGetProgramLog(program, log) == HIPRTC_SUCCESS)
        fputs(log, stderr);
    free(log);
    return core->fail(FC_UNSUPPORTED, "compiling a kernel: %s", hiprtcGetErrorString(result));
}

/* Without options, hipRTC optimises for the current device. */
int load_module(const char *source, hipModule_t *module) {
    hiprtcProgram program;
    if (hiprtcCreateProgram(&program, source, "kernel.hip", 0, NULL, NULL) != HIPRTC_SUCCESS)
        return no_host_memory("compiling a kernel");
    size_t bytes = 0;
    char *code = NULL;
    hiprtcResult result = hiprtcCompileProgram(program, 0, NULL);
    if (result == HIPRTC_SUCCESS)
        result = hiprtcGetCodeSize(program, &bytes);
    if (result == HIPRTC_SUCCESS) {
        code = malloc(bytes);
        result = code ? hiprtcGetCode(program, code) : HIPRTC_ERROR_OUT_OF_MEMORY;
    }
    int status = result == HIPRTC_SUCCESS ? cuda_driver_check(hipModuleLoadData(module, code),
                                                              FC_UNSUPPORTED, "loading a kernel")
                                          : explain(program, result);
    free(code);
    hiprtcDestroyProgram(&program);
    return status;
}
