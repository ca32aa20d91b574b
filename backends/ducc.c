/* ducc, the successor of the pocketfft inside NumPy and SciPy. */
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "ducc_calls.h"
#include "plugin.h"

static const struct fc_option options[] = {
    {"threads", FC_OPTION_THREADS, NULL, "1", "the most threads to use; fewer are tried"},
    {0},
};

static uint64_t threads; /* for the next plan */

static int check(enum ducc_outcome outcome, const char *doing) {
    if (outcome == DUCC_FAILED)
        return core->fail(FC_FAILED, "%s: %s", doing, ducc_reason());
    return outcome == DUCC_NO_MEMORY ? no_host_memory("ducc's tables and scratch space") : FC_OK;
}

/* A batch is one or two more dimensions. ducc has faster ways for a transform without any. */
static struct ducc_array array_of(const struct layout *layout, const struct side *side, void *data,
                                  uint64_t row_length, size_t *dimensions) {
    struct ducc_array array = {.data = data};
    uint64_t group = layout->group ? layout->group : layout->batch;
    size_t count = 0;
    if (layout->batch > group) {
        array.shape[count] = layout->batch / group;
        array.stride[count++] = (ptrdiff_t)(side->group_bytes / side->element_bytes);
    }
    if (group > 1) {
        array.shape[count] = group;
        array.stride[count++] = (ptrdiff_t)side->distance;
    }
    for (unsigned d = 0; d < layout->rank; d++) {
        array.shape[count] = d + 1 < layout->rank ? layout->n[d] : row_length;
        array.stride[count++] = (ptrdiff_t)side->stride[d];
    }
    *dimensions = count;
    return array;
}

/* By the fastest of a few runs each. The first run also warms up. */
static int race(void *const plans[2], size_t *winner) {
    enum { FEWEST_ROUNDS = 2, MOST_ROUNDS = 8 };
    static const double RACE_SECONDS = 0.1, CLEAR_LEAD = 1.5;
    double fastest[2] = {INFINITY, INFINITY}, began = now_seconds();
    for (int round = 1; round <= MOST_ROUNDS; round++) {
        for (size_t i = 0; i < 2; i++) {
            double start = now_seconds();
            int status = check(ducc_execute(plans[i], 1), "planning");
            if (status != FC_OK)
                return status;
            fastest[i] = fmin(fastest[i], now_seconds() - start);
        }
        *winner = fastest[1] < fastest[0];
        if (round >= FEWEST_ROUNDS && (now_seconds() - began > RACE_SECONDS ||
                                       fastest[!*winner] > CLEAR_LEAD * fastest[*winner]))
            break;
    }
    return FC_OK;
}

/* The call on arrays vectorises across rows, which pays while several of them fit in the cache. */
static int plan_faster_way(struct ducc_problem problem, void **plan) {
    void *plans[2] = {NULL, NULL};
    size_t winner = 0;
    int status = FC_OK;
    for (size_t i = 0; i < 2 && status == FC_OK; i++) {
        problem.by_rows = i;
        status = check(ducc_plan(&problem, &plans[i]), "planning");
    }
    if (status == FC_OK)
        status = race(plans, &winner);
    ducc_destroy(plans[!winner]);
    *plan = plans[winner];
    if (status != FC_OK)
        ducc_destroy(*plan);
    return status;
}

static int make_plan(const struct fc_problem *problem, void *queue, void *in, void *out,
                     void **plan) {
    (void)queue;
    struct layout layout = layout_of(problem);
    if (layout.real && layout.in_place && (layout.in.step != 1 || layout.out.step != 1))
        return lacks_strides();
    struct ducc_problem own = {
        .family = layout.cosine    ? DUCC_DCT
                  : layout.sine    ? DUCC_DST
                  : !layout.real   ? DUCC_C2C
                  : layout.inverse ? DUCC_C2R
                                   : DUCC_R2C,
        .type = (int)(layout.cosine + layout.sine),
        .forward = !layout.inverse,
        .single = problem->type == FC_F32,
        .rank = layout.rank,
        .threads = threads,
    };
    own.in = array_of(&layout, &layout.in, in, layout.inverse ? layout.bins : layout.length,
                      &own.dimensions);
    own.out = array_of(&layout, &layout.out, out, layout.inverse ? layout.length : layout.bins,
                       &own.dimensions);
    own.by_rows = ducc_has_rows(&own);
    if (own.by_rows && layout.batch > 1) {
        memset(in, 0, layout.in.span_bytes); /* which stay finite */
        return plan_faster_way(own, plan);
    }
    return check(ducc_plan(&own, plan), "planning");
}

static int execute(void *plan, uint64_t count) {
    return check(ducc_execute(plan, count), "transforming");
}

static void set_threads(uint64_t count) {
    threads = count;
}

/* It is compiled for the processor that built it, and a cluster's nodes may be older. */
static bool runs_here(void) {
#ifdef __x86_64__
    return (!strstr(ducc_build, "avx512") || __builtin_cpu_supports("avx512f")) &&
           (!strstr(ducc_build, "avx2") || __builtin_cpu_supports("avx2"));
#else
    return true;
#endif
}

static int open_ducc(const struct fc_core *services) {
    core = services;
    if (!runs_here())
        return core->fail(FC_NO_DEVICE,
                          "it was compiled for %s, which this processor lacks; build it here",
                          ducc_build);
    core->describe("library", "ducc-%s-%s", DUCC_VERSION, ducc_build);
    core->describe("built-for", "%s", ducc_build);
    core->describe("threading", "pthreads");
    threads = (uint64_t)core->number("threads");
    /* Or it would read OMP_NUM_THREADS, and fail on a list such as 2,1. */
    setenv("DUCC0_NUM_THREADS", "1", 1);
    return check(ducc_start_threads(threads), "starting threads");
}

const struct fc_backend *fftcompare_backend_v1(void) {
    static const struct fc_backend backend = {
        .size = sizeof backend,
        .problem_size = sizeof(struct fc_problem),
        .name = "ducc",
        .summary = "ducc, the successor of pocketfft, on the CPU",
        .kinds = FOURIER_KINDS | COSINE_KINDS | SINE_KINDS,
        .types = FC_F32 | FC_F64,
        .ranks = ALL_RANKS,
        .options = options,
        .open = open_ducc,
        .layouts = FC_STRIDED | FC_OVERLAPPING | FC_GROUPED,
        .plan = make_plan,
        .execute = execute,
        .destroy = ducc_destroy,
        .set_threads = set_threads,
    };
    return &backend;
}
