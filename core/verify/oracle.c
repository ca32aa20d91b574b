#include "verify/oracle.h"

#include <string.h>

uint64_t oracle_line_length(const struct fc_problem *problem, uint64_t dimension) {
    uint64_t n = problem->n[dimension];
    return kind_is_real_to_real(problem->kind) ? 2 * kind_period(problem->kind, n) : n;
}

uint64_t oracle_padded_length(uint64_t length) {
    bool power_of_two = (length & (length - 1)) == 0;
    return power_of_two ? length : (uint64_t)1 << (64 - __builtin_clzll(2 * length - 2));
}

uint64_t oracle_scratch(const struct fc_problem *problem) {
    uint64_t total = 0;
    for (uint64_t d = 0; d < problem->rank; d++) {
        uint64_t padded = oracle_padded_length(oracle_line_length(problem, d));
        if (padded != problem->n[d] || d + 1 < problem->rank || kind_is_real_to_real(problem->kind))
            total += padded;
    }
    return total;
}

void oracle_read(const struct oracle *oracle, const void *slot, uint64_t first, size_t count,
                 double *high, double *low) {
    const double *doubles = slot;
    if (oracle->complex_bytes == 2 * sizeof(double)) {
        memcpy(high, doubles + first, count * sizeof *high);
        memset(low, 0, count * sizeof *low);
        return;
    }
    for (size_t i = 0; i < count; i++) {
        high[i] = doubles[2 * (first + i)];
        low[i] = doubles[2 * (first + i) + 1];
    }
}
