/* How far one batch member's output lies from the oracle's answer. */
#ifndef VERIFY_NORMS_H
#define VERIFY_NORMS_H

#include "verify/reference.h"

/* Squared magnitudes of bins and of their errors. */
struct norms {
    long double energy; /* the power stage is judged by it, so it must be exact to a double */
    double peak, error_energy, error_peak;
    double error_along; /* the errors' product with the answer: over the energy, the gain less 1 */
};

/* `output` times `factor` should be the answer. Without one, only the answer's own norms count. */
struct norms measure_member(const struct reference *reference, const void *expected, double factor,
                            const void *output, uint64_t member);

#endif
