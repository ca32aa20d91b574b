/* A wisdom file is FFTW's own text for each planner that has added to it. There is a planner for
 * each precision, with its threads set up and without, and each reads only its own section. */
#ifndef BACKENDS_FFTW_WISDOM_H
#define BACKENDS_FFTW_WISDOM_H

#include <stdbool.h>

/* Checks the file, which need not exist, though its folder must. This comes before FFTW's threads
 * are set up. `only_threaded` tells whether all the file's sections need them to be. */
int wisdom_open(const char *path, bool *only_threaded);

/* Adds the file to FFTW's wisdom. */
int wisdom_load(const char *path);

/* Replaces the file in one step by all that it holds by now and all that FFTW knows. */
int wisdom_save(const char *path);

#endif
