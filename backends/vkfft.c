/* VkFFT, which generates a kernel for each problem. Built once for each API. */
#include <stdlib.h>
#include <string.h>

#include "vkfft_api.h"

static const struct fc_option options[] = {
    {"twiddles", FC_OPTION_CHOICE, "auto|table", "auto",
     "whether to let VkFFT compute twiddle factors, or always look them up"},
    {0},
};

/* VkFFT keeps pointers to what its configuration names, so all of that lives here. */
struct plan {
    struct transform transform;
    buffer main, formatted;
    uint64_t main_bytes, formatted_bytes;
};

/* VkFFT lists the fastest dimension first, and each stride is that of the next dimension. */
static void set_strides(uint64_t *strides, const struct layout *layout, const struct side *side) {
    for (unsigned d = 0; d < 3; d++)
        strides[d] = d + 1 < layout->rank ? side->stride[layout->rank - 2 - d] : side->distance;
}

/* VkFFT works in its main buffer, which is complex. Out of place there is also a "formatted" one:
 * the first pass reads it, except in c2r, where the last pass writes it. */
static void bind_buffers(VkFFTConfiguration *configuration, struct plan *plan,
                         const struct layout *layout, void *in, void *out) {
    bool c2r = layout->real && layout->inverse;
    const struct side *main = c2r ? &layout->in : &layout->out;
    const struct side *formatted = c2r ? &layout->out : &layout->in;
    plan->main = buffer_of(c2r ? in : out);
    plan->main_bytes = main->span_bytes;
    configuration->buffer = &plan->main;
    configuration->bufferSize = &plan->main_bytes;
    set_strides(configuration->bufferStride, layout, main);
    if (layout->in_place)
        return;
    plan->formatted = buffer_of(c2r ? out : in);
    plan->formatted_bytes = formatted->span_bytes;
    configuration->isInputFormatted = 1;
    configuration->inverseReturnToInputBuffer = c2r;
    configuration->inputBuffer = &plan->formatted;
    configuration->inputBufferSize = &plan->formatted_bytes;
    set_strides(configuration->inputBufferStride, layout, formatted);
}

/* VkFFT has strides for all but its fastest dimension, and they must grow. */
static bool is_row_major(const struct layout *layout, const struct side *side) {
    for (unsigned d = 1; d < layout->rank; d++)
        if (side->stride[d - 1] < side->stride[d])
            return false;
    return side->step == 1 && side->distance >= side->stride[0];
}

static void insert_dimension(struct side *side, const struct layout *layout, unsigned place) {
    for (unsigned d = layout->rank; d > place; d--)
        side->stride[d] = side->stride[d - 1];
    side->stride[place] = side->distance;
    side->step = side->stride[layout->rank];
    side->distance =
        layout->group ? side->group_bytes / side->element_bytes : side->stride[0] * layout->n[0];
}

/* Members that lie inside a dimension, such as channels, become one more dimension that is left
 * untransformed, and their groups become the batch. Gives its place, or 0 if there is none. */
static unsigned turn_members_into_dimension(struct layout *layout) {
    uint64_t members = layout->group ? layout->group : layout->batch;
    unsigned place = 0;
    while (place < layout->rank && layout->in.stride[place] >= members * layout->in.distance &&
           layout->out.stride[place] >= members * layout->out.distance)
        place++;
    if (!place || members == 1 || layout->rank == 3 || layout->cosine || layout->sine ||
        (layout->real && place == layout->rank))
        return 0;
    insert_dimension(&layout->in, layout, place);
    insert_dimension(&layout->out, layout, place);
    for (unsigned d = layout->rank++; d > place; d--)
        layout->n[d] = layout->n[d - 1];
    layout->n[place] = members;
    layout->batch /= members;
    layout->group = 0;
    return place;
}

static void destroy(void *handle) {
    struct plan *plan = handle;
    release(&plan->transform);
    deleteVkFFT(&plan->transform.application);
    free(plan);
}

static int make_plan(const struct fc_problem *problem, void *queue, void *in, void *out,
                     void **handle) {
    struct layout layout = layout_of(problem);
    for (unsigned d = 0; d < layout.rank; d++)
        if (layout.n[d] == 1)
            return core->fail(FC_UNSUPPORTED, "VkFFT has no transform of length 1");
    if (layout.cosine == 4 && VkFFTGetVersion() < 10300 && direct_terms(&layout, 13))
        return core->fail(FC_UNSUPPORTED, "VkFFT 1.2's dct4 can crash at a prime factor above 13");
    unsigned omitted = turn_members_into_dimension(&layout);
    if (layout.group || !is_row_major(&layout, &layout.in) || !is_row_major(&layout, &layout.out))
        return lacks_strides();
    struct plan *plan = *handle = calloc(1, sizeof *plan);
    if (!plan)
        return no_host_memory("a plan");
    struct transform *transform = &plan->transform;
    transform->direction = layout.inverse ? 1 : -1;
    transform->queue = queue;
    VkFFTConfiguration configuration = {.FFTdim = layout.rank,
                                        .numberBatches = layout.batch,
                                        .doublePrecision = problem->type == FC_F64,
                                        .halfPrecision = problem->type == FC_F16,
                                        .performR2C = layout.real,
                                        .performDCT = layout.cosine,
                                        .makeForwardPlanOnly = !layout.inverse,
                                        .makeInversePlanOnly = layout.inverse,
                                        .useLUT = strcmp(core->option("twiddles"), "table") == 0,
                                        SINE_TYPE(layout.sine)};
    for (unsigned d = 0; d < layout.rank; d++)
        configuration.size[d] = layout.n[layout.rank - 1 - d];
    if (omitted)
        configuration.omitDimension[layout.rank - 1 - omitted] = 1;
    bind_buffers(&configuration, plan, &layout, in, out);
    int status = bind_api(&configuration, queue);
    /* When this fails, it has already deleted the application. */
    if (status == FC_OK)
        status = check(initializeVkFFT(&transform->application, configuration), "planning");
    if (status != FC_OK) {
        free(plan);
        return status;
    }
    status = prepare(transform);
    if (status != FC_OK) {
        destroy(plan);
        return status;
    }
    /* It only stores half precision, and computes in single. */
    if (configuration.halfPrecision)
        core->flag("promoted");
    const VkFFTConfiguration *made = &transform->application.configuration;
    core->plan_bytes(made->allocateTempBuffer ? made->tempBufferSize[0] : 0);
    return FC_OK;
}

static int execute(void *handle, uint64_t count) {
    return submit(&((struct plan *)handle)->transform, count);
}

static int open_vkfft(const struct fc_core *services) {
    (void)services;
    int version = VkFFTGetVersion();
    core->describe("library", "vkfft-%d.%d.%d", version / 10000, version / 100 % 100,
                   version % 100);
    return open_api();
}

const struct fc_backend *fftcompare_backend_v1(void) {
    static const struct fc_backend backend = {
        .size = sizeof backend,
        .problem_size = sizeof(struct fc_problem),
        .needs_revision = VKFFT_BACKEND == VKFFT_VULKAN ? 2 : 0,
        .name = NAME,
        .summary = "VkFFT, through " API,
        .kinds = FOURIER_KINDS | COSINE_KINDS | NEWER_KINDS,
        .types = FC_F32 | FC_F64 | NEWER_TYPES,
        .ranks = ALL_RANKS,
        .options = options,
        .device = &DEVICE,
        .open = open_vkfft,
        .layouts = FC_STRIDED | FC_OVERLAPPING | FC_GROUPED,
        .plan = make_plan,
        .execute = execute,
        .destroy = destroy,
    };
    return &backend;
}
