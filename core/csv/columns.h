/* The CSV's columns. This table drives the writer, the reader and docs/columns.md.
 * Columns are only ever added, at the end; none is renamed or changes its meaning. */
#ifndef CSV_COLUMNS_H
#define CSV_COLUMNS_H

#include "csv/outcome.h"
#include "sweep/axes.h"
#include "sweep/stages.h"

#define CSV_FORMAT "3"

enum cell_type { CELL_TEXT, CELL_INTEGER, CELL_NUMBER };

enum column_group {
    GROUP_WHO,
    GROUP_PROBLEM,
    GROUP_SCENARIO,
    GROUP_SCHEDULE,
    GROUP_OUTCOME,
    GROUP_SPEED,
    GROUP_PHASES,
    GROUP_ACCURACY,
    GROUP_PROVENANCE,
    GROUP_IDENTITY
};

/* clang-format off */
#define COLUMNS(X) \
X(LABEL, "label", WHO, TEXT, "The text given as `--label`") \
X(BACKEND, "backend", WHO, TEXT, "The plugin's name") \
X(OPTIONS, "options", WHO, TEXT, "The backend options that were given, as `key=value:key=value`") \
X(ENTRY, "entry", WHO, INTEGER, "Its place in `--backend`, from 1; `device=all` takes a place for each device") \
X(DEVICE, "device", WHO, TEXT, "What computed the transform") \
X(DEVICE_TYPE, "device_type", WHO, TEXT, "`cpu`, `gpu` or `accelerator`") \
X(MEMORY, "memory", WHO, TEXT, "`host`, or `device` if data must be transferred to it") \
X(THREADS, "threads", WHO, INTEGER, "CPU threads that the transform was allowed") \
X(KIND, "kind", PROBLEM, TEXT, "`c2c`, `c2c-inverse`, `r2c`, `c2r`, `dct1`, `dct2`, `dct3`, `dct4`, `dst1`, `dst2`, `dst3` or `dst4`") \
X(PRECISION, "precision", PROBLEM, TEXT, "`half`, `single` or `double`") \
X(PLACEMENT, "placement", PROBLEM, TEXT, "`in` or `out` of place") \
X(SIZE, "size", PROBLEM, TEXT, "`1024` or `64x32`, slowest dimension first") \
X(POINTS, "points", PROBLEM, INTEGER, "The product of the dimensions") \
X(BATCH, "batch", PROBLEM, INTEGER, "Transforms in one call") \
X(IO, "io", SCENARIO, TEXT, "`resident`, `input` or `roundtrip`; a published row may have `local-store`") \
X(HOST_MEMORY, "host_memory", SCENARIO, TEXT, "`pinned` or `pageable`, where there are transfers") \
X(LANES, "lanes", SCENARIO, INTEGER, "Batches in flight") \
X(INPUT_TYPE, "input_type", SCENARIO, TEXT, "`float`, `int16`, `int8` or `uint8`") \
X(WORK, "work", SCENARIO, TEXT, "`fft`, `power` or `convolve`") \
X(CACHE, "cache", SCENARIO, TEXT, "`warm` or `cold`") \
X(STATUS, "status", OUTCOME, TEXT, "One of the statuses below") \
X(FLAGS, "flags", OUTCOME, TEXT, "Any of the flags below, separated by spaces") \
X(MESSAGE, "message", OUTCOME, TEXT, "Why a row is not `ok`, or a source's note") \
X(TIME_US, "time_us", SPEED, NUMBER, "The time for the whole batch: the median over repeats") \
X(TIME_LOW_US, "time_low_us", SPEED, NUMBER, "Lower end of its 95% interval, which is taken over the repeats, or over the turns of a single one") \
X(TIME_HIGH_US, "time_high_us", SPEED, NUMBER, "Upper end of that interval") \
X(TIME_MIN_US, "time_min_us", SPEED, NUMBER, "The fastest timed loop") \
X(SAMPLES, "samples", SPEED, INTEGER, "The number of turns, in all repeats together") \
X(TIMING, "timing", SPEED, TEXT, "`median`; published rows may have `single-shot` (like `latency_us`) or `best-of` (like `time_min_us`)") \
X(TRANSFORMS_PER_S, "transforms_per_s", SPEED, NUMBER, "`batch` over the time") \
X(GFLOPS, "gflops", SPEED, NUMBER, "5 N log2(N) a complex transform and half that a real, cosine or sine one, N being `points`; twice that a convolution") \
X(GB_PER_S, "gb_per_s", SPEED, NUMBER, "Bytes of the samples that go in and the result that comes out, once each, in units of 10^9") \
X(PERCENT_OF_LIMIT, "percent_of_limit", SPEED, NUMBER, "The time that `limit` needs for this row's bytes, over `time_us`") \
X(LIMIT, "limit", SPEED, TEXT, "The tightest limit: `memory`, `cache` (a copy of the row's own size), `bus-up`, `bus-serial` (up, then down), `bus-both` (both ways at once) or `exchange` (`exchange_us`)") \
X(LIMIT_GB_PER_S, "limit_gb_per_s", SPEED, NUMBER, "That limit's rate, over all the bytes that it carries") \
X(JOULES_PER_TRANSFORM, "joules_per_transform", SPEED, NUMBER, "The whole card's energy, idle draw included, where NVML gives it") \
X(PLAN_US, "plan_us", PHASES, NUMBER, "Making the plan that was kept, or a convolution's two, in the first repeat; the library's start-up and trying other thread counts are left out") \
X(FIRST_US, "first_us", PHASES, NUMBER, "The plan's first execution") \
X(LATENCY_US, "latency_us", PHASES, NUMBER, "One batch through every phase, and a wait") \
X(UPLOAD_US, "upload_us", PHASES, NUMBER, "The upload alone, and a wait") \
X(CONVERT_US, "convert_us", PHASES, NUMBER, "The conversion from integers alone, and a wait") \
X(EXECUTE_US, "execute_us", PHASES, NUMBER, "The transform alone, and a wait") \
X(POWER_US, "power_us", PHASES, NUMBER, "The power stage alone, and a wait") \
X(DOWNLOAD_US, "download_us", PHASES, NUMBER, "The download alone, and a wait") \
X(UPLOAD_GB_PER_S, "upload_gb_per_s", PHASES, NUMBER, "Bytes uploaded, over `upload_us`") \
X(CONVERT_GB_PER_S, "convert_gb_per_s", PHASES, NUMBER, "Bytes read and written, over `convert_us`") \
X(POWER_GB_PER_S, "power_gb_per_s", PHASES, NUMBER, "Bytes read and written, over `power_us`") \
X(DOWNLOAD_GB_PER_S, "download_gb_per_s", PHASES, NUMBER, "Bytes downloaded, over `download_us`") \
X(DEVICE_US, "device_us", PHASES, NUMBER, "The batch's transform alone, or its fused step, all its kernels, on the device's own timer; empty if its reading cannot be true") \
X(PLAN_BYTES, "plan_bytes", PHASES, INTEGER, "One plan's work area: what the library tells, or else on the host the heap that it holds after its first execution") \
X(ERROR_L2, "error_l2", ACCURACY, NUMBER, "The worst batch member's L2 error, relative to the L2 norm of the oracle's answer") \
X(ERROR_MAX, "error_max", ACCURACY, NUMBER, "The worst bin's error, relative to its member's largest magnitude") \
X(ERROR_ULPS, "error_ulps", ACCURACY, NUMBER, "`error_max` in units of the precision's epsilon") \
X(POWER_ERROR_ULPS, "power_error_ulps", ACCURACY, NUMBER, "The worst relative error of a sum or a peak, in the same units") \
X(CROSS_ERROR, "cross_error", ACCURACY, NUMBER, "The largest relative L2 distance to another backend whose row is `ok`") \
X(TOLERANCE, "tolerance", ACCURACY, NUMBER, "The most that `error_l2` and `error_max` may be") \
X(LIBRARY, "library", PROVENANCE, TEXT, "Name and version: `fftw-3.3.10`") \
X(DRIVER, "driver", PROVENANCE, TEXT, "The device's driver and runtime") \
X(DEVICE_MEMORY_BYTES, "device_memory_bytes", PROVENANCE, INTEGER, "The device's memory, or the host's for a host backend") \
X(DEVICE_CLOCK_MHZ, "device_clock_mhz", PROVENANCE, INTEGER, "Its nominal top clock") \
X(COMPUTE_CAPABILITY, "compute_capability", PROVENANCE, TEXT, "An NVIDIA card's, such as `9.0`") \
X(COPY_GB_PER_S, "copy_gb_per_s", PROVENANCE, NUMBER, "Its memory's copy bandwidth, read plus write, measured in this run") \
X(LINK, "link", PROVENANCE, TEXT, "`PCIe 5 x16`") \
X(CPU, "cpu", PROVENANCE, TEXT, "The host's processor") \
X(CORES, "cores", PROVENANCE, INTEGER, "Logical CPUs that the run was allowed to use") \
X(BOARD, "board", PROVENANCE, TEXT, "The mainboard, or `unknown` where the firmware names none") \
X(OS, "os", PROVENANCE, TEXT, "Distribution, kernel and architecture") \
X(COMPILER, "compiler", PROVENANCE, TEXT, "What built the core") \
X(DATE, "date", PROVENANCE, TEXT, "When the row was finished: ISO 8601, UTC") \
X(SEED, "seed", PROVENANCE, INTEGER, "The 32-bit seed of the input and the order of turns") \
X(SOURCE, "source", PROVENANCE, TEXT, "`measured`, or who published the figure") \
X(FORMAT, "format", PROVENANCE, INTEGER, "This format's version: " CSV_FORMAT) \
X(RUN, "run", IDENTITY, TEXT, "One invocation, kept by `--resume`") \
X(SWEEP, "sweep", IDENTITY, TEXT, "A digest of the cases and the backends") \
X(SHARD, "shard", IDENTITY, TEXT, "`2 of 8`, or empty if the sweep was not split") \
X(SWEEP_ROW, "sweep_row", IDENTITY, INTEGER, "This row's place in the whole sweep, from 1") \
X(SWEEP_ROWS, "sweep_rows", IDENTITY, INTEGER, "How many rows the whole sweep has") \
X(SWEEP_AXES, "sweep_axes", IDENTITY, TEXT, "The sweep's lists, as `size=2^10..2^18 batch=1,4`; empty past 1000 characters") \
X(MACHINE, "machine", IDENTITY, TEXT, "A digest that tells machines apart without naming them") \
X(PLUGIN, "plugin", IDENTITY, TEXT, "A digest of the plugin's file") \
X(REPEATS, "repeats", SPEED, INTEGER, "How many fresh set-ups `time_us` rests on; empty means 1") \
X(REPEAT_TIMES_US, "repeat_times_us", SPEED, TEXT, "Each repeat's time, in order, separated by spaces. Entries of one run pair up by position") \
X(REPEAT_PAIRED_US, "repeat_paired_us", SPEED, TEXT, "The same, less the swings that a turn shared with its rivals' turns. Ratios within a run are taken from these") \
X(PLANS, "plans", SPEED, INTEGER, "How many of the repeats searched for a plan of their own; the others took the first one's") \
X(LAYOUT, "layout", PROBLEM, TEXT, "`contiguous`, `channels`, `planar`, `transposed`, `overlap=PERCENT`, or `strides=IN/OUT`; empty means `contiguous`") \
X(THREADS_USED, "threads_used", WHO, INTEGER, "The threads of the plan that was kept, or the cores that a library used beyond its `threads`, by its CPU time") \
X(GOVERNOR, "governor", PROVENANCE, TEXT, "The frequency governors of the CPUs that the run was allowed to use") \
X(CORE_KIND, "core_kind", PROVENANCE, TEXT, "Their kind, on a machine with unlike cores: `performance`, `efficiency` or `mixed`") \
X(NUMA_NODES, "numa_nodes", PROVENANCE, TEXT, "Their NUMA nodes, separated by spaces") \
X(THREADING, "threading", PROVENANCE, TEXT, "What runs the library's threads, where it tells: `pthreads`, `intel-openmp`") \
X(CODE_PATH, "code_path", PROVENANCE, TEXT, "The code that the library chose for this processor, where it tells") \
X(CALLS, "calls", PROBLEM, INTEGER, "How often the recorded program ran this problem: its weight in a total") \
X(TAIL, "tail", SCHEDULE, INTEGER, "The number given as `--tail`") \
X(RATE, "rate", SCHEDULE, NUMBER, "The input samples a second given as `--rate`") \
X(LATENCY_P50_US, "latency_p50_us", SPEED, NUMBER, "The median latency of single batches, to three digits. With a `rate` it counts from when a batch was due") \
X(LATENCY_P99_US, "latency_p99_us", SPEED, NUMBER, "Its 99th percentile. A percentile with fewer than ten batches beyond it is empty") \
X(LATENCY_P999_US, "latency_p999_us", SPEED, NUMBER, "Its 99.9th percentile") \
X(LATENCY_MAX_US, "latency_max_us", SPEED, NUMBER, "The worst of those latencies") \
X(LATENCY_SAMPLES, "latency_samples", SPEED, INTEGER, "How many there were, in all repeats together") \
X(PERIOD_US, "period_us", SPEED, NUMBER, "The time in which a batch's new samples arrive, at `rate`") \
X(HEADROOM, "headroom", SPEED, NUMBER, "The rate that it sustains when not paced, stalls included, over `rate`") \
X(LATE_BATCHES, "late_batches", SPEED, INTEGER, "Of `latency_samples`, the batches that were unfinished when the next fell due") \
X(THREADS_OPTION, "threads_option", PROVENANCE, TEXT, "The key of the option that gives this backend more threads, if it has one") \
X(UNUSED_INSTRUCTIONS, "unused_instructions", PROVENANCE, TEXT, "Vector instructions that the processor has and the library was built without, where it tells: `AVX2 AVX-512`") \
X(MULTIPLY_US, "multiply_us", PHASES, NUMBER, "A convolution's multiplication by the filter alone, and a wait") \
X(MULTIPLY_GB_PER_S, "multiply_gb_per_s", PHASES, NUMBER, "Bytes read and written, over `multiply_us`") \
X(INVERSE_US, "inverse_us", PHASES, NUMBER, "A convolution's transform back alone, and a wait") \
X(FUSED_US, "fused_us", PHASES, NUMBER, "The transform and the stages fused with it, and a wait. Their own cells and `execute_us` are then empty") \
X(GRAPH_EXECUTIONS, "graph_executions", SPEED, INTEGER, "The most executions that a timed call put into one launch, such as a CUDA graph; empty for plain launches") \
X(TIME_MEAN_US, "time_mean_us", SPEED, NUMBER, "All the timed time over all the timed batches, stalls included") \
X(PATHS, "paths", IDENTITY, TEXT, "The plugin's file and the options that name files, where `--backend` gave paths. `...` stands for any folder but the current one") \
X(SHARD_ROWS, "shard_rows", IDENTITY, INTEGER, "How many of `sweep_rows` are this shard's") \
X(CHOSEN_BY, "chosen_by", IDENTITY, TEXT, "The `--where` by which `merge` chose this row, or `reference`. The rest of its run is then not missed") \
X(WORKLOAD_CALLS, "workload_calls", IDENTITY, INTEGER, "All the calls of the recorded program, with those that no problem stands for") \
X(RECORDED, "recorded", PHASES, TEXT, "How the recorded program ran this problem: its library, planner, threads, plans and seconds") \
X(PROGRAM, "program", IDENTITY, TEXT, "The recorded run: its seconds, and those that went on transforms") \
X(RANKS, "ranks", WHO, INTEGER, "The MPI ranks that shared the transform, each with `threads`; empty for a backend without ranks") \
X(NODES, "nodes", WHO, INTEGER, "The machines that those ranks ran on") \
X(EXCHANGE_US, "exchange_us", PHASES, NUMBER, "One bare all-to-all of the spectrum's bytes among the same ranks, at its fastest")
/* clang-format on */

#define COLUMN_ID(id, name, group, type, meaning) COLUMN_##id,
enum column { COLUMNS(COLUMN_ID) COLUMN_COUNT, COLUMN_NONE = COLUMN_COUNT };

struct column_info {
    const char *name;
    enum column_group group;
    enum cell_type type;
    const char *meaning;
};
extern const struct column_info columns[COLUMN_COUNT];

extern const enum column axis_columns[AXIS_COUNT];
/* In a table of problems. NULL for an axis that has no column there. */
const char *problem_heading(enum axis axis);

struct stage_columns {
    enum column time, rate;
};
extern const struct stage_columns stage_columns[STAGE_COUNT];

#endif
