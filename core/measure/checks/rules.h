/* The rules of the plugin interface that a right output does not show. */
#ifndef MEASURE_CHECKS_RULES_H
#define MEASURE_CHECKS_RULES_H

#include "measure/job/lanes.h"

/* Whether `count` batches at once leave the same output as one round of the lanes at a time. The
 * input must be loaded, at a gain that keeps it finite for that long. */
bool equals_single_calls(const struct job *job, uint64_t count);

/* What lies between a layout's elements belongs to the program. This runs the first lane's
 * transform on marked buffers, and fails if a gap has lost its mark. Then it loads the input again.
 */
bool leaves_gaps_alone(const struct job *job);

/* The rest, for `fftcompare check`. The job must be a plain resident one. */
bool check_rules(struct job *job, bool with_leaks);

#endif
