/* Setting up a job's lanes. Plans outlive a scenario, so that a problem is planned once. */
#ifndef MEASURE_JOB_LANES_H
#define MEASURE_JOB_LANES_H

#include "measure/job/buffers.h"
#include "measure/job/job.h"

/* `planning` gets that of all the scenario's plans on one lane. */
bool job_prepare(struct job *job, const struct preparation *request, struct planning *planning);
void job_release(struct job *job);

/* What a host plan has taken from the heap and holds, without any result of its own. */
uint64_t heap_of_a_plan(const struct job *job);

#endif
