/* The rest of the POSIX layer, for a system that has no file of its own. */
#include "system/system.h"

#include "base/clock.h"
#include "base/memory.h"
#include "base/text.h"

#include <stdlib.h>
#include <sys/param.h>
#include <sys/stat.h>
#include <unistd.h>

static uint64_t memory_bytes(void) {
    return (uint64_t)MAX(sysconf(_SC_PHYS_PAGES), 0) * (uint64_t)sysconf(_SC_PAGESIZE);
}

uint64_t describe_machine(struct machine *machine, const char *architecture) {
    TEXT_COPY(machine->cpu, architecture);
    TEXT_COPY(machine->board, "unknown");
    machine->memory_bytes = memory_bytes();
    return 0;
}

unsigned usable_cpus(void) {
    static unsigned known;
    if (!known)
        known = (unsigned)MAX(sysconf(_SC_NPROCESSORS_ONLN), 1);
    return known;
}

void keep_to_fastest_cores(void) {}

bool widen_cores_for(unsigned threads) {
    (void)threads;
    return false;
}

struct core_facts facts_of_our_cores(void) {
    return (struct core_facts){.kind = ""};
}

struct cpu_reading cpu_read(double own_seconds) {
    (void)own_seconds;
    return (struct cpu_reading){.when = clock_now()};
}

/* What others use is unknown, so half is left to them. */
double spare_memory(void) {
    return (double)memory_bytes() / 2;
}

uint64_t host_cache_bytes(unsigned threads) {
    (void)threads;
    return UNKNOWN_CACHE_BYTES;
}

double heap_bytes_in_use(void) {
    return 0;
}

double data_bytes_in_use(void) {
    return 0;
}

/* As the shell found it. */
char *find_own_executable(const char *started_as) {
    const char *search = getenv("PATH");
    if (strchr(started_as, '/') || !search)
        return realpath(started_as, NULL);
    char *folders = must(strdup(search)), *rest = folders, *found = NULL;
    for (const char *folder; !found && (folder = strsep(&rest, ":"));) {
        char *path = text_format("%s/%s", *folder ? folder : ".", started_as);
        struct stat about;
        if (stat(path, &about) == 0 && S_ISREG(about.st_mode) && access(path, X_OK) == 0)
            found = realpath(path, NULL);
        free(path);
    }
    free(folders);
    return found;
}

/* Its children cannot be found. */
double group_cpu_seconds(pid_t leader) {
    clockid_t clock;
    struct timespec time = {0};
    if (clock_getcpuclockid(leader, &clock) == 0)
        clock_gettime(clock, &time);
    return (double)time.tv_sec + 1e-9 * (double)time.tv_nsec;
}
