/* A run: which rows of a sweep are to be measured, and putting them into its files. */
#ifndef RUN_SCHEDULE_H
#define RUN_SCHEDULE_H

#include "csv/output.h"
#include "csv/recording.h"
#include "csv/row.h"
#include "run/trials/harness.h"
#include "sweep/sweep.h"

struct schedule {
    struct sweep sweep;
    struct recording recording; /* that the sweep came from, if any */
    struct harness harness;
    struct row common; /* the cells that all rows have alike */
    uint64_t row_count;
    uint32_t *row_problems; /* by sweep_row less 1: the place of its problem */
    uint64_t *earlier_rows; /* by problem: those of the problems before it */
    bool *pending;          /* by sweep_row, which counts from 1 */
    bool finding;           /* some row makes the exit status 1 */
    bool quiet;
    bool one_block; /* its cases are rivals, so every pass takes them all */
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

#define SAMPLES_HEADER "run,sweep_row,turn,count,time_us,repeat" CSV_LINE_END

/* Its rows go in together or not at all. Those that make the exit status 1 are also said. */
bool save_case(struct schedule *schedule, const struct trial *trials, size_t count,
               struct error *error);

#endif
