/* How near a row comes to the tightest limit of its hardware. */
#ifndef RUN_LIMIT_CELLS_H
#define RUN_LIMIT_CELLS_H

#include "csv/row.h"
#include "run/trial.h"

/* `bytes` are each stage's. */
void describe_limit(const struct trial *trial, const double *bytes, struct row *row);

#endif
