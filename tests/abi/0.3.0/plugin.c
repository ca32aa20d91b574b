/* A plugin of release 0.3.0 that relies on what revision 3 added: a scaled inverse and quick plans.
 * With OVER_MPI, ranks share its rows, and a transposed spectrum is divided by columns.
 * SPDX-License-Identifier: MIT */
#include <complex.h>
#include <fftcompare_backend.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#ifdef OVER_MPI
#include <fftcompare_mpi.h>
#endif

enum { LONGEST = 8 };

static const struct fc_core *core;

struct plan {
    const struct fc_problem *problem;
    const struct fc_share *share; /* NULL without ranks */
    struct fc_box in_box, out_box;
    const double complex *in;
    double complex *out;
};

/* The row and column of a box's element. */
static void locate(const struct fc_box *box, uint64_t place, uint64_t at[2]) {
    uint64_t slow = box->order[0], fast = box->order[1];
    at[slow] = box->first[slow] + place / box->count[fast];
    at[fast] = box->first[fast] + place % box->count[fast];
}

static void transform(const struct plan *plan) {
    const uint64_t *n = plan->problem->n;
    int inverse = plan->problem->kind == FC_C2C_INVERSE;
    double complex x[LONGEST][LONGEST] = {0};
    uint64_t at[2];
    for (uint64_t i = 0; i < plan->in_box.count[0] * plan->in_box.count[1]; i++) {
        locate(&plan->in_box, i, at);
        x[at[0]][at[1]] = plan->in[i];
    }
#ifdef OVER_MPI
    MPI_Allreduce(MPI_IN_PLACE, x, 2 * LONGEST * LONGEST, MPI_DOUBLE, MPI_SUM,
                  fc_communicator(plan->share));
#endif
    for (uint64_t i = 0; i < plan->out_box.count[0] * plan->out_box.count[1]; i++) {
        double complex sum = 0;
        locate(&plan->out_box, i, at);
        for (uint64_t row = 0; row < n[0]; row++)
            for (uint64_t column = 0; column < n[1]; column++) {
                double turns = (double)(row * at[0] % n[0]) / (double)n[0] +
                               (double)(column * at[1] % n[1]) / (double)n[1];
                sum += x[row][column] * cexp((inverse ? 2 : -2) * I * acos(-1) * turns);
            }
        plan->out[i] = inverse && !plan->share ? sum / (double)(n[0] * n[1]) : sum;
    }
}

static int execute(void *handle, uint64_t count) {
    while (count--)
        transform(handle);
    return FC_OK;
}

static int make_plan(const struct fc_problem *problem, void *queue, void *in, void *out,
                     void **handle) {
    if (problem->n[0] > LONGEST || problem->n[1] > LONGEST || problem->batch > 1)
        return core->fail(FC_UNSUPPORTED, "only one transform, of up to %d a side", LONGEST);
    const struct fc_share *share = queue;
    struct fc_box whole = {.count = {problem->n[0], problem->n[1], 1}, .order = {0, 1, 2}};
    struct plan plan = {problem, share, share ? share->in : whole, share ? share->out : whole,
                        in,      out};
    if (problem->kind == FC_C2C_INVERSE && !share)
        core->flag("scaled");
    *handle = malloc(sizeof plan);
    if (!*handle)
        return core->fail(FC_NO_MEMORY, "out of memory for a plan");
    memcpy(*handle, &plan, sizeof plan);
    return FC_OK;
}

#ifdef OVER_MPI
static void divide(const struct fc_share *share, uint64_t axis, struct fc_box *box) {
    uint64_t length = box->count[axis];
    box->first[axis] = length * share->process / share->processes;
    box->count[axis] = length * (share->process + 1) / share->processes - box->first[axis];
    box->order[0] = axis;
    box->order[1] = 1 - axis;
}

static int distribute(const struct fc_problem *problem, struct fc_share *share) {
    divide(share, problem->transposed && problem->kind == FC_C2C_INVERSE, &share->in);
    divide(share, problem->transposed && problem->kind == FC_C2C, &share->out);
    return FC_OK;
}
#else
static void set_threads(uint64_t threads) {
    (void)threads;
}

static int plan_quickly(const struct fc_problem *problem, void *queue, void *in, void *out,
                        void **handle) {
    fputs("third: a quick plan\n", stderr);
    return make_plan(problem, queue, in, out, handle);
}

static const struct fc_option options[] = {
    {"threads", FC_OPTION_THREADS, NULL, "1", "it uses one, however many it may"}, {0}};
#endif

static int open_library(const struct fc_core *services) {
    core = services;
    core->describe("library", "third-1.0");
    return FC_OK;
}

const struct fc_backend *fftcompare_backend_v1(void) {
    static const struct fc_backend backend = {
        .size = sizeof backend,
        .problem_size = sizeof(struct fc_problem),
        .needs_revision = 3,
        .name = "third",
        .kinds = FC_C2C | FC_C2C_INVERSE,
        .types = FC_F64,
        .ranks = FC_2D,
        .open = open_library,
        .plan = make_plan,
        .execute = execute,
        .destroy = free,
#ifdef OVER_MPI
        .group = &fc_mpi,
        .distribute = distribute,
#else
        .options = options,
        .set_threads = set_threads,
        .plan_quickly = plan_quickly,
#endif
    };
    return &backend;
}
