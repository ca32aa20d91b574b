#include "render/text/warnings_text.h"

#include "base/text.h"
#include "csv/statistics.h"
#include "render/text/commands.h"
#include "render/text/wording.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

enum { FEWEST_MORE_REPEATS = 20 };

static void tell_missing(struct view *view, const struct missing_rows *missing) {
    const char *path = view->results->files.all[missing->file].path;
    document_add(view->document, BLOCK_WARNING,
                 "Incomplete: %" PRIu64 " of %" PRIu64 " rows %s missing from the %s in %s",
                 missing->count, missing->total, missing->count == 1 ? "is" : "are",
                 missing->run ? "run" : "sweep",
                 strcmp(path, "-") == 0 ? "standard input"
                 : view->shared         ? file_name_of(path)
                                        : path);
    document_extend(view->document, "%s. Run %s again with --resume to complete it.",
                    view->findings->workloads.withheld ? ", so the workload gets no total" : "",
                    missing->run ? "its command" : "each unfinished shard");
}

void describe_missing(struct view *view) {
    const struct coverage *coverage = &view->results->coverage;
    size_t shown = view_take(view, LIMIT_MISSING, coverage->missing_count);
    for (size_t i = 0; i < shown; i++)
        tell_missing(view, &coverage->missing[i]);
    if (shown < coverage->missing_count)
        document_extend(view->document, " Rows are missing from %zu more.",
                        coverage->missing_count - shown);
}

static void say_problems(const struct missing_rows *missing) {
    struct missing_problems found = find_missing_problems(missing);
    for (size_t i = 0; i < found.count; i++)
        say("  %s: %" PRIu64 " of its %" PRIu64 " rows, from sweep_row %" PRIu64,
            problem_phrase(&found.problems[i]).text,
            found.ranges[i].last - found.ranges[i].first + 1, found.rows_each,
            found.ranges[i].first);
    if (found.more)
        say("  and more; the run's command with --dry-run lists every row");
}

void say_missing_rows(const struct missing_rows *missing) {
    char list[LISTED_RANGES * 48] = "";
    for (size_t i = 0; i < missing->range_count && i < LISTED_RANGES; i++) {
        text_append(list, sizeof list, "%s%" PRIu64, i ? ", " : "", missing->ranges[i].first);
        if (missing->ranges[i].last > missing->ranges[i].first)
            text_append(list, sizeof list, "-%" PRIu64, missing->ranges[i].last);
    }
    const char *label = missing->label;
    say("sweep %.64s%s%.200s: %" PRIu64 " of %" PRIu64 " rows %s missing%s%s%s", missing->sweep,
        *label ? ", label " : "", label, missing->count, missing->total,
        missing->count == 1 ? "is" : "are", *list ? ": sweep_row " : "", list,
        missing->range_count > LISTED_RANGES ? " and more" : "");
    say_problems(missing);
}

static const char *name_in(const struct view *view, const struct series *series) {
    return view_name(view, series, series->name);
}

/* "a, b and 3 more" */
static void list_series(struct view *view, const struct warning *warning, size_t first) {
    struct document *document = view->document;
    size_t listed = MIN(warning->series_count, LISTED_SERIES);
    for (size_t i = first; i < listed; i++)
        document_extend(document, "%s%s",
                        i == first                       ? ""
                        : i + 1 == warning->series_count ? " and "
                                                         : ", ",
                        name_in(view, warning->series[i]));
    if (listed < warning->series_count)
        document_extend(document, " and %zu more", warning->series_count - listed);
}

static void tell_others(struct view *view, const struct warning *warning, const char *one,
                        const char *several) {
    struct document *document = view->document;
    if (warning->series_count < 2)
        return;
    document_extend(document, " So %s ", warning->series_count > 2 ? several : one);
    list_series(view, warning, 1);
    document_extend(document, ".");
}

/* Ends a sentence with a command that does it, or else with how to change the user's own. */
static bool tell_how(struct view *view, const struct series *const *series, size_t count,
                     const struct series *all_cores, const char *change) {
    struct document trial = {0};
    struct view trying = *view;
    trying.document = &trial;
    bool known = tell_rerun(&trying, series, count, all_cores);
    document_clear(&trial);
    if (known)
        document_extend(view->document, ":");
    else
        document_extend(view->document, ": run your command again with %s.", change);
    return known && tell_rerun(view, series, count, all_cores);
}

static void tell_noise(struct view *view, const struct warning *warning) {
    const struct series *const *series = warning->series;
    size_t repeats =
        MIN(MAX(FEWEST_MORE_REPEATS, 2 * series[0]->rows->repeats->count), MAX_REPEATS);
    bool apart = warning->series_count > 1 && series[0]->rows->run != series[1]->rows->run &&
                 (series[0]->hardware_number != series[1]->hardware_number ||
                  series[0]->library_number == series[1]->library_number);
    char change[32];
    snprintf(change, sizeof change, "--repeat %zu", repeats);
    document_add(view->document, BLOCK_WARNING, "Noise leaves the winner open. Measure more, on %s",
                 apart ? "idle machines" : "an idle machine");
    if (apart)
        document_extend(view->document, ": run each command again with %s.", change);
    else if (tell_how(view, series, warning->series_count, NULL, change))
        document_extend(view->document, " %s", change);
}

