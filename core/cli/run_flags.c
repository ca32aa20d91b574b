#include "cli/run_flags.h"

#include "base/clock.h"
#include "base/text.h"
#include "cli/stream_flags.h"
#include "sweep/shards.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <sys/random.h>

/* Telling two backends apart takes narrower intervals than timing one. */
#define DEFAULT_MAX_TIME "0.3"
#define LONE_MAX_TIME "0.08"
#define LONE_REPEAT_TIME "0.03"
#define DEFAULT_REPEATS "5"
#define DEFAULT_TARGET_ERROR "2"

#define AXIS_FLAG(id, column, name, fallback, help, ...)                                           \
    {"--" name, sizeof(fallback) > 1 ? "LIST" : "N",                                               \
     sizeof(fallback) > 1 ? help " [" fallback "]" : (help)},

const struct flag run_flags[FLAG_COUNT + 1] = {
    AXES(AXIS_FLAG) /* and then */
        [BACKEND] = BACKEND_FLAG,
    [PRESET] = {"--preset", "NAME", "a named sweep; 'fftcompare list' shows them"},
    [PROBLEMS] = {"--problems", "FILE", "instead of --size: one problem a line, or a table"},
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

bool read_settings(struct run *run, struct error *error) {
    char *const *given = run->given;
    struct bench *bench = &run->schedule.bench;
    uint64_t seed = 1, repeats, identity = (uint64_t)clock_now();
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
                       &bench->sampler.max_seconds, error) ||
        !flag_positive(&run_flags[TARGET_ERROR], given[TARGET_ERROR], DEFAULT_TARGET_ERROR,
                       &bench->sampler.target_error, error) ||
        !flag_positive(&run_flags[TIMEOUT], given[TIMEOUT], DEFAULT_TIMEOUT, &run->timeout, error))
        return false;
    bench->sampler.target_error /= 100;
    bench_begin(bench, (uint32_t)seed, given[QUIET]);
    bench->sampler.repeats = (unsigned)repeats;
    bench->notes.replan = given[REPLAN];
    bench->energy = !given[NO_ENERGY];
    run->schedule.quiet = given[QUIET];
    (void)!getrandom(&identity, sizeof identity, 0);
    row_set(&run->schedule.common, COLUMN_RUN, tag_of(identity).text);
    row_set(&run->schedule.common, COLUMN_LABEL, given[LABEL]);
    row_set_integer(&run->schedule.common, COLUMN_SEED, seed);
    return read_stream_flags(given[TAIL], given[RATE], &run->schedule, error) &&
           read_shard(given[SHARD] ? given[SHARD] : "1/1", run, error);
}

void suit_settings_to_entries(struct run *run) {
    struct bench *bench = &run->schedule.bench;
    if (bench->entries.count == 1 && !run->given[MAX_TIME])
        bench->sampler.max_seconds = fmin(strtod(LONE_REPEAT_TIME, NULL) * bench->sampler.repeats,
                                          strtod(LONE_MAX_TIME, NULL));
}
