/* A loop split over threads that sleep between uses. Call it from one thread only. Within a
 * loop that is split already, a loop stays whole. */
#ifndef SYSTEM_PARALLEL_H
#define SYSTEM_PARALLEL_H

#include <stdint.h>

enum { MAX_THREADS = 1024 };

/* Does the items from `first` up to `end`. `part` is below the number of threads. */
typedef void parallel_body(void *context, uint64_t first, uint64_t end, unsigned part);

void parallel_for(unsigned threads, uint64_t items, parallel_body *body, void *context);

/* How many of `threads` are worth waking for this many bytes. */
unsigned threads_worth(unsigned threads, uint64_t bytes);

#endif
