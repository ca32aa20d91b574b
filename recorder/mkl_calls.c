/* Stands in for oneMKL's own interface, DFTI, in C and in Fortran. A descriptor is asked what it
 * computes once it is committed, so the many ways to set one up need no watching. */
#include "base/clock.h"
#include "counting.h"
#include "describe.h"
#include "forward.h"

#include <stdarg.h>
#include <sys/param.h>

/* Of DFTI_CONFIG_PARAM and DFTI_CONFIG_VALUE. */
enum { DOMAIN_OF = 0, DIMENSION = 1, LENGTHS = 2, PRECISION = 3, NUMBER_OF_TRANSFORMS = 7 };
enum { COMPLEX_STORAGE = 8, CONJUGATE_EVEN_STORAGE = 10, PLACEMENT = 11, INPUT_STRIDES = 12 };
enum { OUTPUT_STRIDES = 13, INPUT_DISTANCE = 14, OUTPUT_DISTANCE = 15, PACKED_FORMAT = 21 };
enum { THREAD_LIMIT = 27, FORWARD_DISTANCE = 58, BACKWARD_DISTANCE = 59 };
enum { REAL_DOMAIN = 33, DOUBLE = 36, COMPLEX_COMPLEX = 39, REAL_REAL = 42, INPLACE = 43 };
enum { CCS_FORMAT = 54, MOST_RANK = 7, SUCCESS = 0 };

enum { FORWARD, BACKWARD, UNCLAIMED };

static struct plan_key key_of(const void *descriptor, unsigned way) {
    return (struct plan_key){(uintptr_t)descriptor, WAY_OF_MKL + way};
}

struct descriptor {
    void *handle;
    long (*get)(void *handle, int parameter, ...);
};

/* Each gives 0 for a parameter that this version lacks. */
static int choice_of(struct descriptor descriptor, int parameter) {
    int value[2] = {0};
    descriptor.get(descriptor.handle, parameter, value);
    return *value;
}

static long count_of(struct descriptor descriptor, int parameter) {
    long value = 0;
    descriptor.get(descriptor.handle, parameter, &value);
    return value;
}

static long distance_of(struct descriptor descriptor, int by_side, int by_domain) {
    long distance = count_of(descriptor, by_side);
    return distance ? distance : count_of(descriptor, by_domain);
}

static struct seen_transform describe(struct descriptor descriptor, bool backward, long threads) {
    long n[MOST_RANK] = {0}, in[MOST_RANK + 1] = {0}, out[MOST_RANK + 1] = {0};
    long batch = count_of(descriptor, NUMBER_OF_TRANSFORMS);
    long limit = count_of(descriptor, THREAD_LIMIT);
    int rank = (int)count_of(descriptor, DIMENSION);
    bool real = choice_of(descriptor, DOMAIN_OF) == REAL_DOMAIN;
    struct seen_transform transform = {
        .precision = choice_of(descriptor, PRECISION) == DOUBLE ? SEEN_DOUBLE : SEEN_SINGLE,
        .kind = (real ? SEEN_R2C : SEEN_C2C) + (unsigned)backward,
        .in_place = choice_of(descriptor, PLACEMENT) == INPLACE,
        .library = SEEN_MKL,
        .threads = (uint32_t)(limit > 0 ? MIN(limit, threads) : threads)};
    if (rank > MOST_RANK)
        return transform;
    /* In place, a complex transform has only the input's layout. */
    bool one_layout = transform.in_place && !real;
    descriptor.get(descriptor.handle, LENGTHS, n);
    descriptor.get(descriptor.handle, INPUT_STRIDES, in);
    descriptor.get(descriptor.handle, one_layout ? INPUT_STRIDES : OUTPUT_STRIDES, out);
    long from = distance_of(descriptor, INPUT_DISTANCE, FORWARD_DISTANCE + backward);
    long to =
        one_layout ? from : distance_of(descriptor, OUTPUT_DISTANCE, BACKWARD_DISTANCE - backward);
    if (!real && choice_of(descriptor, COMPLEX_STORAGE) == REAL_REAL)
        transform.in_parts = transform.out_parts = PARTS_APART;
    /* A spectrum that is stored as real numbers is packed, but for the CCS format of a line. */
    if (real && choice_of(descriptor, CONJUGATE_EVEN_STORAGE) != COMPLEX_COMPLEX) {
        long *distance = backward ? &from : &to;
        if (rank == 1 && choice_of(descriptor, PACKED_FORMAT) == CCS_FORMAT &&
            (backward ? in : out)[1] == 1 && (batch == 1 || *distance % 2 == 0))
            *distance /= 2;
        else
            transform.kind = SEEN_R2R + (unsigned)backward;
    }
    describe_lists(&transform,
                   (struct dimension_lists){rank, INTEGERS(n), INTEGERS(in + 1), INTEGERS(out + 1)},
                   (struct dimension_lists){1, INTEGERS(&batch), INTEGERS(&from), INTEGERS(&to)});
    return transform;
}

