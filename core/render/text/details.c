#include "render/text/details.h"

#include "base/text.h"
#include "render/text/wording.h"

#include <string.h>

static struct phrase cases_of_group(const struct row_group *group) {
    struct phrase phrase = {""};
    for (size_t i = 0; i < group->count && i < LISTED_CASES; i++)
        APPEND("%s%s", i ? ", " : "",
               case_phrase(group->first[i]->size, group->first[i]->batch).text);
    if (group->count > LISTED_CASES)
        APPEND(" and %zu more", group->count - LISTED_CASES);
    return phrase;
}

static const char *label_of(const struct view *view, const struct result *row) {
    return view->results->series[row->series].label;
}

static void tell_all(struct view *view, enum limit limit, const struct row_groups *groups,
                     void (*tell)(struct view *, const struct row_group *)) {
    size_t shown = view_take(view, limit, groups->count);
    for (size_t i = 0; i < shown; i++)
        tell(view, &groups->all[i]);
    if (shown && shown < groups->count)
        document_add(view->document, BLOCK_TEXT, "The CSV has %zu more like these.",
                     groups->count - shown);
}

static void tell_flag(struct view *view, const struct row_group *group) {
    struct document *document = view->document;
    enum row_flag flag = row_flag_named(group->topic, strlen(group->topic));
    document_add(document, BLOCK_TEXT, "%zu row%s flagged %s (", group->count,
                 group->count == 1 ? " is" : "s are", group->topic);
    for (size_t i = 0; i < group->series_count && i < LISTED_CASES; i++)
        document_extend(document, "%s%s", i ? ", " : "",
                        view->results->series[group->firsts_by_series[i]->series].name);
    document_extend(document, "%s)", group->series_count > LISTED_CASES ? " and more" : "");
    if (flag < ROW_FLAG_COUNT)
        document_extend(document, ": %s", row_flag_infos[flag].caution);
    document_extend(document, ".");
}

static void tell_bus(struct view *view, const struct row_group *group) {
    const struct conditions *conditions = group->first[0]->conditions;
    if (group == view->findings->cautions.bus_bound.all)
        document_table(view->document, "Bound by the bus, so a faster FFT will not help", "llrl",
                       "series|case|of its rate|at");
    struct phrase phrase = {""};
    APPEND("%.0f%%", group->most_percent);
    document_cell(view->document, label_of(view, group->first[0]));
    document_cell(view->document, conditions_phrase(conditions).text);
    document_cell(view->document, phrase.text);
    document_cell(view->document, cases_of_group(group).text);
}

static void tell_remark(struct view *view, const struct row_group *group) {
    document_add(view->document, BLOCK_TEXT, "%s, %zu row%s: %s", label_of(view, group->first[0]),
                 group->count, plural(group->count), group->topic);
}

void describe_notes(struct view *view) {
    const struct cautions *cautions = &view->findings->cautions;
    size_t duplicates = view->results->duplicates;
    bool pageable = false;
    tell_all(view, LIMIT_NOTES, &cautions->flagged, tell_flag);
    tell_all(view, LIMIT_NOTES, &cautions->remarks, tell_remark);
    if (view_take(view, LIMIT_NOTES, duplicates > 0))
        document_add(view->document, BLOCK_TEXT, "%zu repeated row%s left out.", duplicates,
                     duplicates == 1 ? " was" : "s were");
    tell_all(view, LIMIT_NOTES, &cautions->bus_bound, tell_bus);
    for (size_t i = 0; i < view_take(view, LIMIT_NOTES, cautions->bus_bound.count); i++)
        pageable |= is_pageable(cautions->bus_bound.all[i].first[0]->conditions);
    if (pageable)
        document_add(view->document, BLOCK_TEXT,
                     "For pageable memory the rate is that of a long pageable transfer; pinned "
                     "memory may help.");
}

static void tell_failure(struct view *view, const struct row_group *group) {
    const struct result *row = group->first[0];
    document_add(view->document, is_harmless(row) ? BLOCK_TEXT : BLOCK_WARNING,
                 "%s, %s: %s at %s%s%s", label_of(view, row),
                 conditions_phrase(row->conditions).text, row->status_text,
                 cases_of_group(group).text, *row->message ? ": " : "", row->message);
}

void describe_failures(struct view *view) {
    tell_all(view, LIMIT_FAILURES, &view->findings->failures, tell_failure);
}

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

void describe_machines(struct view *view) {
    struct document *document = view->document;
    const struct results *results = view->results;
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
    size_t shown = view_take(view, LIMIT_MACHINES, results->series_count);
    for (size_t i = 0; i < shown; i++) {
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
    if (shown && shown < results->series_count)
        document_add(document, BLOCK_TEXT, "And %zu more.", results->series_count - shown);
}
