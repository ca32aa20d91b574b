/* What the bare loops share. They use nothing of fftcompare's. */
#ifndef TESTS_BENCH_BARE_H
#define TESTS_BENCH_BARE_H

#include <stdio.h>
#include <stdlib.h>
#include <time.h>

static inline void must(unsigned failed) {
    if (failed) {
        fprintf(stderr, "a call of the bare loop failed with %u\n", failed);
        exit(1);
    }
}

static inline double now(void) {
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return (double)time.tv_sec + (double)time.tv_nsec * 1e-9;
}

static inline int ascending(const void *a, const void *b) {
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

/* In place the data would overflow, so there the loop runs on zeros. */
static inline void fill(float *data, long count, int in_place) {
    for (long i = 0; i < count; i++)
        data[i] = in_place ? 0 : (float)(drand48() - 0.5);
}

#ifndef BLOCK_SECONDS
#define BLOCK_SECONDS 10e-3
#endif

/* Times 8 blocks of that long or more, and prints the best and the median in microseconds a call.
 */
static inline void time_blocks(void (*loop)(long count)) {
    double seconds[8];
    long count = 1;
    for (int block = 0; block < 8;) {
        double start = now();
        loop(count);
        double span = now() - start;
        if (span < BLOCK_SECONDS) {
            count *= 2;
            block = 0;
        } else {
            seconds[block++] = span / (double)count;
        }
    }
    qsort(seconds, 8, sizeof *seconds, ascending);
    printf("%g %g\n", seconds[0] * 1e6, (seconds[3] + seconds[4]) / 2 * 1e6);
}

#endif
