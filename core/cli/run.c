#include "cli/run.h"

#include "base/clock.h"
#include "base/memory.h"
#include "base/text.h"
#include "cli/commands.h"
#include "cli/problems_file.h"
#include "cli/resume.h"
#include "render/text/outline.h"
#include "render/text/wording.h"
#include "render/workbook/workbook.h"
#include "results/read/spelling.h"
#include "run/passes.h"
#include "run/schedule.h"
#include "sweep/lists.h"
#include "sweep/shapes.h"
#include "sweep/shards.h"
#include "system/system.h"

#include <ctype.h>
#include <errno.h>
#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

/* The axes come first, under their own numbers. */
enum {
    BACKEND = AXIS_COUNT,
    PRESET,
    PROBLEMS,
    RANKS,
    LAUNCHER,
    TAIL,
    RATE,
    REPEAT,
    REPLAN,
    MAX_TIME,
    TARGET_ERROR,
    TIMEOUT,
    NO_ENERGY,
    OUTPUT,
    SAMPLES,
    RESUME,
    SHARD,
    LABEL,
    SEED,
    DRY_RUN,
    FORCE,
    QUIET,
    FLAG_COUNT
};

struct run {
    char *const *given;
    const struct subrun *subrun; /* or NULL */
    struct schedule schedule;
    double timeout;
    struct ranks_wish ranks;
    bool has_ranks; /* some entry runs on them */
    unsigned shard, shard_count;
    enum output_mode mode;
    const char *path; /* NULL: standard output */
    char fresh_path[64];
};

/* The values of --tail and --rate. */

#define MAX_RATE 1e18

enum { SECONDS_A_MINUTE = 60, SECONDS_AN_HOUR = 3600 };

/* "2.4e9" or "100M". The suffix becomes an exponent, so that "30.72M" is rounded only once. */
static bool read_decimal(const char *given, double *value) {
    static const char suffixes[] = "kmgt";
    char *copy = text_format("%s", given), *text = text_trim(copy);
    size_t length = strlen(text);
    const char *suffix = length ? strchr(suffixes, tolower((unsigned char)text[length - 1])) : NULL;
    if (suffix)
        text[length - 1] = '\0';
    char *number = suffix ? text_format("%se%td", text_trim(text), 3 * (suffix - suffixes + 1))
                          : text_format("%s", text);
    bool valid = !strpbrk(number, "xX") && text_to_number(number, value);
    free(number);
    free(copy);
    return valid;
}

/* Either may be NULL. They go into the harness, and into the cells that all rows have. */
static bool read_stream_flags(const char *tail, const char *rate, struct schedule *schedule,
                              struct error *error) {
    struct stream_wish *wish = &schedule->harness.stream;
    double batches = 0;
    if (tail && !(read_decimal(tail, &batches) && batches >= 1 && batches <= MAX_TAIL &&
                  batches == floor(batches)))
        return FAIL(error, "--tail '%s' should be a whole number of batches from 1 to %d", tail,
                    MAX_TAIL);
    if (rate && !(read_decimal(rate, &wish->rate) && wish->rate >= 1 && wish->rate <= MAX_RATE))
        return FAIL(error,
                    "--rate '%s' should be one number of samples a second from 1 to 1e18, "
                    "such as 48k, 100M or 2.4e9",
                    rate);
    wish->batches = (uint64_t)batches;
    char text[32];
    snprintf(text, sizeof text, "%.15g", wish->rate);
    row_set(&schedule->common, COLUMN_RATE, rate ? text : NULL);
    row_set_unless_zero(&schedule->common, COLUMN_TAIL, wish->batches);
    return true;
}

/* A timetable cannot be hurried, so this tells if those of the pending rows will take long. */
static void note_long_streams(const struct schedule *schedule) {
    struct stream_wish wish = schedule->harness.stream;
    double seconds = 0;
    for (uint64_t row = 0; row < schedule->row_count; row++) {
        const struct fc_problem *problem = &schedule->sweep.problems[schedule->row_problems[row]];
        uint64_t batches = schedule->pending[row + 1] ? stream_batches(wish, problem) : 0;
        /* Each repeat's first batch is due at once. */
        seconds += fmax((double)batches - schedule->harness.sampler.repeats, 0) *
                   stream_period_seconds(wish, problem);
    }
    bool hours = seconds > 2 * SECONDS_AN_HOUR;
    if (seconds > 2 * SECONDS_A_MINUTE && !schedule->quiet)
        say("at this --rate the batches take %.0f %s to fall due; fewer rows or a smaller --tail "
            "would shorten that",
            seconds / (hours ? SECONDS_AN_HOUR : SECONDS_A_MINUTE), hours ? "hours" : "minutes");
}

