#include "base/clock.h"
#include "base/memory.h"
#include "base/text.h"
#include "cli/advise_program.h"
#include "cli/commands.h"
#include "render/text/advice_text.h"
#include "sweep/layouts.h"
#include "sweep/paddings.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <sys/param.h>
#include <unistd.h>

enum { WISDOM, SEARCH_TIME, REPEAT };

#define DEFAULT_SEARCH_TIME "6"
#define PROGRAM_SEARCH_TIME "20"
#define DEFAULT_REPEATS "7"

/* From this many points in a batch, a repeat takes seconds, so there are fewer of them and of
 * sizes. */
#define LARGE_POINTS (1 << 22)
#define LARGE_REPEATS "5"
enum { RIVALS = 6, LARGE_RIVALS = 4, FEWEST_A_BACKEND = 2 };

/* All but the first two go to `run`, by name. Those from --size on are not for a program. */
static const struct flag flags[] = {
    [WISDOM] = {"--wisdom", "FILE", "where to keep FFTW's plans for a program [PROGRAM.wisdom]"},
    [SEARCH_TIME] = {"--search-time", "S",
                     "for each backend to choose sizes [" DEFAULT_SEARCH_TIME
                     "], or FFTW a program's plans [" PROGRAM_SEARCH_TIME "]"},
    [REPEAT] = {"--repeat", "N",
                "times that each case is set up afresh and measured [" DEFAULT_REPEATS
                "; " LARGE_REPEATS " if large; for a program 5 or 11]"},
    BACKEND_FLAG,
    REPLAN_FLAG,
    {"--max-time", "S", "sampling time for all a row's repeats, as for 'run'"},
    TIMEOUT_FLAG,
    NO_ENERGY_FLAG,
    CSV_FLAG,
    LABEL_FLAG,
    SEED_FLAG,
    FORCE_FLAG,
    {"--quiet", NULL, "print only the advice, warnings and errors"},
    {"--size", "SIZE", "instead of a program, the size that you have: 1009, 211x211x211"},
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
    {"--dry-run", NULL, "list the sizes that might be tried, and measure nothing"},
    {NULL, NULL, NULL},
};

/* The given size, and then its paddings. */
struct sizes {
    struct fc_problem all[1 + MOST_PADDINGS];
    size_t count;
};

static int measure_sizes(struct subrun subrun, const struct fc_problem *problems, size_t count,
                         bool kept, struct comparison *rows) {
    char list[(1 + MOST_PADDINGS) * 64] = "";
    for (size_t i = 0; i < count; i++)
        text_append(list, sizeof list, "%s%s", i ? "," : "", size_phrase(&problems[i]).text);
    subrun_set(&subrun, "--size", list);
    return subrun_measure(&subrun, kept, rows);
}

/* The shortlist comes from quick runs. */

/* The first look at each size may take this share of the time. */
#define FIRST_LOOK_SHARE 0.5
enum { MOST_LOOKS = 3, MOST_ENTRIES = 256 };

struct search {
    struct subrun subrun;
    const struct fc_problem *paddings; /* the most promising first */
    size_t count, tried;
    size_t entries, places;
    /* By entry. Whatever disturbs a turn slows it, so each is the fastest yet; 0 if there is none.
     */
    double times_us[MOST_ENTRIES][MOST_PADDINGS];
    bool faulty[MOST_PADDINGS]; /* such a size is measured, so that a row shows the fault */
    int status;
};

static void look_at(struct search *search, const bool *chosen) {
    struct fc_problem problems[MOST_PADDINGS];
    struct comparison rows = {0};
    size_t count = 0;
    for (size_t i = 0; i < search->count; i++)
        if (chosen[i])
            problems[count++] = search->paddings[i];
    search->status = measure_sizes(search->subrun, problems, count, false, &rows);
    search->entries = MIN(rows.results.series_count, MOST_ENTRIES);
    for (size_t e = 0; e < search->entries; e++)
        for (size_t i = 0; i < search->count; i++) {
            const struct result *row = row_at_size(&rows.results.series[e], &search->paddings[i]);
            double *best = &search->times_us[e][i];
            if (row && row->good && (*best <= 0 || row->min_us < *best))
                *best = row->min_us;
            search->faulty[i] |= row && status_is_finding(row->status);
        }
    comparison_free(&rows);
}

