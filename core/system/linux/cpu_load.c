#include "system/linux/linux.h"

#include "base/clock.h"
#include "base/text.h"

#include <dirent.h>
#include <limits.h>
#include <math.h>
#include <sched.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static double tick_seconds(void) {
    return 1 / (double)sysconf(_SC_CLK_TCK);
}

/* Adds up the fields whose bits are set in `wanted`. */
static double sum_fields(const char *text, unsigned wanted) {
    double sum = 0;
    for (; wanted && text; wanted >>= 1, text = strchr(text + 1, ' '))
        sum += wanted & 1 ? strtod(text, NULL) : 0;
    return sum;
}

double process_cpu_seconds(pid_t pid) {
    struct sysline line = sysfile_text("", "/proc/%d/stat", (int)pid);
    clockid_t clock;
    struct timespec own = {0};
    if (clock_getcpuclockid(pid, &clock) == 0)
        clock_gettime(clock, &own);
    /* After the name: state and twelve other fields, then its children's user and system time. */
    return (double)own.tv_sec + 1e-9 * (double)own.tv_nsec +
           sum_fields(strrchr(line.text, ')'), 0x3 << 14) * tick_seconds();
}

double own_process_cpu_seconds(void) {
    return process_cpu_seconds(getpid());
}

static double members_cpu_seconds(pid_t pid, pid_t group) {
    double seconds = process_cpu_seconds(pid);
    char path[PATH_MAX], number[16];
    snprintf(path, sizeof path, "/proc/%d/task", (int)pid);
    DIR *threads = opendir(path);
    for (struct dirent *thread; threads && (thread = readdir(threads));) {
        snprintf(path, sizeof path, "/proc/%d/task/%s/children", (int)pid, thread->d_name);
        FILE *children = *thread->d_name == '.' ? NULL : fopen(path, "re");
        while (children && fscanf(children, "%15s", number) == 1) {
            pid_t child = (pid_t)strtol(number, NULL, 10);
            seconds += getpgid(child) == group ? members_cpu_seconds(child, group) : 0;
        }
        if (children)
            fclose(children);
    }
    if (threads)
        closedir(threads);
    return seconds;
}

double group_cpu_seconds(pid_t leader) {
    return members_cpu_seconds(leader, leader);
}

static void add_quota_throttlings(const char *folder, void *total) {
    *(double *)total +=
        fmax(sysline_number(sysfile_text("nr_throttled", "%s/cpu.stat", folder)), 0);
}

static double cpu_number(size_t cpu, const char *file) {
    return sysline_number(sysfile_text("", "/sys/devices/system/cpu/cpu%zu/%s", cpu, file));
}

static void read_clock(size_t cpu, struct cpu_reading *reading) {
    reading->throttlings += fmax(cpu_number(cpu, "thermal_throttle/package_throttle_count"), 0);
    /* With boost off the cap is the base clock, which is no slowdown. */
    double nominal = fmin(cpu_number(cpu, "cpufreq/base_frequency"),
                          0.5 * cpu_number(cpu, "cpufreq/cpuinfo_max_freq"));
    reading->clock_capped |= cpu_number(cpu, "cpufreq/scaling_max_freq") < nominal;
}

struct cpu_reading cpu_read(double own_seconds) {
    struct cpu_reading reading = {.when = clock_now(), .others_seconds = -own_seconds};
    cpu_set_t ours;
    char path[PATH_MAX] = "", line[512];
    text_append(path, sizeof path, "%s/proc/stat", system_root);
    FILE *file = sched_getaffinity(0, sizeof ours, &ours) == 0 ? fopen(path, "re") : NULL;
    while (file && fgets(line, sizeof line, file) && strncmp(line, "cpu", 3) == 0) {
        size_t cpu = strtoul(line + 3, NULL, 10);
        if (line[3] == ' ' || !CPU_ISSET(cpu, &ours))
            continue;
        /* The name, then user, nice, system, idle, iowait, irq, softirq and steal. */
        reading.others_seconds += sum_fields(line, 0x1ce) * tick_seconds();
        if (reading.cpus++ % 8 == 0) /* a package has many CPUs */
            read_clock(cpu, &reading);
    }
    if (file)
        fclose(file);
    for_each_cgroup("cpu", add_quota_throttlings, &reading.throttlings);
    return reading;
}
