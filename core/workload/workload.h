/* What a program ran, and the problems file that says so. */
#ifndef WORKLOAD_WORKLOAD_H
#define WORKLOAD_WORKLOAD_H

#include "base/error.h"
#include "csv/recording.h"
#include "workload/tally.h"

#include <stdio.h>

/* On failure the error says what cannot be expressed. */
bool problem_from_seen(struct fc_problem *problem, const struct seen_transform *seen,
                       struct error *error);

struct workload_item {
    const char *text; /* a row's cells before the calls; or what it was, and why it is left out */
    uint64_t calls;
    struct usage usage;
    double flops; /* of one call */
    bool left_out;
};

/* Starts zeroed. */
struct workload {
    struct workload_item *items;
    size_t count;
    struct program_run run;
    struct index keys; /* number the items until they are sorted */
};

/* `spent` has the plans and the times. */
void workload_add(struct workload *workload, const struct seen_transform *seen, uint64_t calls,
                  struct usage spent);
/* It fills in the run too, but for its wall_s, cpu_s and ranks. */
void workload_add_tally(struct workload *workload, const struct tally *tally);

/* Drops what never ran. What took longest comes first, and what is left out last. Add nothing
 * afterwards. */
void workload_sort(struct workload *workload);

/* The file's columns after `calls`. */
enum usage_column {
    USAGE_LIBRARY,
    USAGE_PLANNER,
    USAGE_THREADS,
    USAGE_PLANS,
    USAGE_EXECUTE_NS,
    USAGE_PLAN_NS,
    USAGE_COLUMNS
};
extern const char *const usage_headings[USAGE_COLUMNS];

/* The items from `first` on, and no more than `count`. */
void workload_write(const struct workload *workload, size_t first, size_t count, FILE *to);
void workload_free(struct workload *workload);

/* Adds what a line of that file tells, if it is a remark: the calls that are left out, or the run.
 */
void read_remark(const char *line, uint64_t *left_out_calls, struct program_run *run);

#endif
