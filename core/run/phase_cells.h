/* A row's phases, each timed alone. */
#ifndef RUN_PHASE_CELLS_H
#define RUN_PHASE_CELLS_H

#include "csv/row.h"
#include "run/trial.h"

/* `bytes` are each stage's. */
void describe_phases(const struct trial *trial, const double *bytes, struct row *row);

#endif
