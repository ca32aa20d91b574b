/* wisdom-user ACT [FILE]: a program that plans without a search. It fails if planning touches its
 * arrays, or if a transform is wrong. */
#include <fftw3.h>
#include <stdlib.h>
#include <string.h>

enum { N = 64, ROOM = 256 };

void dfftw_plan_dft_1d_(fftw_plan *plan, int *n, void *in, void *out, int *sign, unsigned *flags);

static _Alignas(64) fftw_complex in[ROOM], out[ROOM];
static _Alignas(64) fftwf_complex in_single[ROOM], out_single[ROOM];

static void check(int holds) {
    if (!holds)
        exit(1);
}

static void fill(void) {
    for (int i = 0; i < ROOM; i++) {
        in[i][0] = in_single[i][0] = 1;
        out[i][0] = out_single[i][0] = 2;
    }
}

static void run(fftw_plan plan, int n) {
    for (int i = 0; i < ROOM; i++)
        check(plan && in[i][0] == 1 && out[i][0] == 2);
    fftw_execute(plan);
    check(out[0][0] > n - 0.01 && out[0][0] < n + 0.01);
    fftw_destroy_plan(plan);
    fill();
}

static void run_double(int n, unsigned flags) {
    run(fftw_plan_dft_1d(n, in, out, FFTW_FORWARD, flags), n);
}

static void run_single(unsigned flags) {
    fftwf_plan plan = fftwf_plan_dft_1d(N, in_single, out_single, FFTW_FORWARD, flags);
    check(plan && in_single[1][0] == 1 && out_single[1][0] == 2);
    fftwf_execute(plan);
    check(out_single[0][0] == N);
    fftwf_destroy_plan(plan);
}

static void run_all(void) {
    fftw_plan fortran;
    run_double(N, FFTW_ESTIMATE);
    run_single(FFTW_ESTIMATE);
    run_double(N, FFTW_ESTIMATE | FFTW_DESTROY_INPUT);
    fftw_forget_wisdom();
    dfftw_plan_dft_1d_(&fortran, &(int){N}, in, out, &(int){FFTW_FORWARD},
                       &(unsigned){FFTW_ESTIMATE});
    run(fortran, N);
    run_double(100, FFTW_ESTIMATE);
    run_double(100, FFTW_ESTIMATE);
}

int main(int argc, char **argv) {
    const char *act = argv[1];
    fill();
    if (argc == 3 && strcmp(act, "double") == 0) {
        check(fftw_import_wisdom_from_filename(argv[2]));
        run_double(N, FFTW_WISDOM_ONLY);
    } else if (argc == 3 && strcmp(act, "single") == 0) {
        check(fftwf_import_wisdom_from_filename(argv[2]));
        run_single(FFTW_WISDOM_ONLY);
    } else if (argc == 2 && strcmp(act, "searching") == 0) {
        for (int i = 0; i < 2; i++)
            fftw_destroy_plan(fftw_plan_dft_1d(6, in, out, FFTW_FORWARD, FFTW_MEASURE));
    } else if (argc == 2 && strcmp(act, "threaded") == 0) {
        fftw_init_threads();
        fftw_plan_with_nthreads(2);
        run_double(N, FFTW_ESTIMATE);
    } else {
        run_all();
    }
    return 0;
}
