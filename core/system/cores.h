/* The CPUs that a run keeps to, and what about them changes a result. */
#ifndef SYSTEM_CORES_H
#define SYSTEM_CORES_H

#include <sched.h>

/* This process's affinity mask. */
cpu_set_t allowed_cores(void);

/* The CPUs that share a physical core with this one, itself included. */
cpu_set_t siblings_of(size_t cpu);

/* The fastest kind among these. A machine whose cores are alike has one kind. */
cpu_set_t fastest_cores(const cpu_set_t *cores);

/* Several values are separated by spaces, and what the kernel does not tell is empty. */
struct core_facts {
    const char *kind; /* performance, efficiency or mixed; empty where all cores are alike */
    char governors[96], nodes[256];
};
struct core_facts facts_of_cores(const cpu_set_t *cores);

#endif
