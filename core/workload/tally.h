/* The memory in which a recorded program counts its transforms. All its processes and threads share
 * it with `fftcompare record`. Nothing in it is ever locked, so any of them may die at any point.
 */
#ifndef WORKLOAD_TALLY_H
#define WORKLOAD_TALLY_H

#include <stdatomic.h>
#include <stdint.h>

#define TALLY_VARIABLE "FFTCOMPARE_TALLY" /* holds its path */
#define TALLY_MARK UINT64_C(0x32796c6c61746666)
#define WISDOM_VARIABLE "FFTCOMPARE_WISDOM" /* the path of the plans that `apply` gives it */

enum { TALLY_TRANSFORMS = 1 << 16, TALLY_SLOTS = 2 * TALLY_TRANSFORMS, TALLY_STRIPES = 64 };
enum { TALLY_THREADS = 1 << 16, TALLY_PATH_BYTES = 4096 };

/* The first numbers stand for executions that have no description. */
enum { UNKNOWN_PLAN, TALLY_FULL, ON_SEVERAL_GPUS, FIRST_TRANSFORM };

enum seen_precision { SEEN_HALF, SEEN_SINGLE, SEEN_DOUBLE, SEEN_BFLOAT, SEEN_LONG, SEEN_QUAD };

enum seen_kind {
    SEEN_C2C,
    SEEN_C2C_INVERSE,
    SEEN_R2C,
    SEEN_C2R,
    SEEN_MIXED_R2R,
    SEEN_R2R /* with FFTW's number for the kind added */
};

/* Where a complex number's imaginary part is. Unless JOINED, that side's strides count scalars. */
enum seen_parts { PARTS_JOINED, PARTS_APART, PARTS_ADJACENT, PARTS_SWAPPED };

enum seen_library { SEEN_FFTW, SEEN_CUFFT, SEEN_MKL, SEEN_NUMPY, SEEN_SCIPY, SEEN_TORCH };

/* FFTW's planner flags, under its own numbers. */
enum {
    PLAN_DESTROY_INPUT = 1 << 0,
    PLAN_UNALIGNED = 1 << 1,
    PLAN_CONSERVE_MEMORY = 1 << 2,
    PLAN_EXHAUSTIVE = 1 << 3,
    PLAN_PRESERVE_INPUT = 1 << 4,
    PLAN_PATIENT = 1 << 5,
    PLAN_ESTIMATE = 1 << 6,
    PLAN_WISDOM_ONLY = 1 << 21
};

/* Which of FFTW's thread libraries the program has set up. */
enum seen_threading { THREADING_NONE, THREADING_OPENMP, THREADING_PTHREADS };

enum { SEEN_DIMENSIONS = 16 };

struct seen_dimension {
    int64_t n, in, out;
};

/* A transform in the terms of FFTW's guru interface. It has no padding, and is compared whole. */
struct seen_transform {
    uint32_t precision, kind, in_place, in_parts, out_parts;
    uint32_t library, flags, threads;
    uint32_t rank, loop_count;                         /* together they may exceed the room */
    struct seen_dimension dimensions[SEEN_DIMENSIONS]; /* the transform's, then the loops */
};

/* Short executions are timed only now and then, and each sample stands for `weight` of them. */
struct executions {
    _Atomic uint64_t calls, sampled_calls, sampled_ns;
    _Atomic uint32_t weight, until_sample;
};

struct plannings {
    _Atomic uint64_t count, ns;
};

/* When a thread first and last planned or executed, and how long it did so in between. */
struct thread_span {
    _Atomic int64_t first_ns, last_ns, busy_ns;
};

/* The library that has FFTW's interface, and two whose place another such library may take too,
 * and the interpreter that ran a transform. */
enum { PATH_OF_FFTW, PATH_OF_BLAS, PATH_OF_LAPACK, PATH_OF_PYTHON, PATH_COUNT };

struct tally {
    uint64_t mark;
    _Atomic uint64_t loaded, processes; /* that have the recorder, and that planned or executed */
    _Atomic uint64_t plans, threads;
    /* Under `apply`: FFTW's plans, those of them that came from the file, and those for which
     * the library took no part of it. */
    _Atomic uint64_t fftw_plans, wise_plans, refused_plans;
    _Atomic uint32_t threading, has_path[PATH_COUNT];
    char paths[PATH_COUNT][TALLY_PATH_BYTES]; /* as the first process to tell had them */
    _Atomic uint64_t taken;              /* numbers from FIRST_TRANSFORM on, even past the end */
    _Atomic uint32_t slots[TALLY_SLOTS]; /* a hash table of numbers; 0 is free */
    struct seen_transform transforms[TALLY_TRANSFORMS];
    struct plannings plannings[TALLY_TRANSFORMS];
    struct thread_span spans[TALLY_THREADS];
    /* Threads take the stripes in turn, so that they do not fight over a cache line. */
    _Alignas(64) struct executions executions[TALLY_STRIPES][TALLY_TRANSFORMS];
};

#endif
