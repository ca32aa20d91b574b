#include "render/text/bounds_text.h"

#include "base/text.h"
#include "compare/bounds.h"
#include "render/text/wording.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_CLAIMS = 40, MOST_CLAIMS_ABRIDGED = 4, MOST_LINES = 60 };

/* "out/in", or "same" if the rival does not say either. */
static struct phrase choices_phrase(const struct bound *bound, enum axis axis) {
    struct phrase phrase = {""};
    for (unsigned i = 0; bound->choices[axis] >> i; i++)
        if (bound->choices[axis] >> i & 1)
            APPEND("%s%s", *phrase.text ? "/" : "", axis_infos[axis].choices[i]);
    return *phrase.text ? phrase : (struct phrase){"same"};
}

static struct phrase batches_phrase(const struct bound *bound) {
    struct phrase phrase = batch_phrase(bound->least_batch);
    if (bound->most_batch > bound->least_batch)
        APPEND("-%" PRIu64, bound->most_batch);
    return bound->least_batch ? phrase : (struct phrase){"same"};
}

/* What the rows of one claim have in common. */
struct subject {
    const struct result *first;
    size_t figures;
    bool lacks_batch, by_gflops;
};

static void tell_subject(struct document *document, const struct results *results,
                         struct subject subject) {
    const struct result *claim = subject.first;
    document_add(document, BLOCK_HEADING, "%s: ", results->series[claim->series].title);
    if (subject.figures > 1)
        document_extend(document, "%zu figures", subject.figures);
    else if (claim->gflops > 0)
        document_extend(document, "%s GFLOPS at %s", figure_phrase(claim->gflops).text,
                        claim->size->text);
    else
        document_extend(document, "%s at %s", time_phrase(claim->time_us).text, claim->size->text);
    document_extend(document, ", %s", io_phrase(claim->conditions).text);
}

/* There is a column for each thing that the claim does not state. */
static void start_table(struct document *document, struct subject subject) {
    const struct conditions *conditions = subject.first->conditions;
    char header[256] = "library|hardware", align[AXIS_COUNT + 8] = "llrl", unstated[192] = "";
    for (enum axis c = first_condition(); c < AXIS_COUNT; c = next_condition(c))
        if (condition_is_missing(conditions, c))
            text_append(unstated, sizeof unstated, "%s%s", *unstated ? ", " : "",
                        columns[axis_columns[c]].name);
    if (subject.lacks_batch)
        text_append(unstated, sizeof unstated, "%sbatch", *unstated ? ", " : "");
    char *caption = text_format("Not stated: %s. Least and most speed-up over it%s",
                                *unstated ? unstated : "its time",
                                subject.by_gflops ? ", if it counts GFLOPS as we do" : "");
    text_append(header, sizeof header, "|speed-up|I/O case");
    for (enum axis c = first_condition(); c < AXIS_COUNT; c = next_condition(c))
        if (c != AXIS_IO && condition_is_missing(conditions, c)) {
            text_append(header, sizeof header, "|%s", columns[axis_columns[c]].name);
            text_append(align, sizeof align, "l");
        }
    text_append(header, sizeof header, "%s%s", subject.lacks_batch ? "|batch" : "",
                subject.figures > 1 ? "|figures" : "");
    text_append(align, sizeof align, "%s%s", subject.lacks_batch ? "l" : "",
                subject.figures > 1 ? "r" : "");
    document_table(document, caption, align, header);
    free(caption);
}

static void add_line(struct document *document, const struct results *results,
                     struct subject subject, const struct bound *bound) {
    const struct conditions *conditions = subject.first->conditions;
    add_series_cells(document, &results->series[bound->rival->series]);
    document_cell(document, range_phrase(bound->low, bound->high).text);
    document_cell(document, condition_is_missing(conditions, AXIS_IO)
                                ? choices_phrase(bound, AXIS_IO).text
                            : condition_is_missing(conditions, AXIS_HOST_MEMORY)
                                ? bound->rival->conditions->value[AXIS_IO]
                                : io_phrase(bound->rival->conditions).text);
    for (enum axis c = first_condition(); c < AXIS_COUNT; c = next_condition(c))
        if (c != AXIS_IO && condition_is_missing(conditions, c))
            document_cell(document, choices_phrase(bound, c).text);
    if (subject.lacks_batch)
        document_cell(document, batches_phrase(bound).text);
    if (subject.figures > 1)
        document_cell(document, count_phrase(bound->figures).text);
}

