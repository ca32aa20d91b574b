/* A host plugin that lists its plans: the process, the size, and whether it was given its notes. */
#include "dft.h"
#include "trace.h"

#include <inttypes.h>
#include <stdbool.h>
#include <sys/stat.h>

static const struct fc_core *core;
static bool is_wrong;

static struct plan {
    const struct fc_problem *problem;
    void *in, *out;
} plans[2];

/* Counts the processes, by adding a byte to a file. */
static double take_number(void) {
    struct stat about = {0};
    int file = open("processes", O_WRONLY | O_CREAT | O_APPEND, 0600);
    if (write(file, "x", 1) == 1)
        fstat(file, &about);
    close(file);
    return (double)about.st_size;
}

static int open_plugin(const struct fc_core *services) {
    core = services;
    is_wrong = take_number() == core->number("wrong-in");
    return FC_OK;
}

static int make_plan(const struct fc_problem *problem, void *queue, void *in, void *out,
                     void **made) {
    (void)queue;
    uint64_t bytes;
    const void *notes = core->recall(&bytes);
    if (notes && (bytes != sizeof *problem || memcmp(notes, problem, bytes) != 0))
        return core->fail(FC_FAILED, "these are another problem's notes");
    if (!notes)
        usleep((useconds_t)(1000 * core->number("search-ms")));
    core->remember(problem, sizeof *problem);
    trace(core, "process,size,recalled", "%d,%" PRIu64 ",%d\n", getpid(), problem->n[0], !!notes);
    struct plan *plan = *made = &plans[problem->kind != FC_C2C];
    *plan = (struct plan){problem, in, out};
    return FC_OK;
}

static int execute(void *made, uint64_t count) {
    const struct plan *plan = made;
    while (count--)
        dft(plan->problem, is_wrong == (plan == plans) ? 1 : -1, plan->in, plan->out);
    return FC_OK;
}

static void destroy(void *plan) {
    (void)plan;
}

static const struct fc_option options[] = {
    {"search-ms", FC_OPTION_INTEGER, NULL, "0", "the time to plan without notes"},
    {"wrong-in", FC_OPTION_INTEGER, NULL, "0", "which process has the wrong sign, from 1"},
    TRACE_OPTION,
    {0}};

const struct fc_backend *fftcompare_backend_v1(void) {
    static struct fc_backend table = {SIMPLE_TABLE("searching"), .needs_revision = 2,
                                      .destroy = destroy};
    table.kinds |= FC_C2C_INVERSE;
    return &table;
}
