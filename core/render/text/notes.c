#include "render/text/notes.h"

#include "base/text.h"
#include "compare/cautions.h"
#include "render/text/wording.h"

#include <inttypes.h>
#include <string.h>

enum { MOST_LINES = 40 };

/* Tells each, and frees the groups. */
static void tell_all(struct document *document, const struct results *results,
                     struct row_groups *groups,
                     void (*tell)(struct document *, const char *title, const struct row_group *)) {
    for (size_t i = 0; i < groups->count && i < MOST_LINES; i++)
        tell(document, results->series[groups->all[i].first[0]->series].title, &groups->all[i]);
    if (groups->count > MOST_LINES)
        document_add(document, BLOCK_TEXT, "The CSV has %zu more like these.",
                     groups->count - MOST_LINES);
    row_groups_free(groups);
}

static void list_cases(struct document *document, const struct row_group *group) {
    for (size_t i = 0; i < group->count && i < LISTED_CASES; i++)
        document_extend(document, "%s%s", i ? ", " : "",
                        case_phrase(group->first[i]->size, group->first[i]->batch).text);
    if (group->count > LISTED_CASES)
        document_extend(document, " and %zu more", group->count - LISTED_CASES);
}

static void tell_flag(struct document *document, const char *title, const struct row_group *group) {
    enum row_flag flag = row_flag_named(group->topic, strlen(group->topic));
    document_add(document, BLOCK_WARNING, "%s: %zu row%s flagged %s", title, group->count,
                 group->count == 1 ? " is" : "s are", group->topic);
    if (flag < ROW_FLAG_COUNT)
        document_extend(document, ": %s", row_flag_infos[flag].caution);
    document_extend(document, ".");
}

static void tell_bus(struct document *document, const char *title, const struct row_group *group) {
    const struct conditions *conditions = group->first[0]->conditions;
    bool pageable = is_pageable(conditions);
    document_add(document, BLOCK_TEXT, "%s, %s, reaches up to %.0f%% of %s at ", title,
                 conditions_phrase(conditions).text, group->most_percent,
                 pageable ? "the rate of a long pageable transfer" : "the bus's rate");
    list_cases(document, group);
    document_extend(document, ". There it is bound by the bus: a faster FFT will not help%s.",
                    pageable ? ", but pinned memory may" : "");
}

static void tell_remark(struct document *document, const char *title,
                        const struct row_group *group) {
    document_add(document, BLOCK_TEXT, "%s, %zu row%s: %s", title, group->count,
                 plural(group->count), group->topic);
}

void describe_cautions(struct document *document, const struct results *results) {
    struct cautions cautions = find_cautions(results);
    document_add(document, BLOCK_TITLE, "Notes");
    tell_all(document, results, &cautions.flagged, tell_flag);
    tell_all(document, results, &cautions.bus_bound, tell_bus);
    tell_all(document, results, &cautions.remarks, tell_remark);
    if (results->duplicates)
        document_add(document, BLOCK_TEXT, "%zu repeated row%s left out.", results->duplicates,
                     results->duplicates == 1 ? " was" : "s were");
    document_drop_empty(document);
}

static void tell_failure(struct document *document, const char *title,
                         const struct row_group *group) {
    const struct result *row = group->first[0];
    document_add(document, is_harmless(row) ? BLOCK_TEXT : BLOCK_WARNING, "%s, %s: %s at ", title,
                 conditions_phrase(row->conditions).text, row->status_text);
    list_cases(document, group);
    document_extend(document, "%s%s", *row->message ? ": " : "", row->message);
}

void describe_failures(struct document *document, const struct results *results) {
    struct row_groups failures = find_failures(results);
    document_add(document, BLOCK_TITLE, "Rows without a time");
    tell_all(document, results, &failures, tell_failure);
    document_drop_empty(document);
}

/* What each series ran on. */

enum { MOST_MACHINES = 200 };

static void tell_peak(struct document *document, const struct series *series) {
    const struct result *peak = NULL;
    for (const struct result *row = series->rows; row < series->rows + series->row_count; row++)
        if (row->gflops > (peak ? peak->gflops : 0))
            peak = row;
    if (peak)
        document_extend(document, ", at best %s GFLOPS (%s, %s)", figure_phrase(peak->gflops).text,
                        case_phrase(peak->size, peak->batch).text,
                        io_phrase(peak->conditions).text);
}

void describe_machines(struct document *document, const struct results *results) {
    static const struct {
        enum column column;
        const char *before, *after;
    } facts[] = {{COLUMN_DEVICE, "", ""},
                 {COLUMN_COMPUTE_CAPABILITY, "", ""},
                 {COLUMN_DEVICE_CLOCK_MHZ, "", " MHz"},
                 {COLUMN_COPY_GB_PER_S, "copies ", " GB/s"},
                 {COLUMN_LINK, "", ""},
                 {COLUMN_LIBRARY, "", ""},
                 {COLUMN_OPTIONS, "", ""},
                 {COLUMN_DRIVER, "", ""},
                 {COLUMN_CPU, "with ", ""},
                 {COLUMN_BOARD, "board ", ""},
                 {COLUMN_OS, "", ""},
                 {COLUMN_LABEL, "label ", ""},
                 {COLUMN_SOURCE, "", ""},
                 {COLUMN_DATE, "", ""},
                 {COLUMN_COUNT, NULL, NULL}};
    document_add(document, BLOCK_TITLE, "Machines");
    for (size_t i = 0; i < results->series_count && i < MOST_MACHINES; i++) {
        const struct series *series = &results->series[i];
        const char *device = cell_text(series->about, COLUMN_DEVICE);
        document_add(document, BLOCK_TEXT, "%s: %zu row%s", series->title, series->row_count,
                     plural(series->row_count));
        tell_peak(document, series);
        for (size_t f = 0; facts[f].before; f++) {
            const char *value = cell_text(series->about, facts[f].column);
            if (!*value || (facts[f].column == COLUMN_CPU && strcmp(value, device) == 0))
                continue;
            struct phrase figure = figure_phrase(cell_number(series->about, facts[f].column));
            bool has_unit = *facts[f].after && *figure.text;
            document_extend(document, "; %s%s%s", facts[f].before, has_unit ? figure.text : value,
                            facts[f].after);
        }
    }
    if (results->series_count > MOST_MACHINES)
        document_add(document, BLOCK_TEXT, "And %zu more.", results->series_count - MOST_MACHINES);
}

/* The rows that a sweep lacks, in words. */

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
    const char *label = cell_text(missing->about, COLUMN_LABEL);
    say("sweep %.64s%s%.200s: %" PRIu64 " of %" PRIu64 " rows %s missing: sweep_row %s%s",
        cell_text(missing->about, COLUMN_SWEEP), *label ? ", label " : "", label, missing->count,
        missing->total, missing->count == 1 ? "is" : "are", list,
        missing->range_count > LISTED_RANGES ? " and more" : "");
    say_problems(missing);
}
