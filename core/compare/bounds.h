/* A claim that leaves conditions unstated gets no ratio, but the least and the most that the ratio
 * could be, over the rows that it could mean. */
#ifndef COMPARE_BOUNDS_H
#define COMPARE_BOUNDS_H

#include "compare/ranking.h"

enum agreement { AGREEMENT_SAME, AGREEMENT_DIFFERENT, AGREEMENT_UNSTATED };

/* If all agree, the rows were timed in different ways. */
struct differences {
    enum agreement conditions[AXIS_COUNT], size, batch;
    bool transfers; /* one side includes transfers over the bus, and the other does not */
};

struct differences find_differences(const struct results *results, const struct result *row,
                                    const struct result *other);

struct bound {
    const struct result *claim, *rival; /* the first of each that it rests on */
    const struct result *latest;        /* the claim's last */
    double low, high;                   /* of the claim's time over the rival's */
    size_t figures;                     /* how many of the claim's rows it covers */
    /* What the claim was taken to mean where it is silent. Both are 0 if the rival is silent too.
     */
    unsigned choices[AXIS_COUNT]; /* a bit for each of the axis's */
    uint64_t least_batch, most_batch;
    bool by_gflops; /* so the claim was taken to count operations as we do */
    bool essential; /* the best on its hardware, for data on the device or for a round trip */
};

/* Starts zeroed. */
struct bounds {
    struct bound *all;
    size_t count;
    struct index index;
    struct key key;
};
void bounds_free(struct bounds *bounds);

/* The rows that a claim might mean. Free `rows`. */
struct rivals {
    const struct results *results;
    const struct result **rows; /* by size and series */
    size_t count;
};
struct rivals find_rivals(const struct results *results);
/* Those of one size and series, or of all series if that is NOT_FOUND. */
const struct result *const *rivals_of(const struct rivals *rivals, const struct size *size,
                                      size_t series, size_t *count);

/* Whether it is a claim with a figure and a size, not in a local store, that lacks a ratio. */
bool needs_bounds(const struct results *results, const struct result *row);

/* Widens `bounds` by one row of a claim, against one series, or against all if that is NOT_FOUND.
 * There is one bound for each series; but a claim on a host meets a device in every I/O case, and
 * has one for each. Rows that share `bounds` must have the same series and conditions. */
void bounds_add(struct bounds *bounds, const struct rivals *rivals, const struct result *claim,
                size_t series);

/* Whether the claim could be about the case of the other row. */
bool could_mean(const struct results *results, const struct result *claim,
                const struct result *row);

/* The figures that one source gave for one system under one set of conditions. */
struct claim {
    const struct result *first, *peak; /* the peak has the highest throughput */
    size_t figures;
    struct pair_speedup
        exact;            /* the fastest measured series over it, if they have cases in common */
    struct bounds bounds; /* for the figures that need them, the fastest rival first */
    const struct result *first_bounded;
    size_t bounded_figures;
    bool lacks_batch, by_gflops; /* of those */
};

struct claims {
    struct claim *all; /* those with bounds first, then those with a ratio */
    size_t count;
};

struct claims find_claims(const struct comparison *comparison, const struct rankings *rankings);
void claims_free(struct claims *claims);

#endif
