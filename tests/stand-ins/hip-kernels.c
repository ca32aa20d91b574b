/* The stand-in's kernels. Their source is compiled for the host, after the file that
 * KERNEL_PRELUDE names, and a block's threads take turns from one barrier to the next. With
 * REAL_HIPRTC set to a target, the real hipRTC must first compile it for that. */
#include <dlfcn.h>
#include <hip/hiprtc.h>
#include <string.h>
#include <ucontext.h>
#include <unistd.h>

#include "hip.h"

enum { MOST_THREADS = 1024, STACK_BYTES = 1 << 16, MOST_ARGUMENTS = 10, ARGUMENT_BYTES = 128 };

struct ihipModule_t {
    char *source;
    struct ihipModuleSymbol_t {
        void *library;
        void (*call)(void **arguments);
        const size_t *sizes; /* of the arguments, and then 0 */
    } functions[2];
};

struct launch {
    hipFunction_t function;
    dim3 grid, block;
    _Alignas(16) char arguments[MOST_ARGUMENTS][ARGUMENT_BYTES];
};

dim3 threadIdx, blockIdx, blockDim, gridDim;
static ucontext_t scheduler, threads[MOST_THREADS], *running;
static struct launch *launched;
static unsigned unfinished;

#define REAL(name) ((__typeof__(name) *)dlsym(RTLD_NEXT, #name))

static void compile_for_real(const char *source, const char *target) {
    hiprtcProgram program;
    static char log[1 << 20];
    char option[64];
    size_t bytes = 0;
    snprintf(option, sizeof option, "--gpu-architecture=%s", target);
    RULE(REAL(hiprtcCreateProgram)(&program, source, "kernel.hip", 0, NULL, NULL) == 0);
    hiprtcResult compiled = REAL(hiprtcCompileProgram)(program, 1, (const char *[]){option});
    if (compiled != HIPRTC_SUCCESS && REAL(hiprtcGetProgramLog)(program, log) == HIPRTC_SUCCESS)
        fputs(log, stderr);
    RULE(compiled == HIPRTC_SUCCESS && REAL(hiprtcGetCodeSize)(program, &bytes) == 0);
    fprintf(stderr, "hipRTC made %zu bytes for %s\n", bytes, target);
    REAL(hiprtcDestroyProgram)(&program);
}

/* Here a program, and its code, are its source. Releases differ in this call's qualifiers. */
hiprtcResult create(hiprtcProgram *program, const char *source) __asm__("hiprtcCreateProgram");
hiprtcResult create(hiprtcProgram *program, const char *source) {
    *program = (hiprtcProgram)strdup(source);
    return HIPRTC_SUCCESS;
}

hiprtcResult compile(const char *source, int option_count) __asm__("hiprtcCompileProgram");
hiprtcResult compile(const char *source, int option_count) {
    const char *target = getenv("REAL_HIPRTC");
    RULE(option_count == 0);
    if (target)
        compile_for_real(source, target);
    return HIPRTC_SUCCESS;
}

hiprtcResult hiprtcGetCodeSize(hiprtcProgram prog, size_t *codeSizeRet) {
    *codeSizeRet = strlen((char *)prog) + 1;
    return HIPRTC_SUCCESS;
}

hiprtcResult hiprtcGetCode(hiprtcProgram prog, char *code) {
    memcpy(code, prog, strlen((char *)prog) + 1);
    return HIPRTC_SUCCESS;
}

hiprtcResult hiprtcDestroyProgram(hiprtcProgram *prog) {
    free(*prog);
    return HIPRTC_SUCCESS;
}

hipError_t hipModuleLoadData(hipModule_t *module, const void *image) {
    *module = zeros(sizeof **module);
    (*module)->source = strdup(image);
    return hipSuccess;
}

hipError_t hipModuleLoadDataEx(hipModule_t *module, const void *image, unsigned numOptions,
                               hipJitOption *options, void **optionValues) {
    RULE(!numOptions && !options && !optionValues);
    return hipModuleLoadData(module, image);
}

