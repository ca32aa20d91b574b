/* Sampling: backends take shuffled turns until each is sure enough, or out of time. */
#ifndef RUN_TRIALS_TURNS_H
#define RUN_TRIALS_TURNS_H

#include "run/trials/watch.h"

#include <stddef.h>

/* Rivals that take turns meet the same mix of a machine's speeds, though that may change from one
 * turn to the next. So their turns are paired by rank, the fastest with the fastest. Taking out
 * what each rank shares leaves times whose ratios are far steadier. */

/* One entry's turns in one repeat. */
struct turn_times {
    const double *sorted_seconds;
    size_t count;
    double median;
};

/* Gives each entry its median, as it would be if no rank had been slow or fast for all. */
void pair_turns(const struct turn_times *entries, size_t count, double *paired_seconds);

struct sampler {
    struct watch *watch;
    uint64_t shuffle;
    unsigned repeats;
    double max_seconds; /* for all the repeats of a trial */
    double target_error;
    const struct trial *latest; /* whose batches ran last */
};

/* Gives those that are ok one more repeat, and refuses what is implausible. Returns the seconds
 * that went on calibrating, which later repeats are spared. */
double take_turns(struct sampler *sampler, struct trial **trials, size_t count);

/* For one case, once it has all its repeats. `usual` has each entry's usual_error, by number. */
void flag_noise(const struct sampler *sampler, struct trial *trials, size_t count,
                const double *usual);

#endif
