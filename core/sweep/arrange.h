/* Giving a problem its layout. Equal strides end up as equal bytes, however they were asked for. */
#ifndef SWEEP_ARRANGE_H
#define SWEEP_ARRANGE_H

#include "sweep/layout_names.h"

/* The most elements that strides may reach across. */
#define MAX_REACH ((uint64_t)1 << 40)

/* Why a named layout has no meaning for this problem, or NULL. */
const char *layout_objection(const struct fc_problem *problem, uint64_t name);

/* The samples of a member that the member before it did not have. A stream of windows has that many
 * for each, whether or not they are in one batch. */
double new_samples_of_member(const struct fc_problem *problem);

/* The rest of the problem must be set. Strides that have a name get it. Fails on an objection, on
 * outputs that overlap, and on strides that reach too far. */
bool arrange(struct fc_problem *problem, const struct layout_wish *wish, struct error *error);

#endif
