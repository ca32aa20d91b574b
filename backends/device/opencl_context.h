/* The open OpenCL device and its errors, for the plugins and the rest of this layer. */
#ifndef BACKENDS_DEVICE_OPENCL_CONTEXT_H
#define BACKENDS_DEVICE_OPENCL_CONTEXT_H

#ifndef CL_TARGET_OPENCL_VERSION
#define CL_TARGET_OPENCL_VERSION 120
#endif
#include <CL/cl.h>

#include "launch.h"

/* Profiling slows every command down, so work goes to a profiling queue only while the timer runs.
 * Plugins read `current` each time that they submit. */
struct opencl_queue {
    cl_command_queue current, plain, profiling;
    cl_event started;
    struct scratch scratch;
    /* A plugin sets these after work that the queues do not keep in order. The next command first
     * calls `wait`, and clears them. */
    struct unordered {
        int (*wait)(void *work);
        void *work;
    } unordered;
};

/* The open device. */
extern struct opencl {
    cl_device_id device;
    cl_context context;
    cl_command_queue setup; /* for allocating and mapping */
    size_t max_threads;
    bool has_double;
} opencl;

int opencl_open(cl_device_id device);
void opencl_close(void);

/* FC_OK, or a failure that says what was being done. */
int opencl_check(cl_int error, const char *doing);

/* FC_UNSUPPORTED for a type that the device lacks. */
int opencl_check_type(uint64_t type);

#endif
