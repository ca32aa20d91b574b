#include "measure/plugin/stacks.h"

#include <pthread.h>
#include <sys/param.h>
#include <sys/resource.h>

enum { DEEP_STACK_BYTES = 256 << 20 };

/* The first thread's stack costs nothing until it is used. Any other takes all its address space at
 * once, and under `ulimit -v` a threaded library may wait forever for a thread that could not
 * start. So only a device's runtime gets deep ones: if the device is a CPU, which is not known
 * until they run, they hold its kernels' arrays. */
void deepen_stacks(bool on_host) {
    struct rlimit limit;
    getrlimit(RLIMIT_STACK, &limit);
    limit.rlim_cur = MAX(limit.rlim_cur, MIN(limit.rlim_max, DEEP_STACK_BYTES));
    setrlimit(RLIMIT_STACK, &limit);
    if (on_host)
        return;
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, DEEP_STACK_BYTES);
    pthread_setattr_default_np(&attributes);
    pthread_attr_destroy(&attributes);
}
