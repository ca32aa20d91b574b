#include "render/text/listing.h"

#include "base/memory.h"
#include "base/text.h"
#include "compare/case_lines.h"
#include "render/text/terminal.h"
#include "render/text/wording.h"

#include <math.h>
#include <stdlib.h>
#include <unistd.h>

enum { LINES_AT_ONCE = 2000 };

static const char *const verdict_names[] = {"faster", "too close to call", "slower"};

static const char *note_of(const struct case_line *line) {
    static const char *const timings[] = {"", "", "by single executions", "by best times"};
    static const char *const roles[] = {[LINE_NO_TIME] = "",
                                        [LINE_UNSTATED] = "conditions not stated",
                                        [LINE_BASELINE] = "baseline",
                                        [LINE_ALONE] = "no like row",
                                        [LINE_BASELINE_ABSENT] = "no like row in the baseline",
                                        [LINE_BASELINE_NO_TIME] = "the baseline has no time",
                                        [LINE_OTHER_TIMING] = "timed in different ways"};
    return line->role == LINE_JUDGED ? timings[line->judgement.timing] : roles[line->role];
}

static void add_line(struct document *document, const struct results *results,
                     const struct case_line *line) {
    const struct result *row = line->row;
    const struct judgement *judgement = &line->judgement;
    char interval[64] = "", remarks[256] = "";
    if (line->baseline && judgement->ratio.low < judgement->ratio.high)
        snprintf(interval, sizeof interval, "%.28s to %.28s",
                 figure_phrase(judgement->ratio.low).text,
                 figure_phrase(judgement->ratio.high).text);
    const char *verdict = !line->baseline                  ? ""
                          : is_too_noisy(judgement->ratio) ? "too noisy to call"
                                                           : verdict_names[judgement->verdict];
    const char *words[] = {verdict, note_of(line), line->wins ? "winner" : "", row->flags_text};
    for (size_t i = 0; i < COUNT_OF(words); i++)
        if (*words[i])
            text_append(remarks, sizeof remarks, "%s%s", *remarks ? ", " : "", words[i]);
    document_cell(document, row->size->points ? row->size->text : "?");
    document_cell(document, batch_phrase(row->batch).text);
    document_cell(document, results->series[row->series].label);
    document_cell(document,
                  !row->good
                      ? row->status_text
                      : time_phrase(line->baseline ? judgement->time_us : row->time_us).text);
    document_cell(document, line->baseline ? time_phrase(judgement->other_us).text : "");
    document_cell(document, line->baseline ? figure_phrase(judgement->ratio.value).text : "");
    document_cell(document, interval);
    document_cell(document, remarks);
}

void listing_print(const struct comparison *comparison, FILE *to) {
    const struct conditions *conditions = NULL;
    struct document document = {0};
    size_t lines = 0;
    document_add(&document, BLOCK_TITLE, "Cases (the ratio is the time over the baseline's)");
    for (size_t i = 0; i < comparison->cases.count; i++) {
        const struct joined_case *joined = &comparison->cases.all[i];
        if (!comparison_includes(comparison, joined))
            continue;
        const struct result *first = first_timed(joined);
        for (size_t j = 0; j < joined->row_count; j++, lines++) {
            if (lines == LINES_AT_ONCE) {
                document_print(&document, false, to);
                document_clear(&document);
                putc('\n', to);
                conditions = NULL;
                lines = 0;
            }
            if (joined->conditions != conditions) {
                conditions = joined->conditions;
                document_add(&document, BLOCK_HEADING, "%s", conditions_phrase(conditions).text);
                document_table(&document, "", "rrlrrrrl",
                               "size|batch|series|time|baseline|ratio|95% interval|verdict");
                document_mark_optional(&document, "95% interval");
            }
            struct case_line line = judge_line(comparison, joined, joined->rows[j], first);
            add_line(&document, &comparison->results, &line);
        }
    }
    document_print(&document, false, to);
    document_clear(&document);
}

static const enum column who[] = {COLUMN_LABEL,  COLUMN_BACKEND, COLUMN_OPTIONS, COLUMN_ENTRY,
                                  COLUMN_DEVICE, COLUMN_THREADS, COLUMN_CORES};

