/* KissFFT. Its precision is fixed when it is built, and this is for the float build. */
#include <dlfcn.h>
#include <kiss_fftndr.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>

#include "plugin.h"

/* Prime factors above 5 are summed directly. This many terms take several seconds. */
static const double TERM_LIMIT = 1e9;

struct plan {
    struct layout layout;
    void *state;
    char *in, *out;
};

/* With `bytes`, only says how large the state is. */
static void *allocate_state(const struct layout *layout, size_t *bytes) {
    int n[3] = {(int)layout->n[0], (int)layout->n[1], (int)layout->n[2]}, rank = (int)layout->rank;
    if (layout->real && rank == 1)
        return kiss_fftr_alloc(n[0], layout->inverse, NULL, bytes);
    if (layout->real)
        return kiss_fftndr_alloc(n, rank, layout->inverse, NULL, bytes);
    if (rank == 1)
        return kiss_fft_alloc(n[0], layout->inverse, NULL, bytes);
    return kiss_fftnd_alloc(n, rank, layout->inverse, NULL, bytes);
}

/* kiss_fftndr knows no padding between real rows, so in place they are moved together before a
 * forward transform and apart after an inverse one. */
static void transform_real_nd(const struct plan *plan, void *in, void *out) {
    const struct layout *layout = &plan->layout;
    uint64_t length = layout->length, padded_rows = layout->in_place ? layout->rows : 1;
    float *signal = out;
    if (layout->inverse) {
        kiss_fftndri(plan->state, in, out);
        for (uint64_t row = padded_rows - 1; row > 0; row--)
            memmove(signal + row * layout->out.pitch, signal + row * length,
                    length * sizeof(float));
    } else {
        for (uint64_t row = 1; row < padded_rows; row++)
            memmove(signal + row * length, signal + row * layout->in.pitch, length * sizeof(float));
        kiss_fftndr(plan->state, in, out);
    }
}

static int execute(void *handle, uint64_t count) {
    const struct plan *plan = handle;
    const struct layout *layout = &plan->layout;
    while (count--)
        for (uint64_t member = 0; member < layout->batch; member++) {
            void *in = member_at(layout, &layout->in, plan->in, member);
            void *out = member_at(layout, &layout->out, plan->out, member);
            if (!layout->real && layout->rank == 1)
                kiss_fft_stride(plan->state, in, out, (int)layout->in.step);
            else if (!layout->real)
                kiss_fftnd(plan->state, in, out);
            else if (layout->rank > 1)
                transform_real_nd(plan, in, out);
            else if (layout->inverse)
                kiss_fftri(plan->state, in, out);
            else
                kiss_fftr(plan->state, in, out);
        }
    return FC_OK;
}

static void destroy(void *handle) {
    struct plan *plan = handle;
    kiss_fft_free(plan->state);
    free(plan);
}

static int make_plan(const struct fc_problem *problem, void *queue, void *in, void *out,
                     void **handle) {
    (void)queue;
    struct layout layout = layout_of(problem);
    if (layout.points > INT_MAX / 2)
        return core->fail(FC_UNSUPPORTED, "KissFFT counts a transform's scalars in an int");
    if (layout.real && layout.length % 2)
        return core->fail(FC_UNSUPPORTED, "KissFFT's real transforms need an even last dimension");
    /* Only its complex transform of one dimension has a stride, and only for the input. */
    bool has_stride = !layout.real && layout.rank == 1 && layout.in.step <= INT_MAX;
    if (!layout.out.packed || !(layout.in.packed || has_stride))
        return lacks_strides();
    int status = limit_direct_sums(&layout, direct_terms(&layout, 5), TERM_LIMIT);
    if (status != FC_OK)
        return status;

    size_t bytes = 0;
    allocate_state(&layout, &bytes);
    if (bytes == 0 || bytes == SIZE_MAX)
        return core->fail(FC_UNSUPPORTED, "this build of KissFFT's allocator refuses the shape: "
                                          "its overflow check rejects valid sizes");
    struct plan *plan = *handle = malloc(sizeof *plan);
    if (!plan)
        return no_host_memory("a plan");
    *plan = (struct plan){layout, allocate_state(&layout, NULL), in, out};
    if (!plan->state) {
        destroy(plan);
        return no_host_memory("KissFFT's tables");
    }
    if (layout.real && layout.rank > 1 && layout.in_place)
        core->flag("adapted");
    core->plan_bytes(bytes);
    return FC_OK;
}

static int open_kissfft(const struct fc_core *services) {
    core = services;
    /* Neither the header nor the library states a version, but the name of its file does. */
    Dl_info library;
    char path[PATH_MAX];
    const char *version = NULL;
    if (dladdr((void *)kiss_fft, &library) && realpath(library.dli_fname, path))
        version = strstr(last_part_of(path), ".so.");
    core->describe("library", "kissfft-%s", version ? version + strlen(".so.") : "unknown");
    return FC_OK;
}

const struct fc_backend *fftcompare_backend_v1(void) {
    static const struct fc_backend backend = {
        .size = sizeof backend,
        .problem_size = sizeof(struct fc_problem),
        .name = "kissfft",
        .summary = "KissFFT, on the CPU",
        .kinds = FOURIER_KINDS,
        .types = FC_F32,
        .ranks = ALL_RANKS,
        .open = open_kissfft,
        .layouts = FC_STRIDED | FC_OVERLAPPING | FC_GROUPED,
        .plan = make_plan,
        .execute = execute,
        .destroy = destroy,
    };
    return &backend;
}
