/* What the layer for Linux reads, from a made-up /proc and /sys with eight CPUs. */
#include "tap.h"

#include "system/linux/linux.h"

#include <ftw.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#define MIB 0x1p20

static void make_root(void) {
    static char root[32];
    system_root = mkdtemp(strcpy(root, "made-up-root-XXXXXX"));
    if (!system_root)
        exit(1);
}

static void put(const char *name, const char *text) {
    char path[512];
    snprintf(path, sizeof path, "%s/%s", system_root, name);
    for (char *slash = path + strlen(system_root); (slash = strchr(slash + 1, '/')); *slash = '/') {
        *slash = '\0';
        mkdir(path, 0700);
    }
    FILE *file = fopen(path, "w");
    EXPECT(file && fputs(text, file) >= 0 && fclose(file) == 0);
}

static int remove_one(const char *path, const struct stat *about, int type, struct FTW *place) {
    (void)about, (void)type, (void)place;
    return remove(path);
}

static void remove_root(void) {
    nftw(system_root, remove_one, 8, FTW_DEPTH);
}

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

static bool has_part(unsigned allowed, unsigned part, unsigned parts, unsigned kept) {
    cpu_set_t given = set_of(allowed), wanted = set_of(kept),
              found = part_of_cores(&given, part, parts);
    return CPU_EQUAL(&found, &wanted);
}

static void ranks_get_whole_cores_while_there_are_enough(void) {
    start_afresh();
    put_each("topology/thread_siblings_list", "0,4 1,5 2,6 3,7 0,4 1,5 2,6 3,7");
    EXPECT(has_part(0xff, 0, 2, 0x33) && has_part(0xff, 1, 2, 0xcc));
    EXPECT(has_part(0xff, 0, 3, 0x33) && has_part(0xff, 1, 3, 0x44) && has_part(0xff, 2, 3, 0x88));
    EXPECT(has_part(0xff, 1, 8, 0x10) && has_part(0x0e, 2, 3, 0x08));
    EXPECT(has_part(0x03, 2, 3, 0x03));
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

static void the_tightest_limit_on_memory_holds(void) {
    put("proc/meminfo", "MemTotal:  16777216 kB\nMemFree: 1 kB\nMemAvailable:   8388608 kB\n");
    EXPECT(spare_memory() == (8192 - 512) * MIB);
    put("proc/self/cgroup", "0::/job/step\n");
    put("sys/fs/cgroup/job/step/memory.max", "max\n");
    put("sys/fs/cgroup/job/memory.max", "1073741824\n");
    put("sys/fs/cgroup/job/memory.current", "536870912\n");
    put("sys/fs/cgroup/job/memory.stat", "anon 5\ninactive_file 1048576\nactive_file 2097152\n");
    EXPECT(spare_memory() == (512 + 3 - 128) * MIB);
    put("proc/self/cgroup", "5:cpu,cpuacct:/a\n4:memory:/mounted/away\n");
    put("sys/fs/cgroup/memory/memory.limit_in_bytes", "268435456\n");
    put("sys/fs/cgroup/memory/memory.usage_in_bytes", "1048576\n");
    EXPECT(spare_memory() == (255 - 32) * MIB);
}

static void a_cpu_quota_is_honoured_and_its_throttling_seen(void) {
    put("proc/self/cgroup", "0::/job\n");
    put("sys/fs/cgroup/job/cpu.max", "150000 100000\n");
    put("sys/fs/cgroup/job/cpu.stat", "nr_periods 9\nnr_throttled 4\n");
    EXPECT(usable_cpus() == 1);
    EXPECT(cpu_read(0).throttlings == 4);
}

static void our_own_work_is_no_load(void) {
    put("proc/9999999/stat", "9999999 (a) b) S 1 7 7 0 -1 0 9 9 9 9 100 20 3 7 20 0 1\n");
    EXPECT(fabs(process_cpu_seconds(9999999) - 0.1) < 1e-9); /* only its children's is there */
    EXPECT(process_cpu_seconds(getpid()) > 0);
    EXPECT(cpu_read(2).others_seconds == -2);
    struct cpu_reading earlier = {.cpus = 4},
                       later = {.when = 2000000000, .cpus = 4, .others_seconds = 0.2};
    EXPECT(cpu_load_between(&earlier, &later) == 0);
    later.others_seconds = 2;
    EXPECT(cpu_load_between(&earlier, &later) == 1);
}

int main(void) {
    make_root();
    RUN(the_tightest_limit_on_memory_holds);
    RUN(a_cpu_quota_is_honoured_and_its_throttling_seen);
    RUN(our_own_work_is_no_load);
    RUN(ranks_get_whole_cores_while_there_are_enough);
    RUN(like_cores_are_all_kept);
    RUN(intel_lists_its_performance_cores);
    RUN(arm_tells_capacities);
    RUN(amd_differs_in_top_clock);
    RUN(governors_and_nodes_are_those_of_our_cores);
    remove_root();
    return tap_done();
}
