/* Tests that a plugin's calls do all their work, which a right output cannot show. */
#ifndef MEASURE_CONDUCT_H
#define MEASURE_CONDUCT_H

#include "measure/pace.h"

/* Comes last in a repeat, since it spoils the input. */
bool check_conduct(const struct job *job, struct pace *pace);

#endif
