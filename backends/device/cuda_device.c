#include "cuda_device.h"

#include <stdio.h>
#include <stdlib.h>

#include "cache.h"
#include "cuda_kernels.h"

unsigned cuda_stream_flags = cudaStreamNonBlocking;

int cuda_check(cudaError_t error, const char *doing) {
    if (error == cudaSuccess)
        return FC_OK;
    /* Clears it, so that the next call is not blamed. An error that sticks will come back. */
    cudaGetLastError();
    return core->fail(error == cudaErrorMemoryAllocation ? FC_NO_MEMORY : FC_FAILED, "%s: %s (%s)",
                      doing, cudaGetErrorString(error), cudaGetErrorName(error));
}

static int count(const struct fc_core *services, uint64_t *devices) {
    core = services;
    apply_kernel_cache_option();
    int found = 0;
    cudaError_t error = cudaGetDeviceCount(&found);
    *devices = (uint64_t)found;
    return error == cudaSuccess && found > 0 ? FC_OK : no_gpu(error);
}

static int inspect(uint64_t index, struct fc_device_info *info) {
    gpu_properties device;
    int status = cuda_check(cudaGetDeviceProperties(&device, (int)index), "inspecting the GPU");
    if (status != FC_OK)
        return status;
    int clock_khz = 0; /* CUDA 13 has it only as an attribute */
    cudaDeviceGetAttribute(&clock_khz, cudaDevAttrClockRate, (int)index);
    info->type = FC_GPU;
    info->memory_bytes = device.totalGlobalMem;
    info->uses_host_memory = device.integrated != 0;
    info->clock_mhz = (uint64_t)clock_khz / 1000;
    info->compute_units = (uint64_t)device.multiProcessorCount;
    snprintf(info->name, sizeof info->name, "%.*s", (int)sizeof info->name - 1, device.name);
    describe_gpu(&device, info);
    snprintf(info->pci_address, sizeof info->pci_address, "%04x:%02x:%02x.0", device.pciDomainID,
             device.pciBusID, device.pciDeviceID);
    return FC_OK;
}

static int open_device(uint64_t index) {
    cudaError_t error = cudaSetDevice((int)index);
    /* Before CUDA 12 that does not create the context, and the first plan would pay for it. */
    if (error == cudaSuccess)
        error = cudaFree(NULL);
    if (error != cudaSuccess)
        return core->fail(FC_NO_DEVICE, "opening the GPU: %s", cudaGetErrorString(error));
    return FC_OK;
}

static int alloc(uint64_t bytes, void **buffer) {
    char doing[64];
    snprintf(doing, sizeof doing, "allocating %.0f MiB on the GPU", (double)bytes / (1 << 20));
    return cuda_check(cudaMalloc(buffer, bytes), doing);
}

static void release(void *buffer) {
    cudaFree(buffer);
}

static int pinned_alloc(uint64_t bytes, void **host) {
    return cuda_check(cudaHostAlloc(host, bytes, cudaHostAllocDefault), "pinning host memory");
}

static void pinned_release(void *host) {
    cudaFreeHost(host);
}

static int free_bytes(uint64_t *bytes) {
    size_t available = 0, total = 0;
    int status = cuda_check(cudaMemGetInfo(&available, &total), "asking for free GPU memory");
    *bytes = available;
    return status;
}

static void queue_destroy(void *handle) {
    struct cuda_queue *queue = handle;
    cudaFree(queue->scratch.buffer);
    if (queue->stopped)
        cudaEventDestroy(queue->stopped);
    if (queue->started)
        cudaEventDestroy(queue->started);
    if (queue->stream)
        cudaStreamDestroy(queue->stream);
    free(queue);
}

static int queue_create(void **handle) {
    struct cuda_queue *queue = *handle = calloc(1, sizeof *queue);
    if (!queue)
        return no_host_memory("a queue");
    cudaError_t error = cudaStreamCreateWithFlags(&queue->stream, cuda_stream_flags);
    if (error == cudaSuccess)
        error = cudaEventCreate(&queue->started);
    if (error == cudaSuccess)
        error = cudaEventCreate(&queue->stopped);
    if (error != cudaSuccess) {
        queue_destroy(queue);
        *handle = NULL;
    }
    return cuda_check(error, "creating a stream");
}

static cudaStream_t stream_of(void *queue) {
    return ((struct cuda_queue *)queue)->stream;
}

static int upload(void *queue, void *to, uint64_t offset, const void *from, uint64_t bytes) {
    return cuda_check(
        cudaMemcpyAsync((char *)to + offset, from, bytes, cudaMemcpyHostToDevice, stream_of(queue)),
        "uploading");
}

static int download(void *queue, void *to, void *from, uint64_t offset, uint64_t bytes) {
    return cuda_check(
        cudaMemcpyAsync(to, (char *)from + offset, bytes, cudaMemcpyDeviceToHost, stream_of(queue)),
        "downloading");
}

static int copy(void *queue, void *to, void *from, uint64_t bytes) {
    return cuda_check(cudaMemcpyAsync(to, from, bytes, cudaMemcpyDeviceToDevice, stream_of(queue)),
                      "copying on the GPU");
}

static int launch(void *queue, const struct fc_kernel *kernel) {
    return cuda_launch(&cuda_device, queue, kernel);
}

static int finish(void *queue) {
    return cuda_check(cudaStreamSynchronize(stream_of(queue)), "waiting for the GPU");
}

static int timer_start(void *handle) {
    struct cuda_queue *queue = handle;
    return cuda_check(cudaEventRecord(queue->started, queue->stream), "starting the GPU's timer");
}

static int timer_stop(void *handle, double *seconds) {
    struct cuda_queue *queue = handle;
    float milliseconds = 0;
    cudaError_t error = cudaEventRecord(queue->stopped, queue->stream);
    if (error == cudaSuccess)
        error = cudaEventSynchronize(queue->stopped);
    if (error == cudaSuccess)
        error = cudaEventElapsedTime(&milliseconds, queue->started, queue->stopped);
    *seconds = 1e-3 * milliseconds;
    return cuda_check(error, "reading the GPU's timer");
}

static const struct fc_option options[] = {KERNEL_CACHE_OPTION, {0}};

const struct fc_device cuda_device = {
    .size = sizeof cuda_device,
    .options = options,
    .count = count,
    .inspect = inspect,
    .open = open_device,
    .close = cuda_unload_kernels,
    .alloc = alloc,
    .release = release,
    .queue_create = queue_create,
    .queue_destroy = queue_destroy,
    .upload = upload,
    .download = download,
    .copy = copy,
    .finish = finish,
    .pinned_alloc = pinned_alloc,
    .pinned_release = pinned_release,
    .launch = launch,
    .timer_start = timer_start,
    .timer_stop = timer_stop,
    .free_bytes = free_bytes,
    .more_ops = FC_REPACK | FC_MULTIPLY,
    .more_sample_types = FC_U8,
};