/* The flags of `run`, and the settings that they give. */

/* Telling two backends apart takes narrower intervals than timing one. */
#define DEFAULT_MAX_TIME "0.3"
#define LONE_MAX_TIME "0.08"
#define LONE_REPEAT_TIME "0.03"
#define PRELIMINARY_MAX_TIME "0.004"
#define DEFAULT_REPEATS "5"
#define DEFAULT_TARGET_ERROR "2"

#define AXIS_FLAG(id, column, name, fallback, help, ...)                                           \
    {"--" name, sizeof(fallback) > 1 ? "LIST" : "N",                                               \
     sizeof(fallback) > 1 ? help " [" fallback "]" : (help)},

static const struct flag run_flags[FLAG_COUNT + 1] = {
    AXES(AXIS_FLAG) /* and then */
        [BACKEND] = BACKEND_FLAG,
    [PRESET] = {"--preset", "NAME", "a named sweep; 'fftcompare list' shows them"},
    [PROBLEMS] = {"--problems", "FILE", "instead of --size: one problem a line, or a table"},
    [RANKS] = {"--ranks", "LIST",
               "MPI ranks that share one transform; also :ranks=N on a size [1]"},
    [LAUNCHER] = LAUNCHER_FLAG,
    [TAIL] = {"--tail", "N", "also time N batches one by one, for percentiles and the worst"},
    [RATE] = {"--rate", "R", "will it keep up with R input samples a second? 48k, 100M, 2.4e9"},
    [REPEAT] = {"--repeat", "N",
                "times that each case is set up afresh and measured [" DEFAULT_REPEATS "]"},
    [REPLAN] = REPLAN_FLAG,
    [MAX_TIME] = {"--max-time", "S",
                  "sampling time for all a row's repeats [" DEFAULT_MAX_TIME
                  "; with one backend, " LONE_REPEAT_TIME " each, up to " LONE_MAX_TIME "]"},
    [TARGET_ERROR] = {"--target-error", "PERCENT",
                      "stop once the 95% interval is this narrow [" DEFAULT_TARGET_ERROR "]"},
    [TIMEOUT] = TIMEOUT_FLAG,
    [NO_ENERGY] = NO_ENERGY_FLAG,
    [OUTPUT] = CSV_FLAG,
    [SAMPLES] = {"--samples", "FILE", "also keep the time of every turn"},
    [RESUME] = {"--resume", NULL, "complete the --output file of an interrupted run"},
    [SHARD] = {"--shard", "I/N", "measure part I of N, counted from 1"},
    [LABEL] = LABEL_FLAG,
    [SEED] = SEED_FLAG,
    [DRY_RUN] = {"--dry-run", NULL, "list the rows, and measure nothing"},
    [FORCE] = FORCE_FLAG,
    [QUIET] = {"--quiet", NULL, "print only warnings and errors"},
};

enum { MAX_LABEL_BYTES = 1000 };

static bool read_shard(const char *text, struct run *run, struct error *error) {
    char copy[32], *count = copy;
    uint64_t shard = 0, shards = 0;
    TEXT_COPY(copy, text);
    char *first = strsep(&count, "/");
    if (!count || !text_to_integer(text_trim(first), &shard) ||
        !text_to_integer(text_trim(count), &shards) || shard < 1 || shard > shards ||
        shards > MAX_SHARDS)
        return FAIL(error, "--shard '%s' should be I/N, with I from 1 to N and N up to %d", text,
                    MAX_SHARDS);
    run->shard = (unsigned)shard;
    run->shard_count = (unsigned)shards;
    return true;
}

