/* Stands in for FFTW's planners and executors, under their names in C and in Fortran. Its types are
 * spelt here as pointers and integers, so that the recorder needs no FFTW to be built. */
#include "describe.h"
#include "fftw_planning.h"
#include "forward.h"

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

static struct advanced_plan basic(int rank, struct integers n) {
    struct embedding dense = {.stride = 1, .distance = NEXT_IN_LINE};
    return (struct advanced_plan){rank, n, 1, dense, dense};
}

/* clang-format off */
// NOLINTBEGIN(bugprone-macro-parentheses)

/* `shape` fills in the dimensions of SEEN, and `attempt` makes a plan with planning.flags. */
#define SEEN (&planning.transform)
#define PLAN(name, given_flags, shape, attempt, plan, ...) \
    __auto_type real = REAL(name); \
    struct planning planning = {{.in_place = in == out, __VA_ARGS__}, .planner = (void *)real}; \
    shape; \
    begin_planning(&planning, given_flags, in, out); \
    do \
        attempt; \
    while (planning_goes_on(&planning, plan))

#define IN_C(name, parameters, arguments, shape, ...) \
    STAND_IN(void *, name, (OPEN parameters, unsigned flags)) { \
        void *plan; \
        PLAN(name, flags, shape, plan = real(OPEN arguments, planning.flags), plan, __VA_ARGS__); \
        return plan; \
    }

/* Compilers add one underscore or two. */
#define IN_FORTRAN(name, ...) SUBROUTINE(name##_, __VA_ARGS__) SUBROUTINE(name##__, __VA_ARGS__)
#define SUBROUTINE(name, parameters, arguments, shape, ...) \
    STAND_IN(void, name, (void **plan, OPEN parameters, const unsigned *flags)) { \
        PLAN(name, *flags, shape, real(plan, OPEN arguments, &planning.flags), *plan, __VA_ARGS__); \
    }

#define DENSE(rank, n) describe_advanced(SEEN, (struct advanced_plan[]){basic(rank, n)})
#define LENGTHS(...) INTEGERS(((int[]){__VA_ARGS__}))

/* Each takes the parameters that follow the arrays, after a comma, and their names. */
#define C_1D(name, more, names, ...) \
    IN_C(name, (int n0, void *in, void *out OPEN more), (n0, in, out OPEN names), \
         DENSE(1, LENGTHS(n0)), __VA_ARGS__)
#define C_2D(name, more, names, ...) \
    IN_C(name, (int n0, int n1, void *in, void *out OPEN more), (n0, n1, in, out OPEN names), \
         DENSE(2, LENGTHS(n0, n1)), __VA_ARGS__)
#define C_3D(name, more, names, ...) \
    IN_C(name, (int n0, int n1, int n2, void *in, void *out OPEN more), \
         (n0, n1, n2, in, out OPEN names), DENSE(3, LENGTHS(n0, n1, n2)), __VA_ARGS__)
#define C_GURU_OF(name, integer, rest, rest_names, ...) \
    IN_C(name, (int rank, const integer *dimensions, int loop_count, const integer *loops, \
                OPEN rest), (rank, dimensions, loop_count, loops, OPEN rest_names), \
         describe_guru(SEEN, rank, INTEGERS(dimensions), loop_count, INTEGERS(loops)), __VA_ARGS__)
