/* The lines above gearshifft's header, which describe the machine and the run. */
#ifndef RESULTS_GEARSHIFFT_REMARKS_H
#define RESULTS_GEARSHIFFT_REMARKS_H

#include "csv/row.h"

bool gearshifft_is_remark(const char *line);
/* Sets the cells that the line tells. */
void gearshifft_read_remark(struct row *machine, const char *line);

#endif
