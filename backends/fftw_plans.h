/* A problem in the terms of FFTW's planners. */
#ifndef BACKENDS_FFTW_PLANS_H
#define BACKENDS_FFTW_PLANS_H

#include "fftw_library.h"
#include "plugin.h"

/* NULL if the library has no plan for it. */
void *try_plan(const struct library *library, const struct layout *layout, void *in, void *out,
               unsigned flags);

#endif
