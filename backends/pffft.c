/* PFFFT: the original, or marton78's fork, which adds double precision. */
#include <pffft.h>
#include <stdlib.h>
#include <string.h>

#include "plugin.h"

/* One precision's calls. */
struct routines {
    void *(*create)(int length, pffft_transform_t sort);
    void (*destroy)(void *setup);
    void (*transform)(void *setup, bool ordered, void *in, void *out, void *work, bool inverse);
    void (*disorder)(void *setup, const void *in, void *out);
    void (*add_product)(void *setup, const void *a, const void *b, void *sum);
};

#define DEFINE_ROUTINES(p)                                                                         \
    static void *p##create(int length, pffft_transform_t sort) {                                   \
        return p##new_setup(length, sort);                                                         \
    }                                                                                              \
    static void p##destroy(void *setup) {                                                          \
        p##destroy_setup(setup);                                                                   \
    }                                                                                              \
    static void p##run(void *setup, bool ordered, void *in, void *out, void *work, bool inverse) { \
        (ordered ? p##transform_ordered : p##transform)(setup, in, out, work,                      \
                                                        inverse ? PFFFT_BACKWARD : PFFFT_FORWARD); \
    }                                                                                              \
    static void p##disorder(void *setup, const void *in, void *out) {                              \
        p##zreorder(setup, in, out, PFFFT_BACKWARD);                                               \
    }                                                                                              \
    static void p##add_product(void *setup, const void *a, const void *b, void *sum) {             \
        p##zconvolve_accumulate(setup, a, b, sum, 1);                                              \
    }                                                                                              \
    static const struct routines p##routines = {p##create, p##destroy, p##run, p##disorder,        \
                                                p##add_product};

DEFINE_ROUTINES(pffft_)
#ifdef PFFFT_FORK
#include <pffft_double.h>
DEFINE_ROUTINES(pffftd_)
static const struct routines *const routines[] = {&pffft_routines, &pffftd_routines};
#define LIBRARY "pffft-marton78"
enum { TYPES = FC_F32 | FC_F64 };
#else
static const struct routines *const routines[] = {&pffft_routines, &pffft_routines};
#define LIBRARY "pffft-original"
enum { TYPES = FC_F32 };
#endif

/* The plan's own arrays, of `bytes` each. Only a convolution has the last two. */
enum { WORK, STAGING, FILTER, PRODUCT, ARRAYS };

struct plan {
    struct layout layout;
    const struct routines *routines;
    void *setup;
    size_t bytes; /* of a signal, and of a spectrum as PFFFT packs it */
    char *in, *out, *arrays[ARRAYS];
};

/* To a vector of four scalars. */
static bool is_aligned(const struct layout *layout, uintptr_t place) {
    return place % (4 * layout->scalar_bytes) == 0;
}

/* Each branch copies a constant size, which needs no call. */
static void copy_scalar(const struct plan *plan, void *to, const void *from) {
    if (plan->layout.scalar_bytes == sizeof(float))
        memcpy(to, from, sizeof(float));
    else
        memcpy(to, from, sizeof(double));
}

/* PFFFT keeps the last bin of a real signal's spectrum as the imaginary part of the first. */
static void pack(const struct plan *plan, char *packed, const char *spectrum) {
    copy_scalar(plan, packed + plan->layout.scalar_bytes, spectrum + plan->bytes);
}

static void unpack(const struct plan *plan, char *spectrum) {
    static const double zero;
    char *first = spectrum + plan->layout.scalar_bytes, *last = spectrum + plan->bytes;
    copy_scalar(plan, last, first);
    copy_scalar(plan, first, &zero);
    copy_scalar(plan, last + plan->layout.scalar_bytes, &zero);
}

static void transform(const struct plan *plan, char *in, char *out) {
    const struct layout *layout = &plan->layout;
    char *from = is_aligned(layout, (uintptr_t)in) ? in : plan->arrays[STAGING];
    char *to = is_aligned(layout, (uintptr_t)out) ? out : plan->arrays[STAGING];
    if (from != in)
        memcpy(from, in, plan->bytes);
    if (layout->real && layout->inverse)
        pack(plan, from, in);
    plan->routines->transform(plan->setup, true, from, to, plan->arrays[WORK], layout->inverse);
    if (to != out)
        memcpy(out, to, plan->bytes);
    if (layout->real && !layout->inverse)
        unpack(plan, out);
}

/* The spectrum stays in PFFFT's own order, which saves two passes. */
static void convolve(const struct plan *plan, char *in, char *out) {
    char *const *arrays = plan->arrays;
    plan->routines->transform(plan->setup, false, in, arrays[STAGING], arrays[WORK], false);
    memset(arrays[PRODUCT], 0, plan->bytes);
    plan->routines->add_product(plan->setup, arrays[STAGING], arrays[FILTER], arrays[PRODUCT]);
    plan->routines->transform(plan->setup, false, arrays[PRODUCT], out, arrays[WORK], true);
}

