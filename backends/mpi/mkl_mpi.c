/* Intel oneMKL's cluster FFT. It divides the slowest axis. A transposed spectrum has that axis
 * last, and is divided along the next. */
#include <dlfcn.h>
#include <mkl_cdft.h>
#include <mkl_service.h>
#include <stdlib.h>

#include "../plugin.h"
#include "fftcompare_mpi.h"

static const struct fc_option options[] = {
    {"threads", FC_OPTION_THREADS, NULL, "1", "threads in each rank"},
    {0},
};

struct plan {
    DFTI_DESCRIPTOR_DM_HANDLE descriptor;
    MKL_LONG (*compute)(DFTI_DESCRIPTOR_DM_HANDLE, void *, ...);
    void *in, *out, *workspace;
};

static int check(MKL_LONG error, const char *doing) {
    if (error == DFTI_NO_ERROR)
        return FC_OK;
    if (error == CDFT_SPREAD_ERROR)
        return core->fail(FC_UNSUPPORTED, "oneMKL cannot divide this size among so many ranks");
    if (error == CDFT_MPI_ERROR)
        return core->fail(FC_FAILED, "%s: a call to MPI failed", doing);
    return core->fail(DftiErrorClass(error, DFTI_MEMORY_ERROR)    ? FC_NO_MEMORY
                      : DftiErrorClass(error, DFTI_UNIMPLEMENTED) ? FC_UNSUPPORTED
                                                                  : FC_FAILED,
                      "%s: %s", doing, DftiErrorMessage(error));
}

static int create(const struct fc_problem *problem, const struct fc_share *share,
                  DFTI_DESCRIPTOR_DM_HANDLE *descriptor) {
    MKL_LONG n[3] = {(MKL_LONG)problem->n[0], (MKL_LONG)problem->n[1], (MKL_LONG)problem->n[2]};
    MKL_LONG error = DftiCreateDescriptorDM(
        fc_communicator(share), descriptor, problem->type == FC_F32 ? DFTI_SINGLE : DFTI_DOUBLE,
        problem->kind & (FC_R2C | FC_C2R) ? DFTI_REAL : DFTI_COMPLEX, (MKL_LONG)problem->rank, n);
    if (error)
        return check(error, "describing the transform");
    error = DftiSetValueDM(*descriptor, DFTI_PLACEMENT,
                           problem->in_place ? DFTI_INPLACE : DFTI_NOT_INPLACE);
    if (!error && problem->transposed)
        error = DftiSetValueDM(*descriptor, DFTI_TRANSPOSE, DFTI_ALLOW);
    if (error)
        DftiFreeDescriptorDM(descriptor);
    return check(error, "describing the transform");
}

static uint64_t value_of(DFTI_DESCRIPTOR_DM_HANDLE descriptor, int key) {
    MKL_LONG value = 0;
    DftiGetValueDM(descriptor, key, &value);
    return (uint64_t)value;
}

static int distribute(const struct fc_problem *problem, struct fc_share *share) {
    bool inverse = problem->kind & (FC_C2C_INVERSE | FC_C2R);
    struct fc_box *signal = inverse ? &share->out : &share->in;
    struct fc_box *spectrum = inverse ? &share->in : &share->out;
    DFTI_DESCRIPTOR_DM_HANDLE descriptor;
    int status = create(problem, share, &descriptor);
    if (status != FC_OK)
        return status;
    signal->first[0] = value_of(descriptor, CDFT_LOCAL_X_START);
    signal->count[0] = value_of(descriptor, CDFT_LOCAL_NX);
    if (problem->kind & (FC_R2C | FC_C2R))
        signal->pitch = 2 * spectrum->count[problem->rank - 1];
    if (problem->transposed) {
        spectrum->first[1] = value_of(descriptor, CDFT_LOCAL_OUT_X_START);
        spectrum->count[1] = value_of(descriptor, CDFT_LOCAL_OUT_NX);
        for (uint64_t d = 0; d < problem->rank; d++)
            spectrum->order[d] = (d + 1) % problem->rank;
    } else {
        spectrum->first[0] = signal->first[0];
        spectrum->count[0] = signal->count[0];
    }
    signal->bytes = spectrum->bytes =
        value_of(descriptor, CDFT_LOCAL_SIZE) * 2 * scalar_bytes(problem->type);
    DftiFreeDescriptorDM(&descriptor);
    return FC_OK;
}

static void destroy(void *handle) {
    struct plan *plan = handle;
    DftiFreeDescriptorDM(&plan->descriptor);
    mkl_free(plan->workspace);
    free(plan);
}

/* Without a workspace it allocates one in every call, or out of place takes the input for one. */
static int commit(struct plan *plan, uint64_t workspace_bytes) {
    plan->workspace = mkl_malloc(workspace_bytes + 1, 64);
    if (!plan->workspace)
        return no_host_memory("a workspace");
    DftiSetValueDM(plan->descriptor, CDFT_WORKSPACE, plan->workspace);
    return check(DftiCommitDescriptorDM(plan->descriptor), "planning");
}

static int make_plan(const struct fc_problem *problem, void *queue, void *in, void *out,
                     void **handle) {
    const struct fc_share *share = queue;
    struct plan *plan = *handle = malloc(sizeof *plan);
    if (!plan)
        return no_host_memory("a plan");
    bool inverse = problem->kind & (FC_C2C_INVERSE | FC_C2R);
    *plan =
        (struct plan){NULL, inverse ? DftiComputeBackwardDM : DftiComputeForwardDM, in, out, NULL};
    int status = create(problem, share, &plan->descriptor);
    if (status != FC_OK)
        free(plan);
    else if ((status = commit(plan, share->in.bytes)) != FC_OK)
        destroy(plan);
    return status;
}

static int execute(void *handle, uint64_t count) {
    const struct plan *plan = handle;
    MKL_LONG error = DFTI_NO_ERROR;
    while (count-- && !error)
        error = plan->compute(plan->descriptor, plan->in, plan->out);
    return check(error, "transforming");
}

static int open_mkl(const struct fc_core *services) {
    core = services;
    int threads = (int)core->number("threads");
    /* The code that it loads for this processor looks for the other libraries among the global
     * ones. */
    Dl_info own;
    if (dladdr(options, &own))
        dlopen(own.dli_fname, RTLD_NOW | RTLD_NOLOAD | RTLD_GLOBAL);
    mkl_set_dynamic(0); /* or it takes one thread once it sees MPI */
    mkl_set_num_threads(threads);
    mkl_domain_set_num_threads(threads, MKL_DOMAIN_FFT);
    MKLVersion version;
    mkl_get_version(&version);
    core->describe("library", "mkl-%d.%d", version.MajorVersion, version.UpdateVersion);
    core->describe("code-path", "%s", version.Processor);
    return FC_OK;
}

const struct fc_backend *fftcompare_backend_v1(void) {
    static const struct fc_backend backend = {
        .size = sizeof backend,
        .problem_size = sizeof(struct fc_problem),
        .needs_revision = 3,
        .name = "mkl-mpi",
        .summary = "Intel oneMKL's cluster FFT, over MPI ranks",
        .kinds = FOURIER_KINDS,
        .types = FC_F32 | FC_F64,
        .ranks = FC_2D | FC_3D,
        .options = options,
        .open = open_mkl,
        .plan = make_plan,
        .execute = execute,
        .destroy = destroy,
        .group = &fc_mpi,
        .distribute = distribute,
    };
    return &backend;
}
