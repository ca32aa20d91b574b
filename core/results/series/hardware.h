/* Sorts series by their kind of hardware, and names each kind as people do: "H100", "Xeon 8481C".
 */
#ifndef RESULTS_SERIES_HARDWARE_H
#define RESULTS_SERIES_HARDWARE_H

#include "results/series/results.h"

/* Sets `hardware` and `hardware_number` in every series, and results->hardware_count. */
void name_hardware(struct results *results);

#endif
