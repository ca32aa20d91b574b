/* heFFTe on the CPU, through its C interface. It takes any boxes, so they are chosen here. It
 * counts axes from the fastest. */
#include <heffte_c.h>
#include <limits.h>
#include <stdlib.h>

#include "../plugin.h"
#include "fftcompare_mpi.h"

static const struct {
    const char *name;
    int number;
} engines[] = {
#ifdef Heffte_ENABLE_MKL
    {"mkl", Heffte_BACKEND_MKL},
#endif
#ifdef Heffte_ENABLE_FFTW
    {"fftw", Heffte_BACKEND_FFTW},
#endif
    {"stock", Heffte_BACKEND_STOCK}};

static const struct fc_option options[] = {
    {"engine", FC_OPTION_CHOICE, "mkl|fftw|stock", NULL,
     "what does each rank's transforms; the first that heFFTe was built with"},
    {"division", FC_OPTION_CHOICE, "slabs|pencils", NULL,
     "how a 3D array is divided; slabs while every rank gets one"},
    {"exchange", FC_OPTION_CHOICE, "alltoallv|p2p|p2p-pipelined", "alltoallv",
     "how the ranks pass data on"},
    {0},
};

static int engine;

struct plan {
    heffte_plan handle;
    uint64_t kind, type;
    void *in, *out, *workspace;
};

/* Into how many parts the second of two axes is cut: 1 for slabs, and for pencils as near the root
 * as can be. It is 0 if some rank would hold nothing, on which heFFTe can crash. */
static uint64_t grid_columns(const struct fc_problem *problem, uint64_t processes) {
    const char *division = core->option("division");
    bool slabs = problem->rank == 2 || (division && strcmp(division, "slabs") == 0);
    const uint64_t *n = problem->n;
    uint64_t bins =
        problem->kind & (FC_R2C | FC_C2R) ? n[problem->rank - 1] / 2 + 1 : n[problem->rank - 1];
    uint64_t second = problem->rank == 2 ? bins : n[1], best = 0;
    for (uint64_t columns = 1; columns <= (slabs ? 1 : processes); columns++) {
        uint64_t rows = processes / columns;
        if (processes % columns || rows > n[0] || columns > n[1] ||
            (problem->transposed && (rows > second || columns > bins)))
            continue;
        if (columns == 1 && !division)
            return 1;
        if (!best || columns <= rows)
            best = columns;
    }
    return best;
}

static void cut(struct fc_box *box, uint64_t axis, uint64_t part, uint64_t parts) {
    uint64_t length = box->count[axis];
    box->first[axis] = length * part / parts;
    box->count[axis] = length * (part + 1) / parts - box->first[axis];
}

/* A transposed spectrum lies as the last step leaves it: the first axis is whole, and fastest. */
static int distribute(const struct fc_problem *problem, struct fc_share *share) {
    bool inverse = problem->kind & (FC_C2C_INVERSE | FC_C2R);
    if (problem->in_place && problem->kind & (FC_R2C | FC_C2R))
        return core->fail(FC_UNSUPPORTED, "heFFTe has no real transform in place");
    if (problem->n[0] * problem->n[1] * problem->n[2] / share->processes > INT_MAX / 4)
        return core->fail(FC_UNSUPPORTED, "heFFTe's C interface counts a rank's numbers in int");
    uint64_t columns = grid_columns(problem, share->processes);
    if (!columns)
        return core->fail(FC_UNSUPPORTED, "this size cannot be divided among so many ranks");
    uint64_t rows = share->processes / columns;
    struct fc_box *signal = inverse ? &share->out : &share->in;
    struct fc_box *spectrum = inverse ? &share->in : &share->out;
    cut(signal, 0, share->process / columns, rows);
    cut(signal, 1, share->process % columns, columns);
    cut(spectrum, problem->transposed, share->process / columns, rows);
    cut(spectrum, problem->transposed + 1, share->process % columns, columns);
    for (uint64_t d = 0; problem->transposed && d < problem->rank; d++)
        spectrum->order[d] = (d + 1) % problem->rank;
    return FC_OK;
}

struct corners {
    int low[3], high[3], order[3];
};

static struct corners corners_of(const struct fc_box *box, uint64_t rank) {
    struct corners corners = {.order = {0, 1, 2}};
    for (uint64_t d = 0; d < rank; d++) {
        corners.low[rank - 1 - d] = (int)box->first[d];
        corners.high[rank - 1 - d] = (int)(box->first[d] + box->count[d]) - 1;
        corners.order[rank - 1 - d] = (int)(rank - 1 - box->order[d]);
    }
    return corners;
}

