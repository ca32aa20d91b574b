#include "cuda_kernels.h"

#include "cuda_queue.h"

static int load(const char *source, struct program *program) {
    CUmodule module = NULL;
    int status = load_module(source, &module);
    program->module = module;
    for (int i = 0; i < 2 && program->names[i] && status == FC_OK; i++) {
        CUfunction function = NULL;
        status = cuda_driver_check(cuda_driver.find(&function, module, program->names[i]),
                                   FC_FAILED, "looking up a kernel");
        program->kernels[i] = function;
    }
    return status;
}

static void unload(const struct program *program) {
    if (program->module) {
        cudaDeviceSynchronize();
        cuda_driver.unload(program->module);
    }
}

static int submit(void *queue, void *kernel, uint64_t blocks, uint64_t threads,
                  struct arguments *arguments) {
    if (blocks > most_blocks(threads))
        return core->fail(FC_UNSUPPORTED, "the kernel needs more blocks than the GPU can launch");
    void *values[] = {&arguments->in, &arguments->out, &arguments->count, &arguments->last};
    return cuda_driver_check(cuda_driver.launch(kernel, (unsigned)blocks, 1, 1, (unsigned)threads,
                                                1, 1, 0, ((struct cuda_queue *)queue)->stream,
                                                values, NULL),
                             FC_FAILED, "launching a kernel");
}

static const struct kernel_api api = {kernel_source, 1024, load, unload, submit};

int cuda_launch(const struct fc_device *device, void *queue, const struct fc_kernel *kernel) {
    return launch_kernel(&api, device, queue, &((struct cuda_queue *)queue)->scratch, kernel);
}

void cuda_unload_kernels(void) {
    unload_kernels(&api);
}
