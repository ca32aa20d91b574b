/* fftcompare advise */
#include "cli/commands.h"

#include "base/memory.h"
#include "base/text.h"
#include "cli/run.h"
#include "render/text/advice_text.h"
#include "run/shortlist.h"
#include "sweep/layouts.h"
#include "sweep/paddings.h"

#include <stdlib.h>

enum { SIZE, SEARCH_TIME, REPEAT };

#define DEFAULT_SEARCH_TIME "6"
#define DEFAULT_REPEATS "7"

/* From this many points in a batch, a repeat takes seconds, so there are fewer of them and of
 * sizes. */
#define LARGE_POINTS (1 << 22)
#define LARGE_REPEATS "5"
enum { RIVALS = 6, LARGE_RIVALS = 4 };

/* All but --search-time go to `run`, by name. */
static const struct flag flags[] = {
    [SIZE] = {"--size", "SIZE", "the size that you have: 1009, 211x211x211"},
    [SEARCH_TIME] = {"--search-time", "S",
                     "for each backend to choose the sizes worth measuring [" DEFAULT_SEARCH_TIME
                     "]"},
    [REPEAT] = {"--repeat", "N",
                "times that each size is set up afresh and measured [" DEFAULT_REPEATS
                "; " LARGE_REPEATS " if large]"},
    BACKEND_FLAG,
    {"--batch", "N", "transforms in one call [1]"},
    {"--kind", "NAME", "as for 'run', but one value [c2c]"},
    {"--precision", "NAME", "likewise [single]"},
    {"--placement", "NAME", "likewise [out]"},
    {"--layout", "NAME", "likewise [contiguous]"},
    {"--io", "NAME", "likewise [resident]"},
    {"--host-memory", "NAME", "likewise [pinned]"},
    {"--lanes", "N", "likewise [1]"},
    {"--input-type", "NAME", "likewise [float]"},
    {"--work", "NAME", "likewise [fft]"},
    {"--cache", "NAME", "likewise [warm]"},
    REPLAN_FLAG,
    {"--max-time", "S", "sampling time for all a row's repeats, as for 'run'"},
    TIMEOUT_FLAG,
    NO_ENERGY_FLAG,
    CSV_FLAG,
    LABEL_FLAG,
    SEED_FLAG,
    {"--dry-run", NULL, "list the sizes that might be tried, and measure nothing"},
    FORCE_FLAG,
    {"--quiet", NULL, "print only the advice, warnings and errors"},
    {NULL, NULL, NULL},
};

struct advising {
    double search_seconds;
    bool repeats_given;
    struct scenario scenario;
    struct advice advice[MAX_WORKERS + 1]; /* by entry */
};

static bool accept_sweep(const struct sweep *sweep, struct error *error) {
    if (sweep->problem_count > 1 || sweep->scenario_count > 1)
        return FAIL(error, "advise takes one size, and one value for each flag but --backend");
    if (!problem_is_defined(sweep->problems))
        return FAIL(error, "%s is not defined for a dimension of 1",
                    kind_name(sweep->problems->kind));
    return sweep->problems->layout_name != LAYOUT_STRIDES ||
           FAIL(error, "strides suit only one size, so it cannot be padded; give a named --layout");
}

static int by_points(const void *a, const void *b) {
    uint64_t x = problem_points(a), y = problem_points(b);
    return x != y ? (x > y) - (x < y) : text_order(size_phrase(a).text, size_phrase(b).text);
}

static char *choose_sizes(void *context, struct schedule *schedule, bool dry) {
    struct advising *advising = context;
    struct fc_problem padded[MOST_PADDINGS];
    bool chosen[MOST_PADDINGS] = {0};
    size_t count = list_paddings(schedule->sweep.problems, padded), kept = 0;
    advising->scenario = schedule->sweep.scenarios[0];
    bool large =
        problem_points(schedule->sweep.problems) * schedule->sweep.problems->batch >= LARGE_POINTS;
    if (!advising->repeats_given)
        schedule->harness.sampler.repeats =
            (unsigned)strtoul(large ? LARGE_REPEATS : DEFAULT_REPEATS, NULL, 10);
    if (!dry)
        choose_shortlist(schedule, padded, count, large ? LARGE_RIVALS : RIVALS,
                         advising->search_seconds, chosen);
    for (size_t i = 0; i < count; i++)
        if (dry || chosen[i])
            padded[kept++] = padded[i];
    qsort(padded, kept, sizeof *padded, by_points);

    char sizes[(MOST_PADDINGS + 1) * 32];
    TEXT_COPY(sizes, size_phrase(schedule->sweep.problems).text);
    for (size_t i = 0; i < kept; i++)
        text_append(sizes, sizeof sizes, ",%s", size_phrase(&padded[i]).text);
    return must(strdup(sizes));
}

static void take_trial(void *context, const struct trial *trial) {
    advice_add(&((struct advising *)context)->advice[trial->entry->number], trial);
}

static void print_advice(void *context, FILE *to) {
    const struct advising *advising = context;
    advice_print(advising->advice, COUNT_OF(advising->advice), &advising->scenario, to);
}

static int advise(const struct arguments *arguments) {
    struct advising advising = {.repeats_given = arguments->values[REPEAT]};
    struct error error;
    if (!((arguments->values[SIZE] ||
           FAIL(&error, "advise needs the size that you have, as in --size 211x211x211")) &&
          flag_positive(&flags[SEARCH_TIME], arguments->values[SEARCH_TIME], DEFAULT_SEARCH_TIME,
                        &advising.search_seconds, &error)))
        return error_report(&error);
    struct contest contest = {.context = &advising,
                              .axes = "batch=1 io=resident",

                              .accept = accept_sweep,
                              .choose_sizes = choose_sizes,
                              .take_trial = take_trial,
                              .conclude = print_advice};
    int status = run_contest(flags, arguments, &contest);
    for (size_t i = 0; i < COUNT_OF(advising.advice); i++)
        free(advising.advice[i].candidates);
    return status;
}

const struct command advise_command = {
    "advise",
    NULL,
    "Find the fastest size to pad to",
    flags,
    "  fftcompare advise --size 211x211x211 --backend fftw\n"
    "  fftcompare advise --size 10007 --kind r2c --batch 64 --backend cufft --output padding.csv\n",
    advise};
