/* fftcompare merge: join results, shards or gearshifft's files into one CSV. */
#include "cli/commands.h"

#include "render/text/warnings_text.h"
#include "render/text/wording.h"
#include "results/merge/merger.h"

enum { FLAG_OUTPUT = SOURCE_FLAG_COUNT, FLAG_FORCE };

static const struct flag flags[] = {
    SOURCE_FLAGS,
    {"--output", "FILE", "where to write; standard output if absent"},
    FORCE_OUTPUT_FLAG,
    {0}};

static void say_what_was_left_out(const struct merger *merger) {
    if (merger->duplicates)
        say("left out %zu duplicate row%s", merger->duplicates, plural(merger->duplicates));
    if (merger->differing)
        say("%zu of them had another time or status than the first, which was kept",
            merger->differing);
    if (merger->reruns)
        say("a shard was run twice: kept the attempt that got furthest, and left out %zu row%s",
            merger->reruns, plural(merger->reruns));
}

static int merge(const struct arguments *arguments) {
    const char *path = arguments->values[FLAG_OUTPUT];
    enum output_mode mode = arguments->values[FLAG_FORCE] ? OUTPUT_REPLACE : OUTPUT_NEW;
    struct sources sources = sources_from(arguments);
    sources.all_shards = !sources.where;
    struct merger merger = {0};
    struct output output = {0};
    struct error error, later;
    bool merged =
        sources_spare(&sources, path, &error) && (!path || output_check(path, mode, &error)) &&
        merger_read(&merger, &sources, &error) && output_open(&output, path, mode, &error) &&
        merger_write(&merger, &output, &error) && output_keep(&output, &error);
    merged = output_close(&output, merged ? &error : &later) && merged;
    int status = merged ? 0 : error_report(&error);
    if (merged)
        say_what_was_left_out(&merger);
    for (size_t i = 0; merged && i < merger.coverage.missing_count; i++) {
        say_missing_rows(&merger.coverage.missing[i]);
        status = EXIT_FINDING;
    }
    merger_free(&merger);
    return status;
}

const struct command merge_command = {"merge",
                                      "FILE...",
                                      "Join results, shards or gearshifft's files into one CSV",
                                      flags,
                                      "  fftcompare merge shard-*.csv --output sweep.csv\n"
                                      "  fftcompare merge gearshifft_cufft.csv >imported.csv\n",
                                      merge};
