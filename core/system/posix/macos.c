/* The rest of the POSIX layer, for macOS. */
#include "system/system.h"

#include "base/clock.h"
#include "base/memory.h"
#include "base/text.h"

#include <libproc.h>
#include <limits.h>
#include <mach-o/dyld.h>
#include <mach/mach.h>
#include <mach/mach_time.h>
#include <malloc/malloc.h>
#include <math.h>
#include <stdlib.h>
#include <sys/param.h>
#include <sys/sysctl.h>
#include <unistd.h>

/* A value may have 32 bits or 64, and every Mac puts the low ones first. */
static uint64_t number_named(const char *name) {
    uint64_t value = 0;
    return sysctlbyname(name, &value, &(size_t){sizeof value}, NULL, 0) == 0 ? value : 0;
}

static void append_named(char *to, size_t capacity, const char *name, const char *fallback) {
    char value[256] = "";
    bool told = sysctlbyname(name, value, &(size_t){sizeof value - 1}, NULL, 0) == 0;
    text_append(to, capacity, "%s", told ? value : fallback);
}

uint64_t describe_machine(struct machine *machine, const char *architecture) {
    append_named(machine->cpu, sizeof machine->cpu, "machdep.cpu.brand_string", architecture);
    append_named(machine->board, sizeof machine->board, "hw.model", "unknown");
    TEXT_COPY(machine->os, "macOS ");
    append_named(machine->os, sizeof machine->os, "kern.osproductversion", "of unknown version");
    machine->memory_bytes = number_named("hw.memsize");
    machine->clock_mhz = number_named("hw.cpufrequency_max") / 1000000; /* only Intel's tell */
    uuid_t host = {0};
    gethostuuid(host, &(struct timespec){.tv_sec = 1});
    return digest_bytes(0, host, sizeof host);
}

/* No thread can be held to a kind of core. But as long as there are no more busy threads than fast
 * cores, the scheduler puts them there. Level 0 is the fastest kind. */
static unsigned known_cpus;

static unsigned all_cpus(void) {
    return (unsigned)MAX(number_named("hw.logicalcpu"), 1);
}

unsigned usable_cpus(void) {
    if (!known_cpus)
        known_cpus = all_cpus();
    return known_cpus;
}

void keep_to_fastest_cores(void) {
    known_cpus = (unsigned)number_named("hw.perflevel0.logicalcpu");
}

bool widen_cores_for(unsigned threads) {
    bool cramped = threads > usable_cpus() && usable_cpus() < all_cpus();
    if (cramped)
        known_cpus = all_cpus();
    return cramped;
}

struct core_facts facts_of_our_cores(void) {
    return (struct core_facts){.kind = number_named("hw.nperflevels") > 1 ? "mixed" : ""};
}

uint64_t host_cache_bytes(unsigned threads) {
    uint64_t bytes = number_named("hw.l3cachesize");
    uint64_t sharing = number_named("hw.perflevel0.cpusperl2");
    if (!bytes && sharing)
        bytes = number_named("hw.perflevel0.l2cachesize") *
                MIN(threads, howmany(number_named("hw.perflevel0.logicalcpu"), sharing));
    return bytes ? bytes : UNKNOWN_CACHE_BYTES;
}

/* Each call of mach_host_self takes another reference. */
static host_t host(void) {
    static host_t port;
    if (!port)
        port = mach_host_self();
    return port;
}

struct cpu_reading cpu_read(double own_seconds) {
    struct cpu_reading reading = {.when = clock_now()};
    host_cpu_load_info_data_t load;
    if (host_statistics(host(), HOST_CPU_LOAD_INFO, (host_info_t)&load,
                        &(mach_msg_type_number_t){HOST_CPU_LOAD_INFO_COUNT}) != KERN_SUCCESS)
        return reading;
    double ticks = (double)load.cpu_ticks[CPU_STATE_USER] + load.cpu_ticks[CPU_STATE_NICE] +
                   load.cpu_ticks[CPU_STATE_SYSTEM];
    reading.cpus = all_cpus();
    reading.others_seconds = ticks / (double)sysconf(_SC_CLK_TCK) - own_seconds;
    return reading;
}

double spare_memory(void) {
    double total = (double)number_named("hw.memsize");
    vm_statistics64_data_t pages;
    if (host_statistics64(host(), HOST_VM_INFO64, (host_info64_t)&pages,
                          &(mach_msg_type_number_t){HOST_VM_INFO64_COUNT}) != KERN_SUCCESS)
        return total / 2;
    /* Cached files are given up first. Those read ahead count both as such and as free. */
    double available = (double)pages.free_count - pages.speculative_count +
                       pages.external_page_count + pages.purgeable_count;
    return available * (double)vm_kernel_page_size - fmin(total / 8, 0x1p29);
}

double heap_bytes_in_use(void) {
    malloc_statistics_t heap;
    malloc_zone_statistics(NULL, &heap);
    return (double)heap.size_in_use;
}

/* The size of the address space says little here. */
double data_bytes_in_use(void) {
    return heap_bytes_in_use();
}

char *find_own_executable(const char *started_as) {
    char path[PATH_MAX];
    return realpath(_NSGetExecutablePath(path, &(uint32_t){sizeof path}) == 0 ? path : started_as,
                    NULL);
}

double group_cpu_seconds(pid_t leader) {
    pid_t members[256] = {0};
    mach_timebase_info_data_t tick;
    mach_timebase_info(&tick);
    proc_listpgrppids(leader, members, sizeof members);
    uint64_t ticks = 0;
    for (size_t i = 0; i < COUNT_OF(members) && members[i]; i++) {
        struct rusage_info_v1 usage = {0};
        proc_pid_rusage(members[i], RUSAGE_INFO_V1, (rusage_info_t *)&usage);
        ticks += usage.ri_user_time + usage.ri_system_time + usage.ri_child_user_time +
                 usage.ri_child_system_time;
    }
    return 1e-9 * (double)ticks * tick.numer / tick.denom;
}
