#include "render/text/unlike.h"

#include "base/text.h"
#include "compare/bounds.h"
#include "compare/gaps.h"
#include "render/text/run_command.h"
#include "render/text/wording.h"

#include <string.h>

enum { SHOWN_ROWS = 6 };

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

static void tell_gap(struct document *document, const struct comparison *comparison,
                     const struct gap *gap) {
    const struct results *results = &comparison->results;
    const struct result *peak = gap->peak, *closest = NULL;
    bool all_shown = gap->count <= SHOWN_ROWS;
    struct phrase caption = operation_phrase(peak->conditions);
    if (!all_shown)
        snprintf(caption.text, sizeof caption.text, "%.120s: the %s of %zu rows",
                 operation_phrase(peak->conditions).text, peak->gflops > 0 ? "highest" : "first",
                 gap->count);
    document_table(document, caption.text, "llrrrl", "|series|size x batch|time|GFLOPS|I/O case");
    for (size_t i = 0; i < (all_shown ? gap->count : 1); i++) {
        const struct result *row = all_shown ? gap->rows[i] : peak;
        struct neighbours nearest = find_nearest(&comparison->cases, results, row, gap->among);
        add_line(document, results, row, false);
        add_line(document, results, nearest.device, true);
        add_line(document, results, nearest.host, true);
        if (row == peak)
            closest = nearest.device ? nearest.device : nearest.host;
    }
    if (*peak->message)
        document_add(document, BLOCK_TEXT, "Its note: %s", peak->message);
    if (closest)
        tell_differences(document, results, peak, closest);
    const struct series *first = &results->series[gap->among.first];
    bool for_one = gap->among.end == gap->among.first + 1 && !first->claim;
    tell_command(document, gap->rows, gap->count, for_one ? first : NULL);
}

void describe_unlike(struct document *document, const struct comparison *comparison) {
    struct gaps gaps;
    gaps_find(&gaps, comparison);
    document_add(document, BLOCK_TITLE, "Side by side, without a ratio");
    const char *last_io = NULL;
    for (size_t i = 0; i < gaps.count; i++) {
        const char *io = gaps.all[i].rows[0]->conditions->value[AXIS_IO];
        if (!last_io || strcmp(io, last_io) != 0)
            document_add(document, BLOCK_HEADING, "I/O case: %s", *io ? io : "not stated");
        last_io = io;
        tell_gap(document, comparison, &gaps.all[i]);
    }
    if (gaps.more)
        document_add(document, BLOCK_TEXT, "There are more; choose rows with --where or --claims.");
    document_drop_empty(document);
    gaps_free(&gaps);
}
