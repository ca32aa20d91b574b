/* How much memory a case takes. */
#ifndef SWEEP_FOOTPRINT_H
#define SWEEP_FOOTPRINT_H

#include "sweep/arrays.h"

/* The buffers of all lanes, without what the library allocates. */
struct footprint {
    double device_bytes, staging_bytes;
    double repacking_bytes; /* what the device needs besides, if the backend lacks the layout */
    uint64_t shared_bytes;  /* for verification: an array, and then the summaries */
};
struct footprint footprint_of(const struct fc_problem *problem, const struct scenario *scenario);

/* The size of each of the two buffers whose copy empties a device's cache. */
uint64_t evictor_bytes(const struct fc_device_info *device);

/* Where the summaries start in the shared memory. */
uint64_t summary_offset(const struct arrays *arrays);

/* So much data that no cache of the device helps with it. */
uint64_t bytes_beyond_caches(const struct fc_device_info *device);

#endif
