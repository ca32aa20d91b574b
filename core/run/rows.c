#include "run/rows.h"

#include "run/limit_cells.h"
#include "run/phase_cells.h"
#include "run/streams.h"
#include "run/time_cells.h"
#include "system/cores.h"
#include "system/instructions.h"
#include "system/machine.h"
#include "system/resources.h"

#include <math.h>
#include <time.h>

#ifdef __clang__
#define COMPILER __VERSION__
#else
#define COMPILER "gcc " __VERSION__
#endif

/* What a helper thread may take, as for handing work over, without counting as a core. */
#define PART_OF_A_CORE 0.3

void describe_host(struct row *row) {
    const struct machine *machine = this_machine();
    row_set(row, COLUMN_CPU, machine->cpu);
    row_set_integer(row, COLUMN_CORES, usable_cpus());
    cpu_set_t cores = allowed_cores();
    struct core_facts facts = facts_of_cores(&cores);
    row_set(row, COLUMN_GOVERNOR, facts.governors);
    row_set(row, COLUMN_CORE_KIND, facts.kind);
    row_set(row, COLUMN_NUMA_NODES, facts.nodes);
    row_set(row, COLUMN_BOARD, machine->board);
    row_set(row, COLUMN_OS, machine->os);
    row_set(row, COLUMN_COMPILER, COMPILER);
    row_set(row, COLUMN_SOURCE, "measured");
    row_set(row, COLUMN_FORMAT, CSV_FORMAT);
    row_set(row, COLUMN_MACHINE, machine->identity.text);
}

void describe_entry(const struct entry *entry, struct row *row) {
    static const char *const types[] = {NULL, "cpu", "gpu", "accelerator"};
    const struct description *description = &entry->description;
    const struct fc_device_info *device = &description->device;
    row_set(row, COLUMN_BACKEND, description->name);
    row_set(row, COLUMN_OPTIONS, entry_options(entry).text);
    row_set_integer(row, COLUMN_ENTRY, entry->number);
    row_set(row, COLUMN_DEVICE, device->name);
    row_set(row, COLUMN_DEVICE_TYPE, types[device->type <= FC_ACCELERATOR ? device->type : 0]);
    row_set(row, COLUMN_MEMORY, description->on_host ? "host" : "device");
    row_set_unless_zero(row, COLUMN_THREADS, description->threads);
    row_set(row, COLUMN_LIBRARY, description->library);
    row_set(row, COLUMN_THREADING, description->threading);
    row_set(row, COLUMN_CODE_PATH, description->code_path);
    row_set(row, COLUMN_UNUSED_INSTRUCTIONS, unused_instructions(description->built_for).text);
    for (size_t i = 0; i < description->option_count; i++)
        if (description->options[i].type == FC_OPTION_THREADS)
            row_set(row, COLUMN_THREADS_OPTION, description->options[i].key);
    row_set(row, COLUMN_DRIVER, device->driver);
    row_set_unless_zero(row, COLUMN_DEVICE_MEMORY_BYTES, device->memory_bytes);
    row_set_unless_zero(row, COLUMN_DEVICE_CLOCK_MHZ, device->clock_mhz);
    row_set(row, COLUMN_COMPUTE_CAPABILITY, device->compute_capability);
    row_set(row, COLUMN_LINK, entry->link);
    row_set(row, COLUMN_PLUGIN, entry->plugin_digest.text);
}

static void describe_case(const struct fc_problem *problem, const struct scenario *scenario,
                          struct row *row) {
    for (enum axis axis = 0; axis < AXIS_COUNT; axis++)
        if (axis_columns[axis] != COLUMN_NONE)
            row_set(row, axis_columns[axis], axis_text(axis, problem, scenario).text);
    row_set_integer(row, COLUMN_POINTS, problem_points(problem));
}

/* Repeats that each chose for themselves may differ. A library may also start threads that it was
 * not given, which shows in its CPU time. */
static uint64_t threads_used(const struct trial *trial) {
    const struct description *description = &trial->entry->description;
    double cores[MAX_REPEATS];
    size_t nearest = 0;
    for (size_t i = 0; i < trial->repeat_count; i++) {
        cores[i] = trial->repeats[i].cores;
        if (fabs(trial->repeats[i].seconds - trial->estimate.median) <
            fabs(trial->repeats[nearest].seconds - trial->estimate.median))
            nearest = i;
    }
    double seen = fmin(ceil(median_of(cores, trial->repeat_count) - PART_OF_A_CORE), usable_cpus());
    return description->on_host && seen > (double)description->threads
               ? (uint64_t)seen
               : trial->threads_used[nearest];
}

static void describe_speed(const struct trial *trial, struct row *row) {
    const struct fc_problem *problem = trial->problem;
    struct arrays arrays = arrays_of(problem, &trial->scenario);
    double seconds = trial->estimate.median, per_second = (double)problem->batch / seconds;
    double bytes[STAGE_COUNT];
    stage_bytes(&arrays, &trial->scenario, trial->planning.fused, bytes);
    describe_time(trial, row);
    row_set_unless_zero(row, COLUMN_THREADS_USED, threads_used(trial));
    row_set_number(row, COLUMN_TRANSFORMS_PER_S, per_second);
    row_set_number(row, COLUMN_GFLOPS,
                   per_second *
                       work_flops(trial->scenario.work, problem->kind, problem_points(problem)) *
                       1e-9);
    row_set_number(row, COLUMN_GB_PER_S,
                   (double)end_to_end_bytes(&arrays, &trial->scenario) / seconds * GB);
    row_set_number(row, COLUMN_JOULES_PER_TRANSFORM, trial->watts / per_second);
    row_set_number(row, COLUMN_CROSS_ERROR, trial->cross_error);
    describe_limit(trial, bytes, row);
    describe_phases(trial, bytes, row);
    describe_stream(trial, row);
}

static void describe_accuracy(const struct trial *trial, struct row *row) {
    double epsilon = type_epsilon(trial->problem->type);
    if (trial_stores_answer(trial)) {
        row_set_number(row, COLUMN_ERROR_L2, trial->accuracy.l2);
        row_set_number(row, COLUMN_ERROR_MAX, trial->accuracy.max);
        row_set_number(row, COLUMN_ERROR_ULPS, trial->accuracy.max / epsilon);
    }
    if (trial->scenario.work == WORK_POWER)
        row_set_number(row, COLUMN_POWER_ERROR_ULPS, trial->accuracy.power / epsilon);
    row_set_number(row, COLUMN_TOLERANCE, tolerance_of(trial->problem));
}

void describe_trial(const struct trial *trial, struct row *row) {
    char date[32], flags[256];
    struct tm now;
    strftime(date, sizeof date, "%Y-%m-%dT%H:%M:%SZ", gmtime_r(&(time_t){time(NULL)}, &now));
    row_set(row, COLUMN_DATE, date);
    row_set_integer(row, COLUMN_SWEEP_ROW, trial->sweep_row);
    row_set(row, COLUMN_STATUS, status_names[trial->status]);
    flags_write(&trial->flags, flags, sizeof flags);
    row_set(row, COLUMN_FLAGS, flags);
    row_set_number(row, COLUMN_COPY_GB_PER_S, trial->rates.copy > 0 ? trial->rates.copy * GB : NAN);
    row_set(row, COLUMN_MESSAGE, trial->message);
    describe_case(trial->problem, &trial->scenario, row);
    if (trial->judged)
        describe_accuracy(trial, row);
    if (trial->status == STATUS_OK)
        describe_speed(trial, row);
}
