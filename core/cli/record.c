/* fftcompare record: write down the transforms that a program runs. */
#include "cli/commands.h"

#include "base/memory.h"
#include "base/text.h"
#include "csv/output.h"
#include "render/text/wording.h"
#include "workload/watched.h"
#include "workload/workload.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

enum { FLAG_OUTPUT, FLAG_FORCE };

static const struct flag flags[] = {
    {"--output", "FILE", "where to write the problems; %r stands for an MPI rank"},
    FORCE_OUTPUT_FLAG,
    {0}};

#define RANK_MARK "%r"

/* As Open MPI, PMIx, MPICH and Slurm tell it. NULL outside them all. */
static const char *own_rank(void) {
    static const char *const names[] = {"OMPI_COMM_WORLD_RANK", "PMIX_RANK", "PMI_RANK",
                                        "SLURM_PROCID"};
    uint64_t rank;
    for (size_t i = 0; i < COUNT_OF(names); i++)
        if (getenv(names[i]) && text_to_integer(getenv(names[i]), &rank))
            return getenv(names[i]);
    return NULL;
}

/* For the caller to free. */
static char *with_rank(const char *pattern) {
    char *path = must(strdup(pattern));
    for (char *mark; (mark = strstr(path, RANK_MARK));) {
        char *next = text_format("%.*s%s%s", (int)(mark - path), path,
                                 own_rank() ? own_rank() : "0", mark + strlen(RANK_MARK));
        free(path);
        path = next;
    }
    return path;
}

static void say_what_was_seen(const struct workload *workload, const char *path) {
    const struct program_run *run = &workload->run;
    size_t problems = 0;
    uint64_t calls = 0;
    for (; problems < workload->count && !workload->items[problems].left_out; problems++)
        calls += workload->items[problems].calls;
    char share[64] = "";
    if (problems && strcmp(workload->items->usage.library, "cufft") != 0)
        text_append(share, sizeof share, ", %.0f%% of the run",
                    100 * run->transform_s / run->wall_s);
    if (problems)
        say("recorded %" PRIu64 " call%s of %zu problem%s%s; measure them with --problems %s, and "
            "among the backends %s",
            calls, plural(calls), problems, plural(problems), share, path,
            backend_like(&workload->items->usage).text);
}

static bool save(const struct watched *watched, const char *program, bool of_a_rank,
                 struct output *output, struct error *error) {
    struct workload workload = {0};
    watched_workload(watched, &workload);
    workload.run.ranks = of_a_rank;
    workload_write(&workload, 0, workload.count, output->lines);
    bool saved = output_commit(output, error) && output_keep(output, error);
    watched_say_what_is_amiss(watched, program, &workload);
    if (saved)
        say_what_was_seen(&workload, output->name);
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
    char **words = arguments_words(arguments), *own_path = with_rank(path);
    bool of_a_rank = own_rank() && strstr(path, RANK_MARK);
    struct output output = {0};
    struct watched watched = {0};
    bool opened = output_open(&output, own_path, mode, &error);
    if (!opened && own_rank() && !of_a_rank)
        error_set(&error, "%s. Each MPI rank needs a file of its own: put %s in the name",
                  error.text, RANK_MARK);
    bool saved = opened && watch_command(words, true, &watched, &error) &&
                 save(&watched, *words, of_a_rank, &output, &error);
    saved = output_close(&output, saved ? &error : &later) && saved;
    int status = saved ? 0 : error_report(&error);
    watched_free(&watched);
    free(own_path);
    free(words);
    return watched.status ? watched.status : status;
}

const struct command record_command = {
    "record",
    "-- COMMAND...",
    "Write down the transforms that a program runs, as a --problems file",
    flags,
    "  fftcompare record --output mine.csv -- gmx mdrun -nsteps 1000\n"
    "  fftcompare --problems mine.csv --backend fftw,mkl --output times.csv\n"
    "  mpirun fftcompare record --output rank-%r.csv -- lmp -in in.peptide\n",
    record};
