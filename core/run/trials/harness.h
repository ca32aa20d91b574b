/* One repeat of one case, for all its backends: verify, time, verify again. */
#ifndef RUN_TRIALS_HARNESS_H
#define RUN_TRIALS_HARNESS_H

#include "run/trials/admission.h"
#include "run/trials/rates.h"
#include "run/trials/streams.h"
#include "run/trials/turns.h"
#include "run/trials/verification.h"

/* What all the cases of a run share. */
struct harness {
    struct entries entries;
    struct watch watch;
    struct known_rates rates;
    struct verifier verifier;
    struct sampler sampler;
    struct kept_notes notes;
    struct stream_wish stream;
    bool energy;
    double once_seconds; /* spent so far on what later repeats of the same cases will skip */
    struct failures {
        unsigned problems;       /* in a row */
        bool now;                /* in the present problem */
    } failures[MAX_WORKERS + 1]; /* by entry */
};

/* Call before the workers start. The harness must not move afterwards. */
void harness_begin(struct harness *harness, uint32_t seed, bool quiet);

/* Gives each trial of one case that is still ok this repeat. They count from 0. */
void measure_case(struct harness *harness, struct trial *trials, size_t count, unsigned repeat);
/* Call after the last case of a problem in a pass. */
void leave_problem(struct harness *harness);
/* Drops what was kept for repeats, except for `problem`, which may be NULL. */
void harness_keep_only(struct harness *harness, const struct fc_problem *problem);

#endif
