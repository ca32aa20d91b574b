/* VkFFT's header, and all that differs between its APIs and its versions. Only for vkfft.c. */
#ifndef BACKENDS_VKFFT_API_H
#define BACKENDS_VKFFT_API_H

#define VKFFT_VULKAN 0
#define VKFFT_CUDA 1
#define VKFFT_HIP 2
#define VKFFT_OPENCL 3
#ifndef VKFFT_BACKEND
#define VKFFT_BACKEND VKFFT_OPENCL
#endif

#if VKFFT_BACKEND == VKFFT_VULKAN
#include "device/vulkan_device.h"
#define NAME "vkfft-vulkan"
#define API "Vulkan"
#define DEVICE vulkan_device
typedef VkBuffer buffer;
#elif VKFFT_BACKEND == VKFFT_CUDA
#include "device/cuda_device.h"
#define NAME "vkfft-cuda"
#define API "CUDA"
#define DEVICE cuda_device
typedef void *buffer;
#elif VKFFT_BACKEND == VKFFT_HIP
#include "device/cuda_device.h"
#define NAME "vkfft-hip"
#define API "HIP"
#define DEVICE cuda_device
typedef void *buffer;
#else
#include "device/opencl_device.h"
#define NAME "vkfft-opencl"
#define API "OpenCL"
#define DEVICE opencl_device
typedef cl_mem buffer;
#endif

#include <unistd.h>

/* VkFFT is 30,000 lines of static inline functions, which take minutes to compile instrumented. So
 * a sanitizer build leaves them alone, as it does every other library. */
#define inline inline __attribute__((no_sanitize("address", "undefined")))
#include <vkFFT.h>
#undef inline

/* Its version is only a function, but this macro came with 1.3.2, as did the sine transforms. */
#ifdef pfUINT
enum { NEWER_KINDS = SINE_KINDS };
enum { NEWER_TYPES = VKFFT_BACKEND == VKFFT_CUDA || VKFFT_BACKEND == VKFFT_VULKAN ? FC_F16 : 0 };
#define SINE_TYPE(type) .performDST = (type)
#else
enum { NEWER_KINDS = 0, NEWER_TYPES = 0 };
#define SINE_TYPE(type)
#define VKFFT_ERROR_UNSUPPORTED_FFT_LENGTH_R2R VKFFT_ERROR_UNSUPPORTED_FFT_LENGTH_DCT
#endif

static int check(VkFFTResult result, const char *doing) {
    switch (result) {
    case VKFFT_SUCCESS:
        return FC_OK;
    case VKFFT_ERROR_UNSUPPORTED_RADIX:
    case VKFFT_ERROR_UNSUPPORTED_FFT_LENGTH:
    case VKFFT_ERROR_UNSUPPORTED_FFT_LENGTH_R2R:
        return core->fail(FC_UNSUPPORTED, "VkFFT cannot do this length (error %d)", (int)result);
    case VKFFT_ERROR_UNSUPPORTED_FFT_LENGTH_R2C:
        return core->fail(FC_UNSUPPORTED, "VkFFT does odd real lengths only if they fit one pass");
    case VKFFT_ERROR_MALLOC_FAILED:
        return no_host_memory("VkFFT's plan");
    case VKFFT_ERROR_FAILED_TO_ALLOCATE:
        return core->fail(FC_NO_MEMORY, "%s: out of device memory for VkFFT's own buffers", doing);
    case VKFFT_ERROR_FAILED_TO_COMPILE_PROGRAM:
        return core->fail(FC_FAILED, "%s: VkFFT's kernel did not compile", doing);
    default:
        return core->fail(FC_FAILED, "%s: VkFFT error %d", doing, (int)result);
    }
}

struct transform {
    VkFFTApplication application;
    int direction;
    void *queue;
#if VKFFT_BACKEND == VKFFT_VULKAN
    struct replays replays;
#endif
};

static int append(struct transform *transform, VkFFTLaunchParams launch, uint64_t count) {
    VkFFTResult result = VKFFT_SUCCESS;
    while (count-- && result == VKFFT_SUCCESS)
        result = VkFFTAppend(&transform->application, transform->direction, &launch);
    return check(result, "transforming");
}

