/* What the memory and the link can carry, measured with plain copies. */
#ifndef MEASURE_TIMING_LIMITS_H
#define MEASURE_TIMING_LIMITS_H

#include "protocol/messages.h"

/* Sets `copy` for a resident scenario, and otherwise the link's rates for its kind of host memory.
 * It takes no more than `host_bytes` of the host's memory. With a `footprint`, the copy
 * stays within that many bytes. */
bool measure_limits(const struct scenario *scenario, uint64_t host_bytes, uint64_t footprint,
                    struct rates *rates);

/* On ranks: a bare all-to-all of this many bytes in all. The rate stays 0 if it does not fit. */
bool measure_exchange(uint64_t bytes, bool in_place, double *rate);

#endif
