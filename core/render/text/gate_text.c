#include "render/text/gate_text.h"

#include "render/text/wording.h"

#include <math.h>

static void tell_regression(struct document *document, const char *title,
                            const struct regression *regression) {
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
        document_extend(document, "%s%% slower, from %s to %s.",
                        figure_phrase(100 * judgement->ratio.value - 100).text,
                        time_phrase(judgement->other_us).text,
                        time_phrase(judgement->time_us).text);
        break;
    case REGRESSION_SLOWER_ON_AVERAGE:
        document_extend(document, " is %s%% slower, as the geometric mean of %zu cases.",
                        figure_phrase(100 * judgement->ratio.value - 100).text, regression->cases);
        break;
    case REGRESSION_UNDECIDED:
        document_extend(document, "from %s to %s, which could be up to %s%% slower.",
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
    } else {
        document_add(document, BLOCK_TEXT, "No case was left undecided.");
    }
    document_add(document, BLOCK_TEXT,
                 "The smallest slowdown that it could have seen is %.0f%% in a typical case, and "
                 "%.0f%% in the noisiest.",
                 gate->usually_seen, gate->always_seen);
    if (gate->on_one_run) {
        tell_count(document, gate->on_one_run, gate->timed);
        document_extend(
            document,
            "had a row without repeats. Such a verdict rests on one run, and has a wide margin.");
    }
    if (gate->undecided)
        document_add(document, BLOCK_TEXT, "To see more, raise --repeat%s.",
                     gate->paired ? ""
                                  : ", or measure both builds in one run: --backend old.so,new.so");
}

void describe_regressions(struct document *document, const struct results *results,
                          const struct gate *gate) {
    document_add(document, BLOCK_TITLE, "Regressions");
    for (size_t i = 0; i < gate->listed_count; i++)
        tell_regression(document, results->series[gate->listed[i].series].title, &gate->listed[i]);
    tell_count(document, gate->failed, gate->checked);
    if (!isnan(gate->rules.percent))
        document_extend(document, "got more than %g%% slower%s or ", gate->rules.percent,
                        gate->slower_series ? " for certain," : "");
    document_extend(document, "lost a result.");
    if (gate->timed)
        tell_what_it_could_see(document, gate);
    if (!isnan(gate->rules.accuracy_factor)) {
        tell_count(document, gate->less_accurate, gate->with_errors);
        document_extend(document, "had an error that grew more than %g times.",
                        gate->rules.accuracy_factor);
    }
}
