/* Names each series by as little as tells it from the others. */
#ifndef RESULTS_SERIES_NAMING_H
#define RESULTS_SERIES_NAMING_H

#include "results/series/results.h"

void series_name_all(struct results *results);

#endif
