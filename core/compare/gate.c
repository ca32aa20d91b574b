#include "compare/gate.h"

#include "base/memory.h"
#include "compare/keeping_up.h"
#include "csv/statistics.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

struct checking {
    struct gate *gate;
    double case_chance, mean_chance; /* FALSE_ALARM, shared out */
    double *visible;                 /* for each timed case, the least ratio that would fail */
    const struct results *results;
    /* Of the present pair. */
    size_t failed;
    struct slowdown_sum times, headrooms;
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

/* How many times its median a row's mean is, as far as its rival's flagged stalls make that
 * credible: a busy machine lengthens a mean too. */
static double unflagged_stalls(const struct result *row, const struct result *rival) {
    return counts_stalls(row) || !(row->mean_us > row->time_us)
               ? 1
               : fmin(row->mean_us / row->time_us, rival->time_us / rival->median_us);
}

/* A row is not flagged if its rivals stalled too. So if one of the two is judged by its mean, the
 * other is as well. */
static void set_mean_against_mean(struct regression *found) {
    struct judgement *judgement = &found->judgement;
    if (judgement->timing != TIMING_MEDIAN)
        return;
    double now = unflagged_stalls(found->now, found->before),
           before = unflagged_stalls(found->before, found->now);
    found->with_stalls = counts_stalls(found->now) || now > 1;
    found->lacks_mean = found->with_stalls && isnan(found->before->mean_us);
    judgement->time_us *= now;
    judgement->other_us *= before;
    judgement->ratio =
        ratio_within(judgement->ratio.value * now / before, &judgement->uncertainty, MISS_CHANCE);
}

/* Returns whether it is slower for certain. */
static bool check_speed(struct checking *checking, struct regression found) {
    struct gate *gate = checking->gate;
    const struct judgement *judgement = &found.judgement;
    set_mean_against_mean(&found);
    struct ratio ratio =
        ratio_within(judgement->ratio.value, &judgement->uncertainty, checking->case_chance);
    checking->visible = grow(checking->visible, gate->timed, sizeof(double));
    checking->visible[gate->timed++] = fmax(ratio.value / ratio.low, allowed_ratio(gate));
    gate->paired += judgement->paired;
    gate->on_one_run += judgement->rests_on_one_run;
    slowdown_add_times(&checking->times, found.now, found.before, ratio.value);
    if (is_slower(gate, ratio)) {
        checking->failed++;
        fail(gate, found, REGRESSION_SLOWER);
        return true;
    }
    if (judgement->ratio.high > allowed_ratio(gate)) {
        gate->undecided++;
        found.kind = REGRESSION_UNDECIDED;
        if (gate->rules.strict)
            list(gate, found);
    }
    return false;
}

/* By the rate that each sustains, stalls included, and by whether it keeps up. */
static void check_headroom(struct checking *checking, struct regression found) {
    const struct tail *now = result_tail(checking->results, found.now),
                      *before = result_tail(checking->results, found.before);
    if (!now || !before || !(now->rate > 0 && before->rate > 0))
        return;
    struct uncertainty uncertainty = headroom_uncertainty(found.now, found.before);
    double value = before->headroom * before->rate / (now->headroom * now->rate);
    bool stopped = now->rate <= before->rate && keeping_of(found.before, before) == KEEPS_UP &&
                   keeping_of(found.now, now) == FALLS_BEHIND;
    found.judgement.ratio = ratio_within(value, &uncertainty, checking->case_chance);
    slowdown_add(&checking->headrooms, value, uncertainty);
    if (stopped || is_slower(checking->gate, found.judgement.ratio)) {
        checking->failed++;
        fail(checking->gate, found, REGRESSION_LESS_HEADROOM);
    }
}

/* One test of all the cases needs no allowance for their number, so it sees less of a slowdown that
 * they share. */
static void check_mean(struct checking *checking, size_t series, const struct slowdown_sum *sum,
                       enum regression_kind kind) {
    const double rounding = 1e-4;
    struct gate *gate = checking->gate;
    if (!sum->cases || checking->failed)
        return;
    struct ratio ratio = mean_slowdown(sum, checking->mean_chance);
    bool inexcusable = ratio.value > fmax(INEXCUSABLE_RATIO - rounding, allowed_ratio(gate));
    if (!inexcusable && !(sum->cases > 1 && is_slower(gate, ratio)))
        return;
    checking->failed++;
    gate->slower_series++;
    list(gate, (struct regression){kind, series, .judgement.ratio = ratio, .cases = sum->cases});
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
    else if (!isnan(gate->rules.percent) && !check_speed(checking, found))
        check_headroom(checking, found);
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
    checking->failed = 0;
    checking->times = checking->headrooms = (struct slowdown_sum){0};
    for (size_t i = 0; i < count; i++) {
        const struct joined_case *joined = &cases->all[places[i]];
        const struct result *now = case_row(joined, pair.series);
        const struct result *before = case_row(joined, pair.baseline);
        met += is_owed(joined, before);
        if (is_owed(joined, before) ||
            (before && is_comparable(before) && now->conditions == joined->conditions))
            check_case(checking, joined, now, before);
    }
    check_mean(checking, pair.series, &checking->times, REGRESSION_SLOWER_ON_AVERAGE);
    check_mean(checking, pair.series, &checking->headrooms, REGRESSION_LESS_HEADROOM_ON_AVERAGE);
    if (!all[pair.baseline].host || all[pair.series].host)
        check_missing(checking->gate, cases, pair, owed - met);
}

static bool has_one_thread(const struct series *series) {
    return cell_number(series->about, COLUMN_THREADS) == 1;
}

static bool has_like_threads(const struct comparison *comparison, size_t baseline) {
    const struct series *all = comparison->results.series;
    for (size_t i = 0; i < comparison->pairs.count; i++)
        if (comparison->pairs.all[i].baseline == baseline &&
            has_one_thread(&all[comparison->pairs.all[i].series]) == has_one_thread(&all[baseline]))
            return true;
    return false;
}

static void find_changed_threads(struct gate *gate, const struct comparison *comparison) {
    const struct series *all = comparison->results.series,
                        *end = all + comparison->results.series_count;
    const bool *is_baseline = comparison->baselines.is_baseline;
    for (const struct series *many = all; many < end && !gate->old_threads; many++)
        for (const struct series *one = all; many->all_cores_by_default && one < end; one++) {
            const struct series *old = is_baseline[one - all] ? one : many;
            if (is_baseline[one - all] != is_baseline[many - all] &&
                one->rows->run != many->rows->run && has_one_thread(one) &&
                strcasecmp(cell_text(one->about, COLUMN_BACKEND),
                           cell_text(many->about, COLUMN_BACKEND)) == 0 &&
                !has_like_threads(comparison, (size_t)(old - all))) {
                gate->old_threads = old;
                gate->new_threads = old == one ? many : one;
                break;
            }
        }
}

void gate_check(struct gate *gate, const struct comparison *comparison, struct gate_rules rules) {
    const struct results *results = &comparison->results;
    const struct pairs *pairs = &comparison->pairs;
    size_t *owed = allocate(results->series_count, sizeof *owed), tests = 0;
    bool *paired = allocate(results->series_count, sizeof *paired);
    *gate = (struct gate){.rules = rules, .incomplete = results->coverage.missing_count};
    find_changed_threads(gate, comparison);
    for (size_t i = 0; i < results->count; i++)
        owed[results->rows[i].series] += is_comparable(&results->rows[i]);
    for (size_t i = 0; i < pairs->count; i++)
        tests += owed[pairs->all[i].series];
    struct checking checking = {gate, FALSE_ALARM / fmax((double)tests, 1), .results = results,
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
    return gate->incomplete || gate->failed || gate->slower_series || gate->less_accurate ||
           (gate->rules.strict && gate->undecided);
}
