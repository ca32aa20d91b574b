#include "opencl_kernels.h"

#include <stdio.h>
#include <stdlib.h>

#include "opencl_context.h"

static void print_log(cl_program module) {
    size_t bytes = 0;
    clGetProgramBuildInfo(module, opencl.device, CL_PROGRAM_BUILD_LOG, 0, NULL, &bytes);
    char *log = calloc(bytes + 1, 1);
    if (log &&
        !clGetProgramBuildInfo(module, opencl.device, CL_PROGRAM_BUILD_LOG, bytes, log, NULL))
        fputs(log, stderr);
    free(log);
}

static int load(const char *source, struct program *program) {
    cl_int error;
    program->module = clCreateProgramWithSource(opencl.context, 1, &source, NULL, &error);
    if (error == CL_SUCCESS)
        error = clBuildProgram(program->module, 1, &opencl.device, "-cl-std=CL1.2", NULL, NULL);
    if (error == CL_BUILD_PROGRAM_FAILURE || error == CL_COMPILER_NOT_AVAILABLE) {
        print_log(program->module);
        return core->fail(FC_UNSUPPORTED, "this OpenCL driver cannot compile the %s kernel",
                          program->names[0]);
    }
    for (int i = 0; i < 2 && program->names[i] && error == CL_SUCCESS; i++)
        program->kernels[i] = clCreateKernel(program->module, program->names[i], &error);
    return opencl_check(error, "compiling a kernel");
}

static void unload(const struct program *program) {
    for (int i = 0; i < 2 && program->kernels[i]; i++)
        clReleaseKernel(program->kernels[i]);
    if (program->module)
        clReleaseProgram(program->module);
}

static int submit(void *queue, void *kernel, uint64_t blocks, uint64_t threads,
                  struct arguments *arguments) {
    const void *values[] = {&arguments->in, &arguments->out, &arguments->count, &arguments->last};
    size_t sizes[] = {sizeof(cl_mem), sizeof(cl_mem), sizeof(cl_ulong), arguments->last_bytes};
    cl_int error = CL_SUCCESS;
    for (cl_uint i = 0; i < 4 && sizes[i] && error == CL_SUCCESS; i++)
        error = clSetKernelArg(kernel, i, sizes[i], values[i]);
    size_t local = threads, global = blocks * threads;
    if (error == CL_SUCCESS)
        error = clEnqueueNDRangeKernel(((struct opencl_queue *)queue)->current, kernel, 1, NULL,
                                       &global, &local, 0, NULL, NULL);
    if (error == CL_INVALID_WORK_GROUP_SIZE)
        return core->fail(FC_UNSUPPORTED,
                          "the device cannot run %zu threads of this kernel together", local);
    return opencl_check(error, "launching a kernel");
}

static struct kernel_api api = {kernel_source, 0, load, unload, submit};

int opencl_launch(const struct fc_device *device, void *queue, const struct fc_kernel *kernel) {
    int status = opencl_check_type(kernel->out_type);
    if (status != FC_OK)
        return status;
    api.max_threads = opencl.max_threads;
    return launch_kernel(&api, device, queue, &((struct opencl_queue *)queue)->scratch, kernel);
}

void opencl_unload_kernels(void) {
    unload_kernels(&api);
}
