/* A row's repeats, as they are read back. */
#ifndef RESULTS_REPEATS_H
#define RESULTS_REPEATS_H

#include "csv/row.h"
#include "csv/statistics.h"

struct repeats {
    size_t count;      /* 1 for a row that was measured once, and then the times are unset */
    bool plan_carried; /* they did not each search for a plan */
    double variance;   /* of the logarithms of the times */

    /* Once the rows are in series. */
    bool on_cpu;
    size_t like_before, like_after; /* adjacent rows with the same series and conditions */

    double paired_logs[]; /* of the times that are paired with a rival's */
};

/* Reads a `repeat_times_us` cell. Returns how many times it has, or 0 if it is no such list. */
size_t repeat_times_read(const char *cell, double times_us[MAX_REPEATS]);

/* For the caller to free. */
struct repeats *repeats_of(const struct row *row);

#endif
