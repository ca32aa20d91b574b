/* A working fftcompare plugin over MPI, to start from. SPDX-License-Identifier: MIT
 *
 *   mpicc -O2 -shared -fPIC $(pkg-config --cflags fftcompare) skeleton-mpi.c -o mine.so -lm
 *   fftcompare check ./mine.so
 *
 * It sums a 2D transform directly, passing each rank's rows round. Put your library's calls in its
 * place. fftcompare_backend.h has the rules. */
#include <complex.h>
#include <fftcompare_mpi.h>
#include <math.h>
#include <stdlib.h>

static const struct fc_core *core;

struct plan {
    const struct fc_share *share;
    uint64_t rows, columns;
    double complex *in, *out, row[];
};

static double complex root(uint64_t power, uint64_t n) {
    return cexp(-2 * I * acos(-1) * (double)(power % n) / (double)n);
}

static int open_library(const struct fc_core *services) {
    core = services;
    core->describe("library", "skeleton-mpi-1.0");
    return FC_OK;
}

/* Both boxes start as the whole array. Narrow them to what this process holds, which may be
 * nothing. Only if problem->transposed is set may the spectrum have another order or division. */
static int distribute(const struct fc_problem *problem, struct fc_share *share) {
    if (problem->in_place)
        return core->fail(FC_UNSUPPORTED, "only out of place");
    uint64_t first = problem->n[0] * share->process / share->processes;
    uint64_t end = problem->n[0] * (share->process + 1) / share->processes;
    share->in.first[0] = share->out.first[0] = first;
    share->in.count[0] = share->out.count[0] = end - first;
    return FC_OK;
}

/* The buffers hold only this process's boxes. */
static int make_plan(const struct fc_problem *problem, void *share, void *in, void *out,
                     void **handle) {
    struct plan *plan = *handle = malloc(sizeof *plan + problem->n[1] * sizeof *plan->row);
    if (!plan)
        return core->fail(FC_NO_MEMORY, "out of memory for a row");
    *plan = (struct plan){share, problem->n[0], problem->n[1], in, out};
    return FC_OK;
}

static void transform(struct plan *plan) {
    const struct fc_share *share = plan->share;
    uint64_t first = share->in.first[0], count = share->in.count[0], columns = plan->columns;
    memset(plan->out, 0, count * columns * sizeof *plan->out);
    for (uint64_t i = 0; i < plan->rows; i++) {
        uint64_t owner = ((i + 1) * share->processes - 1) / plan->rows;
        for (uint64_t k = 0; owner == share->process && k < columns; k++) {
            plan->row[k] = 0;
            for (uint64_t j = 0; j < columns; j++)
                plan->row[k] += plan->in[(i - first) * columns + j] * root(j * k, columns);
        }
        MPI_Bcast(plan->row, (int)(2 * columns), MPI_DOUBLE, (int)owner, fc_communicator(share));
        for (uint64_t at = 0; at < count * columns; at++)
            plan->out[at] += plan->row[at % columns] * root(i * (first + at / columns), plan->rows);
    }
}

/* The timed loop. Every process is given the same count. */
static int execute(void *plan, uint64_t count) {
    while (count--)
        transform(plan);
    return FC_OK;
}

const struct fc_backend *fftcompare_backend_v1(void) {
    static const struct fc_backend backend = {
        .size = sizeof backend,
        .problem_size = sizeof(struct fc_problem),
        .needs_revision = 3,
        .name = "skeleton-mpi",
        .kinds = FC_C2C,
        .types = FC_F64,
        .ranks = FC_2D,
        .open = open_library,
        .plan = make_plan,
        .execute = execute,
        .destroy = free,
        .group = &fc_mpi,
        .distribute = distribute,
    };
    return &backend;
}
