/* Making plans. A problem's first comes from an earlier repeat's notes, or from a search, which
 * includes the number of threads if the plugin leaves that to the core. */
#ifndef MEASURE_JOB_PLANNER_H
#define MEASURE_JOB_PLANNER_H

#include "measure/job/job.h"

bool lane_plan(const struct job *job, struct lane *lane);
void lane_destroy_plan(struct lane *lane);

/* Call before making a plan that lasts for one scenario. It is searched for in every repeat. */
void begin_plan_for_scenario(uint64_t threads);

/* Gives the first lane its plan, and sets the job's `planning` and `first_seconds`. */
bool plan_first_lane(struct job *job);

#endif