/* Each entry's `factor` times its share of the places go to its fastest sizes. Gives the most
 * places that one of them could not fill. */
static size_t choose_fastest(const struct search *search, size_t factor, bool *chosen) {
    size_t wanted = factor * MAX(search->places / MAX(search->entries, 1), FEWEST_A_BACKEND);
    size_t unfilled = search->entries ? 0 : wanted;
    for (size_t e = 0; e < search->entries; e++) {
        const double *times = search->times_us[e];
        size_t filled = 0;
        for (size_t i = 0; i < search->tried; i++) {
            size_t ahead = 0;
            for (size_t k = 0; k < search->tried; k++)
                ahead += times[k] > 0 && (times[k] < times[i] || (times[k] == times[i] && k < i));
            chosen[i] |= times[i] > 0 && ahead < wanted;
            filled += times[i] > 0 && ahead < wanted;
        }
        unfilled = MAX(unfilled, wanted - filled);
    }
    return unfilled;
}

/* Each run takes as many sizes as the earlier ones say that there is time for. */
static void look_for(struct search *search, double seconds) {
    int64_t start = clock_now();
    for (size_t next = 1; next && search->tried < search->count;) {
        bool chosen[MOST_PADDINGS] = {0};
        if (seconds_since(start) >= seconds * (double)MAX(search->entries, 1))
            return;
        for (; next && search->tried < search->count; next--)
            chosen[search->tried++] = true;
        look_at(search, chosen);
        double each = seconds_since(start) / (double)search->tried;
        double left = FIRST_LOOK_SHARE * seconds * (double)search->entries - seconds_since(start);
        next = (size_t)fmin(fmax(left / each, 0), 4 * (double)search->tried);
    }
    double last = 0;
    for (size_t look = 1; look < MOST_LOOKS && search->tried > search->places; look++) {
        bool chosen[MOST_PADDINGS] = {0};
        int64_t now = clock_now();
        if (choose_fastest(search, MOST_LOOKS + 1 - look, chosen) > search->places * 2 ||
            seconds_since(start) + last >= seconds * (double)search->entries)
            return;
        look_at(search, chosen);
        last = seconds_since(now);
    }
}

/* Drops the paddings that are not worth measuring. False after a mistake, which has been said. */
static bool keep_shortlist(struct subrun subrun, struct sizes *sizes, size_t places,
                           double seconds) {
    struct search *search = allocate(1, sizeof *search);
    *search = (struct search){subrun_preliminary(subrun), sizes->all + 1, sizes->count - 1,
                              .places = places};
    if (search->count > places)
        look_for(search, seconds);
    bool chosen[MOST_PADDINGS] = {0};
    size_t unfilled = choose_fastest(search, 1, chosen), kept = 1;
    for (size_t i = 0; i < search->count; i++)
        if (chosen[i] || search->faulty[i] || (i >= search->tried && i < search->tried + unfilled))
            sizes->all[kept++] = search->paddings[i];
    sizes->count = kept;
    bool valid = search->status != EXIT_USAGE;
    free(search);
    return valid;
}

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

