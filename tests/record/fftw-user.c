/* A program to be recorded. Its argument names what it does. */
#include <fftw3.h>
#include <pthread.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

enum { ROOM = 1 << 14, QUICK = FFTW_ESTIMATE, THREADS = 70 };

static _Alignas(64) fftw_complex a[ROOM], b[ROOM];
static _Alignas(64) fftwf_complex af[ROOM], bf[ROOM];

void dfftw_execute_(fftw_plan *plan);

static void run(int times, fftw_plan plan) {
    while (times-- > 0)
        fftw_execute(plan);
    fftw_destroy_plan(plan);
}

static fftw_plan line(int n) {
    return fftw_plan_dft_1d(n, a, b, FFTW_FORWARD, QUICK);
}

static void basic(void) {
    run(0, line(7));
    run(1, line(64));
    run(2, line(64));
    run(4, fftw_plan_dft_2d(8, 6, a, a, FFTW_BACKWARD, QUICK));
    run(5, fftw_plan_dft_r2c_3d(4, 6, 10, *a, a, QUICK));
    run(5, fftw_plan_dft_r2c_2d(3, 7, *a, a, QUICK));
    run(6, fftw_plan_dft_c2r_1d(15, a, *b, QUICK));
    run(7, fftw_plan_dft(4, (int[]){1, 5, 1, 3}, a, b, FFTW_FORWARD, QUICK));
    run(8, fftw_plan_dft_r2c_2d(9, 1, *a, b, QUICK));
    fftwf_plan single = fftwf_plan_dft_r2c_1d(32, *af, bf, QUICK);
    for (int i = 0; i < 9; i++)
        fftwf_execute_dft_r2c(single, *bf, af);
    fftwf_destroy_plan(single);
    fftw_plan fortran = line(11);
    dfftw_execute_(&fortran);
    run(0, fortran);
}

static void cosines(void) {
    static const fftw_r2r_kind kinds[] = {FFTW_REDFT00, FFTW_REDFT10, FFTW_REDFT01, FFTW_REDFT11,
                                          FFTW_RODFT00, FFTW_RODFT10, FFTW_RODFT01, FFTW_RODFT11};
    for (int i = 0; i < 8; i++)
        run(i + 1, fftw_plan_r2r_2d(4, 6, *a, *b, kinds[i], kinds[i], QUICK));
}

static void layouts(void) {
    int n = 16, plane[] = {4, 6}, padded[] = {4, 8};
    run(1, fftw_plan_many_dft(1, &n, 3, a, NULL, 3, 1, b, NULL, 3, 1, FFTW_FORWARD, QUICK));
    run(2, fftw_plan_many_dft(1, &n, 5, a, NULL, 1, 8, b, NULL, 1, 16, FFTW_FORWARD, QUICK));
    run(3, fftw_plan_many_dft_r2c(2, plane, 2, *a, padded, 1, 40, b, NULL, 1, 16, QUICK));
    fftw_iodim64 along = {10, 2, 1}, loops[] = {{3, 80, 40}, {4, 20, 10}};
    run(4, fftw_plan_guru64_dft(1, &along, 2, loops, a, b, FFTW_BACKWARD, QUICK));
    fftw_iodim dense = {20, 1, 1}, pairs = {24, 2, 2};
    run(5, fftw_plan_guru_split_dft(1, &dense, 0, NULL, *a, a[99], *b, b[99], QUICK));
    run(6, fftw_plan_guru_split_dft(1, &pairs, 0, NULL, *a + 1, *a, *b + 1, *b, QUICK));
    fftw_iodim fastest_first[] = {{7, 1, 1}, {5, 7, 7}, {3, 35, 35}};
    run(7, fftw_plan_guru_dft(3, fastest_first, 0, NULL, a, b, FFTW_FORWARD, QUICK));
    fftw_iodim halved_last[] = {{5, 8, 5}, {3, 40, 25}, {8, 1, 1}};
    run(8, fftw_plan_guru_dft_r2c(3, halved_last, 0, NULL, *a, b, QUICK));
}

