/* The latency of every batch, for --tail and --rate. */
#ifndef MEASURE_TIMING_STREAM_H
#define MEASURE_TIMING_STREAM_H

#include "measure/timing/calibration.h"

/* Unless the input is consumed, the last lane's output
 * is in the shared memory afterwards. */
bool run_stream(const struct job *job, struct sampling *sampling, const struct streaming *request,
                struct streamed *outcome);

#endif
