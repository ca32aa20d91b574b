#include "variant.h"

#include <inttypes.h>
#include <stdio.h>

/* Tuned on Hopper GPUs. */
enum {
    VECTOR_BYTES = 16,
    CONVERT_THREADS = 128,
    CONVERT_LOADS = 2,
    POWER_THREADS = 256,
    REPACK_LOADS = 4,
    MULTIPLY_LOADS = 2,
    MOST_THREAD_BYTES = 128, /* what a thread can hold in registers */
    LEAST_THREAD_BYTES = 32, /* with less, joining the threads' results is the bottleneck */
    BURST_BYTES = 64,        /* reading less than this from one place wastes bandwidth */
};

/* The largest power of two that divides `number`, up to the power of two `most`. */
static uint64_t even_part(uint64_t number, uint64_t most) {
    number |= most;
    return number & -number;
}

/* The fewest threads, as a power of two, that leave each at most `share` of the items. */
static uint64_t lanes_for(uint64_t items, uint64_t share, uint64_t threads) {
    uint64_t lanes = 1;
    while (lanes < threads && lanes * share < items)
        lanes *= 2;
    return lanes;
}

static void shape_conversion(const struct fc_kernel *kernel, struct variant *variant) {
    variant->sample_bytes = scalar_bytes(kernel->in_type);
    variant->is_unsigned = kernel->in_type == FC_U8;
    variant->float_bytes = scalar_bytes(kernel->out_type);
    variant->run = variant->width = VECTOR_BYTES / variant->float_bytes;
    variant->loads = CONVERT_LOADS;
    /* Rows without padding are one long row, so that one variant serves every size. */
    if (kernel->out_pitch != kernel->columns && kernel->rows > 1) {
        variant->columns = kernel->columns;
        variant->pitch = kernel->out_pitch;
        variant->run = even_part(kernel->columns | kernel->out_pitch, variant->width);
    }
}

static void shape_power(const struct fc_kernel *kernel, struct variant *variant) {
    variant->float_bytes = scalar_bytes(kernel->in_type);
    variant->columns = kernel->columns;
    /* Every row has to start at a whole vector. */
    variant->width = even_part(2 * kernel->columns, VECTOR_BYTES / variant->float_bytes);
    uint64_t vector_bytes = variant->width * variant->float_bytes;
    uint64_t vectors = 2 * kernel->columns / variant->width,
             share = MOST_THREAD_BYTES / vector_bytes;
    variant->lanes = lanes_for(vectors, share, variant->threads);
    while (variant->lanes * vector_bytes < BURST_BYTES && variant->lanes < variant->threads &&
           2 * variant->lanes * LEAST_THREAD_BYTES <= vectors * vector_bytes)
        variant->lanes *= 2;
    variant->segments = divide_up(vectors, variant->lanes * share);
    variant->loads = divide_up(vectors, variant->lanes * variant->segments);
    variant->merge_lanes = lanes_for(variant->segments, 1, variant->threads);
}

/* The batch is one long run of whole vectors. Only the filter is read by single bins, and only if
 * a vector can straddle two rows. */
static void shape_multiplication(const struct fc_kernel *kernel, struct variant *variant) {
    variant->float_bytes = scalar_bytes(kernel->in_type);
    variant->columns = kernel->columns;
    variant->width = VECTOR_BYTES / variant->float_bytes;
    variant->run = even_part(2 * kernel->columns, variant->width);
    variant->loads = MULTIPLY_LOADS;
}

/* A tile that transposes is only as wide as a burst, so that it also reads in long runs. */
static void shape_repacking(const struct fc_kernel *kernel, struct variant *variant) {
    const struct fc_loops *loops = &kernel->loops;
    uint64_t rows = loops->count[FC_LOOPS - 2], widest = variant->threads;
    variant->loops = *loops;
    variant->float_bytes = scalar_bytes(kernel->in_type);
    variant->width = loops->in_imaginary == 1 && loops->out_imaginary == 1 ? 2 : 1;
    if (rows > 1 && loops->in_step[FC_LOOPS - 2] < loops->in_step[FC_LOOPS - 1])
        widest /= lanes_for(rows, 1,
                            divide_up(widest * variant->width * variant->float_bytes, BURST_BYTES));
    variant->lanes = lanes_for(loops->count[FC_LOOPS - 1], 1, widest);
    variant->loads = lanes_for(loops->count[FC_LOOPS - 1], variant->lanes, REPACK_LOADS);
}