/* All but the sweep and the files. */
static bool read_settings(struct run *run, struct error *error) {
    char *const *given = run->given;
    struct harness *harness = &run->schedule.harness;
    uint64_t seed = 1, repeats;
    if (given[SEED] && (!text_to_integer(given[SEED], &seed) || seed > UINT32_MAX))
        return FAIL(error, "--seed '%s' should be a whole number below 2^32", given[SEED]);
    if (!text_to_integer(given[REPEAT] ? given[REPEAT] : DEFAULT_REPEATS, &repeats) ||
        repeats < 1 || repeats > MAX_REPEATS)
        return FAIL(error, "--repeat '%s' should be a whole number from 1 to %d", given[REPEAT],
                    MAX_REPEATS);
    if (given[LABEL] && strlen(given[LABEL]) > MAX_LABEL_BYTES)
        return FAIL(error, "--label is longer than %d bytes", MAX_LABEL_BYTES);
    if (given[LABEL] && given[LABEL][text_utf8_bytes(given[LABEL], strlen(given[LABEL]))])
        return FAIL(error, "--label is not UTF-8 text");
    if (!flag_positive(&run_flags[MAX_TIME], given[MAX_TIME], DEFAULT_MAX_TIME,
                       &harness->sampler.max_seconds, error) ||
        !flag_positive(&run_flags[TARGET_ERROR], given[TARGET_ERROR], DEFAULT_TARGET_ERROR,
                       &harness->sampler.target_error, error) ||
        !flag_positive(&run_flags[TIMEOUT], given[TIMEOUT], DEFAULT_TIMEOUT, &run->timeout, error))
        return false;
    harness->sampler.target_error /= 100;
    harness_begin(harness, (uint32_t)seed, given[QUIET]);
    harness->sampler.repeats = (unsigned)repeats;
    harness->notes.replan = given[REPLAN];
    harness->energy = !given[NO_ENERGY];
    run->schedule.quiet = given[QUIET];
    row_set(&run->schedule.common, COLUMN_RUN, tag_of(random_number()).text);
    row_set(&run->schedule.common, COLUMN_LABEL, given[LABEL]);
    row_set_integer(&run->schedule.common, COLUMN_SEED, seed);
    return read_stream_flags(given[TAIL], given[RATE], &run->schedule, error) &&
           read_shard(given[SHARD] ? given[SHARD] : "1/1", run, error);
}

/* Settles the defaults that depend on the backends, once those are known. */
static void suit_settings_to_entries(struct run *run) {
    struct harness *harness = &run->schedule.harness;
    if (harness->entries.count == 1 && !run->given[MAX_TIME])
        harness->sampler.max_seconds = fmin(
            strtod(LONE_REPEAT_TIME, NULL) * harness->sampler.repeats, strtod(LONE_MAX_TIME, NULL));
}

/* From the flags of `run` to its sweep. */

enum { MAX_AXES_BYTES = 1000 };

#define AXES_FOR_RANKS "size=128x128x128 batch=1"

static bool choose_axes(char *const *given, bool has_ranks, struct axes *axes,
                        struct recording *recording, struct error *error) {
    for (enum axis axis = 0; axis < AXIS_COUNT; axis++)
        axes->lists[axis] = given[axis] ? must(strdup(given[axis])) : NULL;
    if (given[PROBLEMS] && given[AXIS_SIZE])
        return FAIL(error, "--problems sets the sizes; give it or --size, not both");
    if (given[PRESET]) {
        const struct preset *preset = find_preset(given[PRESET], error);
        if (!preset)
            return false;
        axes_read(axes, preset->axes);
    }
    if (given[PROBLEMS])
        axes_read(axes, "batch=1");
    if (has_ranks)
        axes_read(axes, AXES_FOR_RANKS);
    axes_add_defaults(axes);
    recording->calls = listed_calls(axes->lists[AXIS_SIZE]);
    return !given[PROBLEMS] || read_problems(given[PROBLEMS], given, axes, recording, error);
}

static bool read_sweep(struct run *run, struct error *error) {
    char *const *given = run->given;
    struct recording *recording = &run->schedule.recording;
    struct axes axes = {0};
    bool valid = choose_axes(given, run->has_ranks, &axes, recording, error) &&
                 sweep_expand(&axes, &run->schedule.sweep, error);
    for (enum axis axis = 0; valid && axis < AXIS_COUNT; axis++)
        if (given[axis] || (axis == AXIS_SIZE && given[PROBLEMS]))
            note_likely_mistakes(axis, axes.lists[axis]);
    for (const char *const *reason = run->schedule.sweep.left_out; valid && *reason; reason++)
        say("leaving out the problems that a layout does not suit: %s", *reason);
    if (valid && run->schedule.sweep.calls_multiplied)
        say("the lists make several problems of one that has calls; each gets them all, so choose "
            "among them with --where before you read a total");
    if (valid && recording->left_out_calls && !run->subrun)
        say("%s: the totals will lack %" PRIu64
            " of the program's calls, which it lists as left out",
            given[PROBLEMS], recording->left_out_calls);
    row_set_unless_zero(&run->schedule.common, COLUMN_WORKLOAD_CALLS, recording->calls);
    row_set(&run->schedule.common, COLUMN_PROGRAM, program_words(&recording->run).text);
    char *text = axes_write(&axes);
    row_set(&run->schedule.common, COLUMN_SWEEP_AXES, strlen(text) <= MAX_AXES_BYTES ? text : NULL);
    free(text);
    axes_free(&axes);
    return valid;
}

