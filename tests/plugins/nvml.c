/* Stands in for the driver's NVML. Its card draws 100 W; the environment gives the rest. */
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

#pragma GCC visibility push(default)

static unsigned setting(const char *name, unsigned fallback) {
    const char *text = getenv(name);
    return text ? (unsigned)strtoul(text, NULL, 0) : fallback;
}

int nvmlInit_v2(void) {
    return 0;
}

int nvmlDeviceGetHandleByPciBusId_v2(const char *address, void **card) {
    static char handles[2];
    *card = &handles[strstr(address, ":01.") != NULL];
    return *address != 'f';
}

int nvmlDeviceGetComputeMode(void *card, unsigned *mode) {
    *mode = getenv("NVML_EXCLUSIVE") ? 3 : 0;
    return !card;
}

int nvmlDeviceGetMigMode(void *card, unsigned *now, unsigned *pending) {
    *now = setting("NVML_MIG", 0);
    *pending = !*now;
    return !card;
}

int nvmlDeviceGetComputeRunningProcesses_v3(void *card, unsigned *count, void *records) {
    *count = setting("NVML_PROCESSES", 1);
    return !card || !records;
}

int nvmlDeviceGetUtilizationRates(void *card, unsigned *rates) {
    const char *mark = getenv("NVML_BUSY_ONCE_THERE_IS");
    rates[0] = rates[1] = mark && access(mark, F_OK) == 0 ? 100 : setting("NVML_PERCENT", 0);
    return !card;
}

int nvmlDeviceGetCurrentClocksThrottleReasons(void *card, uint64_t *bits) {
    *bits = setting("NVML_REASONS", 1); /* 1 is "idle", which is no slowdown */
    return !card;
}

int nvmlDeviceGetTotalEnergyConsumption(void *card, uint64_t *millijoules) {
    FILE *log = getenv("NVML_ENERGY_LOG") ? fopen(getenv("NVML_ENERGY_LOG"), "a") : NULL;
    if (log) {
        fputs("read\n", log);
        fclose(log);
    }
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    *millijoules = 100 * (uint64_t)(now.tv_sec * 1000 + now.tv_nsec / 1000000);
    return !card;
}
