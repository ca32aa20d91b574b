/* What a program ran, and the problems file that says so. */
#ifndef WORKLOAD_WORKLOAD_H
#define WORKLOAD_WORKLOAD_H

#include "base/error.h"
#include "base/index.h"
#include "fftcompare_backend.h"
#include "workload/tally.h"

#include <stdio.h>

/* On failure the error says what cannot be expressed. */
bool problem_from_seen(struct fc_problem *problem, const struct seen_transform *seen,
                       struct error *error);

struct workload_item {
    const char *text; /* a row's cells but for the calls; or what it was, and why it is left out */
    uint64_t calls;
    double flops; /* of one call */
    bool left_out;
};

/* Starts zeroed. */
struct workload {
    struct workload_item *items;
    struct index texts; /* numbers the items until they are sorted */
};

void workload_add(struct workload *workload, const struct seen_transform *seen, uint64_t calls);
void workload_add_tally(struct workload *workload, const struct tally *tally);

/* The most arithmetic comes first, and what is left out last. Add nothing afterwards. */
void workload_sort(struct workload *workload);
void workload_write(const struct workload *workload, FILE *to);
void workload_free(struct workload *workload);

/* If a line of that file is the remark about a transform that it cannot hold, its calls; or 0. */
uint64_t left_out_calls(const char *line);

#endif
