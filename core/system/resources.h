/* The processors and the memory that this process was given. */
#ifndef SYSTEM_RESOURCES_H
#define SYSTEM_RESOURCES_H

#include <sched.h>
#include <stdint.h>

/* Sets the affinity mask, which workers that start later inherit. */
void keep_to_cores(const cpu_set_t *cores);

/* Within the affinity mask and any cgroup's quota. */
unsigned usable_cpus(void);

/* Bytes that can still be taken, less a reserve, before the machine swaps or a cgroup's limit is
 * met. Negative once the reserve is being used. */
double spare_memory(void);

/* What malloc has handed out and not got back, or 0 if it does not tell. */
double heap_bytes_in_use(void);

/* All the last-level caches that `threads` threads may reach. */
uint64_t host_cache_bytes(unsigned threads);

#endif
