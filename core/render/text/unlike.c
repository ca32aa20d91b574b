#include "render/text/unlike.h"

#include "base/text.h"
#include "render/text/commands.h"
#include "render/text/wording.h"

#include <string.h>

struct reasons {
    char differ[768], unstated[256];
};

static void add_reason(struct reasons *reasons, enum agreement agreement, const char *name,
                       const char *own, const char *other) {
    if (agreement == AGREEMENT_UNSTATED)
        text_append(reasons->unstated, sizeof reasons->unstated, "%s%s",
                    *reasons->unstated ? ", " : "", name);
    else if (agreement == AGREEMENT_DIFFERENT)
        text_append(reasons->differ, sizeof reasons->differ, "%s%s differs (%s against %s)",
                    *reasons->differ ? "; " : "", name, own, other);
}

static void tell_differences(struct document *document, const struct results *results,
                             const struct result *row, const struct result *other) {
    struct differences found = find_differences(results, row, other);
    struct reasons reasons = {"", ""};
    for (enum axis c = first_condition(); c < AXIS_COUNT; c = next_condition(c))
        add_reason(&reasons, found.conditions[c], columns[axis_columns[c]].name,
                   row->conditions->value[c], other->conditions->value[c]);
    add_reason(&reasons, found.size, "size", row->size->text, other->size->text);
    add_reason(&reasons, found.batch, "batch", batch_phrase(row->batch).text,
               batch_phrase(other->batch).text);
    document_add(document, BLOCK_WARNING, "No ratio: %s", reasons.differ);
    if (*reasons.unstated)
        document_extend(document, "%s%s %s not stated", *reasons.differ ? "; " : "",
                        reasons.unstated, strchr(reasons.unstated, ',') ? "are" : "is");
    else if (!*reasons.differ)
        document_extend(document, "they were timed in different ways (see the timing column)");
    document_extend(document, ".");
    if (found.transfers)
        document_extend(document, " One side includes transfers over the bus; the other does not.");
}

static void add_line(struct document *document, const struct results *results,
                     const struct result *row, bool beside) {
    if (!row)
        return;
    document_cell(document, beside ? "beside" : "");
    document_cell(document, results->series[row->series].title);
    document_cell(document, case_phrase(row->size, row->batch).text);
    document_cell(document, time_phrase(row->time_us).text);
    document_cell(document, figure_phrase(row->gflops).text);
    document_cell(document, io_phrase(row->conditions).text);
}

static void tell_gap(struct view *view, const struct gap *gap) {
    struct document *document = view->document;
    const struct results *results = view->results;
    const struct result *peak = gap->peak, *closest = NULL;
    struct phrase caption = operation_phrase(peak->conditions);
    if (gap->shown_count < gap->count)
        snprintf(caption.text, sizeof caption.text, "%.120s: the %s of %zu rows",
                 operation_phrase(peak->conditions).text, peak->gflops > 0 ? "highest" : "first",
                 gap->count);
    document_table(document, caption.text, "llrrrl", "|series|size x batch|time|GFLOPS|I/O case");
    for (const struct nearest *at = gap->shown; at < gap->shown + gap->shown_count; at++) {
        add_line(document, results, at->row, false);
        add_line(document, results, at->device, true);
        add_line(document, results, at->host, true);
        if (at->row == peak)
            closest = at->device ? at->device : at->host;
    }
    if (*peak->message)
        document_add(document, BLOCK_TEXT, "Its note: %s", peak->message);
    if (closest)
        tell_differences(document, results, peak, closest);
    const struct series *first = &results->series[gap->among.first];
    bool for_one = gap->among.end == gap->among.first + 1 && !first->claim;
    bool exact = is_comparable(peak) && (peak->conditions->resident || peak->conditions->transfers);
    tell_command(view, exact ? "To measure the matching case:" : "To measure the nearest case:",
                 gap->rows, gap->count, for_one ? first : NULL);
}

void describe_gaps(struct view *view) {
    const struct gaps *gaps = &view->findings->gaps;
    size_t shown = view_take(view, LIMIT_GAPS, gaps->count);
    for (size_t i = 0; i < shown; i++)
        tell_gap(view, &gaps->all[i]);
    if (shown && (gaps->more || shown < gaps->count))
        document_add(view->document, BLOCK_TEXT,
                     "There are more; choose rows with --where or --claims.");
}

static void add_measured(struct document *document, const struct results *results,
                         const struct result *row, const struct result *own) {
    if (!row)
        return;
    struct phrase conditions = conditions_phrase(row->conditions);
    document_cell(document, row == own ? "yours" : "nearest");
    document_cell(document, row == own ? results->series[row->series].library
                                       : results->series[row->series].title);
    document_cell(document, case_phrase(row->size, row->batch).text);
    document_cell(document, time_phrase(row->time_us).text);
    document_cell(document, figure_phrase(row->gflops).text);
    document_cell(document, conditions.text);
}

void describe_unmeasured(struct view *view) {
    struct document *document = view->document;
    const struct unmeasured *found = &view->findings->unmeasured;
    size_t shown = view_take(view, LIMIT_NEAREST, found->shown_count);
    if (!shown)
        return;
    document_add(document, BLOCK_HEADING,
                 "The reference results lack %zu of your problems, so these get no ratio",
                 found->all_count);
    document_table(document, "", "llrrrl", "|series|size x batch|time|GFLOPS|case");
    for (const struct nearest *at = found->shown; at < found->shown + shown; at++) {
        add_measured(document, view->results, at->row, at->row);
        add_measured(document, &found->reference.results, at->device, at->row);
        add_measured(document, &found->reference.results, at->host, at->row);
    }
    tell_command(view, "To measure yours on such a machine:", found->rows, found->count, NULL);
}
