/* Intel oneMKL, through its native DFTI interface. */
#include <limits.h>
#include <math.h>
#include <mkl_dfti.h>
#include <mkl_service.h>
#include <mkl_version.h>
#include <stdlib.h>

#include "mkl_cosine.h"
#include "openmp.h"
#include "plugin.h"

static const struct fc_option options[] = {
    {"threads", FC_OPTION_THREADS, NULL, "1", "the most threads to use; fewer are tried"},
    {0},
};

static MKL_LONG thread_limit; /* for the next plan; 0 for all that are allowed */

struct plan {
    DFTI_DESCRIPTOR_HANDLE descriptor;
    MKL_LONG (*compute)(DFTI_DESCRIPTOR_HANDLE, void *, ...);
    char *arrays[4];            /* the input and the output; or both planes of each */
    uint64_t groups;            /* a descriptor has one loop, so each takes a call */
    uint64_t in_step, out_step; /* the bytes from one to the next */
    struct cosine_plan *cosine; /* in place of all that, for a cosine or sine transform */
};

static int check(MKL_LONG error, const char *doing) {
    if (error == DFTI_NO_ERROR)
        return FC_OK;
    int status = FC_FAILED;
    if (DftiErrorClass(error, DFTI_MEMORY_ERROR))
        status = FC_NO_MEMORY;
    else if (DftiErrorClass(error, DFTI_UNIMPLEMENTED) || error == DFTI_1D_LENGTH_EXCEEDS_INT32)
        status = FC_UNSUPPORTED;
    return core->fail(status, "%s: %s", doing, DftiErrorMessage(error));
}

static MKL_LONG create(const struct layout *layout, DFTI_DESCRIPTOR_HANDLE *descriptor) {
    enum DFTI_CONFIG_VALUE precision = layout->scalar_bytes == 4 ? DFTI_SINGLE : DFTI_DOUBLE;
    enum DFTI_CONFIG_VALUE domain = layout->real ? DFTI_REAL : DFTI_COMPLEX;
    MKL_LONG n[3] = {(MKL_LONG)layout->n[0], (MKL_LONG)layout->n[1], (MKL_LONG)layout->n[2]};
    if (layout->rank == 1)
        return DftiCreateDescriptor(descriptor, precision, domain, 1, n[0]);
    return DftiCreateDescriptor(descriptor, precision, domain, (MKL_LONG)layout->rank, n);
}

static MKL_LONG configure(const struct layout *layout, DFTI_DESCRIPTOR_HANDLE descriptor) {
    /* The first stride is an offset. */
    MKL_LONG in_strides[4] = {0}, out_strides[4] = {0};
    for (unsigned d = 0; d < layout->rank; d++) {
        in_strides[d + 1] = (MKL_LONG)layout->in.stride[d];
        out_strides[d + 1] = (MKL_LONG)layout->out.stride[d];
    }
    MKL_LONG error = DFTI_NO_ERROR;
#define SET(key, value) (error = error ? error : DftiSetValue(descriptor, key, value))
    SET(DFTI_PLACEMENT, layout->in_place ? DFTI_INPLACE : DFTI_NOT_INPLACE);
    if (layout->real)
        SET(DFTI_CONJUGATE_EVEN_STORAGE, DFTI_COMPLEX_COMPLEX);
    if (layout->bits & FC_PLANAR)
        SET(DFTI_COMPLEX_STORAGE, DFTI_REAL_REAL);
#if INTEL_MKL_VERSION >= 20230000
    if (layout->real && layout->inverse && !layout->in_place)
        SET(DFTI_DESTROY_INPUT, DFTI_ALLOW);
#endif
    SET(DFTI_NUMBER_OF_TRANSFORMS, (MKL_LONG)(layout->group ? layout->group : layout->batch));
#if INTEL_MKL_VERSION >= 20260200
    /* These go by the domain, whichever way the transform runs. */
    SET(DFTI_FWD_STRIDES, layout->inverse ? out_strides : in_strides);
    SET(DFTI_BWD_STRIDES, layout->inverse ? in_strides : out_strides);
    SET(DFTI_FWD_DISTANCE, (MKL_LONG)(layout->inverse ? layout->out : layout->in).distance);
    SET(DFTI_BWD_DISTANCE, (MKL_LONG)(layout->inverse ? layout->in : layout->out).distance);
#else
    SET(DFTI_INPUT_STRIDES, in_strides);
    SET(DFTI_OUTPUT_STRIDES, out_strides);
    SET(DFTI_INPUT_DISTANCE, (MKL_LONG)layout->in.distance);
    SET(DFTI_OUTPUT_DISTANCE, (MKL_LONG)layout->out.distance);
#endif
    SET(DFTI_THREAD_LIMIT, thread_limit);
    return error ? error : DftiCommitDescriptor(descriptor);
}

