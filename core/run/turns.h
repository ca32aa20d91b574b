/* Sampling: backends take shuffled turns until each is sure enough, or out of time. */
#ifndef RUN_TURNS_H
#define RUN_TURNS_H

#include "run/watch.h"

struct sampler {
    struct watch *watch;
    uint64_t shuffle;
    unsigned repeats;
    double max_seconds; /* for all the repeats of a trial */
    double target_error;
    const struct trial *latest; /* whose batches ran last */
};

/* Gives those that are ok one more repeat, and refuses what is implausible. */
void take_turns(struct sampler *sampler, struct trial **trials, size_t count);

/* For one case, once it has all its repeats. `usual` has each entry's usual_error, by number. */
void flag_noise(const struct sampler *sampler, struct trial *trials, size_t count,
                const double *usual);

#endif
