/* Preloaded with the stand-in for HIP, this is rocFFT. It sums transforms directly, aborts on a
 * call that breaks the library's rules, and takes every liberty that its manual allows. */
#include <complex.h>
#include <math.h>
#include <string.h>

#include "hip.h"

#include <rocfft/rocfft.h>

struct array {
    rocfft_array_type type;
    size_t strides[3], distance;
};

struct rocfft_plan_description_t {
    struct array in, out;
    size_t rank;
};

struct rocfft_plan_t {
    struct array in, out;
    size_t n[3], points, batch, scalar_bytes, work_bytes;
    bool in_place, inverse, has_tables;
};

struct rocfft_execution_info_t {
    hipStream_t stream;
    void *work;
    size_t work_bytes;
};

struct execution {
    rocfft_plan plan;
    struct rocfft_execution_info_t info;
    char *in[2], *out[2];
};

static hipStream_t table_stream; /* from setup to cleanup */
static long live_handles;

static void *new_handle(size_t bytes) {
    RULE(table_stream);
    live_handles++;
    return zeros(bytes);
}

static rocfft_status free_handle(void *handle) {
    RULE(table_stream && handle);
    live_handles--;
    free(handle);
    return rocfft_status_success;
}

rocfft_status rocfft_setup(void) {
    int devices;
    RULE(hipGetDeviceCount(&devices) == hipSuccess && !table_stream);
    hipStreamCreateWithFlags(&table_stream, hipStreamDefault);
    return rocfft_status_success;
}

rocfft_status rocfft_cleanup(void) {
    RULE(live_handles == 0);
    hipStreamDestroy(table_stream);
    table_stream = NULL;
    return rocfft_status_success;
}

rocfft_status rocfft_get_version_string(char *buf, size_t len) {
    RULE(len >= 30);
    snprintf(buf, len, "stand-in");
    return rocfft_status_success;
}

rocfft_status rocfft_plan_description_create(rocfft_plan_description *description) {
    *description = new_handle(sizeof **description);
    return rocfft_status_success;
}

rocfft_status rocfft_plan_description_destroy(rocfft_plan_description description) {
    return free_handle(description);
}

rocfft_status rocfft_plan_description_set_data_layout(
    rocfft_plan_description description, rocfft_array_type in_array_type,
    rocfft_array_type out_array_type, const size_t *in_offsets, const size_t *out_offsets,
    size_t in_strides_size, const size_t *in_strides, size_t in_distance, size_t out_strides_size,
    const size_t *out_strides, size_t out_distance) {
    RULE(!in_offsets && !out_offsets && in_strides_size == out_strides_size);
    RULE(in_strides_size >= 1 && in_strides_size <= 3 && in_distance && out_distance);
    *description = (struct rocfft_plan_description_t){{in_array_type, .distance = in_distance},
                                                      {out_array_type, .distance = out_distance},
                                                      in_strides_size};
    memcpy(description->in.strides, in_strides, in_strides_size * sizeof(size_t));
    memcpy(description->out.strides, out_strides, out_strides_size * sizeof(size_t));
    return rocfft_status_success;
}

static bool is_real(const struct array *array) {
    return array->type == rocfft_array_type_real;
}

static bool is_hermitian(const struct array *array) {
    return array->type == rocfft_array_type_hermitian_interleaved ||
           array->type == rocfft_array_type_hermitian_planar;
}

static bool is_planar(const struct array *array) {
    return array->type == rocfft_array_type_complex_planar ||
           array->type == rocfft_array_type_hermitian_planar;
}

static void check_arrays(const struct rocfft_plan_t *plan, bool real) {
    const struct array *signal = plan->inverse ? &plan->out : &plan->in;
    const struct array *spectrum = plan->inverse ? &plan->in : &plan->out;
    RULE(is_real(signal) == real && !is_hermitian(signal));
    RULE(is_hermitian(spectrum) == real && !is_real(spectrum));
    if (!plan->in_place)
        return;
    size_t ratio = real ? 2 : 1;
    RULE(is_planar(signal) == is_planar(spectrum));
    RULE(signal->strides[0] == spectrum->strides[0] && (!real || signal->strides[0] == 1));
    RULE(signal->strides[1] == ratio * spectrum->strides[1]);
    RULE(signal->strides[2] == ratio * spectrum->strides[2]);
    RULE(plan->batch == 1 || signal->distance == ratio * spectrum->distance);
}

