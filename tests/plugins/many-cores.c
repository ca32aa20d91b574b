/* Preloaded into the supervisor, it multiplies other processes' CPU time by CPU_TIME_FACTOR. */
#include <dlfcn.h>
#include <stdlib.h>
#include <time.h>

__attribute__((visibility("default"))) int clock_gettime(clockid_t clock, struct timespec *time) {
    static int (*real)(clockid_t, struct timespec *);
    if (!real)
        real = (int (*)(clockid_t, struct timespec *))dlsym(RTLD_NEXT, "clock_gettime");
    int result = real(clock, time);
    const char *factor = clock < 0 ? getenv("CPU_TIME_FACTOR") : NULL;
    if (factor) {
        long long ns = (time->tv_sec * 1000000000LL + time->tv_nsec) * strtol(factor, NULL, 10);
        *time = (struct timespec){ns / 1000000000, ns % 1000000000};
    }
    return result;
}
