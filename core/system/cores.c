#include "system/cores.h"

#include "base/text.h"
#include "system/sysfile.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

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
