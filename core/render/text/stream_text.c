#include "render/text/stream_text.h"

#include "base/memory.h"
#include "base/text.h"
#include "render/text/wording.h"

#include <math.h>
#include <stdlib.h>
#include <sys/param.h>

const char *const keeping_words[KEEPING_NOT_ASKED] = {"yes", "probably", "barely", "no"};
const char *const tail_mark_names[TAIL_MARKS] = {"median", "99%", "99.9%", "worst"};

/* One that falls short must not read 1.00x. */
static struct phrase headroom_phrase(double headroom) {
    struct phrase phrase = ratio_phrase(headroom < 1 ? fmin(headroom, 0.999) : headroom);
    APPEND("x");
    return phrase;
}

static struct phrase keeping_phrase(const struct stream_verdict *verdict) {
    struct phrase phrase = {""};
    APPEND("%s", keeping_words[verdict->keeping]);
    if (verdict->exception)
        APPEND("; %s at %s", verdict->keeping == KEEPS_UP ? "not" : "yes",
               batch_phrase(verdict->exception->batch).text);
    return phrase;
}

static struct phrase late_phrase(const struct tail *tail) {
    struct phrase phrase = {""};
    double percent = 100 * tail->late_batches / tail->samples;
    if (percent > 0)
        APPEND("%s%%", ratio_phrase(percent).text);
    else if (percent == 0)
        APPEND("none");
    return phrase;
}

static void add_name(struct document *document, const struct results *results,
                     const struct result *row) {
    const struct series *series = &results->series[row->series];
    char *name = text_format("%s%s%s", series->label, series->host ? "" : ", ",
                             series->host ? "" : io_phrase(row->conditions).text);
    document_cell(document, name);
    free(name);
}

static void add_headroom(struct document *document, const struct stream_verdict *verdict) {
    document_cell(document, keeping_phrase(verdict).text);
    document_cell(document, batch_phrase(verdict->row->batch).text);
    document_cell(document, headroom_phrase(verdict->tail->headroom).text);
}

/* The latencies of one that falls behind only tell how long it was watched. */
static void add_delays(struct document *document, const struct stream_verdict *verdict) {
    const struct tail *tail = verdict->tail;
    struct phrase phrase = {""};
    if (backlog_of(tail) > 0)
        APPEND("%.0f", backlog_of(tail));
    const struct phrase cells[] = {time_phrase(tail->us[TAIL_P99]),
                                   time_phrase(tail->us[TAIL_WORST]), late_phrase(tail), phrase};
    for (size_t i = 0; i < COUNT_OF(cells); i++)
        document_cell(document, verdict->keeping == FALLS_BEHIND ? "" : cells[i].text);
}

static void add_tail(struct document *document, const struct stream_verdict *verdict) {
    document_cell(document, batch_phrase(verdict->row->batch).text);
    for (enum tail_mark mark = 0; mark < TAIL_MARKS; mark++)
        document_cell(document, time_phrase(verdict->tail->us[mark]).text);
}

static void extend_with_who(struct document *document, const struct results *results,
                            const struct result *row) {
    const struct series *series = &results->series[row->series];
    document_extend(document, "%s", series->label);
    if (!series->host)
        document_extend(document, ", %s,", io_clause(row->conditions, false).text);
}

static void tell_who_keeps_up(struct document *document, const struct results *results,
                              const struct stream_verdict *first, size_t count) {
    const struct tail *tail = first->tail;
    size_t keeping = 0;
    while (keeping < count && first[keeping].keeping != FALLS_BEHIND)
        keeping++;
    if (count == 1)
        document_add(document, BLOCK_TEXT, "%s", "");
    else if (keeping)
        document_add(document, BLOCK_TEXT, "%zu of %zu keep%s up. ", keeping, count,
                     keeping == 1 ? "s" : "");
    else
        document_add(document, BLOCK_TEXT, "None of %zu keeps up. ", count);
    extend_with_who(document, results, first->row);
    if (!keeping) {
        document_extend(document, " %s, with %s headroom at batch %s%s.",
                        count == 1 ? "does not keep up" : "comes nearest",
                        headroom_phrase(tail->headroom).text, batch_phrase(first->row->batch).text,
                        tail->headroom < 1 ? "" : " that it loses when it is paced");
        return;
    }
    bool has_p99 = !isnan(tail->us[TAIL_P99]);
    if (first->keeping != KEEPS_UP)
        document_extend(document, " %s", keeping_words[first->keeping]);
    document_extend(document, " keeps up from batch %s, with %s headroom, and %s within %s.",
                    batch_phrase(first->row->batch).text, headroom_phrase(tail->headroom).text,
                    has_p99 ? "99% of batches are through" : "all batches were through",
                    time_phrase(tail->us[has_p99 ? TAIL_P99 : TAIL_WORST]).text);
}

