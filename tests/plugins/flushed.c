/* A host plugin that is preloaded into a worker, to see all the buffers that the core maps. At the
 * first execution after a wake, it lists how many there are, and how many have been flushed. */
#include "dft.h"
#include "flushes.h"
#include "trace.h"

#include <sys/mman.h>
#include <sys/syscall.h>

#define REPLACES __attribute__((visibility("default")))

enum { MOST_BUFFERS = 32 };

static const struct fc_core *core;
static void *volatile buffers[MOST_BUFFERS];
static volatile sig_atomic_t woken, flushed;
static size_t page_bytes;

static void replace(void *old, void *fresh) {
    size_t i = 0;
    while (i < MOST_BUFFERS - 1 && buffers[i] != old)
        i++;
    buffers[i] = fresh;
}

REPLACES void *mmap(void *place, size_t bytes, int access, int flags, int file, off_t offset) {
    long address = syscall(SYS_mmap, place, bytes, access, flags, file, offset);
    memcpy(&place, &address, sizeof place);
    if (core && (flags & ~MAP_POPULATE) == (MAP_PRIVATE | MAP_ANONYMOUS))
        replace(NULL, place);
    return place;
}

REPLACES int munmap(void *place, size_t bytes) {
    replace(place, NULL);
    return (int)syscall(SYS_munmap, place, bytes);
}

/* The problems are small enough to lie in a buffer's first page. */
static void on_wake(int number) {
    (void)number;
    woken = 1;
    flushed = 0;
    for (size_t i = 0; i < MOST_BUFFERS; i++)
        if (buffers[i])
            mprotect(buffers[i], page_bytes, PROT_NONE);
}

static void on_touch(int number, siginfo_t *info, void *context) {
    char *address = info->si_addr;
    if (info->si_code != SEGV_ACCERR)
        signal(number, SIG_DFL);
    flushed += is_flush(context);
    mprotect(address - (uintptr_t)address % page_bytes, page_bytes, PROT_READ | PROT_WRITE);
}

static int open_plugin(const struct fc_core *services) {
    core = services;
    page_bytes = (size_t)sysconf(_SC_PAGESIZE);
    sigaction(SIGCONT, &(struct sigaction){.sa_handler = on_wake, .sa_flags = SA_RESTART}, NULL);
    sigaction(SIGSEGV, &(struct sigaction){.sa_sigaction = on_touch, .sa_flags = SA_SIGINFO}, NULL);
    return FC_OK;
}

struct plan {
    struct fc_problem problem;
    void *in, *out;
};

static int make_plan(const struct fc_problem *problem, void *queue, void *in, void *out,
                     void **made) {
    (void)queue;
    struct plan *plan = *made = malloc(sizeof *plan);
    if (!plan)
        return FC_NO_MEMORY;
    *plan = (struct plan){*problem, in, out};
    return FC_OK;
}

static int execute(void *made, uint64_t count) {
    const struct plan *plan = made;
    int mapped = 0;
    for (size_t i = 0; i < MOST_BUFFERS; i++)
        mapped += buffers[i] != NULL;
    if (woken && flushed)
        trace(core, "buffers,flushed", "%d,%d\n", mapped, flushed);
    woken = 0;
    while (count--)
        dft(&plan->problem, plan->problem.kind == FC_C2C ? -1 : 1, plan->in, plan->out);
    return FC_OK;
}

static const struct fc_option options[] = {TRACE_OPTION, {0}};

const struct fc_backend *fftcompare_backend_v1(void) {
    static struct fc_backend table = {SIMPLE_TABLE("flushed"), .destroy = free};
    table.kinds |= FC_C2C_INVERSE;
    return &table;
}
