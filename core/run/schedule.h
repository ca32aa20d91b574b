/* A run: which rows of a sweep are to be measured. */
#ifndef RUN_SCHEDULE_H
#define RUN_SCHEDULE_H

#include "csv/output.h"
#include "csv/row.h"
#include "run/bench.h"
#include "sweep/sweep.h"

struct schedule {
    struct sweep sweep;
    struct bench bench;
    struct row common; /* the cells that all rows have alike */
    uint64_t rows_per_problem, row_count;
    bool *pending; /* by sweep_row, which counts from 1 */
    bool finding;  /* some row makes the exit status 1 */
    bool quiet;
    bool one_block; /* its cases are rivals, so every pass takes them all */
    void (*on_saved)(void *context, const struct trial *trial); /* may be NULL */
    void *context;
    struct output results, samples;
};

/* Numbers the rows, once the sweep and the entries are known, and marks one shard's as pending. */
void schedule_plan(struct schedule *schedule, unsigned shard, unsigned shard_count);
uint64_t schedule_pending_rows(const struct schedule *schedule);
void schedule_print(const struct schedule *schedule, FILE *to);

/* Cases are numbered from 0, through the scenarios of each problem in turn. */
size_t schedule_case_count(const struct schedule *schedule);
/* Makes the pending trials of a case, at most MAX_WORKERS, and returns how many. */
size_t schedule_trials(const struct schedule *schedule, size_t number, struct trial *trials);

void schedule_free(struct schedule *schedule);

/* The parts of an entry that were given as paths: "./old.so" or "scipy:python=.../python3". It is
 * empty if there are none. Only `with_folders` are they as they were typed. */
struct paths_text {
    char text[2 * TEXT_BYTES];
};
struct paths_text entry_paths(const struct entry *entry, bool with_folders);

#endif
