/* Names each series by as little as tells it from the others. */
#ifndef RESULTS_SERIES_NAMING_H
#define RESULTS_SERIES_NAMING_H

#include "results/series/results.h"

char *options_but_name(const struct series *series);

void series_name_all(struct results *results);

#endif
