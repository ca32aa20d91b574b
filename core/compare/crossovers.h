/* The sizes at which one of a pair overtakes the other. */
#ifndef COMPARE_CROSSOVERS_H
#define COMPARE_CROSSOVERS_H

#include "compare/comparison.h"

/* How a pair fares over the sizes, in one I/O case and at one batch. */
struct trend {
    const struct conditions *conditions;
    enum verdict end;        /* the last that is not too close to call, if any */
    const struct size *from; /* where that side got ahead for good; NULL if it always was */
    size_t changes;
    bool close_calls;
};

/* For one operation, rank, family and batching, over the sizes that both of the pair ran. */
struct crossover {
    size_t winner, loser; /* series */
    uint64_t rank, batching;
    enum family family;
    struct trend *trends; /* by I/O case, starting at the first in which one overtakes */
    size_t trend_count;
    bool on_hosts; /* every I/O case is then alike, and there is one trend */
};

struct crossovers {
    struct crossover *all;
    size_t count;
};

struct crossovers find_crossovers(const struct comparison *comparison, size_t most);
void crossovers_free(struct crossovers *crossovers);

#endif