static void put_number(FILE *to, double value) {
    if (isfinite(value))
        fprintf(to, "%.6g", value);
    putc(',', to);
}

static void write_line(const struct csv_writer *writer, const struct series *all,
                       const struct joined_case *joined, const struct case_line *line,
                       const struct bound *bound) {
    const struct result *row = line->row;
    const struct judgement *judgement = line->baseline ? &line->judgement : NULL;
    /* As any host does, a claim on one stands in each of its rival's I/O cases. */
    bool moved = bound && bound->rival->conditions->transfers && all[row->series].host &&
                 joined->conditions->resident;
    const struct conditions *io = moved ? bound->rival->conditions : joined->conditions;
    const struct result *against = line->baseline ? line->baseline : bound ? bound->rival : NULL;
    for (enum axis c = first_condition(); c < AXIS_COUNT; c = next_condition(c))
        if (c != AXIS_LAYOUT) /* which is newer, and so stands at the end */
            csv_put(writer,
                    (axis_infos[c].role == ROLE_TRANSFER ? io : joined->conditions)->value[c],
                    false, false);
    csv_put(writer, row->size->text, false, false);
    csv_put(writer, row->batch ? batch_phrase(row->batch).text : "", false, false);
    csv_put(writer, all[row->series].name, false, false);
    for (size_t i = 0; i < COUNT_OF(who); i++)
        csv_put(writer, cell_text(all[row->series].about, who[i]), false, false);
    csv_put(writer, row->status_text, false, false);
    csv_put(writer, row->flags_text, false, false);
    put_number(writer->to, row->gflops);
    put_number(writer->to, judgement && !judgement->paired ? judgement->time_us : row->time_us);
    csv_put(writer, against ? all[against->series].name : "", false, false);
    put_number(writer->to, judgement ? judgement->other_us : NAN);
    put_number(writer->to, judgement ? judgement->ratio.value : NAN);
    put_number(writer->to, judgement ? judgement->ratio.low : NAN);
    put_number(writer->to, judgement ? judgement->ratio.high : NAN);
    csv_put(writer, judgement ? verdict_names[judgement->verdict] : "", false, false);
    csv_put(writer, joined->decided ? all[joined->best->series].name : "", false, false);
    bool noisy = judgement && !*note_of(line) && is_too_noisy(judgement->ratio);
    csv_put(writer, noisy ? "too noisy to call" : note_of(line), false, false);
    csv_put(writer, joined->conditions->value[AXIS_LAYOUT], false, false);
    put_number(writer->to, bound ? bound->low : NAN);
    if (bound)
        fprintf(writer->to, "%.6g", bound->high);
    fputs(CSV_LINE_END, writer->to);
}

void listing_write_csv(const struct comparison *comparison, FILE *to) {
    struct csv_writer writer = {to, isatty(fileno(to))};
    struct rivals rivals = find_rivals(&comparison->results);
    for (enum axis c = first_condition(); c < AXIS_COUNT; c = next_condition(c))
        if (c != AXIS_LAYOUT)
            fprintf(to, "%s,", columns[axis_columns[c]].name);
    fputs("size,batch,series,", to);
    for (size_t i = 0; i < COUNT_OF(who); i++)
        fprintf(to, "%s,", columns[who[i]].name);
    fputs("status,flags,gflops,time_us,baseline,baseline_time_us,ratio,ratio_low,ratio_high,"
          "verdict,winner,note,layout,bound_low,bound_high" CSV_LINE_END,
          to);
    for (size_t i = 0; i < comparison->cases.count; i++) {
        const struct joined_case *joined = &comparison->cases.all[i];
        const struct result *first = first_timed(joined);
        for (size_t j = 0; j < joined->row_count; j++) {
            struct case_line line = judge_line(comparison, joined, joined->rows[j], first);
            struct bounds bounds = {0};
            if (rivals.count && !line.baseline)
                bounds = bound_line(comparison, &rivals, joined, line.row);
            for (size_t b = 0; b < bounds.count || !b; b++)
                write_line(&writer, comparison->results.series, joined, &line,
                           bounds.count ? &bounds.all[b] : NULL);
            bounds_free(&bounds);
        }
    }
    free(rivals.rows);
}
