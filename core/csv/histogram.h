/* Any number of latencies in a fixed space. Each is rounded to three significant digits. */
#ifndef CSV_HISTOGRAM_H
#define CSV_HISTOGRAM_H

#include <stdint.h>

/* Each nanosecond up to 1 us, and 900 steps for each decade from there to 1000 s. */
enum { HISTOGRAM_BINS = 1000 + 9 * 900 };

/* A percentile with fewer samples beyond it would be mostly chance. */
enum { FEWEST_BEYOND = 10 };

/* Starts zeroed, and holds up to 2^32 - 1 samples. */
struct histogram {
    uint64_t count;
    int64_t most_ns; /* not rounded */
    uint32_t bins[HISTOGRAM_BINS];
};

void histogram_add(struct histogram *histogram, int64_t ns);
void histogram_join(struct histogram *histogram, const struct histogram *more);

/* The least time that no more than one sample in `one_in` exceeds: 100 gives the 99th percentile.
 * NaN if that share is under FEWEST_BEYOND samples. */
double histogram_percentile_ns(const struct histogram *histogram, uint64_t one_in);

#endif
