/* What the files for Linux share. */
#ifndef SYSTEM_LINUX_LINUX_H
#define SYSTEM_LINUX_LINUX_H

#include "base/error.h"
#include "system/system.h"

#include <sched.h>

/* A line of one of the kernel's small text files. One that is missing reads as nothing. */
struct sysline {
    char text[512];
};

/* Put before every path. Tests point it at a folder of their own. */
extern const char *system_root;

/* The rest of the first line that starts with `key`, less the separator and any quotes.
 * The key "" gives the first line. */
struct sysline sysfile_text(const char *key, const char *path_format, ...) PRINTF_LIKE(2);

/* The number that this text starts with, or NaN. */
double sysline_number(struct sysline line);

/* Calls `visit` with the folder of this process's cgroup, and of each one above it. */
void for_each_cgroup(const char *controller, void (*visit)(const char *folder, void *context),
                     void *context);

/* fmin and fmax pass over NaN, which is what a missing file or "max" reads as. */
#define NUMBER(key, ...) sysline_number(sysfile_text(key, __VA_ARGS__))

/* This process's affinity mask. */
cpu_set_t allowed_cores(void);
/* The CPUs that share a physical core with this one, itself included. */
cpu_set_t siblings_of(size_t cpu);
cpu_set_t fastest_cores(const cpu_set_t *cores);
cpu_set_t part_of_cores(const cpu_set_t *cores, unsigned part, unsigned parts);
struct core_facts facts_of_cores(const cpu_set_t *cores);

/* The CPU time of a process, and of the children that it has waited for. */
double process_cpu_seconds(pid_t pid);

#endif