#define C_GURU(X, suffix, ...) \
    C_GURU_OF(X##_plan_guru_##suffix, int, __VA_ARGS__) \
    C_GURU_OF(X##_plan_guru64_##suffix, ptrdiff_t, __VA_ARGS__)
#define C_ANY_RANK(X, suffix, more, names, ...) \
    IN_C(X##_plan_##suffix, (int rank, const int *n, void *in, void *out OPEN more), \
         (rank, n, in, out OPEN names), DENSE(rank, INTEGERS(n)), __VA_ARGS__) \
    IN_C(X##_plan_many_##suffix, \
         (int rank, const int *n, int batch, \
          void *in, const int *in_lengths, int in_stride, int in_distance, \
          void *out, const int *out_lengths, int out_stride, int out_distance OPEN more), \
         (rank, n, batch, in, in_lengths, in_stride, in_distance, \
          out, out_lengths, out_stride, out_distance OPEN names), \
         describe_advanced(SEEN, &(struct advanced_plan){ \
             rank, INTEGERS(n), batch, {INTEGERS(in_lengths), in_stride, in_distance}, \
             {INTEGERS(out_lengths), out_stride, out_distance}}), __VA_ARGS__) \
    C_GURU(X, suffix, (void *in, void *out OPEN more), (in, out OPEN names), __VA_ARGS__)

/* Fortran passes by reference, and lists the fastest dimension first. Only the guru's lists
 * are as in C. */
#define F77_1D(name, more, names, ...) \
    IN_FORTRAN(name, (int *n0, void *in, void *out OPEN more), (n0, in, out OPEN names), \
               DENSE(1, LENGTHS(*n0)), __VA_ARGS__)
#define F77_2D(name, more, names, ...) \
    IN_FORTRAN(name, (int *n0, int *n1, void *in, void *out OPEN more), \
               (n0, n1, in, out OPEN names), DENSE(2, LENGTHS(*n1, *n0)), __VA_ARGS__)
#define F77_3D(name, more, names, ...) \
    IN_FORTRAN(name, (int *n0, int *n1, int *n2, void *in, void *out OPEN more), \
               (n0, n1, n2, in, out OPEN names), DENSE(3, LENGTHS(*n2, *n1, *n0)), __VA_ARGS__)
#define LISTS(count, n, in, out) \
    ((struct dimension_lists){*count, INTEGERS(n), INTEGERS(in), INTEGERS(out)})
#define F77_GURU(X, suffix, rest, rest_names, ...) \
    IN_FORTRAN(X##_plan_guru_##suffix, \
               (int *rank, int *n, int *is, int *os, int *loop_count, int *loop_n, int *loop_is, \
                int *loop_os, OPEN rest), \
               (rank, n, is, os, loop_count, loop_n, loop_is, loop_os, OPEN rest_names), \
               describe_lists(SEEN, LISTS(rank, n, is, os), \
                              LISTS(loop_count, loop_n, loop_is, loop_os)), __VA_ARGS__)
#define F77_ANY_RANK(X, suffix, more, names, ...) \
    IN_FORTRAN(X##_plan_##suffix, (int *rank, int *n, void *in, void *out OPEN more), \
               (rank, n, in, out OPEN names), DENSE(*rank, REVERSED(n, *rank)), __VA_ARGS__) \
    IN_FORTRAN(X##_plan_many_##suffix, \
               (int *rank, int *n, int *batch, \
                void *in, int *in_lengths, int *in_stride, int *in_distance, \
                void *out, int *out_lengths, int *out_stride, int *out_distance OPEN more), \
               (rank, n, batch, in, in_lengths, in_stride, in_distance, \
                out, out_lengths, out_stride, out_distance OPEN names), \
               describe_advanced(SEEN, &(struct advanced_plan){ \
                   *rank, REVERSED(n, *rank), *batch, \
                   {REVERSED(in_lengths, *rank), *in_stride, *in_distance}, \
                   {REVERSED(out_lengths, *rank), *out_stride, *out_distance}}), __VA_ARGS__) \
    F77_GURU(X, suffix, (void *in, void *out OPEN more), (in, out OPEN names), __VA_ARGS__)

/* L is the language, C or F77. R is * where that passes by reference, and otherwise nothing. */
#define FOURIER(L, X, suffix, ...) \
    L##_ANY_RANK(X, suffix, __VA_ARGS__) \
    L##_1D(X##_plan_##suffix##_1d, __VA_ARGS__) \
    L##_2D(X##_plan_##suffix##_2d, __VA_ARGS__) \
    L##_3D(X##_plan_##suffix##_3d, __VA_ARGS__)

#define PLANNERS(L, R, X, P, BYTES) \
    FOURIER(L, X, dft, (, int R sign), (, sign), .precision = P, .kind = complex_kind(R sign)) \
    FOURIER(L, X, dft_r2c, (), (), .precision = P, .kind = SEEN_R2C) \
    FOURIER(L, X, dft_c2r, (), (), .precision = P, .kind = SEEN_C2R) \
    L##_ANY_RANK(X, r2r, (, const int *kinds), (, kinds), \
                 .precision = P, .kind = real_kind(R rank, kinds)) \
    L##_1D(X##_plan_r2r_1d, (, int R k0), (, k0), \
           .precision = P, .kind = real_kind(1, (int[]){R k0})) \
    L##_2D(X##_plan_r2r_2d, (, int R k0, int R k1), (, k0, k1), \
           .precision = P, .kind = real_kind(2, (int[]){R k0, R k1})) \
    L##_3D(X##_plan_r2r_3d, (, int R k0, int R k1, int R k2), (, k0, k1, k2), \
           .precision = P, .kind = real_kind(3, (int[]){R k0, R k1, R k2})) \
    L##_GURU(X, split_dft, (void *in, void *in2, void *out, void *out2), (in, in2, out, out2), \
             .precision = P, .kind = SEEN_C2C, \
             .in_parts = parts_of(in, in2, BYTES), .out_parts = parts_of(out, out2, BYTES)) \
    L##_GURU(X, split_dft_r2c, (void *in, void *out, void *out2), (in, out, out2), \
             .precision = P, .kind = SEEN_R2C, .out_parts = parts_of(out, out2, BYTES)) \
    L##_GURU(X, split_dft_c2r, (void *in, void *in2, void *out), (in, in2, out), \
             .precision = P, .kind = SEEN_C2R, .in_parts = parts_of(in, in2, BYTES))

