/* The functions of a library that has FFTW's interface: the FFTW that the plugin was linked with,
 * or the one that the options name. */
#ifndef BACKENDS_FFTW_LIBRARY_H
#define BACKENDS_FFTW_LIBRARY_H

#include <fftw3.h>
#include <stdbool.h>

/* What all planners of one interface take before their arrays. */
#define GURU int, const fftw_iodim64 *, int, const fftw_iodim64 *
#define MANY int, const int *, int, void *, const int *, int, int, void *, const int *, int, int

/* clang-format off */
#define MAIN_FUNCTIONS(X) \
X(void, execute, (void *)) \
X(void, destroy_plan, (void *)) \
X(void *, plan_guru64_dft, (GURU, void *, void *, int, unsigned)) \
X(void *, plan_guru64_dft_r2c, (GURU, void *, void *, unsigned)) \
X(void *, plan_guru64_dft_c2r, (GURU, void *, void *, unsigned)) \
X(void *, plan_guru64_split_dft, (GURU, void *, void *, void *, void *, unsigned)) \
X(void *, plan_guru64_split_dft_r2c, (GURU, void *, void *, void *, unsigned)) \
X(void *, plan_guru64_split_dft_c2r, (GURU, void *, void *, void *, unsigned)) \
X(void *, plan_guru64_r2r, (GURU, void *, void *, const fftw_r2r_kind *, unsigned)) \
X(void *, plan_many_dft, (MANY, int, unsigned)) \
X(void *, plan_many_dft_r2c, (MANY, unsigned)) \
X(void *, plan_many_dft_c2r, (MANY, unsigned)) \
X(void *, plan_many_r2r, (MANY, const fftw_r2r_kind *, unsigned)) \
X(void, set_timelimit, (double)) \
X(void, forget_wisdom, (void)) \
X(char *, export_wisdom_to_string, (void)) \
X(int, import_wisdom_from_string, (const char *)) \
X(void, cleanup, (void))

#define THREAD_FUNCTIONS(X) \
X(int, init_threads, (void)) \
X(void, plan_with_nthreads, (int)) \
X(void, cleanup_threads, (void))
/* clang-format on */

/* One precision, which in FFTW is a library of its own. What it lacks is NULL. */
struct library {
/* NOLINTNEXTLINE(bugprone-macro-parentheses): a list of parameters */
#define MEMBER(result, name, parameters) result(*name) parameters;
    MAIN_FUNCTIONS(MEMBER)
    THREAD_FUNCTIONS(MEMBER)
#undef MEMBER
    bool openmp; /* its threads are those of FFTW's OpenMP library */
};

enum { DOUBLE, SINGLE, PRECISIONS };
extern struct library libraries[PRECISIONS];

/* Calls a function that returns nothing, in each precision that has it. */
#define IN_BOTH(function, ...)                                                                     \
    for (const struct library *each = libraries; each < libraries + PRECISIONS; each++)            \
        if (each->function)                                                                        \
    each->function(__VA_ARGS__)

/* Fills `libraries`, and describes them to the core. Either argument may be NULL. */
int libraries_open(const char *path, const char *threading);

#endif
