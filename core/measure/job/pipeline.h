/* Running batches through a scenario's stages. Verification and timing both use these. */
#ifndef MEASURE_JOB_PIPELINE_H
#define MEASURE_JOB_PIPELINE_H

#include "measure/job/job.h"

/* Gives one lane this many batches, and does not wait. */
bool submit_batches(const struct job *job, const struct lane *lane, uint64_t count);

/* Batches on the lanes in rotation. When it returns, every queue is drained. */
bool run_batches(const struct job *job, uint64_t count);

/* On the host's clock, less the cost of reading it. With ranks it is the slowest one's, so start
 * with start_together. */
double net_seconds_since(int64_t start);

/* run_batches, timed in that way. */
bool time_batches(const struct job *job, uint64_t count, double *seconds);

/* One batch on the first lane, with a wait after each stage. Absent stages get NaN. */
bool time_stages(const struct job *job, double seconds[STAGE_COUNT]);

/* One transform on the device's own timer, or NaN if it has none or its reading cannot be true. */
bool time_on_device(const struct job *job, double *seconds);

bool wait_for_lane(const struct lane *lane);

/* The buffer that holds a lane's latest answer: `out` or `convolved`, unless the library allocates
 * its results. Returns a hook's status. */
int lane_output(const struct lane *lane, bool on_clock, void **buffer);

#endif
