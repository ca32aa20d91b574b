/* The oracle's one-dimensional forward transform. Powers of two are done in
 * place by radix 4; other lengths become a convolution of a power of two (Bluestein). */
#include "system/parallel.h"
#include "system/system.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

/* exp(-2 pi i k / order), as the product of entries from two short tables. */
struct roots {
    unsigned shift;
    number *coarse, *fine;
};

/* The roots of 0, step, 2 step and so on. Most are one product, which is cheaper than a series. */
static void fill_roots(number *table, uint64_t count, uint64_t step, uint64_t order) {
    enum { RUN = 32 };
    struct pair near[RUN], far = pair_of(1, 0);
    for (uint64_t k = 0; k < count; k++) {
        if (k < RUN)
            near[k] = root_of_unity(k * step, order);
        else if (k % RUN == 0)
            far = root_of_unity(k * step, order);
        table[k] = from_pair(pair_times(far, near[k % RUN]));
    }
}

static bool roots_create(struct roots *roots, uint64_t order) {
    int bits = 63 - __builtin_clzll(order);
    roots->shift = (unsigned)MIN(MAX(bits - 10, 0), bits / 2);
    uint64_t coarse = (order >> roots->shift) + 1, fine = (uint64_t)1 << roots->shift;
    roots->coarse = calloc(coarse + fine, sizeof(number));
    if (!roots->coarse)
        return false;
    roots->fine = roots->coarse + coarse;
    fill_roots(roots->coarse, coarse, fine, order);
    fill_roots(roots->fine, fine, 1, order);
    return true;
}

static inline number root(const struct roots *roots, uint64_t k) {
    uint64_t rest = k & (((uint64_t)1 << roots->shift) - 1);
    number coarse = roots->coarse[k >> roots->shift];
    return rest ? times(coarse, roots->fine[rest]) : coarse;
}

static unsigned threads_for(uint64_t points) {
    return threads_worth(usable_cpus(), points * sizeof(number));
}

/* A transform of four numbers that lie `quarter` apart. */
static inline void add_up(number *a, uint64_t quarter) {
    number *b = a + quarter, *c = b + quarter, *d = c + quarter;
    number even = plus(*a, *c), odd = plus(*b, *d), near = minus(*a, *c), far = minus(*b, *d);
    *a = plus(even, odd);
    *b = minus(even, odd);
    *c = plus(near, turned(far));
    *d = minus(near, turned(far));
}

static inline void butterfly(number *a, uint64_t quarter, number once) {
    number twice = times(once, once);
    add_up(a, quarter);
    a[quarter] = times(a[quarter], twice);
    a[2 * quarter] = times(a[2 * quarter], once);
    a[3 * quarter] = times(a[3 * quarter], times(once, twice));
}

/* Decimation in frequency, which leaves the bins in bit-reversed order. */
static void decimate(const struct roots *roots, number *x, uint64_t length, uint64_t stride) {
    uint64_t quarter = length / 4;
    for (uint64_t j = 0; j < quarter; j++)
        butterfly(x + j, quarter, root(roots, j * stride));
    if (length > 16)
        for (uint64_t part = 0; part < 4; part++)
            decimate(roots, x + part * quarter, quarter, stride * 4);
    else if (length == 16)
        for (number *four = x; four < x + length; four += 4)
            add_up(four, 1);
    else if (length == 8 || length == 2)
        for (number *two = x; two < x + length; two += 2) {
            number first = two[0];
            two[0] = plus(first, two[1]);
            two[1] = minus(first, two[1]);
        }
}

/* A transform whose first levels have made `pieces` independent ones of it. */
struct split {
    const struct roots *roots;
    number *x;
    uint64_t length, pieces;
};

static void split_further(void *context, uint64_t first, uint64_t end, unsigned part) {
    (void)part;
    const struct split *split = context;
    uint64_t quarter = split->length / split->pieces / 4;
    for (uint64_t i = first; i < end; i++) {
        uint64_t j = i & (quarter - 1);
        butterfly(split->x + 4 * (i - j) + j, quarter, root(split->roots, j * split->pieces));
    }
}

