/* One list of the devices of all platforms, and what is known about each. */
#ifndef BACKENDS_DEVICE_OPENCL_DISCOVERY_H
#define BACKENDS_DEVICE_OPENCL_DISCOVERY_H

#include "opencl_context.h"

/* What the option `platform` is if it is not given. NULL, for all, unless a plugin changes it. */
extern const char *opencl_default_platform;

int opencl_count(const struct fc_core *services, uint64_t *count);
int opencl_inspect(uint64_t index, struct fc_device_info *info);
cl_device_id opencl_device_at(uint64_t index);

#endif
