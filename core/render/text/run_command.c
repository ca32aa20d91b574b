#include "render/text/run_command.h"

#include "base/memory.h"
#include "base/text.h"
#include "compare/gaps.h"
#include "render/text/stream_text.h"
#include "render/text/wording.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

enum { LISTED_VALUES = 24 };

/* Words come from files, and the command will be pasted into a shell. */
static void add_word(struct document *document, const char *flag, const char *word) {
    static const char plain[] = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ"
                                "0123456789-_.,:=/+";
    if (!word[strspn(word, plain)]) {
        document_extend(document, " --%s %s", flag, word);
        return;
    }
    document_extend(document, " --%s '", flag);
    for (const char *quote; (quote = strchr(word, '\'')); word = quote + 1)
        document_extend(document, "%.*s'\\''", (int)(quote - word), word);
    document_extend(document, "%s'", word);
}

static void add_sizes(struct document *document, const struct result *const *rows, size_t count) {
    for (size_t i = 0, listed = 0; i < count && listed < LISTED_VALUES;) {
        const struct size *first = rows[i]->size, *last = first;
        for (; i < count; last = rows[i++]->size)
            if (rows[i]->size != last &&
                (rows[i]->size->rank != 1 || rows[i]->size->points != 2 * last->points))
                break;
        if (first->points)
            document_extend(document, "%s%s%s%s", listed++ ? "," : " --size ", first->text,
                            last == first ? "" : "..", last == first ? "" : last->text);
    }
}

static void add_batches(struct document *document, const struct result *const *rows, size_t count) {
    uint64_t total_points = 0;
    size_t sliding = 0;
    for (; sliding < count && rows[sliding]->sliding; sliding++)
        if (!sliding || rows[sliding]->batch > 1)
            total_points = MAX(total_points, rows[sliding]->batch * rows[sliding]->size->points);
    if (sliding == count) {
        document_extend(document, " --total-points %" PRIu64, total_points);
        return;
    }
    for (uint64_t last = 0, listed = 0; listed < LISTED_VALUES; listed++) {
        uint64_t next = UINT64_MAX;
        for (size_t i = 0; i < count; i++)
            if (rows[i]->batch > last && rows[i]->batch < next)
                next = rows[i]->batch;
        if (next == UINT64_MAX)
            break;
        document_extend(document, "%s%s", listed ? "," : " --batch ", batch_phrase(next).text);
        last = next;
    }
}

char *spec_of(const struct series *series) {
    const char *options = cell_text(series->about, COLUMN_OPTIONS);
    return text_format("%s%s%s", cell_text(series->about, COLUMN_BACKEND), *options ? ":" : "",
                       options);
}

/* If `terse`, what a run does by default is left out. A file of `problems` may stand for the rows.
 */
static void add_command(struct document *document, const struct result *const *rows, size_t count,
                        const char *backends, const char *problems, bool terse) {
    const struct conditions *conditions = rows[0]->conditions;
    document_add(document, BLOCK_COMMAND, "fftcompare run");
    if (backends && *backends)
        add_word(document, "backend", backends);
    if (problems) {
        add_word(document, "problems", problems);
    } else {
        add_sizes(document, rows, count);
        add_batches(document, rows, count);
    }
    for (enum axis c = first_condition(); c < AXIS_COUNT; c = next_condition(c)) {
        const char *value = measurable_value(conditions, c);
        bool by_default =
            c == AXIS_IO ? strcmp(value, "input") != 0 : !strcmp(value, axis_infos[c].fallback);
        if (*conditions->value[c] && !condition_is_usual(conditions, c) && !(terse && by_default) &&
            (!problems || axis_is_of_scenario(c)))
            add_word(document, axis_infos[c].name, value);
    }
}

void tell_command(struct document *document, const struct result *const *rows, size_t count,
                  const struct series *with) {
    const struct conditions *conditions = rows[0]->conditions;
    bool exact = is_comparable(rows[0]) && (conditions->resident || conditions->transfers);
    char *spec = with && *cell_text(with->about, COLUMN_BACKEND) ? spec_of(with) : NULL;
    document_add(document, BLOCK_TEXT,
                 "To measure the %s:", exact ? "matching case" : "nearest case");
    add_command(document, rows, count, spec, NULL, false);
    free(spec);
}

void tell_rerun(struct document *document, const struct results *results,
                const struct series *series, const struct conditions *conditions,
                const char *backends) {
    const struct result *first = series->rows;
    for (const struct result *row = first; row < series->rows + series->row_count; row++)
        if (row->conditions != first->conditions && row->conditions->order <= conditions->order)
            first = row;
    size_t count = same_conditions_length(results, first);
    const struct result **rows = allocate(count, sizeof(struct result *));
    for (size_t i = 0; i < count; i++)
        rows[i] = first + i;
    add_command(document, rows, count, backends, first->calls > 0 ? series->file : NULL, true);
    const struct tail *tail = result_tail(results, first);
    if (tail && tail->rate > 0)
        add_word(document, "rate", rate_phrase(tail->rate).text);
    free(rows);
}
