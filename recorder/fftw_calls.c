/* Stands in for FFTW's planners and executors. Its types are spelt here as pointers and integers,
 * so that the recorder needs no FFTW to be built. */
#include "counting.h"
#include "describe.h"
#include "forward.h"

static struct plan_key key_of(const void *plan) {
    return (struct plan_key){(uintptr_t)plan, WAY_OF_FFTW};
}

static uint32_t complex_kind(int sign) {
    return sign < 0 ? SEEN_C2C : SEEN_C2C_INVERSE;
}

static uint32_t real_kind(int rank, const int *kinds) {
    for (int d = 1; d < rank; d++)
        if (kinds[d] != kinds[0])
            return SEEN_MIXED_R2R;
    return SEEN_R2R + (rank > 0 ? (uint32_t)kinds[0] : 0);
}

static uint32_t parts_of(const void *real, const void *imaginary, size_t scalar_bytes) {
    uintptr_t first = (uintptr_t)real, second = (uintptr_t)imaginary;
    return second == first + scalar_bytes   ? PARTS_ADJACENT
           : first == second + scalar_bytes ? PARTS_SWAPPED
                                            : PARTS_APART;
}

/* These give the plan back. */
static void *note_advanced(void *plan, struct seen_transform transform,
                           struct advanced_plan arguments) {
    if (plan) {
        describe_advanced(&transform, &arguments);
        remember_plan(key_of(plan), &transform);
    }
    return plan;
}

static void *note_basic(void *plan, struct seen_transform transform, int rank, const int *n) {
    struct embedding dense = {.stride = 1, .distance = NEXT_IN_LINE};
    return note_advanced(plan, transform,
                         (struct advanced_plan){rank, INTEGERS(n), 1, dense, dense});
}

static void *note_guru(void *plan, struct seen_transform transform, int rank,
                       struct integers dimensions, int loop_count, struct integers loops) {
    if (plan) {
        describe_guru(&transform, rank, dimensions, loop_count, loops);
        remember_plan(key_of(plan), &transform);
    }
    return plan;
}

/* The macros below take a function's parameters and its arguments as lists in parentheses. */
/* clang-format off */
// NOLINTBEGIN(bugprone-macro-parentheses)
#define OPEN(...) __VA_ARGS__
#define SEEN(...) ((struct seen_transform){.in_place = in == out, __VA_ARGS__})

#define BASIC(name, size, size_names, rank, lengths, more, more_names, ...) \
    EXPORTED void *name(OPEN size, void *in, void *out, OPEN more) { \
        return note_basic(REAL(name)(OPEN size_names, in, out, OPEN more_names), \
                          SEEN(__VA_ARGS__), rank, lengths); \
    }
#define BASIC_1D(name, ...) BASIC(name, (int n0), (n0), 1, &n0, __VA_ARGS__)
#define BASIC_2D(name, ...) \
    BASIC(name, (int n0, int n1), (n0, n1), 2, ((int[]){n0, n1}), __VA_ARGS__)
#define BASIC_3D(name, ...) \
    BASIC(name, (int n0, int n1, int n2), (n0, n1, n2), 3, ((int[]){n0, n1, n2}), __VA_ARGS__)

#define ADVANCED(name, more, more_names, ...) \
    EXPORTED void *name(int rank, const int *n, int batch, \
                        void *in, const int *in_lengths, int in_stride, int in_distance, \
                        void *out, const int *out_lengths, int out_stride, int out_distance, \
                        OPEN more) { \
        void *plan = REAL(name)(rank, n, batch, in, in_lengths, in_stride, in_distance, \
                                out, out_lengths, out_stride, out_distance, OPEN more_names); \
        return note_advanced(plan, SEEN(__VA_ARGS__), (struct advanced_plan){ \
            rank, INTEGERS(n), batch, {INTEGERS(in_lengths), in_stride, in_distance}, \
            {INTEGERS(out_lengths), out_stride, out_distance}}); \
    }

#define GURU_OF(name, integer, rest, rest_names, ...) \
    EXPORTED void *name(int rank, const integer *dimensions, int loop_count, const integer *loops, \
                        OPEN rest) { \
        return note_guru(REAL(name)(rank, dimensions, loop_count, loops, OPEN rest_names), \
                         SEEN(__VA_ARGS__), rank, INTEGERS(dimensions), loop_count, \
                         INTEGERS(loops)); \
    }
