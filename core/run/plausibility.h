/* Refusing a time that cannot be true, even though the output is right. */
#ifndef RUN_PLAUSIBILITY_H
#define RUN_PLAUSIBILITY_H

#include "base/error.h"
#include "run/trial.h"

bool is_reachable(const struct fc_problem *problem, uint64_t device_type, double seconds,
                  struct error *error);

#endif
