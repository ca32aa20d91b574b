#include "render/text/scaling_text.h"

#include "base/text.h"
#include "render/text/wording.h"

#include <math.h>
#include <stdlib.h>

const char *const scaling_cause_words[CAUSE_COUNT] = {[CAUSE_FEW_CORES] = "too-few-cores",
                                                      [CAUSE_NETWORK] = "network",
                                                      [CAUSE_EXCHANGE] = "exchange",
                                                      [CAUSE_DISTURBED] = "busy-or-throttled",
                                                      [CAUSE_NOT_EXCHANGE] = "not-exchange"};

bool scales_over_ranks(const struct findings *findings) {
    const struct scalings *scalings = &findings->scalings;
    return scalings->count && scalings->all[scalings->count - 1].kind != SCALING_THREADS;
}

static struct phrase ranks_phrase(const struct scaling_step *step) {
    struct phrase phrase = {""};
    APPEND("%.0f rank%s", step->workers, plural((size_t)step->workers));
    if (step->nodes > 1)
        APPEND(" on %.0f nodes", step->nodes);
    return phrase;
}

static const struct series *serial_of(const struct view *view, const struct scaling *scaling) {
    const struct series *base = &view->results->series[scaling->base->series];
    return base->ranks ? NULL : base;
}

static void tell_cause(struct view *view, const struct scaling *scaling) {
    if (scaling->cause == CAUSE_NONE || scaling->cause == CAUSE_UNKNOWN)
        return;
    const struct scaling_step *step = &scaling->steps[scaling->blamed];
    if (scaling->cause == CAUSE_DISTURBED) {
        document_extend(view->document, " The machine was busy or throttled, which may be why.");
        return;
    }
    if (scaling->cause == CAUSE_FEW_CORES) {
        document_extend(view->document, " There are too few cores for %s.",
                        ranks_phrase(step).text);
        return;
    }
    document_extend(view->document, " %s: with %s, %s %s%s of the time.",
                    scaling->cause == CAUSE_NETWORK    ? "The network is why"
                    : scaling->cause == CAUSE_EXCHANGE ? "Passing data within the machine is why"
                    : step->nodes > 1                  ? "The network is not why"
                                                       : "Passing data is not why",
                    ranks_phrase(step).text,
                    exchanges_under(step->row->conditions) > 1 ? "two bare all-to-alls take"
                                                               : "a bare all-to-all takes",
                    scaling->cause == CAUSE_NOT_EXCHANGE ? "only " : "",
                    percent_phrase(step->exchange_share).text);
}

static void tell_strong(struct view *view, const struct scaling *scaling) {
    const struct scaling_step *best = &scaling->steps[scaling->last_useful];
    const struct series *serial = serial_of(view, scaling);
    document_extend(view->document,
                    scaling->blamed == scaling->count ? "still gains at %s (%s"
                    : scaling->too_noisy
                        ? "may gain beyond %s, but the data is too noisy to tell (%s"
                        : "gains nothing beyond %s (%s",
                    ranks_phrase(best).text, time_phrase(best->row->time_us).text);
    if (scaling->last_useful)
        document_extend(view->document, ", %s efficiency",
                        percent_phrase(best->efficiency.value).text);
    if (serial && verdict_of(best->speedup) != VERDICT_CLOSE)
        document_extend(view->document, ", %s than %s", speed_phrase(best->speedup.value).text,
                        serial->name);
    else if (serial)
        document_extend(view->document, ", too close to call against %s", serial->name);
    document_extend(view->document, ").");
    if (!scaling->too_noisy)
        tell_cause(view, scaling);
}

static void tell_scaling(struct view *view, const struct scaling *scaling) {
    const struct scaling_step *first = scaling->steps, *last = first + scaling->count - 1;
    char *name = name_without_workers(&view->results->series[scaling->series]);
    document_add(view->document, BLOCK_TEXT, "%s, %s, ", name,
                 operation_phrase(first->row->conditions).text);
    free(name);
    if (scaling->kind == SCALING_STRONG) {
        document_extend(view->document, "%s: ", first->row->size->text);
        tell_strong(view, scaling);
        return;
    }
    document_extend(view->document, "weak scaling from %s on %s: %s efficiency at %s on %s.",
                    first->row->size->text, ranks_phrase(first).text,
                    percent_phrase(last->efficiency.value).text, last->row->size->text,
                    ranks_phrase(last).text);
    tell_cause(view, scaling);
}

static void tabulate(struct view *view, const struct scaling *scaling) {
    struct document *document = view->document;
    const struct series *serial = serial_of(view, scaling);
    bool weak = scaling->kind == SCALING_WEAK;
    struct headings headings = {0};
    headings_add(&headings, "ranks", 'r');
    headings_add(&headings, "nodes", 'r');
    if (weak)
        headings_add(&headings, "size", 'r');
    headings_add(&headings, "time", 'r');
    headings_add(&headings, serial ? "over serial" : "speed-up", 'r');
    headings_add(&headings, "efficiency", 'r');
    headings_add(&headings, "95% interval", 'l');
    headings_add(&headings, "exchanges", 'r');
    document_table(document, "", headings.align, headings.header);
    for (const struct scaling_step *at = scaling->steps; at < scaling->steps + scaling->count;
         at++) {
        struct phrase phrase = {""};
        if (at > scaling->steps && isfinite(at->efficiency.high))
            APPEND("%.0f-%.0f%%", 100 * at->efficiency.low, 100 * at->efficiency.high);
        document_cell(document, count_phrase((size_t)at->workers).text);
        document_cell(document, at->nodes > 0 ? count_phrase((size_t)at->nodes).text : "");
        if (weak)
            document_cell(document, at->row->size->text);
        document_cell(document, time_phrase(at->row->time_us).text);
        document_cell(document, ratio_phrase(at->speedup.value).text);
        document_cell(document, percent_phrase(at->efficiency.value).text);
        document_cell(document, phrase.text);
        document_cell(document, percent_phrase(at->exchange_share).text);
    }
}

/* Where not all fit, strong and weak scaling each keep their first. */
void describe_scalings(struct view *view) {
    const struct scalings *scalings = &view->findings->scalings;
    size_t counts[SCALING_WEAK + 1] = {0}, places[SCALING_WEAK + 1] = {0}, untold = 0;
    for (size_t i = 0; i < scalings->count; i++)
        counts[scalings->all[i].kind]++;
    if (scales_over_ranks(view->findings) && view_take(view, LIMIT_SCALINGS, 1))
        document_add(view->document, BLOCK_HEADING, "Scaling over ranks");
    for (const struct scaling *one = scalings->all; one && one < scalings->all + scalings->count;
         one++) {
        size_t place = places[one->kind]++;
        if (one->kind == SCALING_THREADS)
            continue;
        if (place >= view_take(view, LIMIT_SCALINGS, counts[one->kind])) {
            untold++;
            continue;
        }
        tell_scaling(view, one);
        if (place < view_take(view, LIMIT_SCALING_TABLES, counts[one->kind]))
            tabulate(view, one);
    }
    if (untold && view->most[LIMIT_SCALINGS])
        document_add(view->document, BLOCK_TEXT, "And %zu more%s.", untold,
                     view->rest_above ? " above" : "; choose with --where");
}
