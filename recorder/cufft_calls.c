/* Stands in for cuFFT's planners and executors. Its types are spelt here as pointers and integers,
 * so that the recorder needs no CUDA to be built. */
#include "counting.h"
#include "describe.h"
#include "forward.h"

/* The values of cufftResult, cufftType and cudaDataType that matter here. */
enum { SUCCESS = 0, FORWARD = -1, INVERSE = 1 };
enum { R2C = 0x2a, C2R = 0x2c, D2Z = 0x6a, Z2D = 0x6c, Z2Z = 0x69 };
enum { R_32F = 0, R_64F = 1, R_16F = 2, C_32F = 4, C_64F = 5, C_16F = 6, R_16BF = 14 };

static struct plan_key key_of(int plan, bool inverse, bool in_place) {
    return (struct plan_key){(uintptr_t)plan, WAY_OF_CUFFT + 2u * inverse + in_place};
}

static struct seen_transform of_type(int type) {
    return (struct seen_transform){
        .precision = type == D2Z || type == Z2D || type == Z2Z ? SEEN_DOUBLE : SEEN_SINGLE,
        .kind = type == R2C || type == D2Z   ? SEEN_R2C
                : type == C2R || type == Z2D ? SEEN_C2R
                                             : SEEN_C2C};
}

static bool is_real(int type) {
    return type == R_16F || type == R_32F || type == R_64F || type == R_16BF;
}

static struct seen_transform of_data_types(int in, int out, int execution) {
    return (struct seen_transform){.precision = execution == C_32F   ? SEEN_SINGLE
                                                : execution == C_64F ? SEEN_DOUBLE
                                                : execution == C_16F ? SEEN_HALF
                                                                     : SEEN_BFLOAT,
                                   .kind = is_real(in)    ? SEEN_R2C
                                           : is_real(out) ? SEEN_C2R
                                                          : SEEN_C2C};
}

/* Gives the result back. Without both embeddings, cuFFT ignores the strides and distances. */
static int note(int result, const int *plan, struct seen_transform planned,
                struct advanced_plan arguments) {
    if (!arguments.in.lengths.all || !arguments.out.lengths.all)
        arguments.in = arguments.out = (struct embedding){.stride = 1, .distance = NEXT_IN_LINE};
    for (unsigned way = 0; result == SUCCESS && way < 4; way++) {
        struct seen_transform transform = planned;
        bool inverse = way / 2, in_place = way % 2;
        transform.in_place = in_place;
        if (inverse && planned.kind == SEEN_C2C)
            transform.kind = SEEN_C2C_INVERSE;
        describe_advanced(&transform, &arguments);
        remember_plan(key_of(*plan, inverse, in_place), &transform);
    }
    return result;
}

#define DENSE(dimensions, count, ...)                                                              \
    ((struct advanced_plan){dimensions, {(int[]){__VA_ARGS__}, sizeof(int)}, .batch = (count)})
#define ADVANCED                                                                                   \
    ((struct advanced_plan){rank,                                                                  \
                            INTEGERS(n),                                                           \
                            batch,                                                                 \
                            {INTEGERS(in), in_stride, in_distance},                                \
                            {INTEGERS(out), out_stride, out_distance}})

EXPORTED int cufftPlan1d(int *plan, int n, int type, int batch) {
    return note(REAL(cufftPlan1d)(plan, n, type, batch), plan, of_type(type), DENSE(1, batch, n));
}

EXPORTED int cufftPlan2d(int *plan, int n0, int n1, int type) {
    return note(REAL(cufftPlan2d)(plan, n0, n1, type), plan, of_type(type), DENSE(2, 1, n0, n1));
}

EXPORTED int cufftPlan3d(int *plan, int n0, int n1, int n2, int type) {
    int result = REAL(cufftPlan3d)(plan, n0, n1, n2, type);
    return note(result, plan, of_type(type), DENSE(3, 1, n0, n1, n2));
}

EXPORTED int cufftPlanMany(int *plan, int rank, int *n, int *in, int in_stride, int in_distance,
                           int *out, int out_stride, int out_distance, int type, int batch) {
    int result = REAL(cufftPlanMany)(plan, rank, n, in, in_stride, in_distance, out, out_stride,
                                     out_distance, type, batch);
    return note(result, plan, of_type(type), ADVANCED);
}

EXPORTED int cufftMakePlan1d(int plan, int n, int type, int batch, size_t *bytes) {
    int result = REAL(cufftMakePlan1d)(plan, n, type, batch, bytes);
    return note(result, &plan, of_type(type), DENSE(1, batch, n));
}