uint64_t repacking_blocks(const struct variant *variant) {
    const uint64_t *count = variant->loops.count;
    return count[0] * count[1] * count[2] * divide_up(count[3], variant->threads / variant->lanes) *
           divide_up(count[4], variant->lanes * variant->loads);
}

static bool is_float(uint64_t type) {
    return type == FC_F16 || type == FC_F32 || type == FC_F64;
}

int choose_variant(const struct fc_kernel *kernel, uint64_t max_threads, struct variant *variant) {
    *variant = (struct variant){.op = kernel->op,
                                .threads = kernel->op & (FC_CONVERT | FC_MULTIPLY) ? CONVERT_THREADS
                                                                                   : POWER_THREADS};
    while (variant->threads > max_threads)
        variant->threads /= 2;
    uint64_t in = kernel->in_type, out = kernel->out_type;
    if (kernel->op == FC_CONVERT && (in == FC_I16 || in == FC_I8 || in == FC_U8) && is_float(out))
        shape_conversion(kernel, variant);
    else if (kernel->op == FC_POWER && is_float(in) && out == (in == FC_F64 ? FC_F64 : FC_F32))
        shape_power(kernel, variant);
    else if (kernel->op == FC_REPACK && is_float(in) && out == in)
        shape_repacking(kernel, variant);
    else if (kernel->op == FC_MULTIPLY && is_float(in) && out == in)
        shape_multiplication(kernel, variant);
    else
        return core->fail(FC_UNSUPPORTED, "no device kernel does this to these types");
    return FC_OK;
}

enum { LOOPS_TEXT_BYTES = 1024 };

static void define_loops(const struct fc_loops *loops, char text[LOOPS_TEXT_BYTES]) {
    text += sprintf(text, "#define IN_IMAGINARY %" PRIu64 "\n#define OUT_IMAGINARY %" PRIu64 "\n",
                    loops->in_imaginary, loops->out_imaginary);
    for (int i = 0; i < FC_LOOPS; i++)
        text += sprintf(text,
                        "#define COUNT%d %" PRIu64 "\n#define IN_STEP%d %" PRIu64
                        "\n#define OUT_STEP%d %" PRIu64 "\n",
                        i, loops->count[i], i, loops->in_step[i], i, loops->out_step[i]);
}

char *variant_source(const struct variant *variant, const char *kernels) {
#define DEFINE(name) "#define " #name " %" PRIu64 "\n"
    static const char format[] = "#define %s\n" DEFINE(UNSIGNED) DEFINE(THREADS) DEFINE(FLOAT_BYTES)
        DEFINE(SAMPLE_BYTES) DEFINE(COLUMNS) DEFINE(PITCH) DEFINE(WIDTH) DEFINE(RUN) DEFINE(LOADS)
            DEFINE(LANES) DEFINE(SEGMENTS) DEFINE(MERGE_LANES) "%s#line 1\n%s";
    const char *op = variant->op == FC_CONVERT    ? "CONVERTS"
                     : variant->op == FC_REPACK   ? "REPACKS"
                     : variant->op == FC_MULTIPLY ? "MULTIPLIES"
                                                  : "SUMMARISES";
    char *source, loops[LOOPS_TEXT_BYTES];
    define_loops(&variant->loops, loops);
    int length = asprintf(&source, format, op, variant->is_unsigned, variant->threads,
                          variant->float_bytes, variant->sample_bytes, variant->columns,
                          variant->pitch, variant->width, variant->run, variant->loads,
                          variant->lanes, variant->segments, variant->merge_lanes, loops, kernels);
    return length < 0 ? NULL : source;
}