/* New arrays must lie as the planned ones did, so they tell nothing more. */
#define EXECUTOR(name, level, plan, parameters, arguments) \
    STAND_IN(void, name, parameters) { \
        __auto_type real = REAL(name); \
        struct execution execution = begin_execution(level, number_of_plan(plan)); \
        real arguments; \
        end_execution(execution, true); \
    }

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

/* Any other call. `before` and `after` are done only if it is the program's own. */
#define NOTED(type, name, parameters, before, call, after, ending) \
    STAND_IN(type, name, parameters) { \
        __auto_type real = REAL(name); \
        bool own = enter_library(); \
        if (own) \
            before; \
        call; \
        if (own) { \
            after; \
            leave_library(); \
        } \
        ending; \
    }
#define NOTHING (void)0

/* S is the suffix that a language adds. */
#define HOUSEKEEPING(X, S, R, P) \
    NOTED(void, X##_destroy_plan##S, (void *R plan), note_destruction(R plan), real(plan), NOTHING, ) \
    NOTED(void, X##_forget_wisdom##S, (void), NOTHING, real(), note_new_planner(), ) \
    NOTED(void, X##_cleanup##S, (void), NOTHING, real(), note_new_planner(), ) \
    NOTED(void, X##_cleanup_threads##S, (void), NOTHING, real(), note_threads_gone(P), ) \
    NOTED(void, X##_plan_with_nthreads##S, (int R count), NOTHING, real(count), \
          note_threads(P, (void *)real, R count), )

#define FORTRAN_HOUSEKEEPING(F, S, P) \
    HOUSEKEEPING(F, S, *, P) \
    NOTED(void, F##_init_threads##S, (int *done), NOTHING, real(done), \
          note_threads(P, (void *)real, 0), ) \
    NOTED(void, F##_copy_plan##S, (void **copy, void **plan), NOTHING, real(copy, plan), \
          note_copy(*copy, *plan), )

#define INTERFACE(X, F, P, scalar_bytes) \
    PLANNERS(C, , X, P, scalar_bytes) \
    PLANNERS(F77, *, F, P, scalar_bytes) \
    EXECUTORS(X, F) \
    HOUSEKEEPING(X, , , P) \
    NOTED(int, X##_init_threads, (void), NOTHING, int done = real(), \
          note_threads(P, (void *)real, 0), return done) \
    NOTED(void *, X##_copy_plan, (void *plan), NOTHING, void *copy = real(plan), \
          note_copy(copy, plan), return copy) \
    FORTRAN_HOUSEKEEPING(F, _, P) \
    FORTRAN_HOUSEKEEPING(F, __, P)
// NOLINTEND(bugprone-macro-parentheses)

INTERFACE(fftwf, sfftw, SEEN_SINGLE, sizeof(float))
INTERFACE(fftw, dfftw, SEEN_DOUBLE, sizeof(double))
INTERFACE(fftwl, lfftw, SEEN_LONG, sizeof(long double))
INTERFACE(fftwq, qfftw, SEEN_QUAD, 16)
