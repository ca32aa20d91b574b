/* Turns what a planner was given into dimensions and strides. */
#ifndef RECORDER_DESCRIBE_H
#define RECORDER_DESCRIBE_H

#include "workload/tally.h"

#include <stdbool.h>
#include <stddef.h>

/* An array of int, or of 64-bit integers. */
struct integers {
    const void *all;
    size_t item_bytes;
};
#define INTEGERS(array) ((struct integers){array, sizeof *(array)})

/* One side of an advanced plan. Without `lengths` the array is dense, or padded as a real one in
 * place must be. */
struct embedding {
    struct integers lengths;
    int64_t stride, distance;
};
#define NEXT_IN_LINE INT64_MIN /* a distance that is the length of the whole array */

struct advanced_plan {
    int rank;
    struct integers n;
    int64_t batch;
    struct embedding in, out;
};

/* The transform comes with its kind and placement. */
void describe_advanced(struct seen_transform *transform, const struct advanced_plan *arguments);

/* Each dimension is three integers: its length, and its strides in and out. */
void describe_guru(struct seen_transform *transform, int rank, struct integers dimensions,
                   int loop_count, struct integers loops);

#endif
