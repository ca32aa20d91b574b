/* A time and its 95% interval: over the turns of one repeat, or over repeats. */
#ifndef CSV_STATISTICS_H
#define CSV_STATISTICS_H

#include <stddef.h>

/* The chance that the truth lies beyond each end of an interval. */
#define MISS_CHANCE 0.025

/* With fewer, even the whole range holds the median less than 95% of the time. */
enum { FEWEST_TURNS = 6 };

/* Sorts the values. NaN if there are none. */
double median_of(double *values, size_t count);

struct estimate {
    double median, low, high;
};

/* From independent values, which it sorts, whatever the shape of their noise. For fewer than
 * FEWEST_TURNS it gives their range. */
struct estimate estimate_median(double *values, size_t count);

enum { MAX_REPEATS = 100 };

/* From 2 to MAX_REPEATS times. So few say little about the shape of the noise, so this is Student's
 * interval for their logarithms, laid around their median. */
struct estimate estimate_over_repeats(const double *times, size_t count);

/* The variance of the median of this many values, over that of one. */
double median_variance_share(size_t count);

/* The mean without the lowest and the highest quarter, and the same for it. Sorts the values. */
double middle_mean(double *values, size_t count);
double middle_mean_variance_share(size_t count);

/* Of 2 to MAX_REPEATS values, and of their logarithms. */
double variance_of(const double *values, size_t count);
double log_variance(const double *values, size_t count);

/* What Student's t exceeds with this chance, which is at most a half. */
double student_quantile(double chance, double degrees_of_freedom);

/* How far the interval reaches from the median, as a fraction of it. */
double estimate_error(struct estimate estimate);

#endif
