#include "render/text/totals_text.h"

#include "base/text.h"
#include "render/text/ranking_text.h"

#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

enum { MOST_COLUMNS = 3, MOST_PROBLEMS = 5 };

/* With the I/O case only where there is a choice of them. */
static void add_heading(struct document *document, const struct workload_totals *workload,
                        bool alone) {
    if (workload->calls < workload->all_calls)
        document_add(document, BLOCK_HEADING, "Partial total, %.0f of the program's %.0f calls",
                     workload->calls, workload->all_calls);
    else
        document_add(document, BLOCK_HEADING, "Total of the workload, %.0f call%s of %zu problem%s",
                     workload->calls, workload->calls == 1 ? "" : "s", workload->case_count,
                     plural(workload->case_count));
    if (workload->total_count && workload->totals->plan_us > 0)
        document_extend(document, ", with planning");
    document_extend(document, "%s", work_phrase(workload->conditions).text);
    if (!alone || !workload->conditions->resident)
        document_extend(document, ", %s", io_phrase(workload->conditions).text);
}

static void add_totals(struct view *view, const struct workload_totals *workload) {
    struct document *document = view->document;
    struct headings headings = {0};
    size_t shown = view_take(view, LIMIT_TOTAL_ROWS, workload->total_count);
    if (workload != view->findings->workloads.all && workload->closest.speedup.cases)
        shown = view_take(view, LIMIT_LATER_TOTAL_ROWS, shown);
    if (!shown)
        return;
    bool ratios = workload->whole_count > 1, partial = shown > workload->whole_count;
    add_series_headings(&headings, view->results);
    headings_add(&headings, "total", 'r');
    if (ratios)
        add_speed_headings(&headings);
    if (partial)
        headings_add(&headings, "problems", 'l');
    start_speed_table(document, "", &headings);
    for (size_t i = 0; i < shown; i++) {
        bool gives_way = i && i + 1 == shown && workload->baseline &&
                         workload->baseline >= workload->totals + shown;
        const struct total *total = gives_way ? workload->baseline : &workload->totals[i];
        struct phrase phrase = {""};
        APPEND("%s%s", i < workload->whole_count ? "" : "over ", time_phrase(total->time_us).text);
        add_series_cells(document, view->results, total->series);
        document_cell(document, phrase.text);
        if (ratios)
            add_speed_cells(document, total->speedup.ratio, total == workload->baseline);
        if (partial)
            document_cell(document,
                          cases_phrase(total->timed, workload->case_count, (struct lack){0}).text);
    }
    tell_more(document, shown, workload->total_count);
}

void tell_what_totals_lack(struct view *view, const struct workload_totals *workload) {
    struct document *document = view->document;
    double absent = workload->all_calls - workload->calls - workload->untimed_calls;
    if (absent > 0)
        document_add(document, BLOCK_WARNING,
                     "No total includes %.0f of the program's %.0f calls: record left them out, or "
                     "their rows were not chosen.",
                     absent, workload->all_calls);
    if (workload->untimed_cases)
        document_add(document, BLOCK_WARNING,
                     "No total includes %.0f call%s of %zu problem%s that nothing has a time for.",
                     workload->untimed_calls, workload->untimed_calls == 1 ? "" : "s",
                     workload->untimed_cases, plural(workload->untimed_cases));
    if (workload->calls_differ)
        document_add(document, BLOCK_WARNING,
                     "The rows of a problem differ in their calls, as if from two recordings. "
                     "Every total takes the larger number.");
}

static void describe_workload(struct view *view, const struct workload_totals *workload) {
    struct document *document = view->document;
    const struct pair_speedup *closest = &workload->closest;
    const struct series *first = &view->results->series[closest->series],
                        *second = &view->results->series[closest->other];
    add_heading(document, workload, view->findings->workloads.count == 1);
    tell_what_totals_lack(view, workload);
    add_totals(view, workload);
    if (!closest->speedup.cases)
        return;
    document_add(document, BLOCK_TEXT, "%s, ",
                 workload->calls < workload->all_calls ? "For these calls alone"
                                                       : "For this workload");
    tell_speedup(document, view_name(view, first, first->label),
                 view_name(view, second, second->label), &closest->speedup);
    tell_doubt(document, closest->speedup.ratio);
    document_extend(document, ".");
}

