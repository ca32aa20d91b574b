/* Queues, transfers and the timer. */
#include "opencl_device.h"

#include <stdlib.h>

#include "cache.h"
#include "opencl_discovery.h"
#include "opencl_kernels.h"
#include "opencl_memory.h"

static int open_device(uint64_t index) {
    return opencl_open(opencl_device_at(index));
}

static void close_device(void) {
    opencl_unload_kernels();
    opencl_close();
}

static int queue_create(void **handle) {
    struct opencl_queue *queue = calloc(1, sizeof *queue);
    if (!queue)
        return no_host_memory("a queue");
    cl_int error;
    queue->current = queue->plain = clCreateCommandQueue(opencl.context, opencl.device, 0, &error);
    if (error == CL_SUCCESS)
        *handle = queue;
    else
        free(queue);
    return opencl_check(error, "creating a queue");
}

static void queue_destroy(void *handle) {
    struct opencl_queue *queue = handle;
    if (queue->scratch.buffer)
        opencl_release(queue->scratch.buffer);
    if (queue->started)
        clReleaseEvent(queue->started);
    if (queue->profiling)
        clReleaseCommandQueue(queue->profiling);
    clReleaseCommandQueue(queue->plain);
    free(queue);
}

static cl_command_queue current(void *queue) {
    return ((struct opencl_queue *)queue)->current;
}

static int catch_up(struct opencl_queue *queue) {
    struct unordered unordered = queue->unordered;
    queue->unordered = (struct unordered){0};
    return unordered.wait ? unordered.wait(unordered.work) : FC_OK;
}

static int upload(void *queue, void *to, uint64_t offset, const void *from, uint64_t bytes) {
    int status = catch_up(queue);
    if (status != FC_OK)
        return status;
    return opencl_check(
        clEnqueueWriteBuffer(current(queue), to, CL_FALSE, offset, bytes, from, 0, NULL, NULL),
        "uploading");
}

static int download(void *queue, void *to, void *from, uint64_t offset, uint64_t bytes) {
    int status = catch_up(queue);
    if (status != FC_OK)
        return status;
    return opencl_check(
        clEnqueueReadBuffer(current(queue), from, CL_FALSE, offset, bytes, to, 0, NULL, NULL),
        "downloading");
}

static int copy(void *queue, void *to, void *from, uint64_t bytes) {
    int status = catch_up(queue);
    if (status != FC_OK)
        return status;
    return opencl_check(clEnqueueCopyBuffer(current(queue), from, to, 0, 0, bytes, 0, NULL, NULL),
                        "copying on the device");
}

static int flush(void *queue) {
    return opencl_check(clFlush(current(queue)), "starting queued work");
}

static int launch(void *queue, const struct fc_kernel *kernel) {
    int status = catch_up(queue);
    if (status != FC_OK)
        return status;
    return opencl_launch(&opencl_device, queue, kernel);
}

static int finish(void *queue) {
    int status = catch_up(queue);
    if (status != FC_OK)
        return status;
    return opencl_check(clFinish(current(queue)), "waiting for the device");
}

/* The timer is a marker on each side of the work. A library's own event will not do: clFFT's covers
 * only the last of its kernels, and VkFFT returns none. */
static int timer_start(void *handle) {
    int status = catch_up(handle);
    if (status != FC_OK)
        return status;
    struct opencl_queue *queue = handle;
    cl_int error = clFinish(queue->current);
    if (error == CL_SUCCESS && !queue->profiling)
        queue->profiling =
            clCreateCommandQueue(opencl.context, opencl.device, CL_QUEUE_PROFILING_ENABLE, &error);
    if (queue->started)
        clReleaseEvent(queue->started);
    queue->started = NULL;
    if (error == CL_SUCCESS)
        error = clEnqueueMarkerWithWaitList(queue->profiling, 0, NULL, &queue->started);
    if (error == CL_SUCCESS)
        queue->current = queue->profiling;
    return opencl_check(error, "starting the device's timer");
}

static cl_int end_of(cl_event event, cl_ulong *nanoseconds) {
    return clGetEventProfilingInfo(event, CL_PROFILING_COMMAND_END, sizeof *nanoseconds,
                                   nanoseconds, NULL);
}

static int timer_stop(void *handle, double *seconds) {
    int status = catch_up(handle);
    if (status != FC_OK)
        return status;
    struct opencl_queue *queue = handle;
    cl_event stopped = NULL;
    cl_ulong start = 0, stop = 0;
    cl_int error = clEnqueueMarkerWithWaitList(queue->current, 0, NULL, &stopped);
    if (error == CL_SUCCESS)
        error = clFinish(queue->current);
    if (error == CL_SUCCESS)
        error = end_of(queue->started, &start);
    if (error == CL_SUCCESS)
        error = end_of(stopped, &stop);
    if (stopped)
        clReleaseEvent(stopped);
    queue->current = queue->plain;
    *seconds = 1e-9 * (double)(stop - start);
    return opencl_check(error, "reading the device's timer");
}

static const struct fc_option options[] = {
    {"platform", FC_OPTION_TEXT, NULL, NULL,
     "only this OpenCL platform's devices: its number, or part of its name"},
    KERNEL_CACHE_OPTION,
    {0},
};

const struct fc_device opencl_device = {
    .size = sizeof opencl_device,
    .options = options,
    .count = opencl_count,
    .inspect = opencl_inspect,
    .open = open_device,
    .close = close_device,
    .alloc = opencl_alloc,
    .release = opencl_release,
    .queue_create = queue_create,
    .queue_destroy = queue_destroy,
    .upload = upload,
    .download = download,
    .copy = copy,
    .finish = finish,
    .flush = flush,
    .pinned_alloc = opencl_pinned_alloc,
    .pinned_release = opencl_pinned_release,
    .launch = launch,
    .timer_start = timer_start,
    .timer_stop = timer_stop,
    .more_ops = FC_REPACK | FC_MULTIPLY,
    .more_sample_types = FC_U8,
};