static void fill_tables(void *plan) {
    (*(rocfft_plan *)plan)->has_tables = true;
}

rocfft_status rocfft_plan_create(rocfft_plan *plan, rocfft_result_placement placement,
                                 rocfft_transform_type transform_type, rocfft_precision precision,
                                 size_t dimensions, const size_t *lengths,
                                 size_t number_of_transforms, rocfft_plan_description description) {
    RULE(description && dimensions == description->rank && number_of_transforms);
    rocfft_plan made = *plan = new_handle(sizeof **plan);
    *made =
        (struct rocfft_plan_t){description->in,
                               description->out,
                               {1, 1, 1},
                               .batch = number_of_transforms,
                               .scalar_bytes = precision == rocfft_precision_half     ? 2
                                               : precision == rocfft_precision_single ? 4
                                                                                      : 8,
                               .in_place = placement == rocfft_placement_inplace,
                               .inverse = transform_type == rocfft_transform_type_complex_inverse ||
                                          transform_type == rocfft_transform_type_real_inverse};
    memcpy(made->n, lengths, dimensions * sizeof *lengths);
    made->points = made->n[0] * made->n[1] * made->n[2];
    made->work_bytes = dimensions > 1 ? 2 * made->scalar_bytes * made->points * made->batch : 0;
    check_arrays(made, transform_type >= rocfft_transform_type_real_forward);
    if (lengths[0] > 4096) /* too slow to sum */
        return rocfft_status_failure;
    defer(table_stream, fill_tables, plan, sizeof(rocfft_plan));
    return rocfft_status_success;
}

rocfft_status rocfft_plan_destroy(rocfft_plan plan) {
    hipStreamSynchronize(table_stream);
    return free_handle(plan);
}

rocfft_status rocfft_plan_get_work_buffer_size(rocfft_plan plan, size_t *size_in_bytes) {
    *size_in_bytes = plan->work_bytes;
    return rocfft_status_success;
}

rocfft_status rocfft_execution_info_create(rocfft_execution_info *info) {
    *info = new_handle(sizeof **info);
    return rocfft_status_success;
}

rocfft_status rocfft_execution_info_destroy(rocfft_execution_info info) {
    return free_handle(info);
}

rocfft_status rocfft_execution_info_set_work_buffer(rocfft_execution_info info, void *work_buffer,
                                                    size_t size_in_bytes) {
    RULE(is_on_device(work_buffer, size_in_bytes));
    info->work = work_buffer;
    info->work_bytes = size_in_bytes;
    return rocfft_status_success;
}

rocfft_status rocfft_execution_info_set_stream(rocfft_execution_info info, void *stream) {
    info->stream = stream;
    return rocfft_status_success;
}

static double load(const char *at, size_t bytes) {
    if (bytes > 2)
        return bytes == 8 ? *(const double *)at : *(const float *)at;
    int bits = *(const uint16_t *)at, exponent = bits >> 10 & 31, fraction = bits & 1023;
    double magnitude = exponent ? ldexp(1024 + fraction, exponent - 25) : ldexp(fraction, -24);
    return exponent == 31 ? NAN : bits >> 15 ? -magnitude : magnitude;
}

static uint16_t half_of(double value) {
    if (!(fabs(value) < 65520))
        return 0x7c00;
    int exponent = ilogb(fmax(fabs(value), 0x1p-14));
    return (uint16_t)((value < 0) * 0x8000L + (exponent + 14) * 1024L +
                      lrint(ldexp(fabs(value), 10 - exponent)));
}

static void store(char *at, size_t bytes, double value) {
    if (bytes == 8)
        *(double *)at = value;
    else if (bytes == 4)
        *(float *)at = (float)value;
    else
        *(uint16_t *)at = half_of(value);
}

static size_t element_bytes(rocfft_plan plan, const struct array *array) {
    return (is_real(array) || is_planar(array) ? 1 : 2) * plan->scalar_bytes;
}

static size_t row_length(rocfft_plan plan, const struct array *array) {
    return is_hermitian(array) ? plan->n[0] / 2 + 1 : plan->n[0];
}

/* `point` counts through the whole batch. Gives the place of its real part, or its imaginary one.
 */
