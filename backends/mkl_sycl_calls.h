/* oneMKL's SYCL interface, which is C++, for a caller in C. Each call returns a hook's status. */
#ifndef BACKENDS_MKL_SYCL_CALLS_H
#define BACKENDS_MKL_SYCL_CALLS_H

#ifdef __cplusplus
extern "C" {
#endif

#include "device/opencl_context.h"

struct sycl_plan;

int sycl_open(void);
void sycl_close(void);

int sycl_plan_make(const struct layout *layout, cl_command_queue queue, cl_mem in, cl_mem out,
                   struct sycl_plan **plan);
int sycl_plan_submit(struct sycl_plan *plan, uint64_t count);
int sycl_plan_wait(void *plan);
void sycl_plan_destroy(struct sycl_plan *plan);

#ifdef __cplusplus
}
#endif

#endif
