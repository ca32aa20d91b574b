/* Stands in for cuFFT's planners and executors. Its types are spelt here as pointers and integers,
 * so that the recorder needs no CUDA to be built. */
#include "base/clock.h"
#include "counting.h"
#include "describe.h"
#include "forward.h"

/* The values of cufftResult, cufftType and cudaDataType that matter here. */
enum { SUCCESS = 0, FORWARD = -1, INVERSE = 1 };
enum { R2C = 0x2a, C2R = 0x2c, D2Z = 0x6a, Z2D = 0x6c, Z2Z = 0x69 };
enum { R_32F = 0, R_64F = 1, R_16F = 2, C_32F = 4, C_64F = 5, C_16F = 6, R_16BF = 14 };

/* A handle is a small number, which each major version in the process gives out by itself. */
static struct plan_key key_of(unsigned major, int plan, unsigned way) {
    return (struct plan_key){(uintptr_t)plan << 8 | major, WAY_OF_CUFFT + way};
}

/* A plan learns its direction and placement when it is run. */
enum { IN_PLACE = 1, BACKWARD = 2, WAYS = 4, UNCLAIMED = WAYS };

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

/* Without both embeddings, cuFFT ignores the strides and distances. */
static void note(unsigned major, int plan, int64_t start, struct seen_transform planned,
                 struct advanced_plan arguments) {
    remember(key_of(major, plan, UNCLAIMED), (uintptr_t)end_planning(start));
    if (!arguments.in.lengths.all || !arguments.out.lengths.all)
        arguments.in = arguments.out = (struct embedding){.stride = 1, .distance = NEXT_IN_LINE};
    for (unsigned way = 0; way < WAYS; way++) {
        struct seen_transform transform = planned;
        transform.library = SEEN_CUFFT;
        transform.in_place = way & IN_PLACE;
        if (way & BACKWARD && planned.kind == SEEN_C2C)
            transform.kind = SEEN_C2C_INVERSE;
        describe_advanced(&transform, &arguments);
        remember(key_of(major, plan, way), number_transform(&transform));
    }
}

static uint32_t number_of(unsigned major, int plan, int sign, bool in_place) {
    unsigned way = (sign == INVERSE ? BACKWARD : 0u) | (in_place ? IN_PLACE : 0u);
    return claim_planning(key_of(major, plan, UNCLAIMED),
                          (uint32_t)recall(key_of(major, plan, way)));
}

/* clang-format off */
// NOLINTBEGIN(bugprone-macro-parentheses)
#define DENSE(dimensions, count, ...) \
    ((struct advanced_plan){dimensions, INTEGERS(((int[]){__VA_ARGS__})), .batch = (count)})
#define ADVANCED \
    ((struct advanced_plan){rank, INTEGERS(n), batch, {INTEGERS(in), in_stride, in_distance}, \
                            {INTEGERS(out), out_stride, out_distance}})

