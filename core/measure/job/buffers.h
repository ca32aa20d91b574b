/* Buffers on the plugin's device, and host memory for transfers. */
#ifndef MEASURE_JOB_BUFFERS_H
#define MEASURE_JOB_BUFFERS_H

#include "measure/job/job.h"

#include <stdbool.h>
#include <stdint.h>

/* Leaves the buffer NULL if it fails. */
bool buffer_alloc(uint64_t bytes, void **buffer);

/* Releases it unless it is NULL, and makes it NULL. */
void buffer_release(void **buffer);

bool staging_alloc(enum host_memory kind, uint64_t bytes, struct staging *staging);
void staging_release(struct staging *staging);

/* Gives every lane what the job's scenario needs. Pinning is slow, so what the last scenario left
 * is used again where it will do. */
bool stage_lanes(struct job *job);

#endif
