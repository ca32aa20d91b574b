/* How many batches make a sample, and how their data is kept finite. */
#ifndef MEASURE_PACE_H
#define MEASURE_PACE_H

#include "measure/lanes.h"

struct pace {
    uint64_t count;
    /* Where a span is too short to hide the cost of starting and draining it, a sample is the
     * difference between a span of `lead + count` batches and one of `lead`. Otherwise 0. */
    uint64_t lead;
    uint64_t burst; /* batches that a consumed input stays finite for; 0 if there is no limit */
    uint64_t left;  /* of those, before it must be restored */
    /* A consumed input times `gain` stays finite for this many, even if zeros are timed instead. */
    uint64_t finite_batches;
    double gain;
    bool evict;
    bool negated;   /* the input, since it was timed */
    double latency; /* of one batch on each lane */

    double fastest_span, fastest_lead;
};

/* Leaves the buffers ready for timing. Unless a count is known, it finds one, and refuses a backend
 * whose time does not grow with it. */
bool calibrate(const struct job *job, struct calibration known, struct pace *pace);

#endif