static int execute(void *handle, uint64_t count) {
    const struct plan *plan = handle;
    const struct layout *layout = &plan->layout;
    while (count--)
        for (uint64_t member = 0; member < layout->batch; member++) {
            char *in = member_at(layout, &layout->in, plan->in, member);
            if (plan->arrays[FILTER])
                convolve(plan, in, plan->out + member * plan->bytes);
            else
                transform(plan, in, member_at(layout, &layout->out, plan->out, member));
        }
    return FC_OK;
}

static void destroy(void *handle) {
    struct plan *plan = handle;
    if (plan->setup)
        plan->routines->destroy(plan->setup);
    for (int i = 0; i < ARRAYS; i++)
        free(plan->arrays[i]);
    free(plan);
}

/* The original asserts on another length. */
static bool takes_length(const struct layout *layout) {
    return layout->length % (layout->real ? 32 : 16) == 0 && layout->length <= 1 << 26 &&
           !direct_terms(layout, 5);
}

static bool members_are_aligned(const struct layout *layout, const struct side *side) {
    return layout->batch == 1 || is_aligned(layout, side->bytes | side->group_bytes);
}

static int create(const struct layout *layout, void *in, void *out, int arrays, void **handle) {
    struct plan *plan = *handle = malloc(sizeof *plan);
    if (!plan)
        return no_host_memory("a plan");
    *plan = (struct plan){*layout, routines[layout->scalar_bytes == 8],
                          .bytes = (layout->real ? 1 : 2) * layout->length * layout->scalar_bytes,
                          .in = in, .out = out};
    plan->setup =
        plan->routines->create((int)layout->length, layout->real ? PFFFT_REAL : PFFFT_COMPLEX);
    bool whole = plan->setup;
    for (int i = 0; i < arrays && whole; i++) {
        plan->arrays[i] = aligned_alloc(64, plan->bytes);
        whole = plan->arrays[i];
    }
    if (whole)
        return FC_OK;
    destroy(plan);
    *handle = NULL;
    return no_host_memory("PFFFT's tables");
}

static int make_plan(const struct fc_problem *problem, void *queue, void *in, void *out,
                     void **handle) {
    (void)queue;
    struct layout layout = layout_of(problem);
    if (!takes_length(&layout))
        return core->fail(FC_UNSUPPORTED,
                          "PFFFT takes multiples of %d up to 2^26, with no prime factor above 5",
                          layout.real ? 32 : 16);
    if (!layout.in.packed || !layout.out.packed)
        return lacks_strides();
    bool staged =
        !members_are_aligned(&layout, &layout.in) || !members_are_aligned(&layout, &layout.out);
    if (staged)
        core->flag("adapted");
    return create(&layout, in, out, staged ? STAGING + 1 : WORK + 1, handle);
}

static int plan_fused(const struct fc_problem *problem, const struct fc_fusion *fusion, void *queue,
                      void **handle) {
    (void)queue;
    struct layout layout = layout_of(problem);
    if (fusion->stages != FC_MULTIPLY || !takes_length(&layout) || !layout.in.packed ||
        !members_are_aligned(&layout, &layout.in))
        return FC_DECLINED;
    int status = create(&layout, fusion->in, fusion->out, ARRAYS, handle);
    const struct plan *plan = *handle;
    if (!plan)
        return status;
    memcpy(plan->arrays[STAGING], fusion->filter, plan->bytes);
    if (layout.real)
        pack(plan, plan->arrays[STAGING], fusion->filter);
    plan->routines->disorder(plan->setup, plan->arrays[STAGING], plan->arrays[FILTER]);
    return FC_OK;
}

static int open_pffft(const struct fc_core *services) {
    core = services;
    core->describe("library", LIBRARY);
    if (pffft_simd_size() == 1)
        core->describe("built-for", "none");
    return FC_OK;
}

const struct fc_backend *fftcompare_backend_v1(void) {
    static const struct fc_backend backend = {
        .size = sizeof backend,
        .problem_size = sizeof(struct fc_problem),
        .name = "pffft",
        .summary = "PFFFT, on the CPU",
        .kinds = FOURIER_KINDS,
        .types = TYPES,
        .ranks = FC_1D,
        .open = open_pffft,
        .layouts = FC_STRIDED | FC_OVERLAPPING | FC_GROUPED,
        .plan = make_plan,
        .plan_fused = plan_fused,
        .execute = execute,
        .destroy = destroy,
    };
    return &backend;
}
