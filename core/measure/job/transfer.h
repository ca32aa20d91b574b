/* Moving data between ordinary memory and a lane's buffers, off the clock. Each call waits. */
#ifndef MEASURE_JOB_TRANSFER_H
#define MEASURE_JOB_TRANSFER_H

#include "measure/job/job.h"

bool put(const struct lane *lane, void *buffer, uint64_t offset, const void *from, uint64_t bytes);
bool fetch(const struct lane *lane, void *to, void *buffer, uint64_t offset, uint64_t bytes);

/* The start of the lane's latest output. */
bool fetch_output(const struct lane *lane, void *to, uint64_t bytes);

void copy_on_all_cores(void *to, const void *from, uint64_t bytes);

/* Gives back the pinned memory that large transfers went through. */
void transfers_release(void);

/* As memset. `room` is host memory that it may use, of at least `bytes`. */
bool set_bytes(const struct lane *lane, void *buffer, int byte, uint64_t bytes, void *room);
void set_on_all_cores(void *to, int byte, uint64_t bytes);

#endif
