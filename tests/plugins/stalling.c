/* A host plugin on its own clock, which stalls once in so many calls. */
#include "dft.h"
#include "own_clock.h"
#include "trace.h"

#include <inttypes.h>
#include <stdbool.h>

static const struct fc_core *core;
static uint64_t calls, executions;
static double idle_since_ns;

static struct plan {
    const struct fc_problem *problem;
    void *in, *out;
} only_plan;

static int open_plugin(const struct fc_core *services) {
    core = services;
    return FC_OK;
}

static int make_plan(const struct fc_problem *problem, void *queue, void *in, void *out,
                     void **made) {
    (void)queue;
    only_plan = (struct plan){problem, in, out};
    *made = &only_plan;
    return FC_OK;
}

static int execute(void *made, uint64_t count) {
    const struct plan *plan = made;
    uint64_t every = (uint64_t)core->number("every");
    bool rested = now_ns - idle_since_ns > 5e3;
    bool wrong = rested && calls > 100 && core->number("drowsy") > 0;
    trace(core, "name,count,finite", "%s,%" PRIu64 ",%d\n", core->option("name"), count,
          isnormal(creal(load(plan->problem, plan->in, 0))) != 0);
    for (uint64_t i = 0; i < (plan->problem->in_place ? count : 1); i++)
        dft(plan->problem, wrong ? 1 : -1, plan->in, plan->out);
    now_ns += 1e3 * (core->number("call") + core->number("us") * (double)count);
    /* Only a lone batch stalls, so that the turns do not. */
    calls += count == 1;
    if (every && count == 1 && calls % every == 0)
        now_ns += 1e3 * core->number("stall");
    uint64_t period = (uint64_t)core->number("period");
    uint64_t stalls = period ? (executions + count) / period - executions / period : 0;
    now_ns += 1e3 * core->number("stall") * (double)stalls;
    executions += count;
    if (core->number("naps") > 0)
        usleep((useconds_t)core->number("naps"));
    idle_since_ns = now_ns;
    return FC_OK;
}

static void destroy(void *plan) {
    (void)plan;
}

static const struct fc_option options[] = {
    {"name", FC_OPTION_TEXT, NULL, "a", "what the trace calls it"},
    {"us", FC_OPTION_NUMBER, NULL, "10", "the time of a batch"},
    {"call", FC_OPTION_NUMBER, NULL, "0", "microseconds that each call adds"},
    {"every", FC_OPTION_INTEGER, NULL, "0", "one in how many calls stalls"},
    {"period", FC_OPTION_INTEGER, NULL, "0", "or one in how many executions"},
    {"stall", FC_OPTION_NUMBER, NULL, "5000", "for how many microseconds"},
    {"drowsy", FC_OPTION_INTEGER, NULL, "0", "whether it comes to be wrong after each rest"},
    {"naps", FC_OPTION_INTEGER, NULL, "0", "real microseconds that each call sleeps"},
    TRACE_OPTION,
    {0}};

const struct fc_backend *fftcompare_backend_v1(void) {
    static const struct fc_backend table = {SIMPLE_TABLE("stalling"), .destroy = destroy};
    return &table;
}
