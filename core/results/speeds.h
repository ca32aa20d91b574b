/* Whether a row's time, rate and GFLOPS say the same. */
#ifndef RESULTS_SPEEDS_H
#define RESULTS_SPEEDS_H

#include "base/error.h"
#include "csv/row.h"

/* Of one transform; NAN if the row does not tell. */
double row_flops(const struct row *row);

/* Allows for rounding in each cell. Otherwise the error names two cells, and `blamed` is one. */
bool speeds_agree(const struct row *row, enum column *blamed, struct error *error);

#endif
