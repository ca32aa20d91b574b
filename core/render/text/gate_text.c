#include "render/text/gate_text.h"

#include "render/text/wording.h"

#include <math.h>

static void tell_headroom(struct view *view, const struct regression *regression) {
    const struct tail *now = result_tail(view->results, regression->now),
                      *before = result_tail(view->results, regression->before);
    document_extend(view->document, "its headroom went from %sx to %sx",
                    ratio_phrase(before->headroom * before->rate / now->rate).text,
                    ratio_phrase(now->headroom).text);
    document_extend(view->document, "%s.",
                    keeping_of(regression->now, now) == FALLS_BEHIND ? ", and it does not keep up"
                                                                     : "");
}

static void tell_slower(struct document *document, const struct regression *regression) {
    const struct judgement *judgement = &regression->judgement;
    document_extend(document, "%s%% slower, from %s to %s",
                    figure_phrase(100 * judgement->ratio.value - 100).text,
                    time_phrase(judgement->other_us).text, time_phrase(judgement->time_us).text);
    if (regression->with_stalls)
        document_extend(document, ", with its stalls");
    if (regression->lacks_mean)
        document_extend(
            document, "; the baseline has no time_mean_us, so measure it again if it stalled too");
    document_extend(document, ".");
}

void tell_regression(struct view *view, const struct regression *regression) {
    struct document *document = view->document;
    const char *title = view->results->series[regression->series].label;
    const struct joined_case *joined = regression->joined;
    const struct result *now = regression->now, *before = regression->before;
    const struct judgement *judgement = &regression->judgement;
    document_add(document, BLOCK_WARNING, "%s: %s",
                 regression->kind == REGRESSION_UNDECIDED ? "undecided" : "regression", title);
    if (joined)
        document_extend(document, ", %s, %s: ", conditions_phrase(joined->conditions).text,
                        case_phrase(joined->size, joined->batch).text);
    switch (regression->kind) {
    case REGRESSION_SLOWER:
        tell_slower(document, regression);
        break;
    case REGRESSION_LESS_HEADROOM:
        tell_headroom(view, regression);
        break;
    case REGRESSION_LESS_HEADROOM_ON_AVERAGE:
        document_extend(document,
                        " has %s times less headroom, as the geometric mean of %zu case%s.",
                        figure_phrase(judgement->ratio.value).text, regression->cases,
                        plural(regression->cases));
        break;
    case REGRESSION_SLOWER_ON_AVERAGE:
        document_extend(document, " is %s%% slower, as the geometric mean of %zu case%s%s.",
                        figure_phrase(100 * judgement->ratio.value - 100).text, regression->cases,
                        plural(regression->cases),
                        judgement->ratio.low > 1 ? ""
                                                 : ", which is more than any noise may excuse");
        break;
    case REGRESSION_UNDECIDED:
        document_extend(document, "from %s to %s, and its interval reaches %s%% slower.",
                        time_phrase(judgement->other_us).text, time_phrase(judgement->time_us).text,
                        figure_phrase(100 * judgement->ratio.high - 100).text);
        break;
    case REGRESSION_LESS_ACCURATE:
        document_extend(document, "error_l2 grew %s times, from %.3g to %.3g.",
                        figure_phrase(now->error_l2 / before->error_l2).text, before->error_l2,
                        now->error_l2);
        break;
    case REGRESSION_NO_TIME:
        document_extend(document, "was %s, and is now %s%s%s", before->status_text,
                        now->status_text, *now->message ? ": " : "", now->message);
        break;
    case REGRESSION_NOT_COMPARABLE:
        document_extend(document, "the two rows cannot be compared.");
        break;
    case REGRESSION_CASE_MISSING:
        document_extend(document, "was %s, and is now missing.", before->status_text);
        break;
    case REGRESSION_SERIES_MISSING:
        document_extend(document, " had %zu timed case%s, and is now missing.", regression->cases,
                        plural(regression->cases));
        break;
    }
}

