/* bare-threads WISDOM THREADS SIZE BATCH: a plain loop around fftwf_execute, on the thread library
 * that it is linked with. */
#include "bare.h"

#include <fftw3.h>

static fftwf_plan plan;

static void loop(long count) {
    while (count-- > 0)
        fftwf_execute(plan);
}

int main(int argc, char **argv) {
    must(argc != 5 || !fftwf_init_threads());
    int n = atoi(argv[3]), batch = atoi(argv[4]);
    fftwf_complex *in = fftwf_alloc_complex((size_t)n * (size_t)batch);
    fftwf_complex *out = fftwf_alloc_complex((size_t)n * (size_t)batch);
    fftwf_plan_with_nthreads(atoi(argv[2]));
    fftwf_import_wisdom_from_filename(argv[1]);
    plan = fftwf_plan_many_dft(1, &n, batch, in, NULL, 1, n, out, NULL, 1, n, FFTW_FORWARD,
                               FFTW_MEASURE);
    fftwf_export_wisdom_to_filename(argv[1]);
    fill(*in, 2L * n * batch, 0);
    time_blocks(loop);
    return 0;
}
