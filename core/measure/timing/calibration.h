/* How many batches make a sample, and how their data is kept finite. */
#ifndef MEASURE_TIMING_CALIBRATION_H
#define MEASURE_TIMING_CALIBRATION_H

#include "measure/job/lanes.h"

struct sampling {
    uint64_t count;
    /* Where a span is too short to hide the cost of starting and draining it, a sample is the
     * difference between a span of `short_count + count` batches and one of `short_count`.
     * Otherwise 0. */
    uint64_t short_count;
    uint64_t burst; /* batches that a consumed input stays finite for; 0 if there is no limit */
    uint64_t left;  /* of those, before it must be restored */
    /* A consumed input times `gain` stays finite for this many, even if zeros are timed instead. */
    uint64_t finite_batches;
    double gain;
    bool evict;
    bool negated;   /* the input, since it was timed */
    double latency; /* of one batch on each lane */

    struct calibration found; /* before the scenario had its say; for later repeats */
    struct row_flags flags;   /* how the samples differ from plain ones */
    double fastest_span, fastest_short_span;
};

/* Leaves the buffers ready for timing. Unless a count is known, it finds one, and refuses a backend
 * whose time does not grow with it. */
bool calibrate(const struct job *job, struct calibration known, struct sampling *sampling);

#endif
