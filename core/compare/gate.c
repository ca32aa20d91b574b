#include "compare/gate.h"

#include "base/memory.h"
#include "csv/statistics.h"

#include <math.h>
#include <stdlib.h>

/* The chance that noise alone fails some case, and again that it fails some series' mean. */
#define FALSE_ALARM 0.025

struct checking {
    struct gate *gate;
    double case_chance, mean_chance; /* FALSE_ALARM, shared out */
    double *visible;                 /* for each timed case, the least ratio that would fail */
    /* Sums over the present pair's timed cases. */
    size_t cases, slower;
    double log_ratio, log_evidence;
    struct uncertainty uncertainty; /* of the evidence */
};

static void list(struct gate *gate, struct regression regression) {
    if (gate->listed_count < LISTED_REGRESSIONS)
        gate->listed[gate->listed_count++] = regression;
}

static void fail(struct gate *gate, struct regression regression, enum regression_kind kind) {
    regression.kind = kind;
    list(gate, regression);
    gate->failed += regression.joined ? 1 : regression.cases;
}

static double allowed_ratio(const struct gate *gate) {
    return 1 + gate->rules.percent / 100;
}

static bool is_slower(const struct gate *gate, struct ratio ratio) {
    return ratio.value > allowed_ratio(gate) && ratio.low > 1;
}

static void add_to_mean(struct checking *checking, const struct regression *found) {
    double evidence = found->judgement.ratio.value;
    struct uncertainty uncertainty = found->judgement.uncertainty;
    checking->cases++;
    checking->log_ratio += log(evidence);
    prefer_fastest_repeats(found->now, found->before, &evidence, &uncertainty);
    checking->log_evidence += log(evidence);
    checking->uncertainty.below += uncertainty.below;
    checking->uncertainty.above += uncertainty.above;
    checking->uncertainty.drift += uncertainty.drift;
    checking->uncertainty.degrees += 1 / uncertainty.degrees;
}

static void check_speed(struct checking *checking, struct regression found) {
    struct gate *gate = checking->gate;
    const struct judgement *judgement = &found.judgement;
    struct ratio ratio =
        ratio_within(judgement->ratio.value, &judgement->uncertainty, checking->case_chance);
    checking->visible = grow(checking->visible, gate->timed, sizeof(double));
    checking->visible[gate->timed++] = fmax(ratio.value / ratio.low, allowed_ratio(gate));
    gate->paired += are_paired(found.now, found.before);
    gate->on_one_run += judgement->rests_on_one_run;
    add_to_mean(checking, &found);
    if (is_slower(gate, ratio)) {
        checking->slower++;
        fail(gate, found, REGRESSION_SLOWER);
    } else if (judgement->ratio.high > allowed_ratio(gate)) {
        gate->undecided++;
        found.kind = REGRESSION_UNDECIDED;
        if (gate->rules.strict)
            list(gate, found);
    }
}

/* Drift does not average out over cases. Of the rest of the variance, neighbouring cases were seen
 * to share a quarter. */
static double error_of_mean(double error, double drift, double cases) {
    return sqrt(drift * drift + (error * error - drift * drift) * (0.25 + 0.75 / cases));
}

/* One test of all the cases needs no allowance for their number, so it sees less of a slowdown
 * that they share. */
static void check_mean(struct checking *checking, size_t series) {
    double count = (double)checking->cases;
    const struct uncertainty *sums = &checking->uncertainty;
    if (checking->cases < 2 || checking->slower)
        return;
    double drift = sums->drift / count;
    struct uncertainty mean = {error_of_mean(sums->below / count, drift, count),
                               error_of_mean(sums->above / count, drift, count),
                               count / sums->degrees, drift};
    struct ratio ratio =
        ratio_within(exp(checking->log_evidence / count), &mean, checking->mean_chance);
    ratio.value = exp(checking->log_ratio / count);
    if (!is_slower(checking->gate, ratio))
        return;
    checking->gate->slower_series++;
    list(checking->gate, (struct regression){REGRESSION_SLOWER_ON_AVERAGE, series,
                                             .judgement.ratio = ratio, .cases = checking->cases});
}

static void check_accuracy(struct gate *gate, struct regression found) {
    double growth = found.now->error_l2 / found.before->error_l2;
    gate->with_errors += found.before->error_l2 > 0;
    found.kind = REGRESSION_LESS_ACCURATE;
    if (growth > gate->rules.accuracy_factor) {
        gate->less_accurate++;
        list(gate, found);
    }
}

