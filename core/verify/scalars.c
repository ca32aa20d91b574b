#include "verify/scalars.h"

#include "verify/pairs.h"

#include <float.h>
#include <math.h>
#include <string.h>
#include <sys/param.h>

double half_to_double(uint16_t bits) {
    unsigned exponent = bits >> 10 & 31, fraction = bits & 1023;
    double magnitude = exponent == 31 ? (fraction ? NAN : INFINITY)
                       : exponent == 0
                           ? fraction * 0x1p-24
                           : (double)((uint64_t)(1024 + fraction) << exponent) * 0x1p-25;
    return bits >> 15 ? -magnitude : magnitude;
}

uint16_t double_to_half(double value) {
    int exponent = MAX(ilogb(value), -14);
    /* A fraction that rounds up to 2048 carries into the exponent, as it should. */
    long magnitude = ((long)(exponent + 14) << 10) + lrint(ldexp(fabs(value), 10 - exponent));
    return (uint16_t)(magnitude | (signbit(value) ? 0x8000 : 0));
}

double type_epsilon(uint64_t type) {
    return type == FC_F64 ? DBL_EPSILON : type == FC_F32 ? FLT_EPSILON : 0x1p-10;
}

/* Finds a scalar, and cuts *count down to those that follow it without a gap. */
static uint64_t locate(const struct array *array, uint64_t place, size_t *count) {
    if (array->pitch == array->columns)
        return place;
    *count = MIN(*count, array->columns - place % array->columns);
    return place / array->columns * array->pitch + place % array->columns;
}

#define EACH(statement)                                                                            \
    for (size_t i = 0; i < run; i++)                                                               \
    statement

/* Loops of a fixed length are vectorised even by a compiler that is sparing with that. */
enum { BLOCK = 16 };

static void widen(const float *restrict from, size_t count, double *restrict to) {
    size_t done = 0;
    for (; done + BLOCK <= count; done += BLOCK)
        for (size_t i = 0; i < BLOCK; i++)
            to[done + i] = from[done + i];
    for (; done < count; done++)
        to[done] = from[done];
}

static void narrow(const double *restrict from, size_t count, float *restrict to) {
    size_t done = 0;
    for (; done + BLOCK <= count; done += BLOCK)
        for (size_t i = 0; i < BLOCK; i++)
            to[done + i] = (float)from[done + i];
    for (; done < count; done++)
        to[done] = (float)from[done];
}

/* A scattered array goes through a contiguous piece of its own type. */
union piece {
    double f64[CHUNK];
    float f32[CHUNK];
    uint16_t u16[CHUNK];
    uint8_t u8[CHUNK];
};

static void copy_scalar(void *to, uint64_t at, const void *from, uint64_t place, uint64_t size) {
    if (size == 4)
        memcpy((char *)to + 4 * at, (const char *)from + 4 * place, 4);
    else
        memcpy((char *)to + size * at, (const char *)from + size * place, size);
}

static void read_scattered(const struct array *array, const void *base, uint64_t first,
                           size_t count, double *values) {
    uint64_t places[CHUNK], size = scalar_bytes(array->type);
    union piece piece;
    for (size_t run; (run = MIN(count, CHUNK)) > 0; first += run, values += run, count -= run) {
        steps_places(&array->steps, first, run, places);
        EACH(copy_scalar(&piece, i, base, places[i], size));
        array_read(&(struct array){.type = array->type}, &piece, 0, run, values);
    }
}

static void write_scattered(const struct array *array, void *base, uint64_t first, size_t count,
                            const double *values) {
    uint64_t places[CHUNK], size = scalar_bytes(array->type);
    union piece piece;
    for (size_t run; (run = MIN(count, CHUNK)) > 0; first += run, values += run, count -= run) {
        steps_places(&array->steps, first, run, places);
        array_write(&(struct array){.type = array->type}, &piece, 0, run, values);
        EACH(copy_scalar(base, places[i], &piece, i, size));
    }
}

void array_read(const struct array *array, const void *base, uint64_t first, size_t count,
                double *values) {
    if (array->scattered) {
        read_scattered(array, base, first, count, values);
        return;
    }
    for (size_t run; (run = count) > 0; first += run, values += run, count -= run) {
        uint64_t at = locate(array, first, &run);
        if (array->type == FC_F64)
            memcpy(values, (const double *)base + at, run * sizeof *values);
        else if (array->type == FC_F32)
            widen((const float *)base + at, run, values);
        else
            EACH(values[i] = half_to_double(((const uint16_t *)base)[at + i]));
    }
}

void array_write(const struct array *array, void *base, uint64_t first, size_t count,
                 const double *values) {
    if (array->scattered) {
        write_scattered(array, base, first, count, values);
        return;
    }
    for (size_t run; (run = count) > 0; first += run, values += run, count -= run) {
        uint64_t at = locate(array, first, &run);
        if (array->type == FC_F64)
            memcpy((double *)base + at, values, run * sizeof *values);
        else if (array->type == FC_F32)
            narrow(values, run, (float *)base + at);
        else if (array->type == FC_F16)
            EACH(((uint16_t *)base)[at + i] = double_to_half(values[i]));
        else if (array->type == FC_I16)
            EACH(((int16_t *)base)[at + i] = (int16_t)values[i]);
        else if (array->type == FC_U8)
            EACH(((uint8_t *)base)[at + i] = (uint8_t)((values[i] + 255) / 2));
        else
            EACH(((int8_t *)base)[at + i] = (int8_t)values[i]);
    }
}

void add_doubles(const double *one, const double *other, double sign, size_t count, double *sums) {
    for (size_t i = 0; i + 1 < count; i += 2)
        store_two(sums + i, load_two(one + i) + sign * load_two(other + i));
    sums[count - 1] = one[count - 1] + sign * other[count - 1];
}

uint64_t box_scalars(const struct box *box, const struct array *whole) {
    if (!box)
        return whole->rows * whole->columns;
    return box->count[0] * box->count[1] * box->count[2] * (whole->steps.imaginary ? 2 : 1);
}

uint64_t box_place(const struct box *box, const struct array *whole, uint64_t first,
                   size_t *count) {
    if (!box)
        return first;
    uint64_t width = whole->steps.imaginary ? 2 : 1, columns = box->count[2] * width;
    uint64_t own_row = first / columns, column = first % columns;
    uint64_t row = (box->first[0] + own_row / box->count[1]) * whole->steps.count[STEP_LAST - 1] +
                   box->first[1] + own_row % box->count[1];
    *count = MIN(*count, columns - column);
    return row * whole->columns + box->first[2] * width + column;
}

uint64_t mirror_row(const struct fc_problem *problem, uint64_t row) {
    uint64_t mirror = 0, stride = 1;
    for (uint64_t d = problem->rank - 1; d-- > 0; row /= problem->n[d], stride *= problem->n[d])
        mirror += (problem->n[d] - row % problem->n[d]) % problem->n[d] * stride;
    return mirror;
}

void scalars_negate(uint64_t type, void *base, uint64_t first, uint64_t end) {
    size_t run = end - first;
    if (type == FC_F64)
        EACH(((double *)base)[first + i] *= -1);
    else if (type == FC_F32)
        EACH(((float *)base)[first + i] *= -1);
    else if (type == FC_F16)
        EACH(((uint16_t *)base)[first + i] ^= 0x8000);
    else if (type == FC_I16)
        EACH(((int16_t *)base)[first + i] *= -1);
    else if (type == FC_U8)
        EACH(((uint8_t *)base)[first + i] ^= 0xff);
    else
        EACH(((int8_t *)base)[first + i] *= -1);
}
