#include "verify/oracle_double.h"

#include "verify/pairs.h"

#include <float.h>

typedef struct {
    double re, im;
} number;

static inline number number_of(double re, double im) {
    return (number){re, im};
}

static inline number plus(number a, number b) {
    return (number){a.re + b.re, a.im + b.im};
}

static inline number minus(number a, number b) {
    return (number){a.re - b.re, a.im - b.im};
}

static inline number times(number a, number b) {
    return (number){a.re * b.re - a.im * b.im, a.re * b.im + a.im * b.re};
}

static inline number conjugate(number a) {
    return (number){a.re, -a.im};
}

static inline number turned(number a) {
    return (number){a.im, -a.re};
}

static inline number real_part(number a) {
    return (number){a.re, 0};
}

static inline number from_pair(struct pair a) {
    return (number){a.high[0] + a.low[0], a.high[1] + a.low[1]};
}

static inline struct pair to_pair(number a) {
    return pair_of(a.re, a.im);
}

#define ROUNDING DBL_EPSILON
#define ORACLE oracle_in_double
#include "verify/oracle_body.h"
