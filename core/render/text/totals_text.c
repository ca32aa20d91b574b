#include "render/text/totals_text.h"

#include "base/text.h"
#include "compare/totals.h"
#include "render/text/ranking_text.h"
#include "render/text/wording.h"

#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

enum { MOST_WORKLOADS = 20, MOST_SERIES = 30, MOST_COLUMNS = 3, MOST_PROBLEMS = 5 };

/* With the I/O case only where there is a choice of them. */
static void add_heading(struct document *document, const struct workload_totals *workload,
                        bool alone) {
    size_t problems = workload->case_count + workload->untimed_cases;
    double calls = workload->calls + workload->untimed_calls;
    document_add(document, BLOCK_HEADING, "Total of the workload, %.0f call%s of %zu problem%s",
                 calls, calls == 1 ? "" : "s", problems, plural(problems));
    document_extend(document, "%s", work_phrase(workload->conditions).text);
    if (!alone || !workload->conditions->resident)
        document_extend(document, ", %s", io_phrase(workload->conditions).text);
}

static void add_totals(struct document *document, const struct series *all,
                       const struct workload_totals *workload, struct caveats *caveats) {
    bool ratios = workload->whole_count > 1;
    document_table(document, "", ratios ? "llrrr" : "llr",
                   ratios ? "library|hardware|total|speed-up|95% interval"
                          : "library|hardware|total");
    for (size_t i = 0; i < MIN(workload->total_count, MOST_SERIES); i++) {
        const struct total *total = &workload->totals[i];
        struct ratio ratio = total->speedup.ratio;
        struct phrase phrase = {""};
        APPEND("%s%s", i < workload->whole_count ? "" : "over ", time_phrase(total->time_us).text);
        add_series_cells(document, &all[total->series]);
        document_cell(document, phrase.text);
        if (!ratios)
            continue;
        document_cell(document, total->speedup.cases ? ratio_phrase(ratio.value).text : "-");
        document_cell(document, total == workload->baseline ? "baseline"
                                : ratio.low < ratio.high ? range_phrase(ratio.low, ratio.high).text
                                                         : "");
        if (total->speedup.cases)
            caveats_add(caveats, &total->speedup);
    }
    if (workload->total_count > MOST_SERIES)
        document_add(document, BLOCK_TEXT, "And %zu more; choose rows with --where.",
                     workload->total_count - MOST_SERIES);
}

static void tell_leader(struct document *document, const struct series *all,
                        const struct workload_totals *workload, struct caveats *caveats) {
    struct pair_speedup pair = {workload->totals[0].series, workload->totals[1].series,
                                workload->lead};
    document_add(document, BLOCK_TEXT, "For this workload, ");
    tell_lead(document, all[pair.series].title, all[pair.other].title, &pair.speedup);
    tell_doubt(document, pair.speedup.ratio);
    document_extend(document, ".");
    caveats_add_lead(caveats, &pair, workload->conditions, false);
}

static void tell_gaps(struct document *document, const struct series *all,
                      const struct workload_totals *workload) {
    for (size_t i = workload->whole_count; i < MIN(workload->total_count, MOST_SERIES); i++)
        document_add(document, BLOCK_WARNING,
                     "%s has no time for %zu of the problems, and so no whole total.",
                     all[workload->totals[i].series].title,
                     workload->case_count - workload->totals[i].timed);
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

/* "1.20 s  61%". Only a whole total has shares. */
static void add_part(struct document *document, double time_us, const struct total *total,
                     const struct workload_totals *workload) {
    struct phrase phrase = time_phrase(time_us);
    if (time_us > 0 && total->timed == workload->case_count)
        APPEND(" %3.0f%%", 100 * time_us / total->time_us);
    document_cell(document, time_us > 0 ? phrase.text : "-");
}

static void add_problems(struct document *document, const struct series *all,
                         const struct workload_totals *workload) {
    size_t columns = MIN(workload->total_count, MOST_COLUMNS);
    size_t shown = workload->case_count > MOST_PROBLEMS + 1 ? MOST_PROBLEMS : workload->case_count;
    char align[2 + MOST_COLUMNS + 1] = "l";
    memset(align + 1, 'r', 1 + columns);
    document_table(document, "Where the time goes", align, "problem|calls");
    for (size_t c = 0; c < columns; c++)
        document_cell(document, all[workload->totals[c].series].name);
    for (size_t first = 0, end; first < workload->case_count; first = end) {
        const struct joined_case *joined = workload->cases[first].joined;
        double calls = 0, times_us[MOST_COLUMNS] = {0};
        end = first < shown ? first + 1 : workload->case_count;
        for (size_t i = first; i < end; i++) {
            calls += workload->cases[i].calls;
            for (size_t c = 0; c < columns; c++)
                times_us[c] += weighted_time_us(&workload->cases[i], workload->totals[c].series);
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

bool describe_totals(struct document *document, const struct comparison *comparison,
                     struct caveats *caveats) {
    const struct series *all = comparison->results.series;
    struct workloads workloads = workloads_make(comparison);
    for (size_t i = 0; i < MIN(workloads.count, MOST_WORKLOADS); i++) {
        const struct workload_totals *workload = &workloads.all[i];
        add_heading(document, workload, workloads.count == 1);
        if (workload->total_count)
            add_totals(document, all, workload, caveats);
        if (workload->lead.cases)
            tell_leader(document, all, workload, caveats);
        tell_gaps(document, all, workload);
        if (workload->case_count > 1)
            add_problems(document, all, workload);
    }
    if (workloads.count && workloads.unweighted)
        document_add(document, BLOCK_WARNING, "No total includes the %zu case%s without calls.",
                     workloads.unweighted, plural(workloads.unweighted));
    if (workloads.count > MOST_WORKLOADS)
        document_add(document, BLOCK_TEXT, "There are %zu more totals; choose rows with --where.",
                     workloads.count - MOST_WORKLOADS);
    workloads_free(&workloads);
    return workloads.cover_all;
}
