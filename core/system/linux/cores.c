#include "system/linux/linux.h"

#include "base/text.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define CPUS "/sys/devices/system/cpu"
#define EACH_MEMBER(member, set)                                                                   \
    for (size_t(member) = 0; (member) < CPU_SETSIZE; (member)++)                                   \
        if (CPU_ISSET(member, set))

cpu_set_t allowed_cores(void) {
    cpu_set_t cores = {0};
    sched_getaffinity(0, sizeof cores, &cores);
    return cores;
}

/* "0-3,8" */
static cpu_set_t read_list(struct sysline list) {
    cpu_set_t set = {0};
    for (char *rest = list.text, *item; (item = strsep(&rest, ",")) && *item;) {
        size_t first = strtoul(item, &item, 10), last = *item ? strtoul(item + 1, NULL, 10) : first;
        for (; first <= last && first < CPU_SETSIZE; first++)
            CPU_SET(first, &set);
    }
    return set;
}

cpu_set_t siblings_of(size_t cpu) {
    cpu_set_t set = read_list(sysfile_text("", CPUS "/cpu%zu/topology/thread_siblings_list", cpu));
    CPU_SET(cpu, &set);
    return set;
}

/* Those whose figure in this file is near the greatest; none if there is no such file. */
static cpu_set_t near_the_top(const cpu_set_t *cores, const char *file, double fraction) {
    static double figures[CPU_SETSIZE];
    double top = 0;
    cpu_set_t found = {0};
    EACH_MEMBER(cpu, cores) {
        figures[cpu] = sysline_number(sysfile_text("", CPUS "/cpu%zu/%s", cpu, file));
        top = fmax(top, figures[cpu]);
    }
    EACH_MEMBER(cpu, cores) {
        if (figures[cpu] >= fraction * top)
            CPU_SET(cpu, &found);
    }
    return found;
}

/* Intel's hybrids list their performance cores. Arm's tell each core's capacity, and AMD's differ
 * in their top clock. Like cores also differ a little in those two, as some boost higher. */
cpu_set_t fastest_cores(const cpu_set_t *cores) {
    cpu_set_t found = read_list(sysfile_text("", "/sys/devices/cpu_core/cpus"));
    CPU_AND(&found, &found, cores);
    if (CPU_COUNT(&found))
        return found;
    found = near_the_top(cores, "cpu_capacity", 0.9);
    if (CPU_COUNT(&found) && !CPU_EQUAL(&found, cores))
        return found;
    found = near_the_top(cores, "cpufreq/cpuinfo_max_freq", 0.8);
    return CPU_COUNT(&found) ? found : *cores;
}

static const char *kind_of(const cpu_set_t *cores) {
    cpu_set_t all = read_list(sysfile_text("", CPUS "/online"));
    cpu_set_t fast = fastest_cores(&all), own = fastest_cores(cores);
    if (CPU_EQUAL(&fast, &all))
        return "";
    if (!CPU_EQUAL(&own, cores))
        return "mixed";
    CPU_AND(&fast, &fast, cores);
    return CPU_COUNT(&fast) ? "performance" : "efficiency";
}

struct core_facts facts_of_cores(const cpu_set_t *cores) {
    struct core_facts facts = {.kind = kind_of(cores)};
    EACH_MEMBER(cpu, cores) {
        struct sysline governor = sysfile_text("", CPUS "/cpu%zu/cpufreq/scaling_governor", cpu);
        if (!strstr(facts.governors, governor.text))
            text_append(facts.governors, sizeof facts.governors, "%s%s",
                        *facts.governors ? " " : "", governor.text);
    }
    cpu_set_t nodes = read_list(sysfile_text("", "/sys/devices/system/node/online"));
    EACH_MEMBER(node, &nodes) {
        cpu_set_t own =
            read_list(sysfile_text("", "/sys/devices/system/node/node%zu/cpulist", node));
        CPU_AND(&own, &own, cores);
        if (CPU_COUNT(&own))
            text_append(facts.nodes, sizeof facts.nodes, "%s%zu", *facts.nodes ? " " : "", node);
    }
    return facts;
}

struct core_facts facts_of_our_cores(void) {
    cpu_set_t cores = allowed_cores();
    return facts_of_cores(&cores);
}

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

static void keep_to_cores(const cpu_set_t *cores) {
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

static cpu_set_t given_cores; /* before any were left out */

void keep_to_fastest_cores(void) {
    given_cores = allowed_cores();
    cpu_set_t fastest = fastest_cores(&given_cores);
    if (!CPU_EQUAL(&fastest, &given_cores))
        keep_to_cores(&fastest);
}

bool widen_cores_for(unsigned threads) {
    cpu_set_t kept = allowed_cores();
    bool cramped = threads > (unsigned)CPU_COUNT(&kept) && !CPU_EQUAL(&kept, &given_cores);
    if (cramped)
        keep_to_cores(&given_cores);
    return cramped;
}

void mark_our_cpus(double marks[MOST_CPUS]) {
    cpu_set_t ours = allowed_cores();
    EACH_MEMBER(cpu, &ours) {
        marks[cpu % MOST_CPUS] = 1;
    }
}

cpu_set_t part_of_cores(const cpu_set_t *cores, unsigned part, unsigned parts) {
    static size_t in_order[CPU_SETSIZE], core_of[CPU_SETSIZE];
    cpu_set_t seen = {0}, kept = {0};
    size_t cpus = 0, whole_cores = 0;
    EACH_MEMBER(first, cores) {
        if (CPU_ISSET(first, &seen))
            continue;
        cpu_set_t siblings = siblings_of(first);
        EACH_MEMBER(cpu, &siblings) {
            if (!CPU_ISSET(cpu, cores) || CPU_ISSET(cpu, &seen))
                continue;
            CPU_SET(cpu, &seen);
            core_of[cpus] = whole_cores;
            in_order[cpus++] = cpu;
        }
        whole_cores++;
    }
    bool by_core = parts <= whole_cores;
    for (size_t i = 0; i < cpus; i++)
        if ((by_core ? core_of[i] * parts / whole_cores : i * parts / cpus) == part)
            CPU_SET(in_order[i], &kept);
    return parts <= cpus ? kept : *cores;
}

void keep_to_part_of_cores(unsigned part, unsigned parts) {
    cpu_set_t ours = allowed_cores(), kept = part_of_cores(&ours, part, parts);
    keep_to_cores(&kept);
}

int current_cpu(void) {
    return sched_getcpu();
}
