#include "system/resources.h"

#include "system/sysfile.h"

#include <malloc.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <sys/param.h>
#include <unistd.h>

/* fmin and fmax pass over NaN, which is what a missing file or "max" reads as. */
#define NUMBER(key, ...) sysline_number(sysfile_text(key, __VA_ARGS__))

static void apply_quota(const char *folder, void *context) {
    double *cpus = context;
    struct sysline limit = sysfile_text("", "%s/cpu.max", folder);
    const char *period = strchr(limit.text, ' ');
    if (period)
        *cpus = fmin(*cpus, sysline_number(limit) / strtod(period, NULL));
    *cpus = fmin(*cpus, NUMBER("", "%s/cpu.cfs_quota_us", folder) /
                            NUMBER("", "%s/cpu.cfs_period_us", folder));
}

static unsigned known_cpus;

void keep_to_cores(const cpu_set_t *cores) {
    sched_setaffinity(0, sizeof *cores, cores);
    known_cpus = 0;
}

unsigned usable_cpus(void) {
    if (!known_cpus) {
        cpu_set_t set;
        double cpus = sched_getaffinity(0, sizeof set, &set) == 0
                          ? CPU_COUNT(&set)
                          : (double)sysconf(_SC_NPROCESSORS_ONLN);
        for_each_cgroup("cpu", apply_quota, &cpus);
        known_cpus = (unsigned)fmax(cpus, 1);
    }
    return known_cpus;
}

struct memory {
    double total, available;
};

static void apply_limit(const char *folder, void *context) {
    struct memory *memory = context;
    double limit = fmin(NUMBER("", "%s/memory.max", folder), NUMBER("", "%s/memory.high", folder));
    bool unified = !isnan(limit);
    if (!unified)
        limit = NUMBER("", "%s/memory.limit_in_bytes", folder);
    if (!(limit < 0x1p62))
        return;
    double used = NUMBER("", "%s/memory.%s", folder, unified ? "current" : "usage_in_bytes");
    /* The kernel gives up cached files before it kills anything. */
    double cached =
        NUMBER(unified ? "inactive_file" : "total_inactive_file", "%s/memory.stat", folder) +
        NUMBER(unified ? "active_file" : "total_active_file", "%s/memory.stat", folder);
    memory->total = fmin(memory->total, limit);
    memory->available = fmin(memory->available, limit - fmax(used, 0) + fmax(cached, 0));
}

double spare_memory(void) {
    struct memory memory = {1024 * NUMBER("MemTotal", "/proc/meminfo"),
                            1024 * NUMBER("MemAvailable", "/proc/meminfo")};
    for_each_cgroup("memory", apply_limit, &memory);
    return memory.available - fmin(memory.total / 8, 0x1p29);
}

double heap_bytes_in_use(void) {
#if defined __GLIBC__ && (__GLIBC__ > 2 || __GLIBC_MINOR__ >= 33)
    /* Its cache of small freed blocks counts as in use, so it is filled, to count the same always.
     */
    enum { STEP = 16, LARGEST_CACHED = 1032, CACHED_OF_A_SIZE = 7 };
    for (size_t bytes = LARGEST_CACHED; bytes > STEP; bytes -= STEP) {
        void *volatile blocks[CACHED_OF_A_SIZE];
        for (size_t i = 0; i < CACHED_OF_A_SIZE; i++)
            blocks[i] = malloc(bytes);
        for (size_t i = 0; i < CACHED_OF_A_SIZE; i++)
            free(blocks[i]);
    }
    struct mallinfo2 heap = mallinfo2();
    return (double)(heap.uordblks + heap.hblkhd);
#else
    return 0;
#endif
}

uint64_t host_cache_bytes(unsigned threads) {
    static const char path[] = "/sys/devices/system/cpu/cpu%ld/cache/index%d/%s";
    int last = 0;
    while (NUMBER("", path, 0L, last + 1, "size") > 0)
        last++;
    double bytes = 1024 * NUMBER("", path, 0L, last, "size");
    unsigned caches = 0; /* each is counted at the first CPU that shares it */
    for (long cpu = 0; cpu < sysconf(_SC_NPROCESSORS_CONF) && caches < threads; cpu++)
        caches += NUMBER("", path, cpu, last, "shared_cpu_list") == (double)cpu;
    return bytes > 0 ? (uint64_t)bytes * MAX(caches, 1) : (uint64_t)64 << 20;
}
