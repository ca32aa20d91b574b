/* cufft:devices on a stand-in for two cards and for cuFFT, in 2D and double precision. Its shuffled
 * order is the natural one backwards, so that data taken for the wrong one is wrong. */
#include <complex.h>
#include <cufftXt.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "../../backends/cufft_cards.h"

static struct shape {
    size_t rows, columns, bins;
    cufftType type;
} shapes[MAX_CUDA_DESCRIPTOR_GPUS];

int cuda_check(cudaError_t error, const char *doing) {
    return error ? core->fail(FC_FAILED, "%s", doing) : FC_OK;
}

int cufft_check(cufftResult result, const char *doing) {
    return result ? core->fail(FC_FAILED, "%s", doing) : FC_OK;
}

cudaError_t cudaSetDevice(int device) {
    return device < 2 ? cudaSuccess : cudaErrorInvalidDevice;
}

cudaError_t cudaDeviceSynchronize(void) {
    return cudaSuccess;
}

cudaError_t cudaMemcpyAsync(void *dst, const void *src, size_t count, enum cudaMemcpyKind kind,
                            cudaStream_t stream) {
    (void)kind, (void)stream;
    memcpy(dst, src, count);
    return cudaSuccess;
}

cufftResult cufftCreate(cufftHandle *handle) {
    for (*handle = 0; shapes[*handle].rows;)
        ++*handle;
    return CUFFT_SUCCESS;
}

cufftResult cufftDestroy(cufftHandle plan) {
    shapes[plan].rows = 0;
    return CUFFT_SUCCESS;
}

cufftResult cufftXtSetGPUs(cufftHandle handle, int nGPUs, int *whichGPUs) {
    (void)handle;
    return nGPUs == 2 && whichGPUs[1] < 2 ? CUFFT_SUCCESS : CUFFT_INVALID_DEVICE;
}

cufftResult cufftMakePlan2d(cufftHandle plan, int nx, int ny, cufftType type, size_t *workSize) {
    shapes[plan] =
        (struct shape){(size_t)nx, (size_t)ny, (size_t)(type == CUFFT_Z2Z ? ny : ny / 2 + 1), type};
    *workSize = 0;
    return CUFFT_SUCCESS;
}

cufftResult cufftMakePlan3d(cufftHandle plan, int nx, int ny, int nz, cufftType type,
                            size_t *workSize) {
    return cufftMakePlan2d(plan, nx * ny, nz, type, workSize) + CUFFT_NOT_SUPPORTED;
}

/* The second card's part follows the first's. */
cufftResult cufftXtMalloc(cufftHandle plan, cudaLibXtDesc **descriptor, cufftXtSubFormat format) {
    size_t half = shapes[plan].rows * shapes[plan].bins * sizeof(double);
    struct {
        cudaLibXtDesc outer;
        cudaXtDesc inner;
        char data[];
    } *made = calloc(1, sizeof *made + 2 * half);
    made->inner = (cudaXtDesc){
        .nGPUs = 2, .GPUs = {0, 1}, .data = {made->data, made->data + half}, .size = {half, half}};
    made->outer = (cudaLibXtDesc){.descriptor = &made->inner, .subFormat = (int)format};
    *descriptor = &made->outer;
    return CUFFT_SUCCESS;
}

cufftResult cufftXtFree(cudaLibXtDesc *descriptor) {
    free(descriptor);
    return CUFFT_SUCCESS;
}

static bool is_shuffled(const cudaLibXtDesc *parts) {
    return parts && parts->subFormat == CUFFT_XT_FORMAT_INPLACE_SHUFFLED;
}

cufftResult cufftXtMemcpy(cufftHandle plan, void *dstPointer, void *srcPointer,
                          cufftXtCopyType type) {
    cudaLibXtDesc *target = type == CUFFT_COPY_DEVICE_TO_HOST ? NULL : dstPointer;
    cudaLibXtDesc *source = type == CUFFT_COPY_HOST_TO_DEVICE ? NULL : srcPointer;
    double complex *to =
        type != CUFFT_COPY_DEVICE_TO_HOST ? target->descriptor->data[0] : dstPointer;
    const double complex *from =
        type != CUFFT_COPY_HOST_TO_DEVICE ? source->descriptor->data[0] : srcPointer;
    size_t count = shapes[plan].rows * shapes[plan].bins;
    for (size_t i = 0; i < count; i++)
        to[is_shuffled(target) ? count - 1 - i : i] = from[is_shuffled(source) ? count - 1 - i : i];
    return CUFFT_SUCCESS;
}