static void finish_pieces(void *context, uint64_t first, uint64_t end, unsigned part) {
    (void)part;
    const struct split *split = context;
    uint64_t length = split->length / split->pieces;
    for (uint64_t piece = first; piece < end; piece++)
        decimate(split->roots, split->x + piece * length, length, split->pieces);
}

static inline uint64_t reverse_bits(uint64_t value, uint64_t length) {
    uint64_t reversed = 0;
    for (uint64_t bit = length / 2; value; value /= 2, bit /= 2)
        reversed |= value % 2 * bit;
    return reversed;
}

/* Bins are swapped a square at a time, so that each cache line is fetched once. A square's bins
 * differ only in their highest and lowest bits. */
static uint64_t square_side(uint64_t length) {
    return length >= 64 ? 8 : 1;
}

static void put_in_order(void *context, uint64_t first, uint64_t end, unsigned part) {
    (void)part;
    static const uint8_t mirror[] = {0, 4, 2, 6, 1, 5, 3, 7};
    const struct split *split = context;
    uint64_t side = square_side(split->length), pitch = split->length / side;
    for (uint64_t square = first; square < end; square++) {
        uint64_t twin = reverse_bits(square, pitch / side);
        /* Either of two twins could swap them, and this spreads that evenly over the threads. */
        if (twin != square && (square < twin) == (square + twin) % 2)
            continue;
        for (uint64_t row = 0; row < side; row++)
            for (uint64_t column = 0; column < side; column++) {
                number *one = split->x + row * pitch + square * side + column;
                number *other = split->x + mirror[column] * pitch + twin * side + mirror[row];
                if (twin != square || one < other) {
                    number kept = *one;
                    *one = *other;
                    *other = kept;
                }
            }
    }
}

static void transform_power_of_two(const struct roots *roots, number *x, uint64_t length) {
    unsigned threads = threads_for(length);
    struct split split = {roots, x, length, 1};
    for (; split.pieces < threads; split.pieces *= 4)
        parallel_for(threads, length / 4, split_further, &split);
    parallel_for(threads, split.pieces, finish_pieces, &split);
    parallel_for(threads, length / square_side(length) / square_side(length), put_in_order, &split);
}

struct line {
    uint64_t length, padded;
    struct roots of_padded, of_twice_length;
    number *filter; /* the spectrum of the conjugate chirp, over `padded` */
};

/* Multiplies by exp(-pi i k^2 / length), keeping k^2 reduced so that no angle is large. */
static void apply_chirp(const struct line *line, number *x) {
    for (uint64_t k = 0, square = 0; k < line->length; k++) {
        x[k] = times(x[k], root(&line->of_twice_length, square));
        square += 2 * k + 1;
        square -= square >= 2 * line->length ? 2 * line->length : 0;
    }
}

static bool line_create(struct line *line, uint64_t length) {
    *line = (struct line){.length = length, .padded = oracle_padded_length(length)};
    if (!roots_create(&line->of_padded, line->padded) ||
        !roots_create(&line->of_twice_length, 2 * length))
        return false;
    if (line->padded == length)
        return true;
    line->filter = calloc(line->padded, sizeof(number));
    if (!line->filter)
        return false;
    for (uint64_t k = 0; k < length; k++)
        line->filter[k] = number_of(1 / (double)line->padded, 0);
    apply_chirp(line, line->filter);
    for (uint64_t k = 0; k < length; k++)
        line->filter[k ? line->padded - k : 0] = line->filter[k] = conjugate(line->filter[k]);
    transform_power_of_two(&line->of_padded, line->filter, line->padded);
    return true;
}

static void line_destroy(struct line *line) {
    free(line->of_padded.coarse);
    free(line->of_twice_length.coarse);
    free(line->filter);
}

/* x has room for `padded` numbers. */
static void line_transform(const struct line *line, number *x) {
    if (line->filter) {
        apply_chirp(line, x);
        memset(x + line->length, 0, (line->padded - line->length) * sizeof *x);
    }
    transform_power_of_two(&line->of_padded, x, line->padded);
    if (!line->filter)
        return;
    for (uint64_t k = 0; k < line->padded; k++)
        x[k] = conjugate(times(x[k], line->filter[k]));
    transform_power_of_two(&line->of_padded, x, line->padded);
    for (uint64_t k = 0; k < line->length; k++)
        x[k] = conjugate(x[k]);
    apply_chirp(line, x);
}
