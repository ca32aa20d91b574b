#include "run/time_cells.h"

#include "base/text.h"

#include <math.h>

static double fastest_sample(const struct trial *trial) {
    double fastest = INFINITY;
    for (size_t i = 0; i < trial->repeat_count; i++)
        fastest = fmin(fastest, trial->turns[trial->repeats[i].end_turn - 1].fastest);
    for (size_t i = 0; i < trial->turn_count; i++)
        fastest = fmin(fastest, trial->turns[i].seconds);
    return fastest;
}

void describe_time(const struct trial *trial, struct row *row) {
    char times[MAX_REPEATS * 16] = "", paired[MAX_REPEATS * 16] = "";
    for (size_t i = 0; i < trial->repeat_count; i++) {
        const struct repeat *repeat = &trial->repeats[i];
        text_append(times, sizeof times, "%s%.6g", i ? " " : "", repeat->seconds * US);
        text_append(paired, sizeof paired, "%s%.6g", i ? " " : "", repeat->paired_seconds * US);
    }
    double fastest = fastest_sample(trial), seconds = 0, batches = 0;
    for (const struct turn *turn = trial->turns; turn < trial->turns + trial->turn_count; turn++) {
        seconds += turn->mean * (double)turn->batches;
        batches += (double)turn->batches;
    }
    row_set_number(row, COLUMN_TIME_MEAN_US, seconds / batches * US);
    row_set_number(row, COLUMN_TIME_US, trial->estimate.median * US);
    /* One slow repeat widens the interval both ways, but noise does not make anything faster. */
    row_set_number(row, COLUMN_TIME_LOW_US, fmax(trial->estimate.low, fastest) * US);
    row_set_number(row, COLUMN_TIME_HIGH_US, trial->estimate.high * US);
    row_set_number(row, COLUMN_TIME_MIN_US, fastest * US);
    row_set_integer(row, COLUMN_SAMPLES, trial->turn_count);
    row_set(row, COLUMN_TIMING, "median");
    row_set_integer(row, COLUMN_REPEATS, trial->repeat_count);
    row_set(row, COLUMN_REPEAT_TIMES_US, times);
    row_set(row, COLUMN_REPEAT_PAIRED_US, paired);
    row_set_integer(row, COLUMN_PLANS, trial->plans);
}
