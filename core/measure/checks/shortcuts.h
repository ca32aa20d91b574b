/* Tests that a plugin's calls do all their work, which a right output cannot show. */
#ifndef MEASURE_CHECKS_SHORTCUTS_H
#define MEASURE_CHECKS_SHORTCUTS_H

#include "measure/timing/calibration.h"

/* Comes last in a repeat, since it spoils the input. */
bool takes_no_shortcuts(const struct job *job, struct sampling *sampling);

#endif
