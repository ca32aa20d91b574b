/* The calls whose output the supervisor judges. */
#ifndef MEASURE_CHECKS_JUDGED_CALLS_H
#define MEASURE_CHECKS_JUDGED_CALLS_H

#include "measure/timing/calibration.h"

/* If it runs anything, the last lane's output is in the shared memory afterwards, as it was
 * when the call returned. Of the probe there is one member. */
bool compute(struct job *job, struct sampling *sampling, const struct computing *request);

/* Afterwards. Ranks measure their output themselves, since none of it reaches the supervisor. */
bool judge_on_ranks(const struct job *job, enum occasion occasion, struct joint_norms *found);

#endif
