/* Walking through a schedule. Its cases are taken a block at a time, and each pass over a block
 * gives every case one repeat, in fresh workers. Then the block's rows are written. */
#ifndef RUN_PASSES_H
#define RUN_PASSES_H

#include "run/schedule.h"

#include <stdbool.h>

/* How many cases a block can take. A long block spreads a case's repeats over more of the machine's
 * moods, but a run that is killed loses the block that it is in.
 * Starts zeroed but for the first two members. */
struct forecast {
    unsigned repeats;
    double start_seconds; /* of all the workers of one pass */
    double block_seconds; /* that the block's cases will have taken after their last repeat */
    double once_seconds, recurring_seconds, case_cost; /* of a recent case; see problem_cost */
};

void forecast_new_block(struct forecast *forecast);
/* After a case's first repeat. `once_seconds` of it will not come again. */
void forecast_add(struct forecast *forecast, double cost, double seconds, double once_seconds);
bool forecast_has_room(const struct forecast *forecast, double cost);

/* Fails only if it cannot write. */
bool run_schedule(struct schedule *schedule, struct error *error);

#endif
