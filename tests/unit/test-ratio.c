/* The intervals, the margins and the ways of combining cases, against known figures. */
#include "tap.h"

#include "compare/ratio.h"
#include "csv/statistics.h"

#include <math.h>
#include <stdlib.h>

static const struct conditions conditions = {.stated = true};
static const struct size size = {.points = 8};
static const char first_run[] = "first", second_run[] = "second";

enum { MOST_ROWS = 64 };
static struct result made[MOST_ROWS];
static size_t made_count;

static bool near(double value, double expected) {
    return fabs(value / expected - 1) < 1e-3;
}

/* A row on a device, without neighbours. `repeats` may be NULL. */
static struct result *row_of(const char *run, double time_us, const char *repeats) {
    struct row row = {.cells[COLUMN_REPEAT_TIMES_US] = (char *)repeats};
    made[made_count] = (struct result){.conditions = &conditions,
                                       .size = &size,
                                       .batch = 1,
                                       .run = run,
                                       .time_us = time_us,
                                       .median_us = time_us,
                                       .low_us = NAN,
                                       .high_us = NAN,
                                       .gflops = 100 / time_us,
                                       .timing = TIMING_MEDIAN,
                                       .good = true,
                                       .repeats = repeats_of(&row, 1)};
    return &made[made_count++];
}

static struct ratio judged(const struct result *row, const struct result *other) {
    struct judgement judgement = {0};
    EXPECT(judge(row, other, &judgement));
    EXPECT(near(judgement.time_us / judgement.other_us, judgement.ratio.value));
    return judgement.ratio;
}

/* How many standard errors of this size the interval reaches up. */
static double reach(struct ratio ratio, double error) {
    return log(ratio.high / ratio.value) / error;
}

static void a_difference_needs_both_size_and_an_interval_without_1(void) {
    EXPECT(verdict_of((struct ratio){1.051, 1.001, 1.1}) == VERDICT_SLOWER);
    EXPECT(verdict_of((struct ratio){1.049, 1.04, 1.06}) == VERDICT_CLOSE);
    EXPECT(verdict_of(ratio_inverse((struct ratio){1.051, 1.001, 1.1})) == VERDICT_FASTER);
    EXPECT(verdict_of(ratio_inverse((struct ratio){1.049, 1.04, 1.06})) == VERDICT_CLOSE);
    EXPECT(is_too_noisy((struct ratio){0.5, 0.2, 1.01}));
    EXPECT(!is_too_noisy((struct ratio){1.049, 0.5, 2}));
}

/* The ratios are 1, 2, 2, 2 and 4: their logarithms have a variance of ln(2)^2 / 2. */
static void paired_rows_get_students_interval_for_their_ratios(void) {
    struct ratio ratio =
        judged(row_of(first_run, 6, "1 4 6 8 20"), row_of(first_run, 3, "1 2 3 4 5"));
    EXPECT(near(ratio.value, 2));
    EXPECT(near(reach(ratio, M_LN2 * sqrt(0.5 * 1.14 / 5)), 2.776));
    EXPECT(near(ratio.low * ratio.high, 4));
}

static void rows_with_unequal_numbers_of_repeats_are_not_paired(void) {
    EXPECT(
        near(judged(row_of(first_run, 2, "2 2 2"), row_of(first_run, 4, "1 1 4 4 4")).value, 0.5));
}

/* Its median says 100 GFLOPS, but in turns it took twice as long as a rival with 50. */
static void gflops_agree_with_the_paired_ratio(void) {
    struct speedup_sum sum = {0};
    speedup_add(&sum, row_of(first_run, 1, "4 4 4"), row_of(first_run, 2, "2 2 2"), 1);
    EXPECT(near(geometric_speedup(&sum).gflops, 25));
}

static void each_margin_has_its_size(void) {
    const double normal = 1.966; /* for the most degrees of freedom that are counted */
    struct result *a = row_of(first_run, 1, NULL), *b = row_of(second_run, 1, NULL);
    EXPECT(near(reach(judged(a, b), 0.035 * M_SQRT2), normal));
    a->repeats->on_cpu = true;
    EXPECT(near(reach(judged(a, b), hypot(0.2, 0.035)), normal));

    a = row_of(first_run, 1, "1 1 1");
    b = row_of(second_run, 1, "1 1 1");
    EXPECT(judged(a, b).high == 1);
    a->repeats->plan_carried = true;
    EXPECT(near(reach(judged(a, b), 0.09), normal));
    a->repeats->plan_carried = false;
    a->time_us = 4; /* three quarters of it are stalls */
    EXPECT(near(reach(judged(a, b), 0.2 * 0.75), normal));
}

