/* Lending the core the threads of the OpenMP runtime that a library has loaded. */
#ifndef BACKENDS_OPENMP_H
#define BACKENDS_OPENMP_H

#include <stdint.h>

/* Call it once the library has started its runtime, and only if it uses one. */
void openmp_find(void);

/* For the regions that name no size, in place of OMP_NUM_THREADS. */
void openmp_set_team(uint64_t threads);

/* For fc_backend.lend_threads. FC_UNSUPPORTED unless a runtime was found. */
int openmp_lend(uint64_t threads, void (*work)(void *context, uint64_t part), void *context);

#endif