hipError_t hipModuleUnload(hipModule_t module) {
    for (int i = 0; i < 2 && module->functions[i].library; i++)
        dlclose(module->functions[i].library);
    free(module->source);
    free(module);
    return hipSuccess;
}

hipError_t hipModuleGetFunction(hipFunction_t *function, hipModule_t module, const char *kname) {
    char path[] = "./kernel-XXXXXX", command[256];
    RULE(!module->functions[1].library && close(mkstemp(path)) == 0);
    snprintf(command, sizeof command,
             "LD_PRELOAD= c++ -w -shared -fPIC -fno-gnu-unique -nostdlib -o %s "
             "-include \"$KERNEL_PRELUDE\" -x c++ - -lgcc",
             path);
    FILE *compiler = popen(command, "w");
    RULE(compiler);
    fprintf(compiler, "%s\nEXPORT(%s)\n", module->source, kname);
    RULE(pclose(compiler) == 0);
    void *library = dlopen(path, RTLD_NOW);
    RULE(unlink(path) == 0 && library);
    const size_t *(*sizes)(void) = dlsym(library, "argument_sizes");
    *function = &module->functions[module->functions[0].library != NULL];
    **function = (struct ihipModuleSymbol_t){library, dlsym(library, "call_kernel"), sizes()};
    return hipSuccess;
}

void wait_for_block(void) {
    swapcontext(running, &scheduler);
}

static void run_thread(void) {
    void *arguments[MOST_ARGUMENTS];
    for (int i = 0; i < MOST_ARGUMENTS; i++)
        arguments[i] = launched->arguments[i];
    launched->function->call(arguments);
    running->uc_link = NULL;
    unfinished--;
}

static dim3 place_in(dim3 shape, size_t number) {
    return (dim3){(unsigned)(number % shape.x), (unsigned)(number / shape.x % shape.y),
                  (unsigned)(number / shape.x / shape.y)};
}

static void run_block(void) {
    static char stacks[MOST_THREADS][STACK_BYTES];
    static unsigned count, i;
    count = unfinished = blockDim.x * blockDim.y * blockDim.z;
    for (i = 0; i < count; i++) {
        getcontext(&threads[i]);
        threads[i].uc_stack = (stack_t){.ss_sp = stacks[i], .ss_size = STACK_BYTES};
        threads[i].uc_link = &scheduler;
        makecontext(&threads[i], run_thread, 0);
    }
    for (i = 0; unfinished; i = (i + 1) % count) {
        threadIdx = place_in(blockDim, i);
        running = &threads[i];
        if (running->uc_link)
            swapcontext(&scheduler, running);
    }
}

static void run_grid(void *work) {
    launched = work;
    gridDim = launched->grid;
    blockDim = launched->block;
    for (size_t i = 0; i < (size_t)gridDim.x * gridDim.y * gridDim.z; i++) {
        blockIdx = place_in(gridDim, i);
        run_block();
    }
}

hipError_t hipModuleLaunchKernel(hipFunction_t f, unsigned gridDimX, unsigned gridDimY,
                                 unsigned gridDimZ, unsigned blockDimX, unsigned blockDimY,
                                 unsigned blockDimZ, unsigned sharedMemBytes, hipStream_t stream,
                                 void **kernelParams, void **extra) {
    struct launch launch = {
        f, {gridDimX, gridDimY, gridDimZ}, {blockDimX, blockDimY, blockDimZ}, {{0}}};
    RULE(gridDimX && gridDimY && gridDimZ && (uint64_t)gridDimX * blockDimX <= UINT32_MAX);
    RULE(blockDimX * blockDimY * blockDimZ <= MOST_THREADS && sharedMemBytes <= 65536 && !extra);
    for (size_t i = 0; f->sizes[i]; i++) {
        RULE(i < MOST_ARGUMENTS && f->sizes[i] <= ARGUMENT_BYTES);
        memcpy(launch.arguments[i], kernelParams[i], f->sizes[i]);
    }
    defer(stream, run_grid, &launch, sizeof launch);
    return hipSuccess;
}
