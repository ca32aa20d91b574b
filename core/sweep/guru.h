/* Problems as FFTW's guru interface states them. Its other interfaces, and cuFFT's advanced
 * layout, are special cases. So are some axes of an array. */
#ifndef SWEEP_GURU_H
#define SWEEP_GURU_H

#include "base/error.h"
#include "sweep/problem.h"

#include <stddef.h>

/* Strides count each side's own elements: real numbers, complex ones, or scalars of a plane. */
struct guru_dimension {
    int64_t n, in, out;
};

struct guru {
    size_t rank, loop_count;
    const struct guru_dimension *dimensions; /* of the transform; a real one halves the last */
    const struct guru_dimension *loops;      /* over the batch, in any order */
    bool planar;
};

/* The problem comes with its kind, type and placement, and gets its size, batch and layout, which
 * layout_phrase spells. On failure the error says what cannot be expressed. */
bool problem_from_guru(struct fc_problem *problem, const struct guru *guru, struct error *error);

enum { MAX_ARRAY_AXES = 8 };

/* A whole array, of which some axes are transformed and the others are the batch. */
struct array_shape {
    size_t dimensions, rank; /* of the array, and of the transform; 0 and 0 if there is none */
    uint64_t length[MAX_ARRAY_AXES];
    size_t axes[3];
    bool fortran; /* the first axis is the fastest */
};

/* As problem_from_guru. A real transform halves the last of `axes`, or in Fortran order the first.
 */
bool problem_from_array(struct fc_problem *problem, const struct array_shape *array,
                        struct error *error);

#endif
