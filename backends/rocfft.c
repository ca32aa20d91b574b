/* AMD's rocFFT. */
#include <stdlib.h>

/* It uses size_t without declaring it. */
#include <rocfft/rocfft.h>

#include "device/cuda_device.h"

struct plan {
    rocfft_plan handle;
    rocfft_execution_info info;
    void *work_buffer;
    struct layout layout;
    char *in, *out;
};

static int check(rocfft_status result, const char *doing) {
    if (result == rocfft_status_success)
        return FC_OK;
    return core->fail(FC_FAILED, "%s: rocFFT error %d; ROCFFT_LAYER=1 makes it say more", doing,
                      (int)result);
}

static uint64_t members_of_a_launch(const struct layout *layout) {
    return layout->group ? layout->group : layout->batch;
}

static bool has_gaps(const struct layout *layout, const struct side *side, uint64_t length) {
    uint64_t members = members_of_a_launch(layout);
    return side->span_bytes - (layout->batch / members - 1) * side->group_bytes !=
           members * layout->rows * length * side->element_bytes;
}

/* rocFFT keeps partial results anywhere within its output, gaps included, and for c2r within its
 * input too. In place, its real transforms need the usual padding. */
static bool takes_strides(const struct layout *layout) {
    bool c2r = layout->real && layout->inverse;
    return !(layout->real && layout->in_place) && (!layout->group || launches_groups(layout)) &&
           !has_gaps(layout, &layout->out, c2r ? layout->length : layout->bins) &&
           !(c2r && has_gaps(layout, &layout->in, layout->bins));
}

static rocfft_array_type array_type(const struct layout *layout, const struct side *side) {
    if (!layout->real)
        return side->imaginary_bytes ? rocfft_array_type_complex_planar
                                     : rocfft_array_type_complex_interleaved;
    if (side == (layout->inverse ? &layout->out : &layout->in))
        return rocfft_array_type_real;
    return side->imaginary_bytes ? rocfft_array_type_hermitian_planar
                                 : rocfft_array_type_hermitian_interleaved;
}

/* rocFFT lists the fastest dimension first. */
static rocfft_status make(rocfft_plan *handle, const struct layout *layout) {
    static const rocfft_transform_type types[2][2] = {
        {rocfft_transform_type_complex_forward, rocfft_transform_type_complex_inverse},
        {rocfft_transform_type_real_forward, rocfft_transform_type_real_inverse}};
    size_t rank = layout->rank, lengths[3], in_strides[3], out_strides[3];
    for (size_t d = 0; d < rank; d++) {
        lengths[d] = layout->n[rank - 1 - d];
        in_strides[d] = layout->in.stride[rank - 1 - d];
        out_strides[d] = layout->out.stride[rank - 1 - d];
    }
    rocfft_plan_description description;
    rocfft_status result = rocfft_plan_description_create(&description);
    if (result != rocfft_status_success)
        return result;
    result = rocfft_plan_description_set_data_layout(
        description, array_type(layout, &layout->in), array_type(layout, &layout->out), NULL, NULL,
        rank, in_strides, layout->in.distance, rank, out_strides, layout->out.distance);
    if (result == rocfft_status_success)
        result = rocfft_plan_create(
            handle, layout->in_place ? rocfft_placement_inplace : rocfft_placement_notinplace,
            types[layout->real][layout->inverse],
            layout->scalar_bytes == 2   ? rocfft_precision_half
            : layout->scalar_bytes == 4 ? rocfft_precision_single
                                        : rocfft_precision_double,
            rank, lengths, members_of_a_launch(layout), description);
    rocfft_plan_description_destroy(description);
    return result;
}

/* Without a work buffer of ours, rocFFT would allocate and free one in every execution. */
static int prepare(struct plan *plan, hipStream_t stream) {
    size_t bytes = 0;
    rocfft_status result = make(&plan->handle, &plan->layout);
    if (result == rocfft_status_success)
        result = rocfft_plan_get_work_buffer_size(plan->handle, &bytes);
    if (result == rocfft_status_success)
        result = rocfft_execution_info_create(&plan->info);
    if (result == rocfft_status_success)
        result = rocfft_execution_info_set_stream(plan->info, stream);
    int status = check(result, "planning");
    if (status == FC_OK && bytes)
        status = cuda_device.alloc(bytes, &plan->work_buffer);
    if (status == FC_OK && bytes)
        status = check(rocfft_execution_info_set_work_buffer(plan->info, plan->work_buffer, bytes),
                       "setting the work buffer");
    core->plan_bytes(bytes);
    /* It fills its tables on a stream of its own, which ours does not wait for. */
    return status ? status : cuda_check(hipDeviceSynchronize(), "planning");
}

/* rocFFT makes the handle even when planning fails. */
static void destroy(void *handle) {
    struct plan *plan = handle;
    if (plan->info)
        rocfft_execution_info_destroy(plan->info);
    if (plan->handle)
        rocfft_plan_destroy(plan->handle);
    cuda_device.release(plan->work_buffer);
    free(plan);
}

static int make_plan(const struct fc_problem *problem, void *queue, void *in, void *out,
                     void **handle) {
    struct layout layout = layout_of(problem);
    if (layout.bits && !takes_strides(&layout))
        return lacks_strides();
    struct plan *plan = *handle = malloc(sizeof *plan);
    if (!plan)
        return no_host_memory("a plan");
    *plan = (struct plan){.layout = layout, .in = in, .out = out};
    int status = prepare(plan, ((struct cuda_queue *)queue)->stream);
    if (status != FC_OK)
        destroy(plan);
    return status;
}

static int execute(void *handle, uint64_t count) {
    const struct plan *plan = handle;
    const struct layout *layout = &plan->layout;
    uint64_t members = members_of_a_launch(layout);
    rocfft_status result = rocfft_status_success;
    while (count-- && result == rocfft_status_success)
        for (uint64_t first = 0; first < layout->batch && result == rocfft_status_success;
             first += members) {
            char *in = member_at(layout, &layout->in, plan->in, first);
            char *out = member_at(layout, &layout->out, plan->out, first);
            result = rocfft_execute(plan->handle, (void *[]){in, in + layout->in.imaginary_bytes},
                                    (void *[]){out, out + layout->out.imaginary_bytes}, plan->info);
        }
    return check(result, "transforming");
}

/* A device is open by now. Without one, rocfft_setup would abort. */
static int open_rocfft(const struct fc_core *services) {
    (void)services;
    char version[128] = "unknown";
    int status = check(rocfft_setup(), "starting");
    if (status == FC_OK)
        rocfft_get_version_string(version, sizeof version);
    core->describe("library", "rocfft-%s", version);
    return status;
}

static void close_rocfft(void) {
    rocfft_cleanup();
}

const struct fc_backend *fftcompare_backend_v1(void) {
    static const struct fc_backend backend = {
        .size = sizeof backend,
        .problem_size = sizeof(struct fc_problem),
        .name = "rocfft",
        .summary = "AMD's rocFFT, through HIP",
        .kinds = FOURIER_KINDS,
        .types = FC_F16 | FC_F32 | FC_F64,
        .ranks = ALL_RANKS,
        .device = &cuda_device,
        .open = open_rocfft,
        .close = close_rocfft,
        .layouts = FC_STRIDED | FC_PLANAR | FC_OVERLAPPING | FC_GROUPED,
        .plan = make_plan,
        .execute = execute,
        .destroy = destroy,
    };
    return &backend;
}