void tell_what_has_no_total(struct view *view) {
    const struct workloads *workloads = &view->findings->workloads;
    if (workloads->reference_cases)
        document_add(view->document, BLOCK_WARNING,
                     "The reference results have only %zu of these problems, and so get no total.",
                     workloads->reference_cases);
    if (workloads->unweighted && !view->results->series->installed)
        document_add(view->document, BLOCK_WARNING,
                     "No total includes the %zu case%s without calls.", workloads->unweighted,
                     plural(workloads->unweighted));
}

void describe_totals(struct view *view) {
    const struct workloads *workloads = &view->findings->workloads;
    size_t shown = view_take(view, LIMIT_TOTALS, workloads->count);
    for (size_t i = 0; i < shown; i++)
        describe_workload(view, &workloads->all[i]);
    if (shown && shown < workloads->count)
        document_add(view->document, BLOCK_TEXT, "There are totals for %zu more scenario%s%s.",
                     workloads->count - shown, plural(workloads->count - shown),
                     view->rest_above ? " above" : "; choose rows with --where");
    if (shown)
        tell_what_has_no_total(view);
}

/* "1.20 s  61%". Only a whole total has shares. */
static void add_part(struct document *document, double time_us, const struct total *total,
                     const struct workload_totals *workload) {
    struct phrase phrase = time_phrase(time_us);
    if (time_us > 0 && total->timed == workload->case_count)
        APPEND(" %3.0f%%", 100 * time_us / total->time_us);
    document_cell(document, time_us > 0 ? phrase.text : "-");
}

static void add_problems(struct view *view, const struct workload_totals *workload) {
    struct document *document = view->document;
    const struct series *all = view->results->series;
    size_t columns = MIN(workload->total_count, MOST_COLUMNS);
    size_t shown = workload->case_count > MOST_PROBLEMS + 1 ? MOST_PROBLEMS : workload->case_count;
    char align[2 + MOST_COLUMNS + 1] = "l";
    memset(align + 1, 'r', 1 + columns);
    document_table(document,
                   view->findings->workloads.count > 1 ? io_phrase(workload->conditions).text : "",
                   align, "problem|calls");
    for (size_t c = 0; c < columns; c++)
        document_cell(document, all[workload->totals[c].series].name);
    for (size_t first = 0, end; first < workload->case_count; first = end) {
        const struct joined_case *joined = workload->cases[first].joined;
        double calls = 0, times_us[MOST_COLUMNS] = {0};
        end = first < shown ? first + 1 : workload->case_count;
        for (size_t i = first; i < end; i++) {
            calls += workload->cases[i].calls;
            for (size_t c = 0; c < columns; c++)
                times_us[c] += weighted_time_us(view->results, &workload->cases[i],
                                                workload->totals[c].series);
        }
        char *name = first < shown
                         ? text_format("%s, %s", case_phrase(joined->size, joined->batch).text,
                                       transform_phrase(joined->conditions).text)
                         : text_format("%zu others", end - first);
        char count[320];
        snprintf(count, sizeof count, "%.0f", calls);
        document_cell(document, name);
        document_cell(document, count);
        free(name);
        for (size_t c = 0; c < columns; c++)
            add_part(document, times_us[c], &workload->totals[c], workload);
    }
}

void describe_problems(struct view *view) {
    const struct workloads *workloads = &view->findings->workloads;
    for (size_t i = 0, told = 0; i < workloads->count; i++)
        if (workloads->all[i].case_count > 1 && view_take(view, LIMIT_PROBLEMS, told + 1) > told) {
            add_problems(view, &workloads->all[i]);
            told++;
        }
}