static int by_speedup(const void *left, const void *right, void *series) {
    const struct bound *a = left, *b = right;
    const struct series *all = series;
    int order = ORDER(b->low * b->high, a->low * a->high);
    if (!order)
        order = strcmp(all[a->rival->series].name, all[b->rival->series].name);
    return order ? order : ORDER(a->rival, b->rival);
}

static bool share_a_line(const struct series *all, const struct bound *a, const struct bound *b) {
    return all[a->rival->series].hardware_number == all[b->rival->series].hardware_number &&
           strcmp(a->rival->conditions->value[AXIS_IO], b->rival->conditions->value[AXIS_IO]) == 0;
}

/* Bounds over a single batch say little, if the machine has others over several. */
static bool adds_nothing(const struct series *all, const struct bounds *kept, size_t count,
                         size_t place) {
    const struct bound *bound = &kept->all[place];
    for (size_t i = 0; i < kept->count; i++)
        if (share_a_line(all, &kept->all[i], bound))
            return true;
    for (size_t i = place; i < count && bound->least_batch == bound->most_batch; i++)
        if (kept->all[i].least_batch < kept->all[i].most_batch &&
            share_a_line(all, &kept->all[i], bound))
            return true;
    return strcmp(bound->rival->conditions->value[AXIS_IO], "input") == 0 &&
           !bound->choices[AXIS_IO];
}

/* Puts the fastest first. Two claims that both need bounds are told once, under the first name. */
static void select_bounds(struct bounds *bounds, const struct results *results, bool abridged) {
    const struct series *all = results->series;
    size_t count = bounds->count;
    if (count)
        qsort_r(bounds->all, count, sizeof *bounds->all, by_speedup, results->series);
    bounds->count = 0;
    for (size_t i = 0; i < count && bounds->count <= MOST_LINES; i++) {
        struct bound bound = bounds->all[i];
        bool told = needs_bounds(results, bound.rival) &&
                    strcmp(all[bound.rival->series].name, all[bound.claim->series].name) < 0;
        if (!told && !(abridged && adds_nothing(all, bounds, count, i)))
            bounds->all[bounds->count++] = bound;
    }
}

/* The rows have one series and one set of conditions. Returns whether there was anything to say. */
static bool describe_claim(struct document *document, const struct rivals *rivals,
                           const struct result *rows, size_t count, bool abridged) {
    const struct results *results = rivals->results;
    struct bounds bounds = {0};
    struct subject subject = {0};
    for (const struct result *row = rows; row < rows + count; row++)
        if (needs_bounds(results, row)) {
            bounds_add(&bounds, rivals, row, NOT_FOUND);
            subject.first = subject.first ? subject.first : row;
            subject.figures++;
            subject.lacks_batch |= !row->batch;
        }
    select_bounds(&bounds, results, abridged);
    for (size_t i = 0; i < bounds.count; i++)
        subject.by_gflops |= bounds.all[i].by_gflops;
    if (subject.first && bounds.count) {
        tell_subject(document, results, subject);
        start_table(document, subject);
        for (size_t i = 0; i < bounds.count && i < MOST_LINES; i++)
            add_line(document, results, subject, &bounds.all[i]);
    }
    if (bounds.count > MOST_LINES)
        document_add(document, BLOCK_TEXT, "There are more; choose rows with --where.");
    bool told = bounds.count;
    bounds_free(&bounds);
    return told;
}

void describe_bounds(struct document *document, const struct results *results, bool abridged) {
    struct rivals rivals = find_rivals(results);
    size_t told = 0, most = abridged ? MOST_CLAIMS_ABRIDGED : MOST_CLAIMS;
    for (size_t i = 0, length; rivals.count && i < results->count; i += length) {
        const struct result *first = &results->rows[i];
        length = same_conditions_length(results, first);
        if (told == most && needs_bounds(results, first)) {
            document_add(document, BLOCK_TEXT, "There are more claims; choose some with --claims.");
            break;
        }
        told += describe_claim(document, &rivals, first, length, abridged);
    }
    free(rivals.rows);
}