/* Where `run` writes its rows and samples. */

/* Changes no file. */
static bool choose_files(struct run *run, struct error *error) {
    char *const *given = run->given;
    if (given[RESUME] && (given[FORCE] || !given[OUTPUT]))
        return FAIL(error, "--resume needs --output FILE, and cannot go with --force");
    run->mode = given[RESUME] ? OUTPUT_CONTINUE : given[FORCE] ? OUTPUT_REPLACE : OUTPUT_NEW;
    run->path = given[OUTPUT] && strcmp(given[OUTPUT], "-") == 0 ? NULL : given[OUTPUT];
    if (given[RESUME] && !run->path)
        return FAIL(error, "--resume needs a file, not standard output");
    if (!given[OUTPUT] && !given[DRY_RUN] && isatty(STDOUT_FILENO)) {
        char stamp[32];
        struct tm now;
        strftime(stamp, sizeof stamp, "%Y%m%d-%H%M%S", localtime_r(&(time_t){time(NULL)}, &now));
        snprintf(run->fresh_path, sizeof run->fresh_path, "fftcompare-%s-%.4s.csv", stamp,
                 run->schedule.common.cells[COLUMN_RUN]);
        run->path = run->fresh_path;
    }
    const char *written[] = {run->path, given[SAMPLES]};
    for (size_t i = 0; i < COUNT_OF(written); i++) {
        if (written[i] && !output_check(written[i], run->mode, error))
            return false;
        if (same_file(written[i], given[PROBLEMS]) || same_file(written[i], written[1 - i]))
            return FAIL(error, "%s is named for two purposes", written[i]);
    }
    return true;
}

static bool is_empty(const struct output *output) {
    return !output->regular || lseek(output->descriptor, 0, SEEK_END) == 0;
}

/* Neither file changes unless both can be used. */
static bool open_files(struct run *run, struct error *error) {
    struct schedule *schedule = &run->schedule;
    struct output *results = &schedule->results, *samples = &schedule->samples;
    const char *samples_path = run->given[SAMPLES];
    if (!output_open(results, run->path, run->mode, error) ||
        (samples_path && !output_open(samples, samples_path, run->mode, error)) ||
        (run->mode == OUTPUT_CONTINUE && !schedule_resume(schedule, error)))
        return false;
    if (is_empty(results))
        csv_write_header(results->lines);
    if (samples_path && is_empty(samples))
        fputs(SAMPLES_HEADER, samples->lines);
    return output_commit(results, error) && (!samples_path || output_commit(samples, error)) &&
           output_keep(results, error) && output_keep(samples, error);
}

/* Rows hold no folder, but the commands that are suggested here can. */
static void restore_paths(struct results *results, const struct entries *entries) {
    for (struct series *series = results->series; series < results->series + results->series_count;
         series++)
        for (size_t i = 0; series->paths && i < entries->count; i++)
            if (entries->all[i]->number == cell_number(series->about, COLUMN_ENTRY)) {
                free(series->paths);
                series->paths = must(strdup(entry_paths(entries->all[i], true).text));
            }
}

/* From the file that was written, which must have a row. */
static bool print_summary(const struct run *run, const char *opening) {
    struct comparison comparison = {
        .results.sources = {.paths = (char *const[]){(char *)run->path}, .count = 1}};
    struct findings findings = {0};
    struct error error;
    bool made = comparison_load(&comparison, NULL, false, &error) &&
                findings_make(&findings, &comparison, NULL, &error);
    if (made) {
        restore_paths(&comparison.results, &run->schedule.harness.entries);
        status_line("");
        findings_print_summary(&findings, opening, has_workbooks ? ".xlsx" : ".html");
    } else {
        say("%s", error.text);
    }
    findings_free(&findings);
    comparison_free(&comparison);
    return made;
}

