/* The host: its limits and load, read from a made-up /proc and /sys, and its two kernels. */
#include "made-up-root.h"

#include "base/hash.h"
#include "measure/plugin/host_kernels.h"
#include "system/system.h"

#include <math.h>

#define MIB 0x1p20

#include <unistd.h>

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

static void kernels_are_right_on_several_threads(void) {
    enum { SCALARS = 6 * 100003 };
    static int16_t narrow[SCALARS];
    static float wide[SCALARS];
    for (size_t i = 0; i < SCALARS; i++)
        narrow[i] = (int16_t)random_at(1, i);
    host_kernel(&(struct fc_kernel){0, FC_CONVERT, FC_I16, FC_F32, 1, SCALARS, SCALARS, 0.5, narrow,
                                    .out = wide},
                4);
    for (uint64_t rows = 1; rows <= 3; rows += 2) {
        struct fc_power_f32 got[3];
        uint64_t bins = SCALARS / 2 / rows;
        host_kernel(
            &(struct fc_kernel){0, FC_POWER, FC_F32, FC_F32, rows, bins, 0, 1, wide, .out = got},
            3);
        for (uint64_t row = 0; row < rows; row++) {
            struct fc_power_f64 right = {0};
            for (uint64_t bin = 0; bin < bins; bin++) {
                const int16_t *x = narrow + 2 * (row * bins + bin);
                double power = ((double)x[0] * x[0] + (double)x[1] * x[1]) / 4;
                right.sum += power;
                if (power > right.peak)
                    right = (struct fc_power_f64){right.sum, power, bin};
            }
            EXPECT(fabs(got[row].sum / right.sum - 1) < 2e-7 &&
                   fabs(got[row].peak / right.peak - 1) < 2e-7);
            EXPECT(got[row].bin == right.bin);
        }
    }
}

int main(void) {
    make_root();
    RUN(the_tightest_limit_on_memory_holds);
    RUN(a_cpu_quota_is_honoured_and_its_throttling_seen);
    RUN(our_own_work_is_no_load);
    RUN(kernels_are_right_on_several_threads);
    remove_root();
    return tap_done();
}
