#include "csv/histogram.h"

#include <math.h>
#include <stddef.h>
#include <sys/param.h>

enum { BINS_A_DECADE = 900, LEAST_DIGITS = 100 };

void histogram_add(struct histogram *histogram, int64_t ns) {
    int64_t digits = MAX(ns, 0), dropped = 0, bin = 0;
    for (; digits >= LEAST_DIGITS + BINS_A_DECADE; digits /= 10, bin += BINS_A_DECADE)
        dropped = digits % 10;
    bin += digits + (dropped >= 5);
    histogram->bins[MIN(bin, HISTOGRAM_BINS - 1)]++;
    histogram->count++;
    histogram->most_ns = MAX(histogram->most_ns, ns);
}

void histogram_join(struct histogram *histogram, const struct histogram *more) {
    for (size_t bin = 0; bin < HISTOGRAM_BINS; bin++)
        histogram->bins[bin] += more->bins[bin];
    histogram->count += more->count;
    histogram->most_ns = MAX(histogram->most_ns, more->most_ns);
}

static double ns_of(size_t bin) {
    double unit = 1;
    for (; bin >= LEAST_DIGITS + BINS_A_DECADE; bin -= BINS_A_DECADE)
        unit *= 10;
    return (double)bin * unit;
}

double histogram_percentile_ns(const struct histogram *histogram, uint64_t one_in) {
    uint64_t beyond = histogram->count / one_in, passed = 0;
    if (beyond < FEWEST_BEYOND)
        return NAN;
    size_t bin = HISTOGRAM_BINS - 1;
    while (bin && (passed += histogram->bins[bin]) <= beyond)
        bin--;
    return fmin(ns_of(bin), (double)histogram->most_ns);
}