static void drift_follows_the_repeats_up_to_a_limit(void) {
    const struct result *steady = row_of(second_run, 1, "1 1 1");
    EXPECT(near(uncertainty_of(row_of(first_run, 1, "0.990050 1 1.010050"), steady).drift, 0.007));
    EXPECT(near(uncertainty_of(row_of(first_run, 1, "0.5 1 2"), steady).drift, 0.11));
    EXPECT(uncertainty_of(row_of(second_run, 1, "0.5 1 2 1"), steady).drift == 0);
}

static void more_cases_do_not_narrow_a_speedup(void) {
    struct speedup_sum sum = {0};
    const struct result *own = row_of(first_run, 1, NULL);
    EXPECT(speedup_add(&sum, own, row_of(second_run, 8, NULL), 1));
    struct speedup one = geometric_speedup(&sum);
    EXPECT(speedup_add(&sum, own, row_of(second_run, 0.5, NULL), 1));
    EXPECT(!speedup_add(&sum, own, row_of(second_run, NAN, NULL), 1));
    struct speedup two = geometric_speedup(&sum);
    EXPECT(two.cases == 2 && near(two.ratio.value, 2) && near(two.least, 0.5) && near(two.most, 8));
    EXPECT(near(two.ratio.high / two.ratio.value, one.ratio.high / one.ratio.value));
    EXPECT(near(two.gflops, 100) && two.verdict == VERDICT_FASTER && two.rests_on_one_run);
    EXPECT(isnan(geometric_speedup(&(struct speedup_sum){0}).ratio.value));
}

static void a_totals_interval_is_widened_to_take_in_the_paired_ratios(void) {
    struct speedup_sum sum = {0};
    const struct result *own = row_of(first_run, 1, "1 1 1");
    speedup_add(&sum, own, row_of(first_run, 2, "2 2 2"), 3);
    speedup_add(&sum, own, row_of(first_run, 6, "6 6 6"), 1);
    struct ratio agreeing = total_speedup(&sum, 3).ratio, apart = total_speedup(&sum, 2.5).ratio;
    EXPECT(near(agreeing.low, 3) && near(agreeing.high, 3));
    EXPECT(apart.value == 2.5 && near(apart.low, 2.5) && near(apart.high, 3.6));
}

static void planning_may_be_out_by_half(void) {
    struct speedup speedup =
        with_planning((struct speedup){{2, 2, 2}, .verdict = VERDICT_FASTER}, 3, 3);
    EXPECT(near(speedup.ratio.value, 1.25) && speedup.verdict == VERDICT_CLOSE);
    EXPECT(near(speedup.ratio.low, 4 / 5.5) && near(speedup.ratio.high, 6.5 / 3));
}

static void cases_share_their_drift_and_a_quarter_of_the_rest(void) {
    struct slowdown_sum noisy = {0}, drifting = {0};
    for (int i = 0; i < 100; i++) {
        slowdown_add(&noisy, i % 2 ? 1 : 4, (struct uncertainty){0.1, 0.1, 4, 0, 0});
        slowdown_add(&drifting, 2, (struct uncertainty){0.1, 0.1, 4, 0.1, 0});
    }
    EXPECT(near(mean_slowdown(&noisy, MISS_CHANCE).value, 2));
    EXPECT(near(reach(mean_slowdown(&noisy, MISS_CHANCE), 0.1 * sqrt(0.2575)), 2.776));
    EXPECT(near(reach(mean_slowdown(&drifting, MISS_CHANCE), 0.1), 2.776));
}

static void the_fastest_repeats_are_the_evidence_between_runs(void) {
    struct slowdown_sum sum = {0};
    slowdown_add_times(&sum, row_of(first_run, 3, "1 3 3"), row_of(second_run, 1, "1 1 1 0.1"), 3);
    struct ratio ratio = mean_slowdown(&sum, MISS_CHANCE);
    EXPECT(near(ratio.value, 3) && near(ratio.low * ratio.high, 1));
}

int main(void) {
    RUN(a_difference_needs_both_size_and_an_interval_without_1);
    RUN(paired_rows_get_students_interval_for_their_ratios);
    RUN(rows_with_unequal_numbers_of_repeats_are_not_paired);
    RUN(gflops_agree_with_the_paired_ratio);
    RUN(each_margin_has_its_size);
    RUN(drift_follows_the_repeats_up_to_a_limit);
    RUN(more_cases_do_not_narrow_a_speedup);
    RUN(a_totals_interval_is_widened_to_take_in_the_paired_ratios);
    RUN(planning_may_be_out_by_half);
    RUN(cases_share_their_drift_and_a_quarter_of_the_rest);
    RUN(the_fastest_repeats_are_the_evidence_between_runs);
    for (size_t i = 0; i < made_count; i++)
        free(made[i].repeats);
    return tap_done();
}
