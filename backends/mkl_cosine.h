/* oneMKL's cosine and sine transforms, which DFTI lacks. */
#ifndef BACKENDS_MKL_COSINE_H
#define BACKENDS_MKL_COSINE_H

#include "plugin.h"

struct cosine_plan;

/* What it makes must be destroyed, even if it fails. */
int cosine_plan_make(const struct layout *layout, void *in, void *out, struct cosine_plan **made);
void cosine_plan_execute(const struct cosine_plan *plan, uint64_t count);
void cosine_plan_destroy(struct cosine_plan *plan);

#endif
