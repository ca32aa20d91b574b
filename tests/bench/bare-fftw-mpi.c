/* bare-fftw-mpi N in|out estimate|measure: a plain loop around an N x N x N transform in double. It
 * prints the median, in microseconds, of the slowest rank's times from a barrier. */
#include "bare.h"

#include <fftw3-mpi.h>
#include <string.h>

enum { RUNS = 7 };

int main(int argc, char **argv) {
    MPI_Init(&argc, &argv);
    must(argc != 4);
    fftw_mpi_init();
    ptrdiff_t n = strtol(argv[1], NULL, 10), rows, first;
    size_t count = (size_t)fftw_mpi_local_size_3d(n, n, n, MPI_COMM_WORLD, &rows, &first);
    fftw_complex *in = fftw_alloc_complex(count);
    fftw_complex *out = strcmp(argv[2], "in") == 0 ? in : fftw_alloc_complex(count);
    fftw_plan plan =
        fftw_mpi_plan_dft_3d(n, n, n, in, out, MPI_COMM_WORLD, FFTW_FORWARD,
                             strcmp(argv[3], "measure") ? FFTW_ESTIMATE : FFTW_MEASURE);
    for (size_t i = 0; i < count; i++) {
        in[i][0] = drand48() - 0.5;
        in[i][1] = drand48() - 0.5;
    }
    fftw_execute(plan);
    double seconds[RUNS];
    for (int run = 0; run < RUNS; run++) {
        MPI_Barrier(MPI_COMM_WORLD);
        double start = now();
        fftw_execute(plan);
        seconds[run] = now() - start;
    }
    MPI_Allreduce(MPI_IN_PLACE, seconds, RUNS, MPI_DOUBLE, MPI_MAX, MPI_COMM_WORLD);
    qsort(seconds, RUNS, sizeof *seconds, ascending);
    if (first == 0 && rows > 0)
        printf("%g\n", seconds[RUNS / 2] * 1e6);
    return MPI_Finalize();
}
