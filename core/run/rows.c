#include "run/rows.h"

#include "base/text.h"
#include "csv/row.h"
#include "run/trials/streams.h"
#include "run/trials/trial.h"
#include "system/system.h"

#include <math.h>
#include <sys/param.h>
#include <time.h>

/* A row's time, its interval and its repeats. */

static double fastest_sample(const struct trial *trial) {
    double fastest = INFINITY;
    for (size_t i = 0; i < trial->repeat_count; i++)
        fastest = fmin(fastest, trial->turns[trial->repeats[i].end_turn - 1].fastest);
    for (size_t i = 0; i < trial->turn_count; i++)
        fastest = fmin(fastest, trial->turns[i].seconds);
    return fastest;
}

static void describe_time(const struct trial *trial, struct row *row) {
    char times[MAX_REPEATS * 16] = "", paired[MAX_REPEATS * 16] = "";
    for (size_t i = 0; i < trial->repeat_count; i++) {
        const struct repeat *repeat = &trial->repeats[i];
        text_append(times, sizeof times, "%s%.6g", i ? " " : "", repeat->seconds * US);
        text_append(paired, sizeof paired, "%s%.6g", i ? " " : "", repeat->paired_seconds * US);
    }
    double fastest = fastest_sample(trial), seconds = 0, batches = 0;
    for (const struct turn *turn = trial->turns; turn < trial->turns + trial->turn_count; turn++) {
        seconds += turn->mean * (double)turn->batches;
        batches += (double)turn->batches;
    }
    row_set_number(row, COLUMN_TIME_MEAN_US, seconds / batches * US);
    row_set_number(row, COLUMN_TIME_US, trial->estimate.median * US);
    /* One slow repeat widens the interval both ways, but noise does not make anything faster. */
    row_set_number(row, COLUMN_TIME_LOW_US, fmax(trial->estimate.low, fastest) * US);
    row_set_number(row, COLUMN_TIME_HIGH_US, trial->estimate.high * US);
    row_set_number(row, COLUMN_TIME_MIN_US, fastest * US);
    row_set_integer(row, COLUMN_SAMPLES, trial->turn_count);
    row_set(row, COLUMN_TIMING, "median");
    row_set_integer(row, COLUMN_REPEATS, trial->repeat_count);
    row_set(row, COLUMN_REPEAT_TIMES_US, times);
    row_set(row, COLUMN_REPEAT_PAIRED_US, paired);
    row_set_integer(row, COLUMN_PLANS, trial->plans);
}

/* A row's phases, each timed alone. */

/* `bytes` are each stage's. */
static void describe_phases(const struct trial *trial, const double *bytes, struct row *row) {
    row_set_number(row, COLUMN_PLAN_US, trial->planning.seconds * US);
    row_set_number(row, COLUMN_FIRST_US, trial->first_seconds * US);
    row_set_number(row, COLUMN_LATENCY_US,
                   trial_median(trial, offsetof(struct turn, latency)) * US);
    double on_device = trial_median(trial, offsetof(struct turn, device));
    if (is_reachable(trial->problem, trial->entry, on_device, &(struct error){""}))
        row_set_number(row, COLUMN_DEVICE_US, on_device * US);
    row_set_unless_zero(row, COLUMN_PLAN_BYTES, trial->planning.bytes);
    uint64_t in_a_graph = 0;
    for (size_t i = 0; i < trial->turn_count; i++)
        in_a_graph = MAX(in_a_graph, trial->turns[i].graph_executions);
    row_set_unless_zero(row, COLUMN_GRAPH_EXECUTIONS, in_a_graph);
    for (size_t i = 0; i < STAGE_COUNT; i++) {
        double seconds = trial_median(trial, offsetof(struct turn, stages) + i * sizeof(double));
        size_t shown = i == STAGE_EXECUTE && trial->planning.fused ? STAGE_FUSED : i;
        if (isnan(seconds))
            continue;
        row_set_number(row, stage_columns[shown].time, seconds * US);
        if (stage_columns[i].rate != COLUMN_NONE)
            row_set_number(row, stage_columns[i].rate, bytes[i] / seconds * GB);
    }
}

/* How near a row comes to the tightest limit of its hardware. */

#define CLEARLY_FASTER 1.1

struct limit {
    const char *name;
    double bytes, seconds; /* the time is not finite if a rate is unknown */
};

/* A small copy may be the slower one, by the cost of starting it. That is no limit of the memory.
 */
static struct limit copy_limit(const struct rates *rates, double bytes) {
    bool cached = rates->copy > 0 && isfinite(rates->near_copy) &&
                  rates->near_copy > CLEARLY_FASTER * rates->copy;
    return cached ? (struct limit){"cache", bytes, bytes / rates->near_copy}
                  : (struct limit){"memory", bytes, bytes / rates->copy};
}

static struct limit bus_limit(const struct rates *rates, double up, double down, bool overlapped) {
    if (down == 0)
        return (struct limit){"bus-up", up, up / rates->up};
    if (!overlapped)
        return (struct limit){"bus-serial", up + down, up / rates->up + down / rates->down};
    /* Both directions share the link for as long as the smaller one lasts. */
    double shared = fmin(up, down);
    return (struct limit){16 * down < up ? "bus-up" : "bus-both", up + down,
                          2 * shared / rates->both + (up - shared) / rates->up +
                              (down - shared) / rates->down};
}

/* `bytes` are each stage's. */
static void describe_limit(const struct trial *trial, const double *bytes, struct row *row) {
    const struct rates *rates = &trial->rates;
    double moved = 0;
    for (enum stage stage = 0; stage < STAGE_COUNT; stage++)
        moved += stage_infos[stage].crosses_bus ? 0 : bytes[stage];
    struct limit limit = copy_limit(rates, moved);
    if (trial->scenario.io != IO_RESIDENT) {
        struct limit bus =
            bus_limit(rates, bytes[STAGE_UPLOAD], bytes[STAGE_DOWNLOAD], trial->scenario.lanes > 1);
        if (!(bus.seconds < limit.seconds) && isfinite(limit.seconds))
            limit = bus;
    }
    if (rates->exchange > 0) {
        double exchanged = (double)exchanged_bytes(trial->problem);
        limit = (struct limit){"exchange", exchanged, exchanged / rates->exchange};
        row_set_number(row, COLUMN_EXCHANGE_US, limit.seconds * US);
    }
    if (!isfinite(limit.seconds))
        return;
    row_set(row, COLUMN_LIMIT, limit.name);
    row_set_number(row, COLUMN_LIMIT_GB_PER_S, limit.bytes / limit.seconds * GB);
    row_set_number(row, COLUMN_PERCENT_OF_LIMIT, 100 * limit.seconds / trial->estimate.median);
}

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
    struct core_facts facts = facts_of_our_cores();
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
    row_set_unless_zero(row, COLUMN_RANKS, entry->settings.ranks);
    row_set_unless_zero(row, COLUMN_NODES, description->nodes);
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
