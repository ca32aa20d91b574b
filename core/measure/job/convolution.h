/* The stages that make a transform into a convolution: the multiplication by the filter, and the
 * transform back. That one is contiguous, and is in place if the first is. */
#ifndef MEASURE_JOB_CONVOLUTION_H
#define MEASURE_JOB_CONVOLUTION_H

#include "measure/job/job.h"

/* Gives the job its filter, if it convolves. */
bool load_filter(struct job *job);

/* Sets up both stages behind the lane's plan, if the job has them. The first lane's is added to
 * `total`. */
bool plan_way_back(struct job *job, struct lane *lane, struct planning *total);
void destroy_way_back(struct lane *lane);

/* These submit, and return a hook's status. */
int submit_multiply(const struct arrays *arrays, const struct lane *lane);
int submit_inverse(const struct arrays *arrays, const struct lane *lane);

#endif
