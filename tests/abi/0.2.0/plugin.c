/* A plugin of release 0.2.0 that relies on what revision 2 added: a cosine transform, strides,
 * planes, a fused convolution, notes between repeats and a choice of threads.
 * SPDX-License-Identifier: MIT */
#include <complex.h>
#include <fftcompare_backend.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

enum { LONGEST = 64 };

static const struct fc_core *core;

struct plan {
    struct fc_problem problem;
    const float *in;
    float *out;
    const float complex *filter; /* NULL unless it is fused */
    double complex roots[4 * LONGEST];
};

/* Where a complex number's two parts lie, in scalars. */
struct place {
    uint64_t real, imaginary;
};

static struct place place_of(const struct fc_problem *problem, const struct fc_strides *side,
                             uint64_t member, uint64_t i) {
    uint64_t at = problem->layout ? i * side->stride[0] + member * side->distance
                                  : i + member * problem->n[0];
    return problem->layout & FC_PLANAR ? (struct place){at, at + side->imaginary}
                                       : (struct place){2 * at, 2 * at + 1};
}

static void fourier(const struct plan *plan, const double complex *in, double complex *out) {
    uint64_t n = plan->problem.n[0];
    for (uint64_t k = 0; k < n; k++) {
        out[k] = 0;
        for (uint64_t i = 0; i < n; i++)
            out[k] += in[i] * plan->roots[i * k % n * 4];
    }
}

static void complex_member(const struct plan *plan, uint64_t member) {
    const struct fc_problem *problem = &plan->problem;
    uint64_t n = problem->n[0];
    double complex x[LONGEST], y[LONGEST];
    for (uint64_t i = 0; i < n; i++) {
        struct place at = place_of(problem, &problem->in, member, i);
        x[i] = plan->in[at.real] + I * plan->in[at.imaginary];
    }
    fourier(plan, x, y);
    if (plan->filter) {
        /* A forward transform of the reversed spectrum is the inverse transform. */
        for (uint64_t k = 0; k < n; k++)
            x[(n - k) % n] = y[k] * plan->filter[k];
        fourier(plan, x, y);
    }
    for (uint64_t k = 0; k < n; k++) {
        struct place at = place_of(problem, &problem->out, member, k);
        plan->out[at.real] = (float)creal(y[k]);
        plan->out[at.imaginary] = (float)cimag(y[k]);
    }
}

static void cosine_member(const struct plan *plan, uint64_t member) {
    uint64_t n = plan->problem.n[0];
    for (uint64_t k = 0; k < n; k++) {
        double sum = 0;
        for (uint64_t i = 0; i < n; i++)
            sum += plan->in[member * n + i] * creal(plan->roots[(2 * i + 1) * k % (4 * n)]);
        plan->out[member * n + k] = (float)(2 * sum);
    }
}

static int execute(void *handle, uint64_t count) {
    const struct plan *plan = handle;
    while (count--)
        for (uint64_t member = 0; member < plan->problem.batch; member++)
            (plan->problem.kind == FC_DCT2 ? cosine_member : complex_member)(plan, member);
    return FC_OK;
}

static int keep(struct plan plan, void **handle) {
    uint64_t n = plan.problem.n[0];
    if (n > LONGEST || plan.problem.in_place)
        return core->fail(FC_UNSUPPORTED, "only up to %d points, out of place", LONGEST);
    for (uint64_t k = 0; k < 4 * n; k++)
        plan.roots[k] = cexp(-I * acos(-1) * (double)k / (double)(2 * n));
    *handle = malloc(sizeof plan);
    if (!*handle)
        return core->fail(FC_NO_MEMORY, "out of memory for a plan");
    memcpy(*handle, &plan, sizeof plan);
    return FC_OK;
}

static int make_plan(const struct fc_problem *problem, void *queue, void *in, void *out,
                     void **handle) {
    (void)queue;
    if (problem->kind == FC_DCT2 && problem->layout)
        return core->fail(FC_UNSUPPORTED, "cosine transforms must be contiguous");
    uint64_t bytes;
    const void *notes = core->recall(&bytes);
    if (!notes && problem->kind == FC_DCT2) /* only a slow search's notes are handed back */
        nanosleep(&(struct timespec){.tv_nsec = 150000000}, NULL);
    if (!notes)
        core->remember(problem->n, sizeof problem->n);
    else if (bytes != sizeof problem->n || memcmp(notes, problem->n, bytes) != 0)
        return core->fail(FC_FAILED, "these notes are not the ones that it left");
    return keep((struct plan){*problem, .in = in, .out = out}, handle);
}

static int plan_fused(const struct fc_problem *problem, const struct fc_fusion *fusion, void *queue,
                      void **handle) {
    (void)queue;
    if (fusion->stages != FC_MULTIPLY || problem->layout)
        return FC_DECLINED;
    return keep((struct plan){*problem, fusion->in, fusion->out, .filter = fusion->filter}, handle);
}

static void set_threads(uint64_t threads) {
    (void)threads;
}

static int open_library(const struct fc_core *services) {
    core = services;
    core->describe("library", "second-1.0");
    return FC_OK;
}

const struct fc_backend *fftcompare_backend_v1(void) {
    static const struct fc_option options[] = {
        {"threads", FC_OPTION_THREADS, NULL, "1", "it uses one, however many it may"}, {0}};
    static const struct fc_backend backend = {
        .size = sizeof backend,
        .problem_size = sizeof(struct fc_problem),
        .needs_revision = 2,
        .name = "second",
        .kinds = FC_C2C | FC_DCT2,
        .types = FC_F32,
        .ranks = FC_1D,
        .options = options,
        .open = open_library,
        .plan = make_plan,
        .execute = execute,
        .destroy = free,
        .layouts = FC_STRIDED | FC_PLANAR | FC_OVERLAPPING,
        .set_threads = set_threads,
        .plan_fused = plan_fused,
    };
    return &backend;
}
