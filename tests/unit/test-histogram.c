/* Percentiles from the histogram, against those of the sorted samples. */
#include "tap.h"

#include "base/hash.h"
#include "csv/histogram.h"
#include "csv/statistics.h"

#include <math.h>

static void percentiles_are_those_of_the_samples_to_three_digits(void) {
    enum { COUNT = 20000 };
    static double samples[COUNT];
    static struct histogram halves[2];
    for (int octaves = 1; octaves < 40; octaves++) {
        memset(halves, 0, sizeof halves);
        for (uint64_t i = 0; i < COUNT; i++) {
            int64_t ns = (int64_t)(random_at((uint64_t)octaves, i) >> (64 - octaves));
            samples[i] = (double)ns;
            histogram_add(&halves[i % 2], ns);
        }
        histogram_join(halves, halves + 1);
        median_of(samples, COUNT);
        EXPECT((double)halves->most_ns == samples[COUNT - 1]);
        for (uint64_t one_in = 2; one_in <= 2000; one_in *= 10) {
            double exact = samples[COUNT - 1 - COUNT / one_in];
            double half_a_step = exact < 1000 ? 0 : pow(10, floor(log10(exact)) - 2) / 2;
            EXPECT(fabs(histogram_percentile_ns(halves, one_in) - exact) <= half_a_step);
        }
        EXPECT(isnan(histogram_percentile_ns(halves, 2001)));
    }
}

static void times_beyond_the_bins_go_into_the_last(void) {
    static struct histogram histogram;
    histogram_add(&histogram, INT64_MAX);
    EXPECT(histogram.bins[HISTOGRAM_BINS - 1] == 1 && histogram.most_ns == INT64_MAX);
}

int main(void) {
    RUN(percentiles_are_those_of_the_samples_to_three_digits);
    RUN(times_beyond_the_bins_go_into_the_last);
    return tap_done();
}
