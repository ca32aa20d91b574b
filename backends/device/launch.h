/* Runs the kernels through any API: compiles a variant when it is first needed, and submits it. */
#ifndef BACKENDS_DEVICE_LAUNCH_H
#define BACKENDS_DEVICE_LAUNCH_H

#include <stddef.h>

#include "../plugin.h"

/* The arguments of any kernel. The last is a conversion's scale or a multiplication's filter. */
struct arguments {
    void *in, *out;
    uint64_t count;
    union {
        float f32;
        double f64;
        void *buffer;
    } last;
    size_t last_bytes;
};

/* A compiled variant. `names` and `kernels` run in step, and an unused name is NULL. */
struct program {
    const char *names[2];
    void *module, *kernels[2];
};

/* The .cl files, as the build embeds them. */
extern const char kernel_source[];

struct kernel_api {
    const char *source;
    uint64_t max_threads;
    /* Fills in the module and the kernels. Whatever it returns, unload follows. */
    int (*load)(const char *source, struct program *program);
    void (*unload)(const struct program *program);
    int (*submit)(void *queue, void *kernel, uint64_t blocks, uint64_t threads,
                  struct arguments *arguments);
};

/* Device memory for the partial results of long rows. Each queue has its own, and releases it. */
struct scratch {
    void *buffer;
    uint64_t bytes;
};

/* `device` owns the queue, and provides its scratch memory. */
int launch_kernel(const struct kernel_api *api, const struct fc_device *device, void *queue,
                  struct scratch *scratch, const struct fc_kernel *kernel);
void unload_kernels(const struct kernel_api *api);

#endif
