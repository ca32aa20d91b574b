#include "system/linux/linux.h"

#include <malloc.h>
#include <math.h>
#include <pthread.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/param.h>
#include <unistd.h>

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
    return bytes > 0 ? (uint64_t)bytes * MAX(caches, 1) : UNKNOWN_CACHE_BYTES;
}

double data_bytes_in_use(void) {
    return 1024 * NUMBER("VmData", "/proc/self/status");
}

/* musl's malloc has no settings. */
void keep_freed_memory(void) {
#ifdef __GLIBC__
    mallopt(M_MMAP_MAX, 0);
    mallopt(M_TRIM_THRESHOLD, -1);
#endif
}

void return_freed_memory(void) {
#ifdef __GLIBC__
    malloc_trim(0);
#endif
}

void *map_and_touch(size_t bytes) {
    void *start = mmap(NULL, bytes, PROT_READ | PROT_WRITE,
                       MAP_PRIVATE | MAP_ANONYMOUS | MAP_POPULATE, -1, 0);
    return start == MAP_FAILED ? NULL : start;
}

void prefer_huge_pages(void *start, size_t bytes) {
    madvise(start, bytes, MADV_HUGEPAGE);
}

void deepen_new_stacks(size_t bytes) {
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, bytes);
    pthread_setattr_default_np(&attributes);
    pthread_attr_destroy(&attributes);
}
