/* Host memory for transfers. */
#ifndef MEASURE_STAGING_H
#define MEASURE_STAGING_H

#include "measure/job.h"

bool staging_alloc(enum host_memory kind, uint64_t bytes, struct staging *staging);
void staging_release(struct staging *staging);

/* Gives every lane what the job's scenario needs. Pinning is slow, so what the last scenario left
 * is used again where it will do. */
bool stage_lanes(struct job *job);

#endif
