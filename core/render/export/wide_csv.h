/* One column of the results as a table to chart: a row for each size, a column for each curve. */
#ifndef RENDER_EXPORT_WIDE_CSV_H
#define RENDER_EXPORT_WIDE_CSV_H

#include "results/series/results.h"

/* The packer must have kept that column. */
bool write_wide_csv(const struct results *results, size_t column, FILE *to, struct error *error);

#endif