static bool measure(struct run *run, struct error *error) {
    static char farewell[TEXT_BYTES];
    struct schedule *schedule = &run->schedule;
    struct error later;
    int64_t start = clock_now();
    bool has_rows = schedule_pending_rows(schedule) > 0; /* a shard may have none */
    entries_launch(&schedule->harness.entries);
    bool done = open_files(run, error);
    uint64_t rows = schedule_pending_rows(schedule);
    if (done && schedule->results.regular && !run->subrun) {
        snprintf(farewell, sizeof farewell,
                 "\nfftcompare: interrupted; to go on, run it again with "
                 "--output %s --resume\n",
                 run->path);
        handle_interruptions(farewell);
    }
    if (done)
        note_long_streams(schedule);
    done = done && run_schedule(schedule, error);
    done = output_close(&schedule->results, done ? error : &later) && done;
    done = output_close(&schedule->samples, done ? error : &later) && done;
    if (!done || schedule->quiet || run->subrun)
        return done;
    char *written =
        text_format("%" PRIu64 " row%s written to %s in %.1f s, of which %.1f s went on verifying",
                    rows, plural(rows), schedule->results.name, seconds_since(start),
                    schedule->harness.verifier.seconds);
    bool has_summary = has_rows && schedule->results.regular && isatty(STDOUT_FILENO);
    fflush(stdout);
    if (!has_summary || !print_summary(run, written))
        say("%s", written);
    free(written);
    return true;
}

static bool read_ranks(struct run *run, struct error *error) {
    const struct sweep *sweep = &run->schedule.sweep;
    const char *launcher = run->given[LAUNCHER];
    run->ranks = (struct ranks_wish){
        .of_sizes = sweep->own_ranks, .only_of_sizes = true, .launcher = launcher};
    for (size_t i = 0; i < sweep->problem_count; i++)
        run->ranks.only_of_sizes &= !sweep_runs_on(sweep, i, 0, true);
    return (!launcher || launcher[strspn(launcher, " \t")] ||
            FAIL(error, "--launcher is empty; give a command such as 'mpiexec -n %%n'")) &&
           (!run->given[RANKS] || parse_rank_counts(run->given[RANKS], &run->ranks.listed, error));
}

/* Ranks share one transform of several dimensions, which the usual lists do not have. */
static bool suit_sweep_to_ranks(struct run *run, struct error *error) {
    const struct entries *entries = &run->schedule.harness.entries;
    const struct rank_counts *listed = &run->ranks.listed;
    bool had_ranks = run->has_ranks, has_ranks = false;
    for (size_t i = 0; i < entries->count; i++)
        has_ranks |= entries->all[i]->on_ranks;
    if (!has_ranks && (run->ranks.of_sizes.count || listed->count > 1 || listed->all[0] > 1))
        return FAIL(error, "none of these backends runs on ranks; fftw-mpi, mkl-mpi and heffte do, "
                           "and 'fftcompare list' shows which were built");
    if (!has_ranks || had_ranks)
        return true;
    run->has_ranks = true;
    sweep_free(&run->schedule.sweep);
    run->schedule.sweep = (struct sweep){0};
    return read_sweep(run, error);
}

static int carry_out(struct run *run) {
    struct schedule *schedule = &run->schedule;
    struct entries *entries = &schedule->harness.entries;
    struct error error;
    handle_interruptions("");
    run->has_ranks = run->given[RANKS];
    if (!read_settings(run, &error) || !read_sweep(run, &error) || !read_ranks(run, &error) ||
        !choose_files(run, &error) ||
        !entries_open(run->given[BACKEND], run->timeout,
                      run->given[DRY_RUN] ? 1 : schedule->harness.sampler.repeats, &run->ranks,
                      entries, &error))
        return error_report(&error);
    if (run->subrun && run->subrun->preliminary) {
        schedule->harness.watch.warned = ~0u;
        schedule->harness.verifier.judges_nothing = true;
    }
    bool optional = run->subrun && run->subrun->optional;
    entries->named &= !optional;
    bool complete = entries_drop_unavailable(entries);
    if (entries->count == 0) {
        if (complete && !optional)
            say("no backend is usable; 'fftcompare list' says why");
        return EXIT_FINDING;
    }
    suit_settings_to_entries(run);
    if (!suit_sweep_to_ranks(run, &error))
        return complete ? error_report(&error) : EXIT_FINDING;
    schedule_plan(schedule, run->shard, run->shard_count);
    if (run->given[DRY_RUN]) {
        schedule_print(schedule, stdout);
        note_long_streams(schedule);
    } else if (!measure(run, &error)) {
        return error_report(&error);
    }
    return complete && !schedule->finding ? 0 : EXIT_FINDING;
}