/* M is the major version, and V the version of its symbols. */
#define PLANNER(M, V, name, handle, parameters, arguments, ...) \
    VERSIONED_STAND_IN(int, name##_##M, #name, V, parameters) { \
        __auto_type real = REAL(name##_##M); \
        if (!enter_library()) \
            return real arguments; \
        int64_t start = clock_now(); \
        int result = real arguments; \
        if (result == SUCCESS) \
            note(M, handle, start, __VA_ARGS__); \
        leave_library(); \
        return result; \
    }

#define PLANNERS_OF(M, V, prefix, handle, first, more, more_names) \
    PLANNER(M, V, prefix##1d, handle, (first, int n, int type, int batch OPEN more), \
            (plan, n, type, batch OPEN more_names), of_type(type), DENSE(1, batch, n)) \
    PLANNER(M, V, prefix##2d, handle, (first, int n0, int n1, int type OPEN more), \
            (plan, n0, n1, type OPEN more_names), of_type(type), DENSE(2, 1, n0, n1)) \
    PLANNER(M, V, prefix##3d, handle, (first, int n0, int n1, int n2, int type OPEN more), \
            (plan, n0, n1, n2, type OPEN more_names), of_type(type), DENSE(3, 1, n0, n1, n2)) \
    MANY(M, V, prefix##Many, int, handle, first, more, more_names)

#define MANY(M, V, name, integer, handle, first, more, more_names) \
    PLANNER(M, V, name, handle, \
            (first, int rank, integer *n, integer *in, integer in_stride, integer in_distance, \
             integer *out, integer out_stride, integer out_distance, int type, integer batch \
             OPEN more), \
            (plan, rank, n, in, in_stride, in_distance, out, out_stride, out_distance, type, batch \
             OPEN more_names), of_type(type), ADVANCED)

#define EXECUTOR(M, V, name, number, parameters, arguments) \
    VERSIONED_STAND_IN(int, name##_##M, #name, V, parameters) { \
        __auto_type real = REAL(name##_##M); \
        struct execution execution = begin_execution(LEVEL_VENDOR, number); \
        int result = real arguments; \
        end_execution(execution, result == SUCCESS); \
        return result; \
    }
#define ONE_WAY(M, V, name, number) \
    EXECUTOR(M, V, name, number, (int plan, void *in, void *out), (plan, in, out))
#define EITHER_WAY(M, V, name, number) \
    EXECUTOR(M, V, name, number, (int plan, void *in, void *out, int sign), (plan, in, out, sign))
#define PLANNED(M, sign) number_of(M, plan, sign, in == out)

#define INTERFACE(M, V) \
    PLANNERS_OF(M, V, cufftPlan, *plan, int *plan, (), ()) \
    PLANNERS_OF(M, V, cufftMakePlan, plan, int plan, (, size_t *bytes), (, bytes)) \
    MANY(M, V, cufftMakePlanMany64, int64_t, plan, int plan, (, size_t *bytes), (, bytes)) \
    PLANNER(M, V, cufftXtMakePlanMany, plan, \
            (int plan, int rank, int64_t *n, int64_t *in, int64_t in_stride, int64_t in_distance, \
             int in_type, int64_t *out, int64_t out_stride, int64_t out_distance, int out_type, \
             int64_t batch, size_t *bytes, int execution_type), \
            (plan, rank, n, in, in_stride, in_distance, in_type, out, out_stride, out_distance, \
             out_type, batch, bytes, execution_type), \
            of_data_types(in_type, out_type, execution_type), ADVANCED) \
    VERSIONED_STAND_IN(int, cufftDestroy_##M, "cufftDestroy", V, (int plan)) { \
        for (unsigned way = 0; way <= UNCLAIMED; way++) \
            remember(key_of(M, plan, way), UNKNOWN_PLAN); \
        return REAL(cufftDestroy_##M)(plan); \
    } \
    EITHER_WAY(M, V, cufftExecC2C, PLANNED(M, sign)) \
    EITHER_WAY(M, V, cufftExecZ2Z, PLANNED(M, sign)) \
    EITHER_WAY(M, V, cufftXtExec, PLANNED(M, sign)) \
    ONE_WAY(M, V, cufftExecR2C, PLANNED(M, FORWARD)) \
    ONE_WAY(M, V, cufftExecD2Z, PLANNED(M, FORWARD)) \
    ONE_WAY(M, V, cufftExecC2R, PLANNED(M, INVERSE)) \
    ONE_WAY(M, V, cufftExecZ2D, PLANNED(M, INVERSE)) \
    EITHER_WAY(M, V, cufftXtExecDescriptor, ON_SEVERAL_GPUS) \
    EITHER_WAY(M, V, cufftXtExecDescriptorC2C, ON_SEVERAL_GPUS) \
    EITHER_WAY(M, V, cufftXtExecDescriptorZ2Z, ON_SEVERAL_GPUS) \
    ONE_WAY(M, V, cufftXtExecDescriptorR2C, ON_SEVERAL_GPUS) \
    ONE_WAY(M, V, cufftXtExecDescriptorD2Z, ON_SEVERAL_GPUS) \
    ONE_WAY(M, V, cufftXtExecDescriptorC2R, ON_SEVERAL_GPUS) \
    ONE_WAY(M, V, cufftXtExecDescriptorZ2D, ON_SEVERAL_GPUS)
// NOLINTEND(bugprone-macro-parentheses)

/* Each of these is in versions.map too. A call to any other version goes straight to it. */
INTERFACE(0, UNVERSIONED)
#ifdef __GLIBC__
INTERFACE(1, "libcufft.so")
INTERFACE(10, "libcufft.so.10")
INTERFACE(11, "libcufft.so.11")
INTERFACE(12, "libcufft.so.12")
INTERFACE(13, "libcufft.so.13")
#endif
