/* Preloaded, this is an AMD GPU. It aborts on a call that breaks HIP's rules. Fresh memory holds
 * NaNs, and no work runs until something waits for it, so that a missing wait gives wrong results.
 */
#include "hip.h"

#include <string.h>
#include <time.h>

enum { MEMORY_BYTES = 1 << 30 };

static struct block {
    char *start;
    size_t bytes;
    bool pinned;
    struct block *next;
} * blocks;

static struct ihipStream_t {
    unsigned flags;
    struct task {
        void (*run)(void *work);
        struct task *next;
        _Alignas(16) char work[];
    } * first, **end;
    hipStream_t next;
} * streams;

struct ihipEvent_t {
    hipStream_t stream;
    double milliseconds; /* 0 until the stream has reached it */
};

static hipStream_t *link_to(hipStream_t stream) {
    hipStream_t *link = &streams;
    while (*link && *link != stream)
        link = &(*link)->next;
    RULE(*link);
    return link;
}

void defer(hipStream_t stream, void (*run)(void *work), const void *work, size_t bytes) {
    struct task *task = zeros(sizeof *task + bytes);
    task->run = run;
    memcpy(task->work, work, bytes);
    *(*link_to(stream))->end = task;
    stream->end = &task->next;
}

hipError_t hipStreamSynchronize(hipStream_t stream) {
    for (struct task *task = (*link_to(stream))->first, *next; task; task = next) {
        task->run(task->work);
        next = task->next;
        free(task);
    }
    stream->first = NULL;
    stream->end = &stream->first;
    return hipSuccess;
}

hipError_t hipDeviceSynchronize(void) {
    for (hipStream_t stream = streams; stream; stream = stream->next)
        hipStreamSynchronize(stream);
    return hipSuccess;
}

hipError_t hipStreamCreateWithFlags(hipStream_t *stream, unsigned flags) {
    *stream = zeros(sizeof **stream);
    **stream = (struct ihipStream_t){flags, NULL, &(*stream)->first, streams};
    streams = *stream;
    return hipSuccess;
}

hipError_t hipStreamDestroy(hipStream_t stream) {
    hipStreamSynchronize(stream);
    *link_to(stream) = stream->next;
    free(stream);
    return hipSuccess;
}

hipError_t hipEventCreate(hipEvent_t *event) {
    *event = zeros(sizeof **event);
    return hipSuccess;
}

hipError_t hipEventDestroy(hipEvent_t event) {
    free(event);
    return hipSuccess;
}

static void stamp(void *event) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    (*(hipEvent_t *)event)->milliseconds = 1e3 * (double)now.tv_sec + 1e-6 * (double)now.tv_nsec;
}

hipError_t hipEventRecord(hipEvent_t event, hipStream_t stream) {
    *event = (struct ihipEvent_t){stream, 0};
    defer(stream, stamp, &event, sizeof(hipEvent_t));
    return hipSuccess;
}

hipError_t hipEventSynchronize(hipEvent_t event) {
    return hipStreamSynchronize(event->stream);
}

hipError_t hipEventElapsedTime(float *ms, hipEvent_t start, hipEvent_t stop) {
    *ms = (float)(stop->milliseconds - start->milliseconds);
    return start->milliseconds > 0 && stop->milliseconds > 0 ? hipSuccess : hipErrorNotReady;
}

hipError_t hipMemGetInfo(size_t *free, size_t *total) {
    *free = *total = MEMORY_BYTES;
    for (const struct block *block = blocks; block; block = block->next)
        *free -= block->pinned ? 0 : block->bytes;
    return hipSuccess;
}

static hipError_t allocate(void **start, size_t bytes, bool pinned) {
    size_t available, total;
    hipMemGetInfo(&available, &total);
    if (bytes > (pinned ? total : available) || posix_memalign(start, 256, bytes))
        return hipErrorOutOfMemory;
    struct block *block = zeros(sizeof *block);
    *block = (struct block){memset(*start, 0xff, bytes), bytes, pinned, blocks};
    blocks = block;
    return hipSuccess;
}

static hipError_t release(void *start, bool pinned) {
    if (!start)
        return hipSuccess;
    hipDeviceSynchronize();
    struct block **link = &blocks;
    while (*link && (*link)->start != start)
        link = &(*link)->next;
    struct block *block = *link;
    RULE(block && block->pinned == pinned);
    *link = block->next;
    free(start);
    free(block);
    return hipSuccess;
}

