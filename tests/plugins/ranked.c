/* The skeleton over MPI, with a fault on one rank. It strikes only at sizes with 6 columns. */
#include <mpi.h>
#include <signal.h>
#include <stdbool.h>
#include <stdio.h>
#include <time.h>
#include <unistd.h>

static int pass_row(void *row, int count, MPI_Datatype type, int owner, MPI_Comm communicator);
#define MPI_Bcast(row, count, type, owner, communicator)                                           \
    ((type) == MPI_DOUBLE ? pass_row : MPI_Bcast)(row, count, type, owner, communicator)
#define fftcompare_backend_v1 sound_backend
#include "../../backends/skeleton-mpi.c" /* NOLINT(bugprone-suspicious-include) */
#undef fftcompare_backend_v1
#undef MPI_Bcast

enum { STRUCK_COLUMNS = 6 };

static bool struck_size, struck_rank;

static bool all_have(const char *fault) {
    return struck_size && strcmp(core->option("fault"), fault) == 0;
}

static bool has(const char *fault) {
    return struck_rank && all_have(fault);
}

static int pass_row(void *row, int count, MPI_Datatype type, int owner, MPI_Comm communicator) {
    double lost[2 * STRUCK_COLUMNS];
    return MPI_Bcast(has("no-exchange") && owner == 0 ? lost : row, count, type, owner,
                     communicator);
}

static void note(const char *what) {
    FILE *file = core->option("trace") ? fopen(core->option("trace"), "ae") : NULL;
    if (file) {
        fprintf(file, "%s %d\n", what, (int)getpid());
        fclose(file);
    }
}

static int distribute_badly(const struct fc_problem *problem, struct fc_share *share) {
    struck_size = problem->n[1] == STRUCK_COLUMNS;
    struck_rank = share->process == 1;
    int status = distribute(problem, share);
    share->in.count[0] = share->out.count[0] -= has("gap");
    share->in.first[0] = share->out.first[0] -= has("overlap");
    if (all_have("order")) {
        share->out.order[0] = 1;
        share->out.order[1] = 0;
    }
    if (has("room"))
        share->out.bytes = (uint64_t)1 << 50;
    return status;
}

/* It is slow, unless the first process has long notes with every byte in them. */
static void search(const struct fc_share *share) {
    static unsigned char notes[30000];
    uint64_t bytes;
    const void *recalled = core->recall(&bytes);
    for (size_t i = 0; i < sizeof notes; i++)
        notes[i] = (unsigned char)i;
    if (share->process > 0 || (bytes == sizeof notes && memcmp(recalled, notes, bytes) == 0))
        return;
    note("searching");
    nanosleep(&(struct timespec){0, 150000000}, NULL);
    core->remember(notes, sizeof notes);
}

static int plan_badly(const struct fc_problem *problem, void *share, void *in, void *out,
                      void **handle) {
    if (struck_size)
        note("planning");
    if (has("no-plan"))
        return core->fail(FC_FAILED, "planted");
    if (all_have("no-plan"))
        MPI_Barrier(fc_communicator(share));
    if (all_have("search"))
        search(share);
    return make_plan(problem, share, in, out, handle);
}

static void spoil(struct plan *plan) {
    const struct fc_share *share = plan->share;
    uint64_t count = share->out.count[0] * plan->columns;
    if (has("bin"))
        plan->out[count - 1] *= 1 + 1e-10;
    if (has("nan"))
        plan->out[count / 2] = NAN;
    if (has("overrun"))
        plan->out[count] = 0;
    if (all_have("swap"))
        MPI_Sendrecv_replace(plan->out, (int)(2 * count), MPI_DOUBLE, !share->process, 0,
                             !share->process, 0, fc_communicator(share), MPI_STATUS_IGNORE);
    if (has("slow"))
        nanosleep(&(struct timespec){0, 20000000}, NULL);
}

static int execute_badly(void *plan, uint64_t count) {
    if (has("segv") || has("kill"))
        raise(has("kill") ? SIGKILL : SIGSEGV);
    if (has("exit"))
        exit(0);
    if (has("error"))
        return core->fail(FC_FAILED, "planted");
    if (has("hang"))
        note("hanging");
    while (has("hang"))
        pause();
    if (all_have("lazy"))
        usleep(20);
    for (count = all_have("lazy") ? 1 : count; count--; spoil(plan))
        execute(plan, 1);
    return FC_OK;
}

__attribute__((visibility("default"))) const struct fc_backend *fftcompare_backend_v1(void) {
    static const struct fc_option options[] = {
        {"fault", FC_OPTION_TEXT, NULL, "none", "what goes wrong"},
        {"trace", FC_OPTION_PATH, NULL, NULL, "a file for the ranks' process numbers"},
        {0}};
    static struct fc_backend backend;
    backend = *sound_backend();
    backend.name = "ranked";
    backend.options = options;
    backend.distribute = distribute_badly;
    backend.plan = plan_badly;
    backend.execute = execute_badly;
    return &backend;
}
