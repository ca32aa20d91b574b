/* Turns gearshifft's rows, one for each execution, into ours, one for each case. */
#ifndef RESULTS_READ_GEARSHIFFT_H
#define RESULTS_READ_GEARSHIFFT_H

#include "results/read/importer.h"

extern const struct importer gearshifft_importer;

#endif
