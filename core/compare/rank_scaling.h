/* Strong and weak scaling over MPI ranks: where more ranks stop helping, and why. */
#ifndef COMPARE_RANK_SCALING_H
#define COMPARE_RANK_SCALING_H

#include "compare/scaling.h"

/* Adds the strong ones and then the weak, each with the longest and largest first. */
void add_rank_scalings(struct scalings *scalings, const struct results *results,
                       const struct cases *cases);

#endif
