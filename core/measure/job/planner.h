/* Making plans. A problem's first comes from an earlier repeat's notes, or from a search, which
 * includes the number of threads if the plugin leaves that to the core. */
#ifndef MEASURE_JOB_PLANNER_H
#define MEASURE_JOB_PLANNER_H

#include "measure/job/job.h"
#include "measure/plugin/notes.h"

bool lane_plan(const struct job *job, struct lane *lane);
void lane_destroy_plan(struct lane *lane);

/* Around the making of a plan that lasts for one scenario. The second is for the first lane. */
void begin_plan_for(uint64_t purpose, uint64_t threads);
struct planning end_plan(int64_t start);

/* Gives the first lane its plan, and sets the job's `planning` and `first_seconds`. */
bool plan_first_lane(struct job *job);

#endif
