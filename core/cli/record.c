/* fftcompare record: write down the transforms that a program runs. */
#include "cli/commands.h"

#include "base/memory.h"
#include "csv/output.h"
#include "render/text/wording.h"
#include "workload/watched.h"
#include "workload/workload.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

enum { FLAG_OUTPUT, FLAG_FORCE };
enum { MOST_REASONS = 10 };

static const struct flag flags[] = {
    {"--output", "FILE", "where to write the problems"}, FORCE_OUTPUT_FLAG, {0}};

static void say_why_nothing_was_seen(const struct tally *tally) {
    if (tally->plans)
        say("saw no transforms: the program made plans, but either executed none or fetched its "
            "functions with dlopen and dlsym");
    else if (!tally->processes)
        say("saw no transforms: the program did not load the recorder. Static linking prevents "
            "that, and so does a set-user-ID program or one for another architecture; a library "
            "that it opens with dlopen is then out of sight too");
    else
        say("saw no transforms through FFTW or cuFFT. The program may use another library, have "
            "them built in by static linking, fetch their functions with dlopen and dlsym, or run "
            "them in a process that does not inherit LD_PRELOAD");
}

static void say_what_was_seen(const struct workload *workload, const char *path) {
    size_t problems = 0, reasons = 0;
    uint64_t calls = 0;
    for (size_t i = 0; i < workload->texts.count; i++) {
        const struct workload_item *item = &workload->items[i];
        if (!item->left_out) {
            problems++;
            calls += item->calls;
        } else if (reasons++ < MOST_REASONS) {
            say("left out %" PRIu64 " call%s of %s", item->calls, plural(item->calls), item->text);
        }
    }
    if (reasons > MOST_REASONS)
        say("left out %zu more, which %s lists", reasons - MOST_REASONS, path);
    if (problems)
        say("recorded %" PRIu64 " call%s of %zu problem%s; measure them with --problems %s", calls,
            plural(calls), problems, plural(problems), path);
}

static bool save(const struct watched *watched, const char *program, struct output *output,
                 struct error *error) {
    struct workload workload = {0};
    workload_add_tally(&workload, watched->tally);
    workload_sort(&workload);
    workload_write(&workload, output->lines);
    bool saved = output_commit(output, error) && output_keep(output, error);
    if (watched->signal)
        say("%s was ended by signal %d (%s); keeping what it ran until then", program,
            watched->signal, strsignal(watched->signal));
    if (watched->left_processes)
        say("%s left processes running; what they do from now on is not recorded", program);
    if (saved && workload.texts.count)
        say_what_was_seen(&workload, output->name);
    else if (saved)
        say_why_nothing_was_seen(watched->tally);
    workload_free(&workload);
    return saved;
}

static int record(const struct arguments *arguments) {
    const char *path = arguments->values[FLAG_OUTPUT];
    enum output_mode mode = arguments->values[FLAG_FORCE] ? OUTPUT_REPLACE : OUTPUT_NEW;
    struct error error, later;
    if (!path || !arguments->operand_count) {
        error_set(&error, "record needs %s: fftcompare record --output FILE -- COMMAND...",
                  path ? "a command to run" : "a file to write");
        return error_report(&error);
    }
    if (strcmp(path, "-") == 0) {
        error_set(&error, "standard output is the program's; give --output the name of a file");
        return error_report(&error);
    }
    char **words = allocate(arguments->operand_count + 1, sizeof *words);
    memcpy(words, arguments->operands, arguments->operand_count * sizeof *words);
    struct output output = {0};
    struct watched watched = {0};
    bool saved = output_open(&output, path, mode, &error) &&
                 watch_command(words, &watched, &error) && save(&watched, *words, &output, &error);
    saved = output_close(&output, saved ? &error : &later) && saved;
    int status = saved ? 0 : error_report(&error);
    watched_free(&watched);
    free(words);
    return watched.status ? watched.status : status;
}

const struct command record_command = {
    "record",
    "-- COMMAND...",
    "Write down the transforms that a program runs, as a --problems file",
    flags,
    "  fftcompare record --output mine.csv -- gmx mdrun -nsteps 1000\n"
    "  fftcompare --problems mine.csv --backend fftw,mkl --output times.csv\n",
    record};
