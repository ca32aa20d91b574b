/* A program to be recorded, on fftw-stand-in.c. Its argument names what it does. */
#include <pthread.h>
#include <string.h>
#include <unistd.h>

void *unwatched_plan(int n);
void *fftw_plan_dft_1d(int n, void *in, void *out, int sign, unsigned flags);
int fftw_init_threads(void) __attribute__((weak));
void *fftw_copy_plan(void *plan);
void fftw_execute(void *plan), fftw_destroy_plan(void *plan);
void dfftw_plan_dft_2d_(void **plan, int *nx, int *ny, void *in, void *out, int *sign, int *flags);
void dfftw_plan_many_dft_r2c_(void **plan, int *rank, int *n, int *batch, void *in, int *in_n,
                              int *in_stride, int *in_distance, void *out, int *out_n,
                              int *out_stride, int *out_distance, int *flags);
void dfftw_execute_(void **plan), dfftw_destroy_plan_(void **plan);

#define BY_REFERENCE(...) ((int[]){__VA_ARGS__})
enum { FORWARD = -1, THREADS = 4 };

static _Alignas(64) char a[64], b[64];

static void *line(int n) {
    return fftw_plan_dft_1d(n, a, b, FORWARD, 0);
}

static void run(int times, void *plan) {
    while (times-- > 0)
        fftw_execute(plan);
}

static void *run_five_times(void *plan) {
    run(5, plan);
    return NULL;
}

static void abreast(void) {
    void *plan = line(20);
    pthread_t threads[THREADS];
    for (int i = 0; i < THREADS; i++)
        pthread_create(&threads[i], NULL, run_five_times, plan);
    for (int i = 0; i < THREADS; i++)
        pthread_join(threads[i], NULL);
}

static void fortran(void) {
    void *plan;
    dfftw_plan_many_dft_r2c_(&plan, BY_REFERENCE(2), BY_REFERENCE(6, 4), BY_REFERENCE(2), a,
                             BY_REFERENCE(8, 5), BY_REFERENCE(1), BY_REFERENCE(40), b,
                             BY_REFERENCE(4, 4), BY_REFERENCE(1), BY_REFERENCE(16),
                             BY_REFERENCE(0));
    dfftw_execute_(&plan);
    dfftw_plan_dft_2d_(&plan, BY_REFERENCE(5), BY_REFERENCE(3), a, b, BY_REFERENCE(FORWARD),
                       BY_REFERENCE(0));
    dfftw_execute_(&plan);
    run(1, plan);
    plan = line(7);
    void *copy = fftw_copy_plan(plan);
    dfftw_destroy_plan_(&plan);
    run(2, copy);
    fftw_destroy_plan(copy);
    run(1, unwatched_plan(2));
}

int main(int argc, char **argv) {
    const char *act = argc == 2 ? argv[1] : "";
    if (fftw_init_threads && fftw_init_threads())
        return 1;
    if (strcmp(act, "slow") == 0) {
        run(3, line(20));
        usleep(50000);
    } else if (strcmp(act, "brief") == 0) {
        run(5000, line(1));
    } else if (strcmp(act, "abreast") == 0) {
        abreast();
    } else if (strcmp(act, "fortran") == 0) {
        fortran();
    } else {
        return 2;
    }
    return 0;
}
