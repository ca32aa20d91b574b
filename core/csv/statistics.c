#include "csv/statistics.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static int ascending(const void *a, const void *b) {
    double x = *(const double *)a, y = *(const double *)b;
    return (x > y) - (x < y);
}

double median_of(double *values, size_t count) {
    if (count == 0)
        return NAN;
    qsort(values, count, sizeof *values, ascending);
    return (values[(count - 1) / 2] + values[count / 2]) / 2;
}

/* The number of values below the true median is binomial. Drop values from each end for as long as
 * the chance that the median lies beyond that end stays within 2.5%. */
static size_t values_to_drop(size_t count) {
    double log_chance = -(double)count * M_LN2, tail = exp(log_chance);
    for (size_t dropped = 0;; dropped++) {
        log_chance += log((double)(count - dropped) / (double)(dropped + 1));
        tail += exp(log_chance);
        if (tail > MISS_CHANCE)
            return dropped;
    }
}

struct estimate estimate_median(double *values, size_t count) {
    double median = median_of(values, count);
    size_t dropped = values_to_drop(count);
    return (struct estimate){median, values[dropped], values[count - 1 - dropped]};
}

double variance_of(const double *values, size_t count) {
    double mean = 0, squares = 0;
    for (size_t i = 0; i < count; i++) {
        double step = values[i] - mean;
        mean += step / (double)(i + 1);
        squares += step * (values[i] - mean);
    }
    return squares / (double)(count - 1);
}

double log_variance(const double *values, size_t count) {
    double logs[MAX_REPEATS];
    for (size_t i = 0; i < count; i++)
        logs[i] = log(values[i]);
    return variance_of(logs, count);
}

/* The chance that t exceeds sqrt(degrees) tan(angle). For whole degrees it is a finite series. */
static double student_tail(double angle, unsigned degrees) {
    double cosine = cos(angle), term = degrees % 2 ? cosine : 1, sum = 0;
    for (unsigned power = degrees % 2; power + 2 <= degrees; power += 2) {
        sum += term;
        term *= cosine * cosine * (power + 1) / (power + 2);
    }
    double within = degrees % 2 ? (angle + sin(angle) * sum) * M_2_PI : sin(angle) * sum;
    return (1 - within) / 2;
}

double student_quantile(double chance, double degrees_of_freedom) {
    enum { MOST_DEGREES = 400 }; /* as good as infinitely many */
    /* A comparison asks for a few of these millions of times: for its intervals, and for its gate.
     */
    static struct { double chance, quantile; } known[MOST_DEGREES + 1][2];
    unsigned degrees = (unsigned)fmin(fmax(degrees_of_freedom + 1e-9, 1), MOST_DEGREES);
    size_t slot = known[degrees][0].chance != chance && known[degrees][0].chance > 0;
    if (known[degrees][slot].chance != chance) {
        double angle = M_PI_4, step = M_PI_4;
        for (int i = 0; i < 50; i++) {
            step /= 2;
            angle += student_tail(angle, degrees) > chance ? step : -step;
        }
        known[degrees][slot].chance = chance;
        known[degrees][slot].quantile = sqrt(degrees) * tan(angle);
    }
    return known[degrees][slot].quantile;
}

/* With normal noise it is 1.35 times the mean's for three values, 1.43 for five, and tends to pi/2.
 */
double median_variance_share(size_t count) {
    return (count > 2 ? M_PI_2 - 0.7 / (double)count : 1) / (double)count;
}

double middle_mean(double *values, size_t count) {
    size_t dropped = count / 4;
    double sum = 0;
    qsort(values, count, sizeof *values, ascending);
    for (size_t i = dropped; i < count - dropped; i++)
        sum += values[i];
    return sum / (double)(count - 2 * dropped);
}

/* With normal noise it is 1.14 times the mean's for five values, and tends to 1.2. */
double middle_mean_variance_share(size_t count) {
    return (count > 3 ? 1.2 - 0.3 / (double)count : 1) / (double)count;
}

struct estimate estimate_over_repeats(const double *times, size_t count) {
    double sorted[MAX_REPEATS];
    double median = median_of(memcpy(sorted, times, count * sizeof *times), count);
    double reach = exp(student_quantile(MISS_CHANCE, (double)count - 1) *
                       sqrt(log_variance(times, count) * median_variance_share(count)));
    return (struct estimate){median, median / reach, median * reach};
}

double estimate_error(struct estimate estimate) {
    return fmax(estimate.high - estimate.median, estimate.median - estimate.low) / estimate.median;
}