/* Its arguments are all pointers, as Fortran passes them. */
#define FORTRAN(times, name, ...)                                                                  \
    do {                                                                                           \
        void dfftw_plan_##name##_(fftw_plan *, ...);                                               \
        fftw_plan plan;                                                                            \
        dfftw_plan_##name##_(&plan, __VA_ARGS__, INTS(QUICK));                                     \
        run(times, plan);                                                                          \
    } while (0)
#define INTS(...) ((int[]){__VA_ARGS__})

static void fortran(void) {
    FORTRAN(1, dft_3d, INTS(2), INTS(3), INTS(4), a, b, INTS(FFTW_BACKWARD));
    FORTRAN(2, dft_r2c, INTS(3), INTS(7, 3, 2), a, a);
    FORTRAN(3, r2r_2d, INTS(5), INTS(3), a, b, INTS(FFTW_REDFT10), INTS(FFTW_REDFT10));
    FORTRAN(4, guru_dft_c2r, INTS(2), INTS(3, 8), INTS(5, 1), INTS(8, 1), INTS(1), INTS(2),
            INTS(15), INTS(24), a, b);
}

static void planners(void) {
    fftw_init_threads();
    run(0, line(4));
    run(1, line(4));
    run(1, line(4));
    run(5, fftw_plan_dft_1d(4, a, b, FFTW_FORWARD, FFTW_MEASURE));
    run(1, fftw_plan_dft_1d(2, a, b, FFTW_FORWARD, FFTW_PATIENT));
    run(1, fftw_plan_dft_1d(6, a, b, FFTW_FORWARD, QUICK | FFTW_UNALIGNED));
    run(1, fftw_plan_dft_r2c_1d(10, *a + 1, b, QUICK));
    run(1, fftw_plan_dft_c2r_1d(12, a, *b, QUICK | FFTW_PRESERVE_INPUT));
    fftw_plan_with_nthreads(3);
    run(1, line(16));
    fftw_cleanup_threads();
    run(1, line(18));
}

static void inexpressible(void) {
    run(1, line(8));
    run(2, fftw_plan_dft(4, (int[]){2, 3, 4, 5}, a, b, FFTW_FORWARD, QUICK));
    run(3, fftw_plan_r2r_1d(16, *a, *b, FFTW_R2HC, QUICK));
    run(4, fftw_plan_r2r_2d(4, 4, *a, *b, FFTW_REDFT10, FFTW_RODFT10, QUICK));
    run(5, fftw_plan_guru_dft(1, &(fftw_iodim){8, -1, 1}, 0, NULL, a + 8, b, FFTW_FORWARD, QUICK));
}

static void *run_often(void *plan) {
    _Alignas(64) fftw_complex in[4] = {0}, out[4];
    for (int i = 0; i < 1000; i++)
        fftw_execute_dft(plan, in, out);
    return NULL;
}

/* Each thread, in this process and in a child, runs a plan that was made before the fork. */
static void crowd(void) {
    fftw_plan plan = line(4);
    pthread_t threads[THREADS];
    run_often(plan);
    pid_t child = fork();
    for (int i = 0; i < THREADS; i++)
        pthread_create(&threads[i], NULL, run_often, plan);
    for (int i = 0; i < THREADS; i++)
        pthread_join(threads[i], NULL);
    if (!child)
        _exit(0);
    wait(NULL);
}

static void crash(void) {
    run(3, line(8));
    raise(SIGKILL);
}

/* Asks `record` to stop, as a batch system would. */
static void stopped(void) {
    run(3, line(8));
    kill(getppid(), SIGTERM);
    sleep(60);
}

static void idle(void) {
    run(0, line(8));
}

int main(int argc, char **argv) {
    static const struct {
        const char *name;
        void (*act)(void);
    } acts[] = {{"basic", basic},     {"planners", planners}, {"fortran", fortran},
                {"cosines", cosines}, {"layouts", layouts},   {"inexpressible", inexpressible},
                {"crowd", crowd},     {"crash", crash},       {"stopped", stopped},
                {"idle", idle}};
    for (size_t i = 0; argc == 2 && i < sizeof acts / sizeof *acts; i++)
        if (strcmp(argv[1], acts[i].name) == 0) {
            acts[i].act();
            return 0;
        }
    return 2;
}
