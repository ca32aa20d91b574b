/* FFTW 3 over MPI. It divides the slowest axis, and in a transposed spectrum the second. */
#include <fftw3-mpi.h>
#include <stdlib.h>

#include "../openmp.h"
#include "../plugin.h"
#include "fftcompare_mpi.h"

/* The same call in either precision. */
#define FFTW(single, name, ...) ((single) ? fftwf_##name(__VA_ARGS__) : fftw_##name(__VA_ARGS__))

/* It has no time limit. With one, FFTW's ranks agree on the time only after measuring a plan, which
 * ranks with less data do less often, so its search can deadlock. */
static const struct fc_option options[] = {
    {"threads", FC_OPTION_THREADS, NULL, "1", "threads in each rank"},
    {"planner", FC_OPTION_CHOICE, "estimate|measure|patient|exhaustive", "measure",
     "how hard to search for a fast plan"},
    {0},
};

static unsigned planner;

struct plan {
    bool single;
    void *handle;
};

static int distribute(const struct fc_problem *problem, struct fc_share *share) {
    bool inverse = problem->kind & (FC_C2C_INVERSE | FC_C2R), single = problem->type == FC_F32;
    struct fc_box *signal = inverse ? &share->out : &share->in;
    struct fc_box *spectrum = inverse ? &share->in : &share->out;
    int rank = (int)problem->rank;
    ptrdiff_t n[3], count[2], first[2];
    for (int d = 0; d < rank; d++)
        n[d] = (ptrdiff_t)spectrum->count[d];
    ptrdiff_t numbers = FFTW(single, mpi_local_size_transposed, rank, n, fc_communicator(share),
                             &count[0], &first[0], &count[1], &first[1]);
    signal->first[0] = (uint64_t)first[0];
    signal->count[0] = (uint64_t)count[0];
    if (problem->kind & (FC_R2C | FC_C2R)) /* padded even out of place */
        signal->pitch = 2 * spectrum->count[rank - 1];
    uint64_t divided = problem->transposed;
    spectrum->first[divided] = (uint64_t)first[divided];
    spectrum->count[divided] = (uint64_t)count[divided];
    spectrum->order[0] = divided;
    spectrum->order[1] = 1 - divided;
    signal->bytes = spectrum->bytes = (uint64_t)numbers * 2 * scalar_bytes(problem->type);
    return FC_OK;
}

#define PLAN(name, ...)                                                                            \
    (single ? (void *)fftwf_mpi_##name(rank, n, in, out, fc_communicator(share), __VA_ARGS__)      \
            : (void *)fftw_mpi_##name(rank, n, in, out, fc_communicator(share), __VA_ARGS__))

static void *search(const struct fc_problem *problem, const struct fc_share *share, void *in,
                    void *out) {
    bool inverse = problem->kind & (FC_C2C_INVERSE | FC_C2R), single = problem->type == FC_F32;
    int rank = (int)problem->rank;
    ptrdiff_t n[3] = {(ptrdiff_t)problem->n[0], (ptrdiff_t)problem->n[1], (ptrdiff_t)problem->n[2]};
    unsigned flags = planner;
    if (problem->transposed)
        flags |= inverse ? FFTW_MPI_TRANSPOSED_IN : FFTW_MPI_TRANSPOSED_OUT;
    return problem->kind == FC_R2C ? PLAN(plan_dft_r2c, flags)
           : problem->kind == FC_C2R
               ? PLAN(plan_dft_c2r, flags)
               : PLAN(plan_dft, inverse ? FFTW_BACKWARD : FFTW_FORWARD, flags);
}

/* A plan owes nothing to an earlier problem's search, but may to its own in an earlier repeat. */
static bool recall_wisdom(bool single, const struct fc_share *share) {
    uint64_t bytes;
    const char *notes = core->recall(&bytes);
    FFTW(single, forget_wisdom, );
    int recalled = notes && FFTW(single, import_wisdom_from_string, notes);
    MPI_Bcast(&recalled, 1, MPI_INT, 0, fc_communicator(share));
    if (recalled)
        FFTW(single, mpi_broadcast_wisdom, fc_communicator(share));
    return recalled;
}

static void remember_wisdom(bool single, const struct fc_share *share) {
    FFTW(single, mpi_gather_wisdom, fc_communicator(share));
    char *notes = share->process == 0 ? FFTW(single, export_wisdom_to_string, ) : NULL;
    if (notes)
        core->remember(notes, strlen(notes) + 1);
    free(notes);
}

static int make_plan(const struct fc_problem *problem, void *share, void *in, void *out,
                     void **handle) {
    struct plan *plan = *handle = malloc(sizeof *plan);
    if (!plan)
        return no_host_memory("a plan");
    plan->single = problem->type == FC_F32;
    bool recalled = recall_wisdom(plan->single, share);
    plan->handle = search(problem, share, in, out);
    if (!plan->handle) {
        free(plan);
        return core->fail(FC_UNSUPPORTED, "FFTW has no plan for this over MPI");
    }
    if (!recalled && planner != FFTW_ESTIMATE)
        remember_wisdom(plan->single, share);
    return FC_OK;
}

static int execute(void *handle, uint64_t count) {
    const struct plan *plan = handle;
    while (count--)
        FFTW(plan->single, execute, plan->handle);
    return FC_OK;
}

static void destroy(void *handle) {
    struct plan *plan = handle;
    FFTW(plan->single, destroy_plan, plan->handle);
    free(plan);
}

static int open_fftw(const struct fc_core *services) {
    core = services;
    const char *level = core->option("planner");
    planner = strcmp(level, "estimate") == 0     ? FFTW_ESTIMATE
              : strcmp(level, "patient") == 0    ? FFTW_PATIENT
              : strcmp(level, "exhaustive") == 0 ? FFTW_EXHAUSTIVE
                                                 : FFTW_MEASURE;
    int threads = (int)core->number("threads");
    if (threads > 1) {
        if (!fftw_init_threads() || !fftwf_init_threads())
            return core->fail(FC_FAILED, "the library could not set up its threads");
        fftw_plan_with_nthreads(threads);
        fftwf_plan_with_nthreads(threads);
        openmp_find(); /* FFTW's loops wake the whole team, which was sized before the rank was
                          bound */
        openmp_set_team((uint64_t)threads);
    }
    fftw_mpi_init();
    fftwf_mpi_init();
    core->describe("library", "%s", fftw_version);
    core->describe("built-for", "%s", fftw_version);
    return FC_OK;
}

const struct fc_backend *fftcompare_backend_v1(void) {
    static const struct fc_backend backend = {
        .size = sizeof backend,
        .problem_size = sizeof(struct fc_problem),
        .needs_revision = 3,
        .name = "fftw-mpi",
        .summary = "FFTW 3, over MPI ranks",
        .kinds = FOURIER_KINDS,
        .types = FC_F32 | FC_F64,
        .ranks = FC_2D | FC_3D,
        .options = options,
        .open = open_fftw,
        .plan = make_plan,
        .execute = execute,
        .destroy = destroy,
        .group = &fc_mpi,
        .distribute = distribute,
    };
    return &backend;
}
