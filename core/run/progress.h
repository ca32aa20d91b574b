/* How far a run is, and a provisional figure while its first rows are still being repeated. */
#ifndef RUN_PROGRESS_H
#define RUN_PROGRESS_H

#include "run/trials/trial.h"

struct progress {
    bool wanted, on_terminal;
    unsigned repeats;
    int64_t start;
    uint64_t rows, rows_saved;
    double cost, cost_done;
    char figure[96]; /* the latest */
    bool figure_said;
};

struct progress progress_begin(bool wanted, unsigned repeats);
/* Once for each row to come, and then once for each of its repeats. */
void progress_expect(struct progress *progress, double cost);
void progress_advance(struct progress *progress, double cost, const struct trial *trial);
void progress_saved(struct progress *progress, uint64_t rows);
void progress_show(struct progress *progress, unsigned repeat, const char *doing);

#endif
