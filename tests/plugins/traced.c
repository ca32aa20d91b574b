/* A host plugin that lists its executions, and the state that each found. Preloaded into a worker,
 * it also stands in for the clock and the scheduler, so nothing in the list depends on the load.
 *
 *   name, count  the option, and the executions that were asked for
 *   wake         how often the worker has been woken: a turn is the calls of one wake
 *   data         the input: random, zeros, repeated (two members alike), or spoilt (not normal)
 *   cpu, pinned  where the worker has gone since it was woken, or -1, and whether it must stay
 *   flushed      the percentage of the buffers' pages flushed since the last call
 *   absent       how many of the buffers' pages had no memory yet when the plan was made */
#include "dft.h"
#include "flushes.h"
#include "trace.h"

#include <inttypes.h>
#include <sched.h>
#include <signal.h>
#include <stdbool.h>
#include <sys/mman.h>
#include <time.h>

#define REPLACES __attribute__((visibility("default")))

static const struct fc_core *core;
static double now_ns;
static volatile sig_atomic_t wakes, cpu = -1, calls_since_wake, flushed_pages;
static bool pinned;
static size_t page_bytes, watched_pages, absent_pages;

static struct plan {
    const struct fc_problem *problem;
    char *in, *out;
} only_plan;

/* Without a plan it runs fast, to cut the measuring of limits short. */
REPLACES int clock_gettime(clockid_t clock, struct timespec *time) {
    (void)clock;
    int64_t whole = llround(now_ns += only_plan.problem ? 0 : 1e7);
    *time = (struct timespec){whole / 1000000000, whole % 1000000000};
    return 0;
}

REPLACES int sched_getcpu(void) {
    return cpu;
}

REPLACES int sched_setaffinity(pid_t pid, size_t bytes, const cpu_set_t *set) {
    cpu_set_t all;
    sched_getaffinity(pid, sizeof all, &all);
    pinned = CPU_COUNT_S(bytes, set) < CPU_COUNT(&all);
    for (size_t i = 0; CPU_COUNT_S(bytes, set) == 1 && i < 8 * bytes; i++)
        if (CPU_ISSET_S(i, bytes, set))
            cpu = (int)i;
    return 0;
}

/* The kernel may wake a process on any CPU. */
static void on_wake(int number) {
    (void)number;
    wakes++;
    calls_since_wake = 0;
    cpu = -1;
}

/* Between calls the buffers are inaccessible. */
static void on_touch(int number, siginfo_t *info, void *context) {
    char *address = info->si_addr;
    if (info->si_code != SEGV_ACCERR)
        signal(number, SIG_DFL);
    flushed_pages += is_flush(context);
    mprotect(address - (uintptr_t)address % page_bytes, page_bytes, PROT_READ | PROT_WRITE);
}

/* Gives the number of pages that lie wholly inside the buffer. */
static size_t protect(const struct plan *plan, char *buffer, int access) {
    size_t bytes = points_of(plan->problem) * plan->problem->batch * sizeof(float complex);
    size_t before = -(uintptr_t)buffer % page_bytes;
    size_t pages = bytes > before ? (bytes - before) / page_bytes : 0;
    mprotect(buffer + before, pages * page_bytes, access);
    return pages;
}

static size_t protect_buffers(const struct plan *plan, int access) {
    return protect(plan, plan->in, access) +
           (plan->out == plan->in ? 0 : protect(plan, plan->out, access));
}

static size_t count_absent(const struct plan *plan, char *buffer) {
    char *first = buffer + -(uintptr_t)buffer % page_bytes;
    size_t absent = 0;
    for (size_t i = protect(plan, buffer, PROT_READ | PROT_WRITE); i-- > 0;) {
        unsigned char state = 0;
        mincore(first + i * page_bytes, page_bytes, &state);
        absent += !(state & 1);
    }
    return absent;
}

static int open_plugin(const struct fc_core *services) {
    core = services;
    page_bytes = (size_t)sysconf(_SC_PAGESIZE);
    sigaction(SIGCONT, &(struct sigaction){.sa_handler = on_wake, .sa_flags = SA_RESTART}, NULL);
    sigaction(SIGSEGV, &(struct sigaction){.sa_sigaction = on_touch, .sa_flags = SA_SIGINFO}, NULL);
    return FC_OK;
}

static int make_plan(const struct fc_problem *problem, void *queue, void *in, void *out,
                     void **made) {
    (void)queue;
    only_plan = (struct plan){problem, in, out};
    absent_pages = count_absent(&only_plan, in) + count_absent(&only_plan, out);
    *made = &only_plan;
    return FC_OK;
}

static const char *describe_data(const struct plan *plan) {
    const float *values = (const float *)plan->in;
    uint64_t member = 2 * points_of(plan->problem), all = member * plan->problem->batch;
    uint64_t zeros = 0, normal = 0, repeats = 0;
    for (uint64_t i = 0; i < all; i++) {
        zeros += values[i] == 0;
        normal += isnormal(values[i]) != 0;
        repeats += i >= member && values[i] == values[i - member];
    }
    return zeros == all        ? "zeros"
           : 2 * normal < all  ? "spoilt"
           : 4 * repeats > all ? "repeated"
                               : "random";
}

static double slowness(void) {
    double slowed = calls_since_wake == (int)core->number("stalls") ? 1.4 : 1;
    return slowed * (1 + core->number("wavers") * (wakes % 3 == 0));
}

static int execute(void *made, uint64_t count) {
    const struct plan *plan = made;
    protect_buffers(plan, PROT_READ | PROT_WRITE);
    trace(core, "name,count,wake,data,cpu,pinned,flushed,absent",
          "%s,%" PRIu64 ",%d,%s,%d,%d,%zu,%zu\n", core->option("name"), count, wakes,
          describe_data(plan), cpu, pinned,
          watched_pages ? 100 * (size_t)flushed_pages / watched_pages : 0, absent_pages);
    for (uint64_t i = 0; i < (plan->problem->in_place ? count : 1); i++)
        dft(plan->problem, -1, plan->in, plan->out);
    calls_since_wake++;
    now_ns += core->number("ns") * (double)count * slowness();
    flushed_pages = 0;
    watched_pages = protect_buffers(plan, PROT_NONE);
    return FC_OK;
}

static void destroy(void *plan) {
    protect_buffers(plan, PROT_READ | PROT_WRITE);
    only_plan = (struct plan){0};
}

static const struct fc_option options[] = {
    {"name", FC_OPTION_TEXT, NULL, "a", "what the trace calls it"},
    {"ns", FC_OPTION_NUMBER, NULL, "10000", "the time of a batch"},
    {"stalls", FC_OPTION_INTEGER, NULL, "0", "which call of each wake is 40% slower, from 1"},
    {"wavers", FC_OPTION_NUMBER, NULL, "0", "by what share every third wake is slower"},
    TRACE_OPTION,
    {0}};

const struct fc_backend *fftcompare_backend_v1(void) {
    static const struct fc_backend table = {SIMPLE_TABLE("traced"), .destroy = destroy};
    return &table;
}
