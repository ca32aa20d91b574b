/* What nvidia.h has, for AMD's GPUs. HIP repeats CUDA call for call, so the rest of the layer is
 * compiled a second time with CUDA's names standing for HIP's. */
#ifndef BACKENDS_DEVICE_AMD_H
#define BACKENDS_DEVICE_AMD_H

#include <hip/hip_runtime_api.h>

#include "../plugin.h"

typedef hipDeviceProp_t gpu_properties;
typedef hipError_t cudaError_t;
typedef hipEvent_t cudaEvent_t;
typedef hipStream_t cudaStream_t;
typedef hipFunction_t CUfunction;
typedef hipModule_t CUmodule;

#define cudaDevAttrClockRate hipDeviceAttributeClockRate
#define cudaErrorMemoryAllocation hipErrorOutOfMemory
#define cudaFreeHost hipHostFree
#define cudaHostAlloc hipHostMalloc
#define cudaHostAllocDefault hipHostMallocDefault

#define cudaDeviceGetAttribute hipDeviceGetAttribute
#define cudaDeviceSynchronize hipDeviceSynchronize
#define cudaEventCreate hipEventCreate
#define cudaEventDestroy hipEventDestroy
#define cudaEventElapsedTime hipEventElapsedTime
#define cudaEventRecord hipEventRecord
#define cudaEventSynchronize hipEventSynchronize
#define cudaFree hipFree
#define cudaGetDeviceCount hipGetDeviceCount
#define cudaGetDeviceProperties hipGetDeviceProperties
#define cudaGetErrorName hipGetErrorName
#define cudaGetErrorString hipGetErrorString
#define cudaGetLastError hipGetLastError
#define cudaMalloc hipMalloc
#define cudaMemGetInfo hipMemGetInfo
#define cudaMemcpyAsync hipMemcpyAsync
#define cudaMemcpyDeviceToDevice hipMemcpyDeviceToDevice
#define cudaMemcpyDeviceToHost hipMemcpyDeviceToHost
#define cudaMemcpyHostToDevice hipMemcpyHostToDevice
#define cudaSetDevice hipSetDevice
#define cudaStreamCreateWithFlags hipStreamCreateWithFlags
#define cudaStreamDefault hipStreamDefault
#define cudaStreamDestroy hipStreamDestroy
#define cudaStreamNonBlocking hipStreamNonBlocking
#define cudaStreamSynchronize hipStreamSynchronize
#define cudaSuccess hipSuccess

extern const struct cuda_driver {
    __typeof__(hipModuleUnload) *unload;
    __typeof__(hipModuleGetFunction) *find;
    __typeof__(hipModuleLaunchKernel) *launch;
} cuda_driver;

int cuda_driver_check(hipError_t error, int status, const char *doing);
int no_gpu(hipError_t error);
void describe_gpu(const gpu_properties *device, struct fc_device_info *info);
int load_module(const char *source, hipModule_t *module);

/* HIP counts the threads of a launch in 32 bits. */
static inline uint64_t most_blocks(uint64_t threads) {
    return UINT32_MAX / threads;
}

#endif
