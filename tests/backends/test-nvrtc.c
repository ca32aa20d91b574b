/* The kernels compile as CUDA. That takes the toolkit, but no GPU. */
#include <cuda_runtime_api.h>
#include <stdlib.h>

#include "../../backends/device/cuda_compiler.h"
#include "../../backends/device/launch.h"
#include "../../backends/device/variant.h"
#include "../unit/tap.h"
#include "services.h"

enum { AMPERE = 80, FUTURE = 990 };

/* `expected` is some text in the image: the start of an ELF file, or a line of PTX. */
static void compile(struct fc_kernel kernel, int capability, const char *expected) {
    struct variant variant;
    if (!EXPECT(choose_variant(&kernel, 1024, &variant) == FC_OK))
        return;
    char *source = variant_source(&variant, kernel_source);
    struct compilation compilation = {source, .capability = capability};
    struct image image = {0};
    if (EXPECT(source && cuda_build(&compilation, &image) == FC_OK) && image.code)
        EXPECT(strstr(image.code, expected));
    free(image.code);
    free(source);
}

static const char *const NATIVE = CUDART_VERSION >= 11010 ? "ELF" : ".entry";

static void every_conversion(void) {
    for (uint64_t from = FC_I16; from <= FC_I8; from *= 2)
        for (uint64_t to = FC_F32; to <= FC_F16; to *= 2)
            for (uint64_t columns = 8; columns <= 10; columns++)
                compile((struct fc_kernel){0, FC_CONVERT, from, to, 2, columns, 10, 1, .out = NULL},
                        AMPERE, NATIVE);
}

static void unsigned_samples_and_multiplication(void) {
    compile((struct fc_kernel){0, FC_CONVERT, FC_U8, FC_F32, 2, 8, 10, 1, .out = NULL}, AMPERE,
            NATIVE);
    for (uint64_t type = FC_F32; type <= FC_F16; type *= 2)
        compile((struct fc_kernel){0, FC_MULTIPLY, type, type, 2, 513, .out = NULL}, AMPERE,
                NATIVE);
}

static struct fc_kernel power(uint64_t type, uint64_t columns) {
    return (struct fc_kernel){.op = FC_POWER,
                              .in_type = type,
                              .out_type = type == FC_F64 ? FC_F64 : FC_F32,
                              .rows = 1,
                              .columns = columns};
}

static void every_shape_of_power(void) {
    const uint64_t lengths[] = {1, 8, 513, 131072, (UINT64_C(1) << 32) + 1};
    for (uint64_t type = FC_F32; type <= FC_F16; type *= 2)
        for (size_t i = 0; i < sizeof lengths / sizeof *lengths; i++)
            compile(power(type, lengths[i]), AMPERE, NATIVE);
}

static void repacking_of_reals_pairs_and_planes(void) {
    for (uint64_t i = 0; i < 3; i++)
        compile((struct fc_kernel){.op = FC_REPACK,
                                   .in_type = (uint64_t)FC_F32 << i,
                                   .out_type = (uint64_t)FC_F32 << i,
                                   .loops = {{1, 1, 1, 64, 64},
                                             {0, 0, 0, 2, 128},
                                             {0, 0, 0, 128, 2},
                                             i == 2 ? 8192 : i,
                                             i > 0}},
                AMPERE, NATIVE);
}

static void a_gpu_newer_than_the_toolkit_gets_ptx(void) {
    compile(power(FC_F32, 1024), FUTURE, ".entry power");
}

static void a_kernel_that_does_not_compile_is_unsupported(void) {
    struct compilation compilation = {"not a kernel", .capability = AMPERE};
    struct image image;
    EXPECT(cuda_build(&compilation, &image) == FC_UNSUPPORTED);
    free(image.code);
}

int main(void) {
    core = &services;
    RUN(every_conversion);
    RUN(unsigned_samples_and_multiplication);
    RUN(every_shape_of_power);
    RUN(repacking_of_reals_pairs_and_planes);
    RUN(a_gpu_newer_than_the_toolkit_gets_ptx);
    RUN(a_kernel_that_does_not_compile_is_unsupported);
    return tap_done();
}
