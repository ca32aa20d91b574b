#include "openmp.h"

#include <dlfcn.h>
#include <stddef.h>

#include "fftcompare_backend.h"

/* Compiling with OpenMP would link the compiler's runtime, which need not be the library's. GNU's,
 * LLVM's and Intel's all have GCC's entry point. */
static void (*parallel)(void (*body)(void *), void *data, unsigned threads, unsigned flags);
static int (*thread_number)(void), (*team_size)(void);
static void (*set_team_size)(int);

void openmp_find(void) {
    parallel = (__typeof__(parallel))dlsym(RTLD_DEFAULT, "GOMP_parallel");
    thread_number = (int (*)(void))dlsym(RTLD_DEFAULT, "omp_get_thread_num");
    team_size = (int (*)(void))dlsym(RTLD_DEFAULT, "omp_get_num_threads");
    set_team_size = (void (*)(int))dlsym(RTLD_DEFAULT, "omp_set_num_threads");
}

void openmp_set_team(uint64_t threads) {
    if (set_team_size)
        set_team_size((int)threads);
}

struct task {
    uint64_t parts;
    void (*work)(void *context, uint64_t part);
    void *context;
};

/* The team may be smaller than was asked for. */
static void take_part(void *data) {
    const struct task *task = data;
    for (uint64_t part = (uint64_t)thread_number(); part < task->parts;
         part += (uint64_t)team_size())
        task->work(task->context, part);
}

int openmp_lend(uint64_t threads, void (*work)(void *context, uint64_t part), void *context) {
    if (!parallel || !thread_number || !team_size)
        return FC_UNSUPPORTED;
    parallel(take_part, &(struct task){threads, work, context}, (unsigned)threads, 0);
    return FC_OK;
}
