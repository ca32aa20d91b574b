/* A row's time, its interval and its repeats. */
#ifndef RUN_TIME_CELLS_H
#define RUN_TIME_CELLS_H

#include "csv/row.h"
#include "run/trial.h"

void describe_time(const struct trial *trial, struct row *row);

#endif
