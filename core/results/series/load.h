/* Reads the rows of some files into series. */
#ifndef RESULTS_SERIES_LOAD_H
#define RESULTS_SERIES_LOAD_H

#include "results/series/results.h"

/* Fails if there are no rows. */
bool results_load(struct results *results, struct error *error);

#endif