static void tell_idle_cores(struct view *view, const struct warning *warning) {
    const struct series *series = warning->series[0], *both[] = {warning->ahead, series};
    bool together = warning->ahead->rows->run == series->rows->run && !warning->ahead->claim;
    char *change = text_format("%s:%s=all", cell_text(series->about, COLUMN_BACKEND),
                               cell_text(series->about, COLUMN_THREADS_OPTION));
    document_add(view->document, BLOCK_WARNING,
                 "%s ran on 1 of %s cores, and is %sx slower than %s. With them all it may win",
                 name_in(view, series), cell_text(series->about, COLUMN_CORES),
                 figure_phrase(warning->factor).text, name_in(view, warning->ahead));
    tell_how(view, both + !together, 1u + together, series, change);
    free(change);
}

static void tell_modest_build(struct document *document, const struct warning *warning) {
    const struct series *series = warning->series[0];
    const char *sets = cell_text(series->about, COLUMN_UNUSED_INSTRUCTIONS);
    document_add(document, BLOCK_WARNING, "%s was built without ",
                 cell_text(series->about, COLUMN_BACKEND));
    for (const char *space; (space = strchr(sets, ' ')); sets = space + 1)
        document_extend(document, "%.*s%s", (int)(space - sets), sets,
                        strchr(space + 1, ' ') ? ", " : " and ");
    document_extend(document, "%s, which %s has. A build for that processor may overtake %s.", sets,
                    series->hardware, warning->ahead->name);
}

void tell_warning(struct view *view, const struct warning *warning) {
    static const char *const grounds[WARNING_KINDS] = {
        [WARNING_ONE_RUN] =
            "Rows without repeats rest on one run, and get a wide margin across runs.",
        [WARNING_BEST_TIMES] = "Best times are compared with best times.",
        [WARNING_SINGLE_EXECUTIONS] = "Single executions are compared with single executions.",
        [WARNING_TIMING_UNKNOWN] = "Some rows do not say how they were timed.",
        [WARNING_TAKEN_AS_EXACT] = "A time without an interval is taken as exact."};
    struct document *document = view->document;
    const struct result *row = warning->row;
    switch (warning->kind) {
    case WARNING_FAILURES:
        document_add(document, BLOCK_WARNING,
                     "%zu row%s failed or gave a wrong result: ", warning->count,
                     plural(warning->count));
        list_series(view, warning, 0);
        document_extend(document, ".");
        break;
    case WARNING_OVERSUBSCRIBED:
        document_add(document, BLOCK_WARNING, "Ignore the times of ");
        list_series(view, warning, 0);
        document_extend(document, ": %s.",
                        warning->series[0]->ranks ? "there were too few cores for the ranks"
                                                  : "one card stood for several");
        break;
    case WARNING_STALLS:
        document_add(
            document, BLOCK_WARNING,
            "%s stalls again and again, so its mean time counts: %s at %s, where its median is %s.",
            name_in(view, warning->series[0]), time_phrase(row->time_us).text,
            case_phrase(row->size, row->batch).text, time_phrase(row->median_us).text);
        tell_others(view, warning, "does", "do");
        break;
    case WARNING_DISTURBED:
        document_add(document, BLOCK_WARNING,
                     "%zu row%s flagged busy or throttled, and may be too slow: ", warning->count,
                     warning->count == 1 ? " is" : "s are");
        list_series(view, warning, 0);
        document_extend(document, ".");
        break;
    case WARNING_NOISE:
        tell_noise(view, warning);
        break;
    case WARNING_INACCURACY:
        document_add(document, BLOCK_WARNING,
                     "%s is less accurate: its error is up to %sx its rivals' (%.2g at %s), and "
                     "%dx or more in %zu of %zu case%s.",
                     name_in(view, warning->series[0]), figure_phrase(warning->factor).text,
                     row->error_l2, case_phrase(row->size, row->batch).text, SEVERAL_TIMES,
                     warning->count, warning->of, plural(warning->of));
        tell_others(view, warning, "is", "are");
        break;
    case WARNING_IDLE_CORES:
        tell_idle_cores(view, warning);
        break;
    case WARNING_MODEST_BUILD:
        tell_modest_build(document, warning);
        break;
    default:
        document_add(document, BLOCK_TEXT, "%s", grounds[warning->kind]);
    }
}

void describe_warnings(struct view *view) {
    const struct warnings *warnings = &view->findings->warnings;
    size_t end = view_take(view, LIMIT_WARNINGS, warnings->count);
    for (size_t i = view->told[LIMIT_WARNINGS]; i < end; i++)
        tell_warning(view, &warnings->all[i]);
}