static void tell_count(struct document *document, size_t count, size_t of) {
    if (count)
        document_add(document, BLOCK_TEXT, "%zu of %zu case%s ", count, of, plural(of));
    else
        document_add(document, BLOCK_TEXT, "None of %zu case%s ", of, plural(of));
}

static void tell_what_it_could_see(struct document *document, const struct gate *gate) {
    if (gate->undecided) {
        tell_count(document, gate->undecided, gate->timed);
        document_extend(document, "could not be decided: the data cannot rule out %g%% slower. %s",
                        gate->rules.percent,
                        gate->rules.strict ? "Such cases fail."
                                           : "They pass without --fail-on-inconclusive.");
    } else if (!gate->incomplete) {
        document_add(document, BLOCK_TEXT, "No case was left undecided.");
    }
    document_add(document, BLOCK_TEXT,
                 "The smallest slowdown that it could have seen is %.0f%% in a typical case, and "
                 "%.0f%% in the noisiest.",
                 gate->usually_seen, gate->always_seen);

    if (gate->undecided)
        document_add(document, BLOCK_TEXT, "To see more, raise --repeat%s.",
                     gate->paired ? ""
                                  : ", or measure both builds in one run: --backend old.so,new.so");
}

void tell_changed_threads(struct view *view) {
    const struct gate *gate = view->findings->gate;
    const struct series *old = gate->old_threads, *now = gate->new_threads;
    if (!old)
        return;
    const char *backend = cell_text(old->about, COLUMN_BACKEND),
               *key =
                   cell_text((now->all_cores_by_default ? now : old)->about, COLUMN_THREADS_OPTION);
    double had = cell_number(old->about, COLUMN_THREADS);
    document_add(
        view->document, BLOCK_WARNING,
        "%s had %.0f core%s in the baseline, and now has %.0f: beside a device, it gets them "
        "all by default. To compare like with like, measure %s:%s=1",
        backend, had, had == 1 ? "" : "s", cell_number(now->about, COLUMN_THREADS), backend, key);
    if (old->all_cores_by_default)
        document_extend(view->document, " both times, or %s:%s=all now", backend, key);
    document_extend(view->document, ".");
}

static void tell_outcome(struct view *view, const struct gate *gate) {
    struct document *document = view->document;
    tell_count(document, gate->failed, gate->checked);
    if (!isnan(gate->rules.percent))
        document_extend(document, "got more than %g%% slower%s or ", gate->rules.percent,
                        gate->slower_series ? " for certain," : "");
    document_extend(document, "lost a result.");
    if (!isnan(gate->rules.accuracy_factor)) {
        tell_count(document, gate->less_accurate, gate->with_errors);
        document_extend(document, "had an error that grew more than %g times.",
                        gate->rules.accuracy_factor);
    }
    if (gate->timed)
        tell_what_it_could_see(document, gate);
    tell_changed_threads(view);
}

void describe_gate(struct view *view) {
    const struct gate *gate = view->findings->gate;
    if (!gate)
        return;
    size_t first = view->told[LIMIT_REGRESSIONS],
           end = view_take(view, LIMIT_REGRESSIONS, gate->listed_count);
    if (first)
        document_add(view->document, BLOCK_HEADING, "More from the gate");
    else
        document_add(view->document, BLOCK_HEADING, "The gate %s",
                     gate->incomplete   ? "fails, because rows are missing"
                     : gate_fails(gate) ? "fails"
                                        : "passes");
    for (size_t i = first; i < end; i++)
        tell_regression(view, &gate->listed[i]);
    if (end < gate->listed_count)
        document_add(view->document, BLOCK_TEXT, "And %s%zu more.",
                     gate->listed_count == LISTED_REGRESSIONS ? "at least " : "",
                     gate->listed_count - end);
    if (!first)
        tell_outcome(view, gate);
}
