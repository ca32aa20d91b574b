/* Arrays of any scalar type, read and written as doubles. */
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
