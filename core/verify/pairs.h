/* Numbers that are each the sum of two doubles, and are good to about 75 bits on any processor.
 * They are handled two at a time, which is mostly the two parts of a complex number. */
#ifndef VERIFY_PAIRS_H
#define VERIFY_PAIRS_H

#include <stdint.h>
#include <string.h>

typedef double two_doubles __attribute__((vector_size(16)));
typedef int64_t two_words __attribute__((vector_size(16)));

/* `low` may be up to about 2^-20 of the operands that it came from, unless it has been tidied. */
struct pair {
    two_doubles high, low;
};

static inline two_doubles load_two(const double *from) {
    two_doubles two;
    memcpy(&two, from, sizeof two);
    return two;
}

static inline void store_two(double *to, two_doubles two) {
    memcpy(to, &two, sizeof two);
}

static inline struct pair pair_of(double first, double second) {
    return (struct pair){{first, second}, {0, 0}};
}

static inline struct pair exact_sum(two_doubles a, two_doubles b) {
    two_doubles sum = a + b, of_b = sum - a;
    return (struct pair){sum, (a - (sum - of_b)) + (b - of_b)};
}

/* Makes `high` the nearest double. */
static inline struct pair pair_tidied(struct pair a) {
    return exact_sum(a.high, a.low);
}

static inline struct pair pair_plus(struct pair a, struct pair b) {
    struct pair sum = exact_sum(a.high, b.high);
    return (struct pair){sum.high, sum.low + (a.low + b.low)};
}

static inline struct pair pair_minus(struct pair a, struct pair b) {
    return pair_plus(a, (struct pair){-b.high, -b.low});
}

/* Leaves 26 bits in `high`, so that the product of two is exact without a fused multiply-add. */
static inline struct pair pair_split(struct pair a) {
    two_doubles top = (two_doubles)((two_words)a.high & -((int64_t)1 << 27));
    return (struct pair){top, (a.high - top) + a.low};
}

static inline struct pair product_of_split(struct pair a, struct pair b) {
    return (struct pair){a.high * b.high, a.high * b.low + a.low * (b.high + b.low)};
}

/* The first by the first, and the second by the second. */
static inline struct pair pair_product(struct pair a, struct pair b) {
    return product_of_split(pair_split(a), pair_split(b));
}

/* The rest are for complex numbers. */

static inline struct pair pair_conjugate(struct pair a) {
    const two_words sign = {0, INT64_MIN};
    return (struct pair){(two_doubles)((two_words)a.high ^ sign),
                         (two_doubles)((two_words)a.low ^ sign)};
}

/* Times -i. */
static inline struct pair pair_turned(struct pair a) {
    return pair_conjugate((struct pair){{a.high[1], a.high[0]}, {a.low[1], a.low[0]}});
}

static inline struct pair pair_times(struct pair a, struct pair b) {
    a = pair_split(a);
    b = pair_split(b);
    struct pair re = {{b.high[0], b.high[0]}, {b.low[0], b.low[0]}};
    struct pair im = {{b.high[1], b.high[1]}, {b.low[1], b.low[1]}};
    return pair_minus(product_of_split(re, a), product_of_split(im, pair_turned(a)));
}

/* exp(-2 pi i k / order) */
struct pair root_of_unity(uint64_t k, uint64_t order);

#endif
