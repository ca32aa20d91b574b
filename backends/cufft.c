/* NVIDIA's cuFFT. */
#include <stdlib.h>
#include <string.h>

#include "cufft_cards.h"
#include "cufft_transform.h"
#include "device/cuda_device.h"
#include "device/cuda_graphs.h"

struct plan {
    unsigned steps;
    struct transform transforms[2]; /* the second takes a convolution back */
    void *spectra;                  /* between the two, if the output has no room for them */
    struct launcher launcher;
};

static bool uses_callbacks(void) {
    return strcmp(core->option("fuse"), "callbacks") == 0;
}

static int submit(void *handle, uint64_t count) {
    const struct plan *plan = handle;
    return transforms_submit(plan->transforms, plan->steps, count);
}

/* Leads the first transform into contiguous spectra, and plans the way back from there. */
static int prepare_way_back(struct plan *plan, struct layout *forward,
                            const struct fc_problem *problem, const struct fc_fusion *fusion,
                            uint64_t *bytes) {
    struct fc_problem inverse = {.kind = forward->real ? FC_C2R : FC_C2C_INVERSE,
                                 .type = problem->type,
                                 .in_place = problem->in_place || !forward->real,
                                 .batch = problem->batch,
                                 .rank = problem->rank};
    memcpy(inverse.n, problem->n, sizeof inverse.n);
    struct layout layout = layout_of(&inverse);
    struct transform *back = &plan->transforms[plan->steps++];
    *bytes = layout.in_place ? 0 : layout.in.span_bytes;
    int status = *bytes ? cuda_device.alloc(*bytes, &plan->spectra) : FC_OK;
    forward->out = layout.in;
    back->in = plan->transforms->out = layout.in_place ? fusion->out : plan->spectra;
    back->out = fusion->out;
    if (status == FC_OK)
        status = multiplying_callback(&layout, fusion, cuda_capability(), &back->callback);
    return status ? status : transform_prepare(back, &layout, plan->launcher.stream);
}

static int prepare(struct plan *plan, const struct fc_problem *problem,
                   const struct fc_fusion *fusion) {
    struct fc_problem first = *problem;
    first.in_place = fusion->in == fusion->out;
    struct layout layout = layout_of(&first);
    struct transform *transforms = plan->transforms;
    uint64_t bytes = 0;
    int status = uses_callbacks() ? check_callbacks(&layout) : FC_OK;
    if (status == FC_OK && fusion->stages & FC_CONVERT)
        status = converting_callback(&layout, fusion, cuda_capability(), &transforms->callback);
    if (status == FC_OK && fusion->stages & FC_MULTIPLY)
        status = prepare_way_back(plan, &layout, problem, fusion, &bytes);
    if (status == FC_OK)
        status = transform_prepare(transforms, &layout, plan->launcher.stream);
    if (status == FC_OK)
        core->plan_bytes(bytes + transforms[0].work_bytes + transforms[1].work_bytes);
    return status ? status : launcher_prepare(&plan->launcher);
}

static void destroy(void *handle) {
    if (uses_cards()) {
        cards_destroy(handle);
        return;
    }
    struct plan *plan = handle;
    launcher_release(&plan->launcher);
    for (unsigned step = 0; step < plan->steps; step++)
        transform_release(&plan->transforms[step]);
    cuda_device.release(plan->spectra);
    free(plan);
}

static int plan_stages(const struct fc_problem *problem, const struct fc_fusion *fusion,
                       void *queue, void **handle) {
    struct plan *plan = *handle = malloc(sizeof *plan);
    if (!plan)
        return no_host_memory("a plan");
    *plan = (struct plan){
        .steps = 1,
        .transforms = {{.in = fusion->in, .out = fusion->out}},
        .launcher = {((struct cuda_queue *)queue)->stream, submit, plan, {0}},
    };
    int status = prepare(plan, problem, fusion);
    if (status != FC_OK)
        destroy(plan);
    return status;
}

static int make_plan(const struct fc_problem *problem, void *queue, void *in, void *out,
                     void **handle) {
    if (uses_cards())
        return cards_plan(problem, in, out, handle);
    return plan_stages(problem, &(struct fc_fusion){.in = in, .out = out}, queue, handle);
}

/* A callback sees one element, in no set order, so it cannot sum powers. */
static int plan_fused(const struct fc_problem *problem, const struct fc_fusion *fusion, void *queue,
                      void **handle) {
    struct layout layout = layout_of(problem);
    if (!uses_callbacks() || uses_cards() || fusion->stages & FC_POWER || !takes_strides(&layout))
        return FC_DECLINED;
    return plan_stages(problem, fusion, queue, handle);
}

static int execute(void *handle, uint64_t count) {
    return uses_cards() ? cards_execute(handle, count)
                        : launcher_execute(&((struct plan *)handle)->launcher, count);
}

static int open_cufft(const struct fc_core *services) {
    (void)services;
    int major = 0, minor = 0, patch = 0;
    cufftGetProperty(MAJOR_VERSION, &major);
    cufftGetProperty(MINOR_VERSION, &minor);
    cufftGetProperty(PATCH_LEVEL, &patch);
    core->describe("library", "cufft-%d.%d.%d", major, minor, patch);
    return FC_OK;
}

const struct fc_backend *fftcompare_backend_v1(void) {
    static const struct fc_option options[] = {{"fuse", FC_OPTION_CHOICE, "none|callbacks", "none",
                                                "whether to convert and multiply in callbacks"},
                                               LAUNCH_OPTION,
                                               CARDS_OPTION,
                                               {0}};
    static struct fc_backend backend = {
        .size = sizeof backend,
        .problem_size = sizeof(struct fc_problem),
        .needs_revision = 2,
        .name = "cufft",
        .summary = "NVIDIA's cuFFT, through CUDA",
        .kinds = FOURIER_KINDS,
        .types = FC_F16 | FC_F32 | FC_F64,
        .ranks = ALL_RANKS,
        .options = options,
        .open = open_cufft,
        .layouts = FC_STRIDED | FC_OVERLAPPING | FC_GROUPED,
        .plan = make_plan,
        .plan_fused = plan_fused,
        .execute = execute,
        .destroy = destroy,
    };
    backend.device = cards_device(&cuda_device);
    return &backend;
}