enum { LONGEST = 48 };

static void sum_lines(double complex *all, size_t lines, size_t distance, size_t n, size_t stride,
                      int sign) {
    double complex roots[LONGEST], line[LONGEST];
    for (size_t k = 0; k < n; k++)
        roots[k] = cexp(I * (sign * 2 * acos(-1) * (double)k / (double)n));
    for (; lines--; all += distance) {
        for (size_t k = 0; k < n; k++)
            line[k] = all[k * stride];
        for (size_t k = 0; k < n; k++) {
            all[k * stride] = 0;
            for (size_t j = 0; j < n; j++)
                all[k * stride] += line[j] * roots[j * k % n];
        }
    }
}

cufftResult cufftXtExecDescriptor(cufftHandle plan, cudaLibXtDesc *input, cudaLibXtDesc *output,
                                  int direction) {
    static double complex held[LONGEST * LONGEST], all[LONGEST * LONGEST];
    struct shape s = shapes[plan];
    if (input != output || (s.type != CUFFT_Z2Z && is_shuffled(input) != (s.type == CUFFT_Z2D)))
        return CUFFT_INVALID_VALUE;
    cufftXtMemcpy(plan, held, input, CUFFT_COPY_DEVICE_TO_HOST);
    for (size_t i = 0; i < s.rows; i++)
        for (size_t j = 0; j < s.columns; j++)
            all[i * s.columns + j] =
                s.type == CUFFT_D2Z ? ((double *)(held + i * s.bins))[j]
                : j < s.bins        ? held[i * s.bins + j]
                                    : conj(held[(s.rows - i) % s.rows * s.bins + s.columns - j]);
    sum_lines(all, s.rows, s.columns, s.columns, 1, direction);
    sum_lines(all, s.columns, 1, s.rows, s.columns, direction);
    for (size_t i = 0; i < s.rows; i++)
        for (size_t j = 0; j < s.columns; j++)
            if (s.type == CUFFT_Z2D)
                ((double *)(held + i * s.bins))[j] = creal(all[i * s.columns + j]);
            else if (j < s.bins)
                held[i * s.bins + j] = all[i * s.columns + j];
    output->subFormat =
        is_shuffled(input) ? CUFFT_XT_FORMAT_INPLACE : CUFFT_XT_FORMAT_INPLACE_SHUFFLED;
    return cufftXtMemcpy(plan, output, held, CUFFT_COPY_HOST_TO_DEVICE);
}

static int count(const struct fc_core *services, uint64_t *devices) {
    core = services;
    *devices = 2;
    return FC_OK;
}

static int inspect(uint64_t index, struct fc_device_info *info) {
    (void)index;
    info->type = FC_GPU;
    strcpy(info->name, "Stand-in");
    return FC_OK;
}

static int open_card(uint64_t index) {
    return cuda_check(cudaSetDevice((int)index), "opening");
}

static void close_card(void) {}

static int queue_create(void **queue) {
    *queue = NULL;
    return FC_OK;
}

static int timer_start(void *queue) {
    (void)queue;
    return FC_OK;
}

static int timer_stop(void *queue, double *seconds) {
    *seconds = 1e-9;
    return timer_start(queue);
}

static int make_plan(const struct fc_problem *problem, void *queue, void *in, void *out,
                     void **plan) {
    (void)queue;
    return cards_plan(problem, in, out, plan);
}

const struct fc_backend *fftcompare_backend_v1(void) {
    static const struct fc_option options[] = {CARDS_OPTION, {0}};
    static const struct fc_device card = {.size = sizeof card,
                                          .count = count,
                                          .inspect = inspect,
                                          .open = open_card,
                                          .close = close_card,
                                          .queue_create = queue_create,
                                          .queue_destroy = free,
                                          .timer_start = timer_start,
                                          .timer_stop = timer_stop};
    static struct fc_backend backend = {.size = sizeof backend,
                                        .problem_size = sizeof(struct fc_problem),
                                        .name = "cards",
                                        .kinds = FOURIER_KINDS,
                                        .types = FC_F64,
                                        .ranks = FC_2D,
                                        .options = options,
                                        .plan = make_plan,
                                        .execute = cards_execute,
                                        .destroy = cards_destroy};
    backend.device = cards_device(&card);
    return &backend;
}
