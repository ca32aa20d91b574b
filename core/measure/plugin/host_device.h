/* The host as a device, so that host backends go through the same code as all others. Its buffers
 * are pointers, and its work is done when a call returns. */
#ifndef MEASURE_PLUGIN_HOST_DEVICE_H
#define MEASURE_PLUGIN_HOST_DEVICE_H

#include "fftcompare_backend.h"

#include <stdbool.h>

extern const struct fc_device host_device;

/* Drops these bytes from every core's caches. False on a processor that has no way to. */
bool host_evict(const void *start, uint64_t bytes);

#endif