static int run(const struct arguments *arguments) {
    struct run state = {.given = arguments->values};
    int status = carry_out(&state);
    schedule_free(&state.schedule);
    return status;
}

/* Runs that other commands make. */

static size_t place_of(const char *flag) {
    size_t place = 0;
    while (place < FLAG_COUNT && strcmp(run_flags[place].name, flag) != 0)
        place++;
    return place;
}

struct subrun subrun_of(const struct flag *flags, const struct arguments *arguments) {
    struct subrun subrun = {0};
    for (size_t i = 0; flags[i].name; i++)
        subrun_set(&subrun, flags[i].name, arguments->values[i]);
    return subrun;
}

void subrun_set(struct subrun *subrun, const char *flag, const char *value) {
    if (place_of(flag) < FLAG_COUNT)
        subrun->given[place_of(flag)] = (char *)value;
}

const char *subrun_get(const struct subrun *subrun, const char *flag) {
    return place_of(flag) < FLAG_COUNT ? subrun->given[place_of(flag)] : NULL;
}

struct subrun subrun_preliminary(struct subrun subrun) {
    subrun.optional = subrun.preliminary = true;
    subrun.given[REPEAT] = "1";
    subrun.given[MAX_TIME] = PRELIMINARY_MAX_TIME;
    subrun.given[NO_ENERGY] = subrun.given[QUIET] = "";
    return subrun;
}

bool subrun_check(const struct subrun *subrun, struct sweep *sweep, struct error *error) {
    struct run state = {.given = subrun->given, .subrun = subrun};
    bool valid =
        read_settings(&state, error) && read_sweep(&state, error) && choose_files(&state, error);
    *sweep = state.schedule.sweep;
    state.schedule.sweep = (struct sweep){0};
    schedule_free(&state.schedule);
    return valid;
}

static bool keep_rows(const struct subrun *subrun, const struct results *results, int descriptor,
                      struct error *error) {
    struct run state = {.given = subrun->given, .subrun = subrun};
    struct output *output = &state.schedule.results;
    struct error later;
    char block[BUFSIZ];
    row_set(&state.schedule.common, COLUMN_RUN, results->rows->run);
    bool kept = choose_files(&state, error) && output_open(output, state.path, state.mode, error);
    for (ssize_t at = 0, bytes; kept && (bytes = pread(descriptor, block, sizeof block, at)) > 0;
         at += bytes)
        fwrite(block, 1, (size_t)bytes, output->lines);
    kept = kept && output_commit(output, error) && output_keep(output, error);
    kept = output_close(output, kept ? error : &later) && kept;
    if (kept && !subrun->given[QUIET])
        say("%zu row%s written to %s", results->count, plural(results->count), output->name);
    schedule_free(&state.schedule);
    return kept;
}

/* Standard output cannot be read back, so the rows first go into a file that has no name. */
int subrun_measure(const struct subrun *subrun, bool kept, struct comparison *rows) {
    static char *const name[] = {"the rows"};
    struct error error;
    int descriptor = shared_file("fftcompare-rows");
    if (descriptor < 0) {
        say("cannot make a file in memory: %s", strerror(errno));
        return EXIT_USAGE;
    }
    struct subrun own = *subrun;
    char *path = own.given[OUTPUT] = path_of_descriptor(descriptor);
    own.given[FORCE] = "";
    struct run state = {own.given, subrun, .schedule.one_block = true};
    int status = carry_out(&state);
    bool has_rows = status != EXIT_USAGE && state.schedule.row_count && !own.given[DRY_RUN];
    schedule_free(&state.schedule);
    rows->results.sources = (struct sources){.paths = &path, .count = 1};
    if (has_rows && (!comparison_load(rows, NULL, false, &error) ||
                     (kept && !keep_rows(subrun, &rows->results, descriptor, &error))))
        status = error_report(&error);
    rows->results.sources.paths = name;
    free(path);
    close(descriptor);
    return status;
}

const struct command run_command = {
    "run",
    NULL,
    "Measure a sweep of sizes and batches on each backend",
    run_flags,
    "  fftcompare --backend cufft,fftw\n"
    "  fftcompare --backend fftw,fftw:threads=all --preset quick --output cpu.csv\n"
    "  fftcompare --backend cufft --size 64x64,2^20 --kind r2c --io roundtrip --lanes 1,3\n",
    run};
