#include "render/text/claims_text.h"

#include "base/text.h"
#include "render/text/wording.h"

#include <inttypes.h>
#include <stdlib.h>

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

static struct phrase figure_of(const struct result *row) {
    struct phrase phrase = row->gflops > 0 ? figure_phrase(row->gflops) : time_phrase(row->time_us);
    APPEND("%s", row->gflops > 0 ? " GFLOPS" : "");
    if (row->size->points)
        APPEND(" at %s", row->size->text);
    return phrase;
}

/* There is a column for each thing that the claim does not state. */
static void start_bounds(struct view *view, const struct claim *claim) {
    const struct conditions *conditions = claim->first->conditions;
    struct headings headings = {0};
    char unstated[192] = "";
    add_series_headings(&headings, view->results);
    headings_add(&headings, "speed-up", 'r');
    headings_add(&headings, "I/O case", 'l');
    for (enum axis c = first_condition(); c < AXIS_COUNT; c = next_condition(c)) {
        if (!condition_is_missing(conditions, c))
            continue;
        text_append(unstated, sizeof unstated, "%s%s", *unstated ? ", " : "",
                    columns[axis_columns[c]].name);
        if (c != AXIS_IO)
            headings_add(&headings, columns[axis_columns[c]].name, 'l');
    }
    if (claim->lacks_batch) {
        text_append(unstated, sizeof unstated, "%sbatch", *unstated ? ", " : "");
        headings_add(&headings, "batch", 'l');
    }
    if (claim->bounded_figures > 1)
        headings_add(&headings, "figures", 'r');
    char *caption = text_format("Not stated: %s. Least and most speed-up over it%s",
                                *unstated ? unstated : "its time",
                                claim->by_gflops ? ", if it counts GFLOPS as we do" : "");
    document_table(view->document, caption, headings.align, headings.header);
    free(caption);
}

static void add_bound(struct view *view, const struct claim *claim, const struct bound *bound) {
    struct document *document = view->document;
    const struct conditions *conditions = claim->first->conditions;
    add_series_cells(document, view->results, bound->rival->series);
    document_cell(document, range_phrase(bound->low, bound->high).text);
    document_cell(document, condition_is_missing(conditions, AXIS_IO)
                                ? choices_phrase(bound, AXIS_IO).text
                            : condition_is_missing(conditions, AXIS_HOST_MEMORY)
                                ? bound->rival->conditions->value[AXIS_IO]
                                : io_phrase(bound->rival->conditions).text);
    for (enum axis c = first_condition(); c < AXIS_COUNT; c = next_condition(c))
        if (c != AXIS_IO && condition_is_missing(conditions, c))
            document_cell(document, choices_phrase(bound, c).text);
    if (claim->lacks_batch)
        document_cell(document, batches_phrase(bound).text);
    if (claim->bounded_figures > 1)
        document_cell(document, count_phrase(bound->figures).text);
}

/* Where not all fit, only the essential ones are shown. */
static void describe_bounds(struct view *view, const struct claim *claim) {
    size_t count = claim->bounds.count, room = view_take(view, LIMIT_CLAIM_ROWS, count), shown = 0;
    document_add(view->document, BLOCK_HEADING,
                 "%s: ", view->results->series[claim->first->series].title);
    if (claim->bounded_figures > 1)
        document_extend(view->document, "%zu figures", claim->bounded_figures);
    else
        document_extend(view->document, "%s", figure_of(claim->first_bounded).text);
    document_extend(view->document, ", %s", io_phrase(claim->first->conditions).text);
    start_bounds(view, claim);
    for (size_t i = 0; i < count && shown < room; i++)
        if (room == count || claim->bounds.all[i].essential || (!shown && i + 1 == count)) {
            add_bound(view, claim, &claim->bounds.all[i]);
            shown++;
        }
}

static void add_claim(struct view *view, const struct claim *claim) {
    const struct series *all = view->results->series;
    const struct bound *bound = claim->bounds.all;
    const struct speedup *exact = &claim->exact.speedup;
    char *figure =
        text_format("%s%s, %s", claim->figures > 1 ? "up to " : "", figure_of(claim->peak).text,
                    io_phrase(claim->first->conditions).text);
    char *against =
        exact->cases
            ? text_format("%s is %s%s in %zu case%s", all[claim->exact.series].name,
                          is_too_noisy(exact->ratio) ? "perhaps " : "",
                          speed_phrase(exact->ratio.value).text, exact->cases, plural(exact->cases))
        : claim->bounds.count
            ? text_format("%s has %s times its speed", all[bound->rival->series].name,
                          range_phrase(bound->low, bound->high).text)
            : text_format("no like row");
    document_cell(view->document, all[claim->first->series].name);
    document_cell(view->document, figure);
    document_cell(view->document, against);
    free(figure);
    free(against);
}

void describe_claims(struct view *view) {
    const struct claims *claims = &view->findings->claims;
    size_t bounded = 0;
    while (bounded < claims->count && claims->all[bounded].bounds.count)
        bounded++;
    size_t tabled = view_take(view, LIMIT_CLAIM_TABLES, bounded);
    size_t listed = view_take(view, LIMIT_CLAIM_LINES, claims->count - tabled);
    for (size_t i = 0; i < tabled; i++)
        describe_bounds(view, &claims->all[i]);
    if (listed) {
        document_add(view->document, BLOCK_HEADING, "%s", tabled ? "Other claims" : "Claims");
        document_table(view->document, "", "lll", "claim|figure|the fastest against it");
    }
    for (size_t i = tabled; i < tabled + listed; i++)
        add_claim(view, &claims->all[i]);
    if (tabled + listed < claims->count)
        document_add(view->document, BLOCK_TEXT, "And %zu more; choose claims with --claims.",
                     claims->count - tabled - listed);
}