/* Each API has open_api, buffer_of, bind_api before planning, prepare after it, submit and
 * release. */
#if VKFFT_BACKEND == VKFFT_VULKAN
static int open_api(void) {
    if (vulkan.properties.deviceType == VK_PHYSICAL_DEVICE_TYPE_CPU)
        core->describe("emulated", "on the CPU");
    return FC_OK;
}

static buffer buffer_of(struct vulkan_buffer *allocated) {
    return allocated->handle;
}

static int bind_api(VkFFTConfiguration *configuration, struct vulkan_queue *queue) {
    configuration->physicalDevice = &vulkan.physical;
    configuration->device = &vulkan.device;
    configuration->queue = &queue->routes[WITHIN].handle;
    configuration->commandPool = &vulkan.families[COMPUTING].pool;
    configuration->fence = &vulkan.fence;
    configuration->isCompilerInitialized = 1;
    int status = vulkan_check_reach(*configuration->bufferSize);
    if (status == FC_OK && configuration->isInputFormatted)
        status = vulkan_check_reach(*configuration->inputBufferSize);
    if (status == FC_OK && configuration->halfPrecision)
        status = vulkan_check_type(FC_F16);
    return status ? status : vulkan_check_type(configuration->doublePrecision ? FC_F64 : FC_F32);
}

static int record(void *transform, VkCommandBuffer commands, uint64_t count) {
    return append(transform, (VkFFTLaunchParams){.commandBuffer = &commands}, count);
}

static int prepare(struct transform *transform) {
    const VkFFTConfiguration *made = &transform->application.configuration;
    int status = made->allocateTempBuffer ? vulkan_check_reach(made->tempBufferSize[0]) : FC_OK;
    return status ? status : vulkan_record(&transform->replays, record, transform);
}

static int submit(struct transform *transform, uint64_t count) {
    return vulkan_replay(transform->queue, &transform->replays, count);
}

static void release(struct transform *transform) {
    vulkan_forget(&transform->replays);
}
#else
static buffer buffer_of(void *allocated) {
    return allocated;
}

static int prepare(struct transform *transform) {
    (void)transform;
    return FC_OK;
}

static void release(struct transform *transform) {
    (void)transform;
}
#endif

#if VKFFT_BACKEND == VKFFT_CUDA || VKFFT_BACKEND == VKFFT_HIP
static int device;

static int open_api(void) {
    /* For a batch that takes several launches, VkFFT updates the kernel's constants between them
     * on the default stream. Only a blocking stream keeps that in order. */
    cuda_stream_flags = cudaStreamDefault;
#if VKFFT_BACKEND == VKFFT_CUDA
    if (cuCtxGetDevice(&device) != CUDA_SUCCESS)
        return core->fail(FC_NO_DEVICE, "the NVIDIA driver has no context for this GPU");
    return FC_OK;
#else
    return cuda_check(hipGetDevice(&device), "asking which GPU is open");
#endif
}

static int bind_api(VkFFTConfiguration *configuration, struct cuda_queue *queue) {
    configuration->device = &device;
    configuration->stream = &queue->stream;
    configuration->num_streams = 1;
#if VKFFT_BACKEND == VKFFT_CUDA
    static const char header[] = CUDA_TOOLKIT_ROOT_DIR "/include/cuda_fp16.h";
    if (configuration->halfPrecision && access(header, R_OK) != 0)
        return core->fail(FC_UNSUPPORTED, "VkFFT's kernels in half precision include %s: %m",
                          header);
#endif
    return FC_OK;
}

static int submit(struct transform *transform, uint64_t count) {
    return append(transform, (VkFFTLaunchParams){0}, count);
}
#elif VKFFT_BACKEND == VKFFT_OPENCL
static int open_api(void) {
    return FC_OK;
}

static int bind_api(VkFFTConfiguration *configuration, struct opencl_queue *queue) {
    (void)queue;
    configuration->device = &opencl.device;
    configuration->context = &opencl.context;
    return opencl_check_type(configuration->doublePrecision ? FC_F64 : FC_F32);
}

static int submit(struct transform *transform, uint64_t count) {
    struct opencl_queue *queue = transform->queue;
    return append(transform, (VkFFTLaunchParams){.commandQueue = &queue->current}, count);
}
#endif

#endif