static void check_case(struct checking *checking, const struct joined_case *joined,
                       const struct result *now, const struct result *before) {
    struct gate *gate = checking->gate;
    struct regression found = {
        .series = now->series, .joined = joined, .now = now, .before = before};
    gate->checked++;
    if (!now->good)
        fail(gate, found, REGRESSION_NO_TIME);
    else if (!judge(now, before, &found.judgement))
        fail(gate, found, REGRESSION_NOT_COMPARABLE);
    else if (!isnan(gate->rules.percent))
        check_speed(checking, found);
    check_accuracy(gate, found);
}

/* A host's row stands in many cases, and is checked once: in its own. */
static bool is_owed(const struct joined_case *joined, const struct result *before) {
    return before && is_comparable(before) && before->conditions == joined->conditions;
}

static void check_missing(struct gate *gate, const struct cases *cases, struct series_pair pair,
                          size_t missing) {
    size_t count;
    const size_t *places = cases_of(cases, pair.baseline, &count);
    gate->checked += missing;
    gate->failed += missing;
    for (size_t i = 0; i < count && missing && gate->listed_count < LISTED_REGRESSIONS; i++) {
        const struct joined_case *joined = &cases->all[places[i]];
        const struct result *before = case_row(joined, pair.baseline);
        if (is_owed(joined, before) && !case_row(joined, pair.series))
            list(gate, (struct regression){REGRESSION_CASE_MISSING, pair.series, joined,
                                           .before = before});
    }
}

static void check_pair(struct checking *checking, const struct comparison *comparison,
                       struct series_pair pair, size_t owed) {
    const struct cases *cases = &comparison->cases;
    const struct series *all = comparison->results.series;
    size_t count, met = 0;
    const size_t *places = cases_of(cases, pair.series, &count);
    *checking = (struct checking){checking->gate, checking->case_chance, checking->mean_chance,
                                  .visible = checking->visible};
    for (size_t i = 0; i < count; i++) {
        const struct joined_case *joined = &cases->all[places[i]];
        const struct result *now = case_row(joined, pair.series);
        const struct result *before = case_row(joined, pair.baseline);
        met += is_owed(joined, before);
        if (is_owed(joined, before) ||
            (before && is_comparable(before) && now->conditions == joined->conditions))
            check_case(checking, joined, now, before);
    }
    check_mean(checking, pair.series);
    if (!all[pair.baseline].host || all[pair.series].host)
        check_missing(checking->gate, cases, pair, owed - met);
}

void gate_check(struct gate *gate, const struct comparison *comparison, struct gate_rules rules) {
    const struct results *results = &comparison->results;
    const struct pairs *pairs = &comparison->pairs;
    size_t *owed = allocate(results->series_count, sizeof *owed), tests = 0;
    bool *paired = allocate(results->series_count, sizeof *paired);
    *gate = (struct gate){.rules = rules};
    for (size_t i = 0; i < results->count; i++)
        owed[results->rows[i].series] += is_comparable(&results->rows[i]);
    for (size_t i = 0; i < pairs->count; i++)
        tests += owed[pairs->all[i].series];
    struct checking checking = {gate, FALSE_ALARM / fmax((double)tests, 1),
                                .mean_chance = FALSE_ALARM / fmax((double)pairs->count, 1)};
    for (size_t i = 0; i < pairs->count; i++) {
        check_pair(&checking, comparison, pairs->all[i], owed[pairs->all[i].baseline]);
        paired[pairs->all[i].baseline] = true;
    }
    for (size_t i = 0; i < results->series_count; i++) {
        if (!comparison->baselines.is_baseline[i] || paired[i] || !owed[i])
            continue;
        gate->checked += owed[i];
        fail(gate, (struct regression){.series = i, .cases = owed[i]}, REGRESSION_SERIES_MISSING);
    }
    if (checking.visible) {
        gate->usually_seen = 100 * (median_of(checking.visible, gate->timed) - 1);
        gate->always_seen = 100 * (checking.visible[gate->timed - 1] - 1);
    }
    free(checking.visible);
    free(owed);
    free(paired);
}

bool gate_fails(const struct gate *gate) {
    return gate->failed || gate->slower_series || gate->less_accurate ||
           (gate->rules.strict && gate->undecided);
}
