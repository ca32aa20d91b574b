/* The timing loop. */
#ifndef MEASURE_TIMING_SAMPLING_H
#define MEASURE_TIMING_SAMPLING_H

#include "measure/timing/calibration.h"

/* Gets the data ready for this many batches, off the clock. */
bool make_ready(const struct job *job, struct sampling *sampling, uint64_t batches);

/* An untimed warm-up, then samples. */
bool take_turn(const struct job *job, struct sampling *sampling, struct turning request,
               struct turn *turn);

/* Takes samples, and drops them, until the supervisor says to stop. Caches are not emptied. */
bool sustain(const struct job *job, struct sampling *sampling);

#endif
