/* The host as a device, so that host backends go through the same code as all others. Its buffers
 * are pointers, and its work is done when a call returns. */
#ifndef MEASURE_PLUGIN_HOST_DEVICE_H
#define MEASURE_PLUGIN_HOST_DEVICE_H

#include "fftcompare_backend.h"

#include <stdbool.h>

extern const struct fc_device host_device;

/* One thread's part of a copy, whose context is a `struct copying`. */
struct copying {
    char *to;
    const char *from;
};
void copy_part(void *context, uint64_t first, uint64_t end, unsigned part);

/* Drops these bytes from every core's caches. False on a processor that has no way to. */
bool host_evict(const void *start, uint64_t bytes);

#endif