static void destroy(void *handle) {
    struct plan *plan = handle;
    if (plan->descriptor)
        DftiFreeDescriptor(&plan->descriptor);
    if (plan->cosine)
        cosine_plan_destroy(plan->cosine);
    free(plan);
    /* Or its pool would keep the scratch memory of the largest problem so far. */
    mkl_free_buffers();
}

static int plan_descriptor(const struct layout *layout, struct plan *plan) {
    MKL_LONG error = create(layout, &plan->descriptor);
    error = error ? error : configure(layout, plan->descriptor);
    return layout->bits && error == DFTI_INCONSISTENT_CONFIGURATION ? lacks_strides()
                                                                    : check(error, "planning");
}

static int make_plan(const struct fc_problem *problem, void *queue, void *in, void *out,
                     void **handle) {
    (void)queue;
    struct layout layout = layout_of(problem);
    if ((layout.real || layout.group) && layout.bits & FC_PLANAR)
        return lacks_strides();
    struct plan *plan = *handle = malloc(sizeof *plan);
    if (!plan)
        return no_host_memory("a plan");
    *plan = (struct plan){.compute = layout.inverse ? DftiComputeBackward : DftiComputeForward,
                          .arrays = {in, out, in, out},
                          .groups = layout.group ? layout.batch / layout.group : 1,
                          .in_step = layout.in.group_bytes,
                          .out_step = layout.out.group_bytes};
    if (layout.bits & FC_PLANAR) {
        plan->arrays[1] = (char *)in + layout.in.imaginary_bytes;
        plan->arrays[2] = out;
        plan->arrays[3] = (char *)out + layout.out.imaginary_bytes;
    }
    int status = layout.cosine || layout.sine ? cosine_plan_make(&layout, in, out, &plan->cosine)
                                              : plan_descriptor(&layout, plan);
    if (status != FC_OK)
        destroy(plan);
    return status;
}

static int execute(void *handle, uint64_t count) {
    const struct plan plan = *(struct plan *)handle;
    if (plan.cosine) {
        cosine_plan_execute(plan.cosine, count);
        return FC_OK;
    }
    MKL_LONG error = DFTI_NO_ERROR;
    /* It looks only at the arguments that it needs. */
    while (count-- && !error)
        for (uint64_t group = 0; group < plan.groups && !error; group++)
            error = plan.compute(plan.descriptor, plan.arrays[0] + group * plan.in_step,
                                 plan.arrays[1] + group * plan.out_step, plan.arrays[2],
                                 plan.arrays[3]);
    return check(error, "transforming");
}

static void set_threads(uint64_t threads) {
    thread_limit = (MKL_LONG)threads;
}

/* Once a layer has been chosen, asking for another only tells which it is. */
static void describe_threading(void) {
    int layer = mkl_set_threading_layer(MKL_THREADING_SEQUENTIAL);
    core->describe("threading", "%s",
                   layer == MKL_THREADING_INTEL        ? "intel-openmp"
                   : layer == MKL_THREADING_GNU        ? "gnu-openmp"
                   : layer == MKL_THREADING_TBB        ? "tbb"
                   : layer == MKL_THREADING_SEQUENTIAL ? "sequential"
                                                       : "");
    if (layer == MKL_THREADING_INTEL || layer == MKL_THREADING_GNU)
        openmp_find();
}

static int open_mkl(const struct fc_core *services) {
    core = services;
    int threads = (int)fmin(core->number("threads"), INT_MAX);
    if (threads == 1)
        mkl_set_threading_layer(MKL_THREADING_SEQUENTIAL);
    mkl_set_num_threads(threads);
    /* MKL_DOMAIN_NUM_THREADS in the environment would outrank the general setting. */
    mkl_domain_set_num_threads(threads, MKL_DOMAIN_FFT);
    MKLVersion version;
    mkl_get_version(&version);
    core->describe("library", "mkl-%d.%d", version.MajorVersion, version.UpdateVersion);
    core->describe("code-path", "%s", version.Processor);
    describe_threading();
    return FC_OK;
}

const struct fc_backend *fftcompare_backend_v1(void) {
    static const struct fc_backend backend = {
        .size = sizeof backend,
        .problem_size = sizeof(struct fc_problem),
        .name = "mkl",
        .summary = "Intel oneMKL, on the CPU",
        .kinds = FOURIER_KINDS | COSINE_KINDS | SINE_KINDS,
        .types = FC_F32 | FC_F64,
        .ranks = ALL_RANKS,
        .options = options,
        .open = open_mkl,
        .layouts = FC_STRIDED | FC_PLANAR | FC_OVERLAPPING | FC_GROUPED,
        .plan = make_plan,
        .execute = execute,
        .destroy = destroy,
        .set_threads = set_threads,
        .lend_threads = openmp_lend,
    };
    return &backend;
}
