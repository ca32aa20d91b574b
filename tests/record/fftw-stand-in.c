/* A part of FFTW 3.3.11's interface. A plan of n points sleeps for n ms when it is made and each
 * time that it runs, but one of a single point spins for 2 us. */
#include <stddef.h>
#include <time.h>

#pragma GCC diagnostic ignored "-Wunused-parameter"
// NOLINTBEGIN(misc-unused-parameters, readability-non-const-parameter)

static struct plan { int n, references; } plans[8];

static long now_ns(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return now.tv_sec * 1000000000 + now.tv_nsec;
}

static void spend(int n) {
    for (long start = now_ns(); n == 1 && now_ns() - start < 2000;)
        continue;
    if (n > 1)
        nanosleep(&(struct timespec){0, n * 1000000L}, NULL);
}

/* As malloc would, it gives out the same address again. */
void *unwatched_plan(int n) {
    struct plan *plan = plans;
    while (plan->references)
        plan++;
    *plan = (struct plan){n, 1};
    spend(n);
    return plan;
}

void *fftw_plan_dft_1d(int n, void *in, void *out, int sign, unsigned flags) {
    return unwatched_plan(n);
}

void *fftw_plan_dft_2d(int n0, int n1, void *in, void *out, int sign, unsigned flags) {
    return unwatched_plan(n0);
}

void fftw_execute(struct plan *plan) {
    spend(plan->n);
}

void *fftw_copy_plan(struct plan *plan) {
    plan->references++;
    return plan;
}

void fftw_destroy_plan(struct plan *plan) {
    plan->references--;
}

void dfftw_plan_dft_2d_(void **plan, int *nx, int *ny, void *in, void *out, int *sign,
                        unsigned *flags) {
    *plan = fftw_plan_dft_2d(*ny, *nx, in, out, *sign, *flags);
}

void dfftw_plan_many_dft_r2c_(void **plan, int *rank, int *n, int *batch, void *in, int *in_n,
                              int *in_stride, int *in_distance, void *out, int *out_n,
                              int *out_stride, int *out_distance, unsigned *flags) {
    *plan = unwatched_plan(*n);
}

void dfftw_execute_(struct plan **plan) {
    fftw_execute(*plan);
}

void dfftw_destroy_plan_(struct plan **plan) {
    fftw_destroy_plan(*plan);
}
// NOLINTEND(misc-unused-parameters, readability-non-const-parameter)