/* Some programs commit a descriptor for every transform, and the search for a symbol is slow. */
static void *beside(const void *function, const char *name) {
    struct plan_key key = {(uintptr_t)function, (uintptr_t)name};
    if (!recall(key))
        remember(key, (uintptr_t)function_beside(function, name));
    return (void *)recall(key); // NOLINT(performance-no-int-to-ptr)
}

static void note(void *handle, const void *function, int64_t start) {
    remember(key_of(handle, UNCLAIMED), (uintptr_t)end_planning(start));
    struct descriptor descriptor = {handle, beside(function, "DftiGetValue")};
    int (*most_threads)(void) = beside(function, "MKL_Get_Max_Threads");
    for (unsigned way = FORWARD; descriptor.get && way <= BACKWARD; way++) {
        struct seen_transform transform =
            describe(descriptor, way, most_threads ? most_threads() : 1);
        remember(key_of(handle, way), number_transform(&transform));
    }
}

static uint32_t number_of(const void *handle, unsigned way) {
    return claim_planning(key_of(handle, UNCLAIMED), (uint32_t)recall(key_of(handle, way)));
}

/* clang-format off */
// NOLINTBEGIN(bugprone-macro-parentheses)
#define PLANNER(name, parameters, arguments, handle) \
    STAND_IN(long, name, parameters) { \
        __auto_type real = REAL(name); \
        if (!enter_library()) \
            return real arguments; \
        int64_t start = clock_now(); \
        long result = real arguments; \
        if (result == SUCCESS) \
            note(handle, (void *)real, start); \
        leave_library(); \
        return result; \
    }

#define EXECUTOR(name, level, way, handle, parameters, prologue) \
    STAND_IN(long, name, parameters) { \
        __auto_type real = REAL(name); \
        prologue; \
        struct execution execution = begin_execution(level, number_of(handle, way)); \
        long result = real(descriptor, a, b, c, d); \
        end_execution(execution, result == SUCCESS); \
        return result; \
    }

/* There are one to four arrays. All four come in registers, so passing on too many does no harm. */
#define IN_C(name, way) \
    EXECUTOR(name, LEVEL_VENDOR, way, descriptor, (void *descriptor, void *a, ...), \
             va_list more; \
             va_start(more, a); \
             void *b = va_arg(more, void *); \
             void *c = va_arg(more, void *); \
             void *d = va_arg(more, void *); \
             va_end(more))
#define IN_FORTRAN(name, way) \
    EXECUTOR(name, LEVEL_FORTRAN, way, descriptor ? *descriptor : NULL, \
             (void **descriptor, void *a, void *b, void *c, void *d), )

/* The module binds to these names, and older compilers added an underscore. */
#define FORTRAN_NAMES(name, way) IN_FORTRAN(name, way) IN_FORTRAN(name##_, way)
#define FORTRAN_TYPES(types) \
    FORTRAN_NAMES(dfti_compute_forward_##types, FORWARD) \
    FORTRAN_NAMES(dfti_compute_backward_##types, BACKWARD)
// NOLINTEND(bugprone-macro-parentheses)

PLANNER(DftiCommitDescriptor, (void *descriptor), (descriptor), descriptor)
PLANNER(DftiCopyDescriptor, (void *descriptor, void **copy), (descriptor, copy), *copy)
IN_C(DftiComputeForward, FORWARD)
IN_C(DftiComputeBackward, BACKWARD)

PLANNER(dfti_commit_descriptor_external, (void **descriptor), (descriptor), *descriptor)
PLANNER(dfti_commit_descriptor_external_, (void **descriptor), (descriptor), *descriptor)
PLANNER(dfti_copy_descriptor_external, (void **from, void **copy), (from, copy), *copy)
PLANNER(dfti_copy_descriptor_external_, (void **from, void **copy), (from, copy), *copy)
FORTRAN_TYPES(s) FORTRAN_TYPES(ss) FORTRAN_TYPES(ssss) FORTRAN_TYPES(c) FORTRAN_TYPES(cc)
FORTRAN_TYPES(d) FORTRAN_TYPES(dd) FORTRAN_TYPES(dddd) FORTRAN_TYPES(z) FORTRAN_TYPES(zz)
FORTRAN_NAMES(dfti_compute_forward_sc, FORWARD) FORTRAN_NAMES(dfti_compute_backward_cs, BACKWARD)
FORTRAN_NAMES(dfti_compute_forward_dz, FORWARD) FORTRAN_NAMES(dfti_compute_backward_zd, BACKWARD)
