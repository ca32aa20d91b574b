/* Letting a plugin do several stages in one step. Its fused plan takes the place of the plain one
 * for one scenario, and runs as STAGE_EXECUTE. */
#ifndef MEASURE_JOB_FUSION_H
#define MEASURE_JOB_FUSION_H

#include "measure/job/job.h"

/* Offers the scenario's stages. If the plugin takes some, they move from job->has_stage to
 * job->fused, and the first lane has its plan. Declining them all is no failure. */
bool offer_stages(struct job *job);

/* Plans another lane like the first. */
bool plan_fused_lane(const struct job *job, struct lane *lane);

#endif