static char *place_of(rocfft_plan plan, const struct array *array, char *const buffers[2],
                      size_t point, size_t part) {
    size_t offset = point / plan->points * array->distance;
    for (int d = 0; d < 3; point /= plan->n[d++])
        offset += point % plan->n[d] * array->strides[d];
    offset *= element_bytes(plan, array);
    return is_planar(array) ? buffers[part] + offset
                            : buffers[0] + offset + part * plan->scalar_bytes;
}

/* Checks that the array is there, and with `spoil` uses all of it for scratch, its gaps too. */
static void visit(rocfft_plan plan, const struct array *array, char *const buffers[2], bool spoil) {
    size_t last = plan->batch * plan->points - 1 - (plan->n[0] - row_length(plan, array));
    size_t bytes =
        (size_t)(place_of(plan, array, buffers, last, 0) - buffers[0]) + element_bytes(plan, array);
    for (int part = 0; part <= is_planar(array); part++) {
        RULE(is_on_device(buffers[part], bytes));
        if (spoil)
            memset(buffers[part], 0xee, bytes);
    }
}

static size_t mirror_of(rocfft_plan plan, size_t point) {
    size_t mirror = point - point % plan->points;
    for (size_t d = 0, step = 1; d < 3; step *= plan->n[d++])
        mirror += (plan->n[d] - point / step % plan->n[d]) % plan->n[d] * step;
    return mirror;
}

static double complex input_at(const struct execution *execution, size_t point) {
    rocfft_plan plan = execution->plan;
    bool mirrored = point % plan->n[0] >= row_length(plan, &plan->in);
    double parts[2] = {0};
    for (size_t part = 0; part <= !is_real(&plan->in); part++)
        parts[part] = load(place_of(plan, &plan->in, execution->in,
                                    mirrored ? mirror_of(plan, point) : point, part),
                           plan->scalar_bytes);
    return parts[0] + I * (mirrored ? -parts[1] : parts[1]);
}

static void transform_axis(double complex *data, size_t count, size_t n, size_t step, double sign) {
    long double complex *roots = zeros(2 * n * sizeof *roots), *line = roots + n;
    for (size_t k = 0; k < n; k++)
        roots[k] = cexpl(sign * 2 * I * acosl(-1) * k / n);
    for (size_t i = 0; i < count / n; i++) {
        double complex *first = data + i / step * step * n + i % step;
        for (size_t k = 0; k < n; k++)
            line[k] = first[k * step];
        for (size_t k = 0; k < n; k++) {
            long double complex sum = 0;
            for (size_t j = 0; j < n; j++)
                sum += line[j] * roots[j * k % n];
            first[k * step] = (double complex)sum;
        }
    }
    free(roots);
}

static void transform(void *work) {
    const struct execution *execution = work;
    rocfft_plan plan = execution->plan;
    size_t count = plan->batch * plan->points;
    double complex *data = zeros(count * sizeof *data);
    visit(plan, &plan->in, execution->in, false);
    for (size_t point = 0; point < count; point++)
        data[point] = input_at(execution, point);
    visit(plan, &plan->in, execution->in, is_real(&plan->out));
    visit(plan, &plan->out, execution->out, true);
    if (plan->work_bytes)
        memset(execution->info.work, 0xee, plan->work_bytes);
    for (size_t d = 0, step = 1; d < 3; step *= plan->n[d++])
        transform_axis(data, count, plan->n[d], step, plan->inverse ? 1 : -1);
    for (size_t point = 0; point < count; point++)
        for (size_t part = 0; part <= !is_real(&plan->out); part++)
            if (point % plan->n[0] < row_length(plan, &plan->out))
                store(place_of(plan, &plan->out, execution->out, point, part), plan->scalar_bytes,
                      part ? cimag(data[point]) : creal(data[point]));
    free(data);
}

/* The real one makes do without a work buffer, by allocating one on the clock. */
rocfft_status rocfft_execute(rocfft_plan plan, void *in_buffer[], void *out_buffer[],
                             rocfft_execution_info info) {
    RULE(plan->has_tables && info && info->work_bytes >= plan->work_bytes);
    void **out = plan->in_place ? in_buffer : out_buffer;
    RULE(plan->in_place || out[0] != in_buffer[0]);
    struct execution execution = {plan,
                                  *info,
                                  {in_buffer[0], in_buffer[is_planar(&plan->in)]},
                                  {out[0], out[is_planar(&plan->out)]}};
    defer(info->stream, transform, &execution, sizeof execution);
    return rocfft_status_success;
}
