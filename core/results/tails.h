/* What a row says of its single batches, from --tail or --rate. */
#ifndef RESULTS_TAILS_H
#define RESULTS_TAILS_H

#include "csv/row.h"

enum tail_mark { TAIL_MEDIAN, TAIL_P99, TAIL_P999, TAIL_WORST, TAIL_MARKS };

/* A number that the row lacks is NAN, but for these: the worst is always there, and the rate is 0
 * unless there is a headroom too. */
struct tail {
    double us[TAIL_MARKS];
    double samples, rate, period_us, headroom, late_batches;
};

/* False if the row has none. */
bool tail_of(const struct row *row, struct tail *tail);

#endif