EXPORTED int cufftMakePlan2d(int plan, int n0, int n1, int type, size_t *bytes) {
    int result = REAL(cufftMakePlan2d)(plan, n0, n1, type, bytes);
    return note(result, &plan, of_type(type), DENSE(2, 1, n0, n1));
}

EXPORTED int cufftMakePlan3d(int plan, int n0, int n1, int n2, int type, size_t *bytes) {
    int result = REAL(cufftMakePlan3d)(plan, n0, n1, n2, type, bytes);
    return note(result, &plan, of_type(type), DENSE(3, 1, n0, n1, n2));
}

EXPORTED int cufftMakePlanMany(int plan, int rank, int *n, int *in, int in_stride, int in_distance,
                               int *out, int out_stride, int out_distance, int type, int batch,
                               size_t *bytes) {
    int result = REAL(cufftMakePlanMany)(plan, rank, n, in, in_stride, in_distance, out, out_stride,
                                         out_distance, type, batch, bytes);
    return note(result, &plan, of_type(type), ADVANCED);
}

EXPORTED int cufftMakePlanMany64(int plan, int rank, int64_t *n, int64_t *in, int64_t in_stride,
                                 int64_t in_distance, int64_t *out, int64_t out_stride,
                                 int64_t out_distance, int type, int64_t batch, size_t *bytes) {
    int result = REAL(cufftMakePlanMany64)(plan, rank, n, in, in_stride, in_distance, out,
                                           out_stride, out_distance, type, batch, bytes);
    return note(result, &plan, of_type(type), ADVANCED);
}

EXPORTED int cufftXtMakePlanMany(int plan, int rank, int64_t *n, int64_t *in, int64_t in_stride,
                                 int64_t in_distance, int in_type, int64_t *out, int64_t out_stride,
                                 int64_t out_distance, int out_type, int64_t batch, size_t *bytes,
                                 int execution_type) {
    int result =
        REAL(cufftXtMakePlanMany)(plan, rank, n, in, in_stride, in_distance, in_type, out,
                                  out_stride, out_distance, out_type, batch, bytes, execution_type);
    return note(result, &plan, of_data_types(in_type, out_type, execution_type), ADVANCED);
}

EXPORTED int cufftDestroy(int plan) {
    for (unsigned way = 0; way < 4; way++)
        forget_plan(key_of(plan, way / 2, way % 2));
    return REAL(cufftDestroy)(plan);
}

/* clang-format off */
// NOLINTBEGIN(bugprone-macro-parentheses)
#define EXECUTOR(name, number, parameters, arguments) \
    EXPORTED int name parameters { \
        bool own = begin_execution(LEVEL_CUFFT); \
        int result = REAL(name) arguments; \
        if (own) \
            end_execution(number, result == SUCCESS); \
        return result; \
    }
// NOLINTEND(bugprone-macro-parentheses)
#define ONE_WAY(name, number) \
    EXECUTOR(name, number, (int plan, void *in, void *out), (plan, in, out))
#define EITHER_WAY(name, number) \
    EXECUTOR(name, number, (int plan, void *in, void *out, int sign), (plan, in, out, sign))
#define PLANNED(sign) number_of(key_of(plan, (sign) == INVERSE, in == out))

EITHER_WAY(cufftExecC2C, PLANNED(sign))
EITHER_WAY(cufftExecZ2Z, PLANNED(sign))
EITHER_WAY(cufftXtExec, PLANNED(sign))
ONE_WAY(cufftExecR2C, PLANNED(FORWARD))
ONE_WAY(cufftExecD2Z, PLANNED(FORWARD))
ONE_WAY(cufftExecC2R, PLANNED(INVERSE))
ONE_WAY(cufftExecZ2D, PLANNED(INVERSE))
EITHER_WAY(cufftXtExecDescriptor, ON_SEVERAL_GPUS)
EITHER_WAY(cufftXtExecDescriptorC2C, ON_SEVERAL_GPUS)
EITHER_WAY(cufftXtExecDescriptorZ2Z, ON_SEVERAL_GPUS)
ONE_WAY(cufftXtExecDescriptorR2C, ON_SEVERAL_GPUS)
ONE_WAY(cufftXtExecDescriptorD2Z, ON_SEVERAL_GPUS)
ONE_WAY(cufftXtExecDescriptorC2R, ON_SEVERAL_GPUS)
ONE_WAY(cufftXtExecDescriptorZ2D, ON_SEVERAL_GPUS)
