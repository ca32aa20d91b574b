/* Setting up a job's lanes. Plans outlive a scenario, so that a problem is planned once. */
#ifndef MEASURE_LANES_H
#define MEASURE_LANES_H

#include "measure/buffers.h"
#include "measure/job.h"

bool job_prepare(struct job *job, const struct preparation *request);
void job_release(struct job *job);

#endif