#define GURU(X, suffix, ...) \
    GURU_OF(X##_plan_guru_##suffix, int, __VA_ARGS__) \
    GURU_OF(X##_plan_guru64_##suffix, ptrdiff_t, __VA_ARGS__)

#define ANY_RANK(X, suffix, more, more_names, ...) \
    BASIC(X##_plan_##suffix, (int rank, const int *n), (rank, n), rank, n, more, more_names, \
          __VA_ARGS__) \
    ADVANCED(X##_plan_many_##suffix, more, more_names, __VA_ARGS__) \
    GURU(X, suffix, (void *in, void *out, OPEN more), (in, out, OPEN more_names), __VA_ARGS__)

#define FOURIER(X, suffix, ...) \
    ANY_RANK(X, suffix, __VA_ARGS__) \
    BASIC_1D(X##_plan_##suffix##_1d, __VA_ARGS__) \
    BASIC_2D(X##_plan_##suffix##_2d, __VA_ARGS__) \
    BASIC_3D(X##_plan_##suffix##_3d, __VA_ARGS__)

#define PLANNERS(X, P, BYTES) \
    FOURIER(X, dft, (int sign, unsigned flags), (sign, flags), P, .kind = complex_kind(sign)) \
    FOURIER(X, dft_r2c, (unsigned flags), (flags), P, .kind = SEEN_R2C) \
    FOURIER(X, dft_c2r, (unsigned flags), (flags), P, .kind = SEEN_C2R) \
    ANY_RANK(X, r2r, (const int *kinds, unsigned flags), (kinds, flags), \
             P, .kind = real_kind(rank, kinds)) \
    BASIC_1D(X##_plan_r2r_1d, (int k0, unsigned flags), (k0, flags), \
             P, .kind = real_kind(1, &k0)) \
    BASIC_2D(X##_plan_r2r_2d, (int k0, int k1, unsigned flags), (k0, k1, flags), \
             P, .kind = real_kind(2, (int[]){k0, k1})) \
    BASIC_3D(X##_plan_r2r_3d, (int k0, int k1, int k2, unsigned flags), (k0, k1, k2, flags), \
             P, .kind = real_kind(3, (int[]){k0, k1, k2})) \
    GURU(X, split_dft, (void *in, void *in2, void *out, void *out2, unsigned flags), \
         (in, in2, out, out2, flags), P, .kind = SEEN_C2C, \
         .in_parts = parts_of(in, in2, BYTES), .out_parts = parts_of(out, out2, BYTES)) \
    GURU(X, split_dft_r2c, (void *in, void *out, void *out2, unsigned flags), \
         (in, out, out2, flags), P, .kind = SEEN_R2C, .out_parts = parts_of(out, out2, BYTES)) \
    GURU(X, split_dft_c2r, (void *in, void *in2, void *out, unsigned flags), \
         (in, in2, out, flags), P, .kind = SEEN_C2R, .in_parts = parts_of(in, in2, BYTES)) \
    EXPORTED void X##_destroy_plan(void *plan) { \
        forget_plan(key_of(plan)); \
        REAL(X##_destroy_plan)(plan); \
    }

/* New arrays must lie as the planned ones did, so they tell nothing more. */
#define EXECUTOR(name, level, plan, parameters, arguments) \
    EXPORTED void name parameters { \
        bool own = begin_execution(level); \
        REAL(name) arguments; \
        if (own) \
            end_execution(number_of(key_of(plan)), true); \
    }

/* Fortran's old interface takes the plan by reference. Its planners call those of C. */
#define EXECUTORS_OF(X, F, suffix, ...) \
    EXECUTOR(X##_##suffix, LEVEL_FFTW, p, __VA_ARGS__) \
    EXECUTOR(F##_##suffix##_, LEVEL_FORTRAN, *p, __VA_ARGS__) \
    EXECUTOR(F##_##suffix##__, LEVEL_FORTRAN, *p, __VA_ARGS__)

#define EXECUTORS(X, F) \
    EXECUTORS_OF(X, F, execute, (void **p), (p)) \
    EXECUTORS_OF(X, F, execute_dft, (void **p, void *a, void *b), (p, a, b)) \
    EXECUTORS_OF(X, F, execute_dft_r2c, (void **p, void *a, void *b), (p, a, b)) \
    EXECUTORS_OF(X, F, execute_dft_c2r, (void **p, void *a, void *b), (p, a, b)) \
    EXECUTORS_OF(X, F, execute_r2r, (void **p, void *a, void *b), (p, a, b)) \
    EXECUTORS_OF(X, F, execute_split_dft_r2c, (void **p, void *a, void *b, void *c), (p, a, b, c)) \
    EXECUTORS_OF(X, F, execute_split_dft_c2r, (void **p, void *a, void *b, void *c), (p, a, b, c)) \
    EXECUTORS_OF(X, F, execute_split_dft, (void **p, void *a, void *b, void *c, void *d), \
                 (p, a, b, c, d))

#define INTERFACE(X, F, which, scalar_bytes) \
    PLANNERS(X, .precision = which, scalar_bytes) \
    EXECUTORS(X, F)
// NOLINTEND(bugprone-macro-parentheses)

INTERFACE(fftwf, sfftw, SEEN_SINGLE, sizeof(float))
INTERFACE(fftw, dfftw, SEEN_DOUBLE, sizeof(double))
INTERFACE(fftwl, lfftw, SEEN_LONG, sizeof(long double))
INTERFACE(fftwq, qfftw, SEEN_QUAD, 16)
