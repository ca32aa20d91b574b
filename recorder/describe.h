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
    int reversed_count; /* if it is in Fortran's order, its length; else 0 */
};
#define INTEGERS(array) ((struct integers){array, sizeof *(array), 0})
#define REVERSED(array, count) ((struct integers){array, sizeof *(array), count})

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

/* The same, with an array for each of the three. */
struct dimension_lists {
    int count;
    struct integers n, in, out;
};
void describe_lists(struct seen_transform *transform, struct dimension_lists dimensions,
                    struct dimension_lists loops);

#endif
