#include "cufft_transform.h"

#include <stdlib.h>

#include "device/cuda_device.h"

/* By number, because toolkits differ in which names they have. */
static const struct {
    int status;
    const char *reason;
} errors[] = {
    [0x1] = {FC_FAILED, "invalid plan"},
    [0x2] = {FC_NO_MEMORY, "out of memory"},
    [0x3] = {FC_UNSUPPORTED, "unsupported type"},
    [0x4] = {FC_FAILED, "invalid value"},
    [0x5] = {FC_FAILED, "internal error"},
    [0x6] = {FC_FAILED, "the GPU failed to run the transform"},
    [0x7] = {FC_FAILED, "the library failed to start"},
    [0x8] = {FC_UNSUPPORTED, "unsupported size"},
    [0xE] = {FC_UNSUPPORTED, "not implemented for this problem"},
    [0x10] = {FC_UNSUPPORTED, "not supported for this problem"},
    [0x11] = {FC_FAILED, "it cannot load NVRTC or nvJitLink; add their folder to LD_LIBRARY_PATH"},
    [0x12] = {FC_FAILED, "NVRTC failed"},
    [0x13] = {FC_FAILED, "nvJitLink failed"},
};

int cufft_check(cufftResult result, const char *doing) {
    if (result == CUFFT_SUCCESS)
        return FC_OK;
    if ((size_t)result >= sizeof errors / sizeof *errors || !errors[result].reason)
        return core->fail(FC_FAILED, "%s: cuFFT error %d", doing, (int)result);
    return core->fail(errors[result].status, "%s: %s (cuFFT error %d)", doing,
                      errors[result].reason, (int)result);
}

/* cuFFT allocates its tables itself, and can call it an internal error if that fails. Planning an
 * awkward length can take 16 times the size of one complex transform, so this allows for 32. */
static bool tables_may_not_fit(const struct layout *layout) {
    uint64_t available = 0;
    return cuda_device.free_bytes(&available) == FC_OK &&
           available < 64 * layout->points * layout->scalar_bytes + (64 << 20);
}

/* The advanced layout has each member inside a larger row-major array, of this shape. False if the
 * strides are those of no such array. */
static bool embed(const struct layout *layout, const struct side *side, uint64_t length,
                  long long shape[3]) {
    shape[0] = (long long)(layout->rank == 1 ? side->pitch : layout->n[0]);
    for (unsigned d = 1; d < layout->rank; d++) {
        uint64_t outer = side->stride[d - 1], inner = side->stride[d];
        if (outer % inner || outer / inner < (d + 1 < layout->rank ? layout->n[d] : length))
            return false;
        shape[d] = (long long)(outer / inner);
    }
    return true;
}

static bool embed_both(const struct layout *layout, long long in[3], long long out[3]) {
    return embed(layout, &layout->in, layout->inverse ? layout->bins : layout->length, in) &&
           embed(layout, &layout->out, layout->inverse ? layout->length : layout->bins, out);
}

bool takes_strides(const struct layout *layout) {
    long long in[3], out[3];
    return !layout->group && embed_both(layout, in, out);
}

static cufftResult make(cufftHandle handle, const struct layout *layout, size_t *work_bytes) {
    bool half = layout->scalar_bytes == 2, single = layout->scalar_bytes == 4;
    cudaDataType spectrum = half ? CUDA_C_16F : single ? CUDA_C_32F : CUDA_C_64F;
    cudaDataType signal = !layout->real ? spectrum
                          : half        ? CUDA_R_16F
                          : single      ? CUDA_R_32F
                                        : CUDA_R_64F;
    long long n[3], in_shape[3], out_shape[3];
    for (unsigned d = 0; d < layout->rank; d++)
        n[d] = (long long)layout->n[d];
    if (!embed_both(layout, in_shape, out_shape) || (half && layout->real && layout->bits))
        return CUFFT_NOT_SUPPORTED;
    /* Without the shapes cuFFT takes its basic layout, which is ours. But in half precision,
     * cuFFT 12.0 then gets padded real rows wrong from 16384 points on. */
    bool explicit = layout->bits || (half && layout->real && layout->in_place);
    return cufftXtMakePlanMany(
        handle, (int)layout->rank, n, explicit ? in_shape : NULL, (long long)layout->in.step,
        (long long)layout->in.distance, layout->inverse ? spectrum : signal,
        explicit ? out_shape : NULL, (long long)layout->out.step, (long long)layout->out.distance,
        layout->inverse ? signal : spectrum,
        (long long)(layout->group ? layout->group : layout->batch), work_bytes, spectrum);
}

int transform_prepare(struct transform *transform, const struct layout *layout,
                      cudaStream_t stream) {
    if (layout->scalar_bytes == 2 && layout->points & (layout->points - 1))
        return core->fail(FC_UNSUPPORTED, "cuFFT does half precision only for powers of two");
    if (layout->scalar_bytes == 2 && layout->points * layout->batch > UINT64_C(1) << 32)
        return core->fail(FC_UNSUPPORTED, "cuFFT does half precision only up to 2^32 points");
    if (layout->group && !launches_groups(layout))
        return lacks_strides();
    transform->groups = layout->group ? layout->batch / layout->group : 1;
    transform->in_step = layout->in.group_bytes;
    transform->out_step = layout->out.group_bytes;
    size_t work_bytes = 0;
    transform->direction = layout->inverse ? CUFFT_INVERSE : CUFFT_FORWARD;
    cufftResult result = cufftCreate(&transform->handle);
    transform->created = result == CUFFT_SUCCESS;
    if (result == CUFFT_SUCCESS)
        result = cufftSetAutoAllocation(transform->handle, 0);
    if (result == CUFFT_SUCCESS && transform->callback.image.code)
        result = attach_callback(transform->handle, &transform->callback);
    if (result == CUFFT_SUCCESS)
        result = make(transform->handle, layout, &work_bytes);
    if (result == CUFFT_INTERNAL_ERROR && tables_may_not_fit(layout))
        return core->fail(FC_NO_MEMORY, "planning: cuFFT failed, with too little memory free");
    if (result == CUFFT_INVALID_VALUE && layout->bits)
        return lacks_strides();
    int status = cufft_check(result, "planning");
    if (status == FC_OK && work_bytes)
        status = cuda_device.alloc(work_bytes, &transform->work_area);
    if (status == FC_OK && work_bytes)
        status = cufft_check(cufftSetWorkArea(transform->handle, transform->work_area),
                             "setting the work area");
    if (status == FC_OK)
        status = cufft_check(cufftSetStream(transform->handle, stream), "setting the stream");
    /* It fills its tables on another stream, which ours does not wait for. */
    if (status == FC_OK)
        status = cuda_check(cudaDeviceSynchronize(), "planning");
    transform->work_bytes = work_bytes;
    return status;
}

int transforms_submit(const struct transform *transforms, unsigned steps, uint64_t count) {
    cufftResult result = CUFFT_SUCCESS;
    while (count-- && result == CUFFT_SUCCESS)
        for (const struct transform *step = transforms;
             step < transforms + steps && result == CUFFT_SUCCESS; step++)
            for (uint64_t group = 0; group < step->groups && result == CUFFT_SUCCESS; group++)
                result = cufftXtExec(step->handle, (char *)step->in + group * step->in_step,
                                     (char *)step->out + group * step->out_step, step->direction);
    return cufft_check(result, "transforming");
}

void transform_release(const struct transform *transform) {
    if (transform->created)
        cufftDestroy(transform->handle);
    cuda_device.release(transform->work_area);
    free(transform->callback.image.code);
}
