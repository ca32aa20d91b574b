/* Kinds of core, governors and NUMA nodes, read from a made-up /sys with eight CPUs. */
#include "made-up-root.h"

static cpu_set_t set_of(unsigned bits) {
    cpu_set_t set = {0};
    for (size_t cpu = 0; cpu < 8; cpu++)
        if (bits >> cpu & 1)
            CPU_SET(cpu, &set);
    return set;
}

static void start_afresh(void) {
    remove_root();
    make_root();
    put("sys/devices/system/cpu/online", "0-7\n");
}

/* One word for each CPU. */
static void put_each(const char *file, const char *words) {
    char path[128], word[32];
    for (int cpu = 0, used; sscanf(words, "%31s%n", word, &used) == 1; cpu++, words += used) {
        snprintf(path, sizeof path, "sys/devices/system/cpu/cpu%d/%s", cpu, file);
        put(path, word);
    }
}

static bool keeps(unsigned allowed, unsigned kept, const char *kind) {
    cpu_set_t given = set_of(allowed), wanted = set_of(kept), found = fastest_cores(&given);
    return CPU_EQUAL(&found, &wanted) && strcmp(facts_of_cores(&found).kind, kind) == 0;
}

static struct core_facts facts_of(unsigned bits) {
    cpu_set_t set = set_of(bits);
    return facts_of_cores(&set);
}

static void like_cores_are_all_kept(void) {
    start_afresh();
    EXPECT(keeps(0xff, 0xff, ""));
    put_each("cpu_capacity", "1024 1024 990 990 1024 1000 980 980");
    put_each("cpufreq/cpuinfo_max_freq", "5700 5700 5700 5700 5250 5250 5250 5250");
    EXPECT(keeps(0xff, 0xff, ""));
    EXPECT(keeps(0x30, 0x30, ""));
}

static void intel_lists_its_performance_cores(void) {
    start_afresh();
    put("sys/devices/cpu_core/cpus", "0-2,5\n");
    EXPECT(keeps(0xff, 0x27, "performance"));
    EXPECT(keeps(0x0c, 0x04, "performance"));
    EXPECT(keeps(0xc0, 0xc0, "efficiency"));
    EXPECT(strcmp(facts_of(0xff).kind, "mixed") == 0);
}

static void arm_tells_capacities(void) {
    start_afresh();
    put_each("cpu_capacity", "300 300 300 300 800 800 1024 1024");
    EXPECT(keeps(0xff, 0xc0, "performance"));
    EXPECT(keeps(0x3f, 0x30, "efficiency"));
}

static void amd_differs_in_top_clock(void) {
    start_afresh();
    put_each("cpu_capacity", "1024 1024 1024 1024 1024 1024 1024 1024");
    put_each("cpufreq/cpuinfo_max_freq", "5100 3300 5100 3300 3300 3300 3300 3300");
    EXPECT(keeps(0xff, 0x05, "performance"));
}

static void governors_and_nodes_are_those_of_our_cores(void) {
    start_afresh();
    EXPECT(!*facts_of(0xff).governors && !*facts_of(0xff).nodes);
    put_each("cpufreq/scaling_governor", "powersave powersave performance performance");
    put("sys/devices/system/node/online", "0,2-3\n");
    put("sys/devices/system/node/node0/cpulist", "0-1,4-5\n");
    put("sys/devices/system/node/node2/cpulist", "2-3,6-7\n");
    put("sys/devices/system/node/node3/cpulist", "\n");
    EXPECT(strcmp(facts_of(0xff).governors, "powersave performance") == 0);
    EXPECT(strcmp(facts_of(0xff).nodes, "0 2") == 0);
    EXPECT(strcmp(facts_of(0x0c).governors, "performance") == 0);
    EXPECT(strcmp(facts_of(0x0c).nodes, "2") == 0);
}

int main(void) {
    make_root();
    RUN(like_cores_are_all_kept);
    RUN(intel_lists_its_performance_cores);
    RUN(arm_tells_capacities);
    RUN(amd_differs_in_top_clock);
    RUN(governors_and_nodes_are_those_of_our_cores);
    remove_root();
    return tap_done();
}
