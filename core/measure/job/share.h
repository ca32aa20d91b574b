/* A rank's share of a transform. To the rest of the worker it is a small array like any other, but
 * that it is filled and judged as a box of the whole. No copy of it is kept. */
#ifndef MEASURE_JOB_SHARE_H
#define MEASURE_JOB_SHARE_H

#include "measure/job/job.h"

/* Has the library divide the job's problem, checks the division and the node's memory, and narrows
 * the job's arrays. Its `answer` and `source` then cover only a first part of each buffer. */
bool share_take(struct job *job);

/* Fills the input. Refilling repeats the latest. */
void share_fill(const struct job *job, uint64_t member, double gain);
void share_refill(const struct job *job);
void share_negate_refills(void);

/* Measures every element of this rank's output against the member's answer times `sign`, and joins
 * what all have found. */
bool share_judge(const struct job *job, uint64_t member, double sign, struct joint_norms *found);

#endif
