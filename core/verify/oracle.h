/* The transform that judges all others. It shares no code with any backend, takes O(N log N) for
 * any N, and computes in double for half and single precision and in pairs for double. */
#ifndef VERIFY_ORACLE_H
#define VERIFY_ORACLE_H

#include "verify/scalars.h"

/* One member's input. Several threads may ask at once. */
struct signal {
    const void *context;
    void (*values)(const void *context, uint64_t first, size_t count, double *values);
    /* For a convolution, and otherwise NULL. */
    void (*filter_bin)(const void *context, uint64_t row, uint64_t column, double bin[2]);
};

struct oracle {
    size_t complex_bytes;
    /* The tables for one problem, which threads may share. NULL if memory is short. */
    void *(*create)(const struct fc_problem *problem);
    void (*destroy)(void *tables);
    /* Leaves one member's output, unpadded, at the start of `slot`, which holds `points` complex
     * numbers. With `check`, tests some bins by direct sums, and is false if they disagree. */
    bool (*compute)(const void *tables, const struct signal *signal, void *slot, void *scratch,
                    bool check);
};

/* Scalars of that output, each as the sum of two doubles. */
void oracle_read(const struct oracle *oracle, const void *slot, uint64_t first, size_t count,
                 double *high, double *low);

/* Complex numbers of scratch that `compute` needs. The tables take no more than that, plus 1 MiB.
 */
uint64_t oracle_scratch(const struct fc_problem *problem);

/* Of the complex transform that the oracle does along a dimension. */
uint64_t oracle_line_length(const struct fc_problem *problem, uint64_t dimension);

/* The power of two that a line of this length is transformed in. */
uint64_t oracle_padded_length(uint64_t length);

#endif
