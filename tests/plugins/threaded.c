/* A plugin whose speed depends on its threads, though it starts none. It says on standard error
 * what it was given and what it planned. With OWN_KEYS in the environment, it declares the options
 * that the core would otherwise add. With FIXED_THREADS it lacks the hooks of revision 2, and with
 * BAD_TEXT all its words have control characters and Latin-1. With QUICK_BEST it has quick plans,
 * which are fastest on that many threads. With CROWDED, a process's first two executions are slow.
 */
#include "dft.h"

#include <sched.h>
#include <stddef.h>
#include <stdio.h>
#include <unistd.h>

static const struct fc_option options[] = {
    {"name", FC_OPTION_TEXT, NULL, "unnamed", "a key that the core also has"},
    {"force-threads", FC_OPTION_TEXT, NULL, "unforced", "another"},
    {"threads", FC_OPTION_THREADS, NULL, "1", "threads that a plan may use"},
    {"best", FC_OPTION_INTEGER, NULL, "1", "the count that is fastest"},
    {"plan-ms", FC_OPTION_INTEGER, NULL, "0", "how long a search takes"},
    {"no-memory", FC_OPTION_INTEGER, NULL, "0", "a count that does not fit"},
    {"fails", FC_OPTION_INTEGER, NULL, "0", "a count whose executions fail"},
    {0},
};

#define BAD "a\001b\033c\351d"

static const struct fc_core *core;
static uint64_t threads;

struct plan {
    struct fc_problem problem;
    void *in, *out;
    unsigned sleep_us;
    uint64_t threads;
};

static int open_threaded(const struct fc_core *services) {
    core = services;
    threads = (uint64_t)core->number("threads");
    if (getenv("BAD_TEXT")) {
        core->describe("library", BAD);
        core->describe("threading", BAD);
        core->describe("code-path", "%0126d\303\251", 0);
    }
    if (getenv("BUILT_FOR"))
        core->describe("built-for", "%s", getenv("BUILT_FOR"));
    cpu_set_t cores;
    sched_getaffinity(0, sizeof cores, &cores);
    fprintf(stderr, "opened on %d CPUs\n", CPU_COUNT(&cores));
    if (getenv("OWN_KEYS"))
        fprintf(stderr, "given %s and %s\n", core->option("name"), core->option("force-threads"));
    return FC_OK;
}

static int plan_for(double best, const struct fc_problem *problem, void *in, void *out,
                    void **handle) {
    double doublings = fabs(log2((double)threads / best));
    struct plan *plan = *handle = malloc(sizeof *plan);
    *plan = (struct plan){*problem, in, out, (unsigned)(1000 + 8000 * doublings), threads};
    return FC_OK;
}

static int plan_quickly(const struct fc_problem *problem, void *queue, void *in, void *out,
                        void **handle) {
    (void)queue;
    const char *best = getenv("QUICK_BEST");
    return plan_for(best ? strtod(best, NULL) : 1, problem, in, out, handle);
}

static int make_plan(const struct fc_problem *problem, void *queue, void *in, void *out,
                     void **handle) {
    (void)queue;
    if (threads == (uint64_t)core->number("no-memory"))
        return core->fail(FC_NO_MEMORY, "%s", getenv("BAD_TEXT") ? BAD : "too large");
    if (getenv("BAD_TEXT"))
        core->flag(BAD);
    uint64_t bytes;
    const unsigned *notes = core->recall(&bytes);
    if (notes) {
        fprintf(stderr, "recalled %u bytes of %u with %u\n", (unsigned)bytes, *notes,
                (unsigned)threads);
    } else {
        if (problem->n[0] > 4) /* not the plan that starts the library */
            fprintf(stderr, "searched with %u\n", (unsigned)threads);
        usleep(1000 * (unsigned)core->number("plan-ms"));
        core->remember(&(unsigned){(unsigned)threads}, sizeof(unsigned));
    }
    return plan_for(core->number("best"), problem, in, out, handle);
}

static int execute(void *handle, uint64_t count) {
    const struct plan *plan = handle;
    if (plan->threads == (uint64_t)core->number("fails"))
        return core->fail(FC_FAILED, "planted");
    static int executions;
    while (count--) {
        if (getenv("CROWDED") && plan->problem.n[0] > 4 && executions++ < 2)
            usleep(300000);
        dft(&plan->problem, -1, plan->in, plan->out);
        usleep(plan->sleep_us);
    }
    return FC_OK;
}

static void set_threads(uint64_t count) {
    threads = count;
}

static int lend_threads(uint64_t count, void (*work)(void *context, uint64_t part), void *context) {
    fprintf(stderr, "lent %u\n", (unsigned)count);
    while (count--)
        work(context, count);
    return FC_OK;
}

const struct fc_backend *fftcompare_backend_v1(void) {
    static struct fc_backend backend = {
        .size = sizeof backend,
        .problem_size = sizeof(struct fc_problem),
        .needs_revision = 2,
        .kinds = FC_C2C,
        .types = FC_F32,
        .ranks = FC_1D,
        .open = open_threaded,
        .plan = make_plan,
        .execute = execute,
        .destroy = free,
        .set_threads = set_threads,
        .lend_threads = lend_threads,
    };
    backend.options = getenv("OWN_KEYS") ? options : options + 2;
    backend.name = getenv("BAD_TEXT") ? BAD : "threaded";
    backend.plan_quickly = getenv("QUICK_BEST") ? plan_quickly : NULL;
    if (getenv("FIXED_THREADS"))
        backend.size = offsetof(struct fc_backend, set_threads);
    return &backend;
}
