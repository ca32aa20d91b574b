/* A sweep: every problem in every scenario, each once, in the order of the lists. */
#ifndef SWEEP_SWEEP_H
#define SWEEP_SWEEP_H

#include "base/error.h"
#include "sweep/lists.h"

#include <stddef.h>

enum { MAX_CASES = 1000000, MAX_OBJECTIONS = 8, MAX_RANK_COUNTS = 63 };

/* Numbers of MPI ranks, each once. */
struct rank_counts {
    uint64_t all[MAX_RANK_COUNTS];
    size_t count;
};

/* "1,2,4" or "1..16". */
bool parse_rank_counts(const char *text, struct rank_counts *counts, struct error *error);
/* Its place among them, or their count. */
size_t rank_count_place(const struct rank_counts *counts, uint64_t ranks);

struct sweep {
    struct fc_problem *problems;
    size_t problem_count;
    uint64_t *calls;              /* by problem: the sum over the items that stand for it, or 0 */
    bool calls_multiplied;        /* an item with calls stands for several problems */
    struct rank_counts own_ranks; /* those that sizes ask for, as in 64x64x64:ranks=4 */
    uint64_t *rank_masks; /* by problem: a bit for each of those, and the last for --ranks */
    struct scenario *scenarios;
    size_t scenario_count;
    size_t transfer_variants; /* scenarios come in runs of this many that are one to a host */
    /* Each reason why a layout was not given to a problem, and then NULL. */
    const char *left_out[MAX_OBJECTIONS + 1];
};

/* The axes must be complete. Free the sweep whatever the outcome. */
bool sweep_expand(const struct axes *axes, struct sweep *sweep, struct error *error);
void sweep_free(struct sweep *sweep);

/* Scenario number `place` as a backend meets it. False if a host backend has met it already. */
bool sweep_scenario(const struct sweep *sweep, size_t place, bool on_host,
                    struct scenario *scenario);

/* Whether a problem is to run on this many ranks. `listed`: that is one for all problems. */
bool sweep_runs_on(const struct sweep *sweep, size_t problem, uint64_t ranks, bool listed);

uint64_t sweep_digest(const struct sweep *sweep);

#endif
