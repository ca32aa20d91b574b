/* Intel oneMKL on a device, through SYCL on the OpenCL layer's queues and buffers. */
#include <mkl_service.h>
#include <stdlib.h>

#include "device/opencl_device.h"
#include "device/opencl_discovery.h"
#include "mkl_sycl_calls.h"

struct plan {
    struct sycl_plan *calls;
    struct opencl_queue *queue;
};

static int make_plan(const struct fc_problem *problem, void *queue, void *in, void *out,
                     void **handle) {
    struct layout layout = layout_of(problem);
    struct plan *plan = *handle = malloc(sizeof *plan);
    if (!plan)
        return no_host_memory("a plan");
    plan->queue = queue;
    int status = opencl_check_type(problem->type);
    if (status == FC_OK)
        status = sycl_plan_make(&layout, plan->queue->plain, in, out, &plan->calls);
    if (status != FC_OK)
        free(plan);
    return status;
}

/* SYCL keeps no order with the other commands of OpenCL's queue, so the host waits between them. */
static int execute(void *handle, uint64_t count) {
    const struct plan *plan = handle;
    struct opencl_queue *queue = plan->queue;
    int status = queue->unordered.work == plan->calls ? FC_OK : opencl_device.finish(queue);
    queue->unordered = (struct unordered){sycl_plan_wait, plan->calls};
    return status ? status : sycl_plan_submit(plan->calls, count);
}

static void destroy(void *handle) {
    sycl_plan_destroy(((struct plan *)handle)->calls);
    free(handle);
}

static int count_devices(const struct fc_core *services, uint64_t *count) {
    opencl_default_platform = "Intel";
    int status = opencl_count(services, count);
    if (status == FC_OK || core->option("platform"))
        return status;
    return core->fail(FC_NO_DEVICE, "no OpenCL device of Intel's; install intel-opencl-icd for its "
                                    "GPUs, or pip's intel-opencl-rt for CPUs");
}

static int open_mkl(const struct fc_core *services) {
    (void)services;
    MKLVersion version;
    mkl_get_version(&version);
    core->describe("library", "mkl-%d.%d", version.MajorVersion, version.UpdateVersion);
    return sycl_open();
}

const struct fc_backend *fftcompare_backend_v1(void) {
    static struct fc_device device;
    static const struct fc_backend backend = {
        .size = sizeof backend,
        .problem_size = sizeof(struct fc_problem),
        .name = "mkl-sycl",
        .summary = "Intel oneMKL, through SYCL on OpenCL",
        .kinds = FOURIER_KINDS,
        .types = FC_F32 | FC_F64,
        .ranks = ALL_RANKS,
        .device = &device,
        .open = open_mkl,
        .close = sycl_close,
        .layouts = FC_STRIDED | FC_OVERLAPPING,
        .plan = make_plan,
        .execute = execute,
        .destroy = destroy,
    };
    device = opencl_device;
    device.count = count_devices;
    return &backend;
}
