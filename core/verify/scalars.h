/* Arrays of any scalar type, read and written as doubles, and boxes of them. */
#ifndef VERIFY_SCALARS_H
#define VERIFY_SCALARS_H

#include "sweep/arrays.h"

#include <stddef.h>

/* How many scalars to handle at a time. It is even, so that no complex number is split. */
enum { CHUNK = 1024 };

/* `first` counts scalars from the start of the batch, leaving out the padding. An FC_U8 is written
 * from twice what it stands for, which is an odd integer. */
void array_read(const struct array *array, const void *base, uint64_t first, size_t count,
                double *values);
void array_write(const struct array *array, void *base, uint64_t first, size_t count,
                 const double *values);

/* A block of one member, such as one process of many would hold. It counts real or complex numbers
 * along three dimensions, of which the unused come first. Its own array may lie in any order. */
struct box {
    uint64_t first[3], count[3];
};

/* NULL stands for the whole of a member, here and wherever else a box is taken. */
uint64_t box_scalars(const struct box *box, const struct array *whole);

/* The number that a box's scalar has in the whole member. Cuts *count down to those that follow it
 * in both. */
uint64_t box_place(const struct box *box, const struct array *whole, uint64_t first, size_t *count);

/* The row of a multi-dimensional array at the negated indices. */
uint64_t mirror_row(const struct fc_problem *problem, uint64_t row);

/* `count` is at least 1. */
void add_doubles(const double *one, const double *other, double sign, size_t count, double *sums);

/* Here `first` and `end` count the padding too. */
void scalars_negate(uint64_t type, void *base, uint64_t first, uint64_t end);

double half_to_double(uint16_t bits);
uint16_t double_to_half(double value); /* to the nearest; the value must be within range */

/* To the nearest value of a floating-point type. */
static inline double rounded_to(uint64_t type, double value) {
    return type == FC_F64   ? value
           : type == FC_F32 ? (float)value
                            : half_to_double(double_to_half(value));
}

double type_epsilon(uint64_t type);

#endif