hipError_t hipMalloc(void **ptr, size_t size) {
    return allocate(ptr, size, false);
}

hipError_t hipHostMalloc(void **ptr, size_t size, unsigned flags) {
    RULE(flags == hipHostMallocDefault);
    return allocate(ptr, size, true);
}

hipError_t hipFree(void *ptr) {
    return release(ptr, false);
}

hipError_t hipHostFree(void *ptr) {
    return release(ptr, true);
}

bool is_on_device(const void *start, size_t bytes) {
    for (const struct block *block = blocks; block; block = block->next)
        if (!block->pinned && (uintptr_t)start - (uintptr_t)block->start < block->bytes)
            return (const char *)start + bytes <= block->start + block->bytes;
    return false;
}

struct copy {
    void *to;
    const void *from;
    size_t bytes;
    hipMemcpyKind kind;
};

static void copy(void *work) {
    const struct copy *copy = work;
    RULE(is_on_device(copy->to, copy->bytes) == (copy->kind != hipMemcpyDeviceToHost));
    RULE(is_on_device(copy->from, copy->bytes) == (copy->kind != hipMemcpyHostToDevice));
    memcpy(copy->to, copy->from, copy->bytes);
}

hipError_t hipMemcpyAsync(void *dst, const void *src, size_t sizeBytes, hipMemcpyKind kind,
                          hipStream_t stream) {
    defer(stream, copy, &(struct copy){dst, src, sizeBytes, kind}, sizeof(struct copy));
    return hipSuccess;
}

hipError_t hipMemcpy(void *dst, const void *src, size_t sizeBytes, hipMemcpyKind kind) {
    for (hipStream_t stream = streams; stream; stream = stream->next)
        if (stream->flags != hipStreamNonBlocking)
            hipStreamSynchronize(stream);
    copy(&(struct copy){dst, src, sizeBytes, kind});
    return hipSuccess;
}

hipError_t hipGetDeviceCount(int *count) {
    const char *visible = getenv("HIP_VISIBLE_DEVICES");
    *count = !visible || strcmp(visible, "0") == 0;
    return *count ? hipSuccess : hipErrorNoDevice;
}

hipError_t hipSetDevice(int deviceId) {
    return deviceId ? hipErrorInvalidDevice : hipSuccess;
}

hipError_t hipGetDevice(int *deviceId) {
    *deviceId = 0;
    return hipSuccess;
}

hipError_t hipGetLastError(void) {
    return hipSuccess;
}

hipError_t hipRuntimeGetVersion(int *runtimeVersion) {
    *runtimeVersion = 60342134;
    return hipSuccess;
}

hipError_t hipGetDeviceProperties(hipDeviceProp_t *prop, int deviceId) {
    *prop = (hipDeviceProp_t){.name = "Stand-in",
                              .totalGlobalMem = MEMORY_BYTES,
                              .multiProcessorCount = 104,
                              .gcnArchName = "gfx90a:sramecc+:xnack-"};
    return hipSetDevice(deviceId);
}

/* As an MI210 answers. */
hipError_t hipDeviceGetAttribute(int *pi, hipDeviceAttribute_t attr, int deviceId) {
    static const struct {
        hipDeviceAttribute_t attribute;
        int value;
    } known[] = {{hipDeviceAttributeClockRate, 1700000},
                 {hipDeviceAttributeComputeCapabilityMajor, 9},
                 {hipDeviceAttributeComputeCapabilityMinor, 0},
                 {hipDeviceAttributeMaxBlockDimX, 1024},
                 {hipDeviceAttributeMaxBlockDimY, 1024},
                 {hipDeviceAttributeMaxBlockDimZ, 1024},
                 {hipDeviceAttributeMaxGridDimX, INT32_MAX},
                 {hipDeviceAttributeMaxGridDimY, 65536},
                 {hipDeviceAttributeMaxGridDimZ, 65536},
                 {hipDeviceAttributeMaxSharedMemoryPerBlock, 65536},
                 {hipDeviceAttributeMaxThreadsPerBlock, 1024},
                 {hipDeviceAttributeWarpSize, 64}};
    for (size_t i = 0; i < sizeof known / sizeof *known; i++)
        if (known[i].attribute == attr) {
            *pi = known[i].value;
            return hipSetDevice(deviceId);
        }
    return hipErrorInvalidValue;
}
