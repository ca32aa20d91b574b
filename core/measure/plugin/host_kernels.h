/* The host device's kernels, and the threads that they run on. */
#ifndef MEASURE_PLUGIN_HOST_KERNELS_H
#define MEASURE_PLUGIN_HOST_KERNELS_H

#include "fftcompare_backend.h"
#include "system/parallel.h"

/* The threads on which the host device copies and runs its kernels. They are the library's own if
 * it lends them: those may spin between transforms, and would slow any others on their cores.
 * Otherwise this is as parallel_for. */
void host_for(unsigned threads, uint64_t items, parallel_body *body, void *context);

/* FC_REPACK, and the other kernels, on up to this many threads. */
void host_repack(const struct fc_kernel *kernel, unsigned threads);
void host_kernel(const struct fc_kernel *kernel, unsigned threads);

#endif
