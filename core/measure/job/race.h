/* Timing two host plans against each other, briefly, to keep the faster. */
#ifndef MEASURE_JOB_RACE_H
#define MEASURE_JOB_RACE_H

#include <stdbool.h>
#include <stdint.h>

/* Seconds are those of one execution. */
struct runner {
    void *plan;
    double first_seconds, seconds;
    uint64_t count; /* executions in a sample */
};

/* Runs the plan for the first time, and fills in the rest. */
bool runner_warm_up(struct runner *runner);

/* Sets the seconds of both to their medians. They alternate, so that a busy spell hits both. */
bool race(struct runner *one, struct runner *other);

#endif
