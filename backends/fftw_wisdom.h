/* A wisdom file: FFTW's own text for double precision, then its text for single precision. */
#ifndef BACKENDS_FFTW_WISDOM_H
#define BACKENDS_FFTW_WISDOM_H

/* Comes first, before FFTW's threads are set up. */
int wisdom_before_threads(void);

/* Adds the file to FFTW's wisdom. It need not exist, but its folder must. */
int wisdom_open(const char *path);

/* Replaces the file in one step by all that it holds by now and all that FFTW knows. */
int wisdom_save(const char *path);

#endif