static int compare_paddings(struct subrun subrun, const struct sweep *sweep, double seconds) {
    struct sizes sizes = {.all = {*sweep->problems}};
    sizes.count = 1 + list_paddings(sizes.all, sizes.all + 1);
    /* The size may have carried settings of its own, which its rivals need too. */
    struct phrase texts[AXIS_COUNT];
    for (enum axis axis = 0; axis < AXIS_COUNT; axis++)
        if (axis == AXIS_BATCH || axis_infos[axis].role == ROLE_PROBLEM) {
            texts[axis] = axis_text(axis, sizes.all, sweep->scenarios);
            subrun.given[axis] = texts[axis].text;
        }
    bool large = problem_points(sizes.all) * sizes.all->batch >= LARGE_POINTS;
    if (!subrun_get(&subrun, "--dry-run") &&
        !keep_shortlist(subrun, &sizes, large ? LARGE_RIVALS : RIVALS, seconds))
        return EXIT_USAGE;
    qsort(sizes.all + 1, sizes.count - 1, sizeof *sizes.all, by_points);
    if (!subrun_get(&subrun, "--repeat"))
        subrun_set(&subrun, "--repeat", large ? LARGE_REPEATS : DEFAULT_REPEATS);
    struct comparison rows = {0};
    int status = measure_sizes(subrun, sizes.all, sizes.count, true, &rows);
    const char *output = subrun_get(&subrun, "--output");
    bool rows_in_file = output ? strcmp(output, "-") != 0 : isatty(STDOUT_FILENO);
    if (rows.results.count)
        advice_print(&rows.results, sizes.all, sizes.count, sweep->scenarios,
                     rows_in_file ? stdout : stderr);
    comparison_free(&rows);
    return status;
}

static int advise_size(struct subrun subrun, double search_seconds) {
    struct sweep sweep = {0};
    struct error error;
    if (!subrun_get(&subrun, "--batch"))
        subrun_set(&subrun, "--batch", "1");
    if (!subrun_get(&subrun, "--io"))
        subrun_set(&subrun, "--io", "resident");
    int status = subrun_check(&subrun, &sweep, &error) && accept_sweep(&sweep, &error)
                     ? compare_paddings(subrun, &sweep, search_seconds)
                     : error_report(&error);
    sweep_free(&sweep);
    return status;
}

static bool asks_one_thing(const struct arguments *arguments, const struct subrun *subrun,
                           struct error *error) {
    bool of_size = false;
    for (size_t i = 0; arguments->operand_count && flags[i].name; i++)
        if ((of_size |= strcmp(flags[i].name, "--size") == 0) && arguments->values[i])
            return FAIL(error, "%s is for advice on a size, and '%s' was taken for a program",
                        flags[i].name, *arguments->operands);
    if (!arguments->operand_count && !subrun_get(subrun, "--size"))
        return FAIL(error, "advise needs the size that you have, as in --size 211x211x211, or a "
                           "program, as in -- pw.x -in silicon.in");
    return arguments->operand_count || !arguments->values[WISDOM] ||
           FAIL(error, "--wisdom is for a program; for a size, use --backend fftw:wisdom=FILE");
}

static int advise(const struct arguments *arguments) {
    struct subrun subrun = subrun_of(flags, arguments);
    struct error error;
    double seconds;
    if (!asks_one_thing(arguments, &subrun, &error) ||
        !flag_positive(&flags[SEARCH_TIME], arguments->values[SEARCH_TIME],
                       arguments->operand_count ? PROGRAM_SEARCH_TIME : DEFAULT_SEARCH_TIME,
                       &seconds, &error))
        return error_report(&error);
    if (!arguments->operand_count)
        return advise_size(subrun, seconds);
    char **words = arguments_words(arguments);
    int status = advise_program(subrun, arguments->values[WISDOM], seconds, words);
    free(words);
    return status;
}

const struct command advise_command = {
    "advise",
    "[-- COMMAND...]",
    "Say how to make a program faster, or which size to pad to",
    flags,
    "  fftcompare advise -- pw.x -in silicon.in\n"
    "  fftcompare advise --size 211x211x211 --backend fftw\n"
    "  fftcompare advise --size 10007 --kind r2c --batch 64 --backend cufft --output padding.csv\n",
    advise};
