/* The limits of each entry's hardware, measured once a run, when a row first needs them. */
#ifndef RUN_TRIALS_RATES_H
#define RUN_TRIALS_RATES_H

#include "run/entries/entries.h"
#include "run/trials/trial.h"

/* Footprints within a quarter of an octave share a measurement. */
enum { STEPS_AN_OCTAVE = 4, FOOTPRINT_STEPS = 34 * STEPS_AN_OCTAVE };

/* Starts zeroed but for the first two members. */
struct known_rates {
    const struct entries *entries;
    bool quiet;
    struct entry_rates {
        struct copy_rate {
            double rate;
            bool tried;
        } copies[FOOTPRINT_STEPS]; /* by footprint; the first is beyond all caches */
        struct rates links[2];     /* by kind of host memory */
        bool link_tried[2];
    } of[MAX_WORKERS + 1];
};

/* Sets the trial's rates. Ask again if its plan turns out to be fused, and so touches less. */
bool learn_rates(struct known_rates *known, struct trial *trial);

#endif
