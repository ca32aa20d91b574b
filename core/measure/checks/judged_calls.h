/* The calls whose output the supervisor judges. */
#ifndef MEASURE_CHECKS_JUDGED_CALLS_H
#define MEASURE_CHECKS_JUDGED_CALLS_H

#include "measure/timing/calibration.h"

/* If it runs anything, the last lane's output is in the shared memory afterwards, as it was
 * when the call returned. Of the probe there is one member. */
bool compute(struct job *job, struct sampling *sampling, const struct computing *request);

#endif