/* Lists `shown` of the stream's `count` lines. */
static void describe_stream(struct document *document, const struct results *results,
                            const struct stream_verdict *first, size_t count, size_t shown) {
    bool paced = first->keeping != KEEPING_NOT_ASKED;
    bool any_keeps_up = first->keeping < FALLS_BEHIND;
    const struct size *size = first->row->size;
    document_add(document, BLOCK_HEADING, "%s %s, size %s",
                 paced ? "Will it keep up?" : "Latency of one batch:",
                 operation_phrase(first->row->conditions).text, size->points ? size->text : "?");
    if (paced) {
        document_extend(document, ", at %s samples a second", rate_phrase(first->tail->rate).text);
        tell_who_keeps_up(document, results, first, count);
    }
    if (any_keeps_up)
        document_table(document, "", "llrrrrrr", "|keeps up|batch|headroom|99%|worst|late|backlog");
    else if (paced)
        document_table(document, "", "llrr", "|keeps up|batch|headroom");
    else
        document_table(document, "", "lrrrrr", "|batch|median|99%|99.9%|worst");
    for (const struct stream_verdict *verdict = first; verdict < first + shown; verdict++) {
        add_name(document, results, verdict->row);
        (paced ? add_headroom : add_tail)(document, verdict);
        if (any_keeps_up)
            add_delays(document, verdict);
    }
}

static void explain(struct document *document, const struct stream_verdict *first, size_t count) {
    bool paced = first->keeping != KEEPING_NOT_ASKED, lacking = false;
    for (size_t i = 0; i < count; i++)
        lacking |= first[i].keeping != FALLS_BEHIND &&
                   isnan(first[i].tail->us[paced ? TAIL_P99 : TAIL_P999]);
    if (paced)
        document_add(document, BLOCK_TEXT,
                     "Each line is the smallest batch that keeps up, or else the nearest. Times "
                     "count from when a batch was due. A late batch was unfinished when the next "
                     "fell due; the backlog is the most batches that were due and unfinished.");
    if (lacking)
        document_add(document, BLOCK_TEXT, "A 99th percentile takes --tail 1000%s.",
                     paced ? "" : ", and a 99.9th --tail 10000");
}

static void warn_of_load(struct document *document, const struct stream_verdict *first,
                         size_t count) {
    size_t busy = 0;
    for (size_t i = 0; i < count; i++)
        busy += first[i].row->flags >> ROW_FLAG_BUSY & 1;
    if (busy)
        document_add(document, BLOCK_WARNING,
                     "The machine was busy for %zu of these, so their stalls may be other "
                     "programs' doing.",
                     busy);
}

static void describe_part(struct view *view, const struct stream_verdicts *part) {
    struct document *document = view->document;
    size_t shown = view_take(view, LIMIT_STREAM_ROWS, part->count);
    if (!shown)
        return;
    for (size_t first = 0, length; first < shown; first += length) {
        length = stream_length(part, &part->all[first]);
        describe_stream(document, view->results, &part->all[first], length,
                        MIN(length, shown - first));
    }
    if (shown < part->count)
        document_add(document, BLOCK_TEXT, "%zu more line%s left out; choose rows with --where.",
                     part->count - shown, part->count - shown == 1 ? " is" : "s are");
    warn_of_load(document, part->all, shown);
    if (view->most[LIMIT_EXPLANATIONS])
        explain(document, part->all, shown);
}

void describe_streams(struct view *view) {
    const struct stream_verdicts *all = &view->findings->streams;
    struct stream_verdicts paced = {all->all, 0};
    while (paced.count < all->count && all->all[paced.count].keeping != KEEPING_NOT_ASKED)
        paced.count++;
    describe_part(view, &paced);
    describe_part(view,
                  &(struct stream_verdicts){all->all + paced.count, all->count - paced.count});
}
