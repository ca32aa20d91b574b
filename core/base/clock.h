/* The one clock that every backend is timed with. */
#ifndef BASE_CLOCK_H
#define BASE_CLOCK_H

#include <stdint.h>
#include <time.h>

/* Where the first exists, the second counts only microseconds. */
#ifdef CLOCK_UPTIME_RAW
#define FINEST_CLOCK CLOCK_UPTIME_RAW
#else
#define FINEST_CLOCK CLOCK_MONOTONIC
#endif

/* Whole nanoseconds: a double would round them on a machine that has been up for months. */
static inline int64_t clock_now(void) {
    struct timespec now;
    clock_gettime(FINEST_CLOCK, &now);
    return (int64_t)now.tv_sec * 1000000000 + now.tv_nsec;
}

static inline double seconds_since(int64_t start) {
    return (double)(clock_now() - start) * 1e-9;
}

static inline void sleep_ms(long milliseconds) {
    nanosleep(&(struct timespec){milliseconds / 1000, milliseconds % 1000 * 1000000}, NULL);
}

#endif
