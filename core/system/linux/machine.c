#include "system/linux/linux.h"

#include "base/text.h"

#include <math.h>

static void describe_cpu(struct machine *machine, const char *architecture) {
    /* The key differs between x86, POWER and RISC-V; Arm gives only a part number. */
    static const char *const keys[] = {"model name", "uarch", "cpu model", "CPU part", "cpu", NULL};
    struct sysline name = {""};
    for (size_t i = 0; keys[i] && !name.text[0]; i++)
        name = sysfile_text(keys[i], "/proc/cpuinfo");
    if (!name.text[0] || name.text[0] == '0')
        text_append(machine->cpu, sizeof machine->cpu, "%s%s", architecture,
                    name.text[0] ? " part " : "");
    text_append(machine->cpu, sizeof machine->cpu, "%s", name.text);

    cpu_set_t allowed = allowed_cores(), fastest = fastest_cores(&allowed);
    size_t first = 0;
    while (first + 1 < CPU_SETSIZE && !CPU_ISSET(first, &fastest))
        first++;
    double mhz = 1e-3 * sysline_number(sysfile_text(
                            "", "/sys/devices/system/cpu/cpu%zu/cpufreq/cpuinfo_max_freq", first));
    if (isnan(mhz))
        mhz = sysline_number(sysfile_text("cpu MHz", "/proc/cpuinfo"));
    machine->clock_mhz = (uint64_t)fmax(round(mhz), 0);
}

static void describe_board(struct machine *machine) {
    static const char dmi[] = "/sys/class/dmi/id/%s";
    struct sysline vendor = sysfile_text("", dmi, "board_vendor");
    struct sysline name = sysfile_text("", dmi, "board_name");
    if (!name.text[0]) {
        vendor = sysfile_text("", dmi, "sys_vendor");
        name = sysfile_text("", dmi, "product_name");
    }
    if (!name.text[0])
        name = sysfile_text("", "/proc/device-tree/model");
    text_append(machine->board, sizeof machine->board, "%s%s%s", vendor.text,
                vendor.text[0] ? " " : "", name.text[0] ? name.text : "unknown");
}

uint64_t describe_machine(struct machine *machine, const char *architecture) {
    describe_cpu(machine, architecture);
    describe_board(machine);
    TEXT_COPY(machine->os, sysfile_text("PRETTY_NAME", "/etc/os-release").text);
    machine->memory_bytes = 1024 * (uint64_t)fmax(NUMBER("MemTotal", "/proc/meminfo"), 0);
    return digest_text(0, sysfile_text("", "/etc/machine-id").text);
}