static int create(const struct fc_problem *problem, const struct fc_share *share,
                  heffte_plan *handle) {
    bool inverse = problem->kind & (FC_C2C_INVERSE | FC_C2R);
    struct corners in = corners_of(inverse ? &share->out : &share->in, problem->rank);
    struct corners out = corners_of(inverse ? &share->in : &share->out, problem->rank);
    const char *exchange = core->option("exchange");
    heffte_plan_options chosen = {0};
    heffte_set_default_options(engine, &chosen);
    chosen.use_pencils = problem->rank == 2 || grid_columns(problem, share->processes) > 1;
    chosen.algorithm = strcmp(exchange, "alltoallv") == 0 ? Heffte_RESHAPE_ALGORITHM_ALLTOALLV
                       : strcmp(exchange, "p2p") == 0     ? Heffte_RESHAPE_ALGORITHM_P2P
                                                          : Heffte_RESHAPE_ALGORITHM_P2P_PLINED;
    if (problem->kind & (FC_R2C | FC_C2R))
        return heffte_plan_create_r2c(engine, in.low, in.high, in.order, out.low, out.high,
                                      out.order, 0, fc_communicator(share), &chosen, handle);
    return heffte_plan_create(engine, in.low, in.high, in.order, out.low, out.high, out.order,
                              fc_communicator(share), &chosen, handle);
}

static void destroy(void *handle) {
    struct plan *plan = handle;
    heffte_plan_destroy(plan->handle);
    free(plan->workspace);
    free(plan);
}

static int make_plan(const struct fc_problem *problem, void *share, void *in, void *out,
                     void **handle) {
    struct plan *plan = *handle = malloc(sizeof *plan);
    if (!plan)
        return no_host_memory("a plan");
    *plan = (struct plan){NULL, problem->kind, problem->type, in, out, NULL};
    if (create(problem, share, &plan->handle) != Heffte_SUCCESS) {
        free(plan);
        return core->fail(FC_UNSUPPORTED, "heFFTe cannot divide this size among so many ranks");
    }
    uint64_t numbers = (uint64_t)heffte_size_workspace(plan->handle);
    plan->workspace = aligned_alloc(64, (numbers * 2 * scalar_bytes(problem->type) / 64 + 1) * 64);
    if (plan->workspace)
        return FC_OK;
    destroy(plan);
    return no_host_memory("a workspace");
}

#define RUN(name) name(plan->handle, plan->in, plan->out, plan->workspace, Heffte_SCALE_NONE)

static int execute(void *handle, uint64_t count) {
    const struct plan *plan = handle;
    bool single = plan->type == FC_F32;
    while (count--)
        if (plan->kind == FC_C2C)
            single ? RUN(heffte_forward_c2c_buffered) : RUN(heffte_forward_z2z_buffered);
        else if (plan->kind == FC_C2C_INVERSE)
            single ? RUN(heffte_backward_c2c_buffered) : RUN(heffte_backward_z2z_buffered);
        else if (plan->kind == FC_R2C)
            single ? RUN(heffte_forward_s2c_buffered) : RUN(heffte_forward_d2z_buffered);
        else
            single ? RUN(heffte_backward_c2s_buffered) : RUN(heffte_backward_z2d_buffered);
    return FC_OK;
}

static int open_heffte(const struct fc_core *services) {
    core = services;
    const char *wanted = core->option("engine");
    for (size_t i = 0; i < sizeof engines / sizeof *engines; i++)
        if (!wanted || strcmp(wanted, engines[i].name) == 0) {
            engine = engines[i].number;
            core->describe("library", "heffte-%d.%d.%d-%s", Heffte_VERSION_MAJOR,
                           Heffte_VERSION_MINOR, Heffte_VERSION_PATCH, engines[i].name);
            return FC_OK;
        }
    return core->fail(FC_NO_DEVICE, "this heFFTe was built without %s", wanted);
}

const struct fc_backend *fftcompare_backend_v1(void) {
    static const struct fc_backend backend = {
        .size = sizeof backend,
        .problem_size = sizeof(struct fc_problem),
        .needs_revision = 3,
        .name = "heffte",
        .summary = "heFFTe on the CPU, over MPI ranks",
        .kinds = FOURIER_KINDS,
        .types = FC_F32 | FC_F64,
        .ranks = FC_2D | FC_3D,
        .options = options,
        .open = open_heffte,
        .plan = make_plan,
        .execute = execute,
        .destroy = destroy,
        .group = &fc_mpi,
        .distribute = distribute,
    };
    return &backend;
}
