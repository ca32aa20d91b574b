/* A host plugin with a thread of its own and no option for it. While it executes, it says on
 * standard error how many CPUs each of its two threads may use, whenever that changes. */
#include "dft.h"

#include <pthread.h>
#include <sched.h>
#include <stdatomic.h>
#include <stdio.h>
#include <unistd.h>

static const struct fc_core *core;
static pthread_t helper;
static atomic_int started, closing;

static struct plan {
    const struct fc_problem *problem;
    void *in, *out;
} only_plan;

static void *help(void *spins) {
    started = 1;
    while (!closing)
        if (!spins)
            pause();
    return NULL;
}

static int open_plugin(const struct fc_core *services) {
    core = services;
    if (pthread_create(&helper, NULL, help, core->number("spins") > 0 ? &helper : NULL))
        return FC_FAILED;
    while (!started) /* or the work of starting it would look like spinning */
        usleep(1000);
    return FC_OK;
}

/* The first plan also starts the library, and each holds a table. */
static int make_plan(const struct fc_problem *problem, void *queue, void *in, void *out,
                     void **made) {
    static int plans;
    (void)queue;
    if (plans++ == 0)
        usleep((useconds_t)(1000 * core->number("start-ms")));
    only_plan = (struct plan){problem, in, out};
    *made = malloc(1 + (size_t)core->number("table"));
    return FC_OK;
}

static int cpus_of(pthread_t thread) {
    cpu_set_t set;
    pthread_getaffinity_np(thread, sizeof set, &set);
    return CPU_COUNT(&set);
}

static int execute(void *made, uint64_t count) {
    static int said;
    (void)made;
    int own = cpus_of(pthread_self()), helpers = cpus_of(helper);
    if (said != own + helpers)
        fprintf(stderr, "cpus %d and %d\n", own, helpers);
    said = own + helpers;
    while (count--)
        dft(only_plan.problem, -1, only_plan.in, only_plan.out);
    return FC_OK;
}

static const struct fc_option options[] = {
    {"spins", FC_OPTION_INTEGER, NULL, "1", "whether its thread spins or sleeps"},
    {"start-ms", FC_OPTION_INTEGER, NULL, "0", "what its first plan takes"},
    {"table", FC_OPTION_INTEGER, NULL, "0", "the bytes that a plan holds"},
    {0}};

const struct fc_backend *fftcompare_backend_v1(void) {
    static const struct fc_backend table = {SIMPLE_TABLE("spinning"), .destroy = free};
    return &table;
}
