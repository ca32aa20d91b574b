/* The stopping rule, and the flags for noise and stalls. */
#include "tap.h"

#include "run/trials/stopping.h"

#include <math.h>

static const struct stopping_rule rule = {.repeats = 5, .max_seconds = 0.3, .target_error = 0.02};

/* In the third repeat, with an interval of this half-width, after repeats that lay this far off. */
static struct sampled third_repeat(double error, double spread, double rival_factor) {
    return (struct sampled){.turns = 3,
                            .seconds = 0.01,
                            .estimate = {1, 1 - error, 1 + error},
                            .rival_distance = log(rival_factor),
                            .earlier = 2,
                            .earlier_seconds = {exp(-spread), exp(spread)}};
}

static bool goes_on(struct sampled sampled) {
    return may_take_turn(rule, &sampled) && needs_turn(rule, &sampled);
}

static void it_stops_at_the_target_but_not_before_three_turns(void) {
    EXPECT(!goes_on(third_repeat(0.04, 0, 1)));
    EXPECT(goes_on(third_repeat(0.05, 0, 1)));
    struct sampled early = third_repeat(0, 0, 1);
    early.turns = 2;
    EXPECT(goes_on(early));
}

static void it_stops_when_the_repeats_differ_by_more(void) {
    EXPECT(!goes_on(third_repeat(0.1, 0.15, 1)));
    EXPECT(goes_on(third_repeat(0.1, 0.13, 1)));
}

static void time_goes_where_a_verdict_is_open(void) {
    EXPECT(!goes_on(third_repeat(0.1, 0, 2)));
    EXPECT(goes_on(third_repeat(0.1, 0, 1.5)));
    EXPECT(goes_on(third_repeat(0.1, 0, NAN)));
    EXPECT(goes_on(third_repeat(0.15, 0, 10)));
}

static void its_share_of_the_time_ends_a_repeat_that_has_its_turns(void) {
    struct sampled late = third_repeat(1, 0, 1);
    late.seconds = 0.061;
    EXPECT(!goes_on(late));
    late.turns = 0;
    EXPECT(goes_on(late));
}

static void the_first_repeat_watches_for_stalls(void) {
    struct sampled first = third_repeat(0, 0, 1);
    first.earlier = 0;
    first.working_seconds = 0.039;
    EXPECT(goes_on(first));
    first.working_seconds = 0.041;
    EXPECT(!goes_on(first));
}

/* Ten turns of three samples of 0.5 ms, of which `slow` have one that takes 12 ms more. */
static struct stalls stalls_of(size_t slow, double waited) {
    struct turn turns[10];
    for (size_t i = 0; i < 10; i++) {
        double extra = i < slow ? 12e-3 : 0;
        turns[i] = (struct turn){.shortest = 0.5e-3,
                                 .longest = 0.5e-3 + extra,
                                 .mean = (1.5e-3 + extra) / 3,
                                 .batches = 3,
                                 .waited = i < slow ? waited : 0};
    }
    return stalls_in(turns, 10);
}

static void waiting_for_a_cpu_is_no_stall(void) {
    EXPECT(stalls_of(2, 0).count == 2);
    EXPECT(fabs(stalled_share(stalls_of(2, 0)) - 24.0 / 39) < 1e-9);
    EXPECT(stalls_of(2, 11.5e-3).count == 0);
}

/* The waits of threads that have ended drop out of the total. */
static void threads_that_end_make_no_stall(void) {
    struct turn turn = {
        .shortest = 0.5e-3, .longest = 0.5e-3, .mean = 0.5e-3, .batches = 1, .waited = -0.1};
    EXPECT(stalls_in(&turn, 1).count == 0);
}

static void a_stall_earns_overtime_until_there_are_enough(void) {
    struct sampled sampled = third_repeat(0, 0, 1);
    sampled.seconds = 0.1;
    sampled.earlier_stalls = stalls_of(1, 0);
    EXPECT(goes_on(sampled));
    sampled.stalls = stalls_of(2, 0);
    EXPECT(!goes_on(sampled));
    sampled.stalls = (struct stalls){.timed_seconds = 0.1};
    EXPECT(!goes_on(sampled));
}

static void stalls_count_if_they_recur_and_rivals_have_none(void) {
    EXPECT(stalls_recur(stalls_of(4, 0), NAN));
    EXPECT(stalls_recur(stalls_of(4, 0), 0.1));
    EXPECT(stalls_recur(stalls_of(4, 0), 0.3));
    EXPECT(!stalls_recur(stalls_of(4, 0), 0.5));
    EXPECT(!stalls_recur(stalls_of(3, 0), NAN));
    struct stalls once = stalls_of(5, 0);
    stalls_add(&once, stalls_of(0, 0));
    EXPECT(!stalls_recur(once, NAN));
}

static void noise_is_flagged_if_it_is_unusual_or_decides(void) {
    const struct estimate fifth = {1, 0.8, 1.2};
    EXPECT(is_noisy(rule, fifth, 0.04, false));
    EXPECT(!is_noisy(rule, fifth, 0.06, false));
    EXPECT(is_noisy(rule, fifth, 0.06, true));
    EXPECT(!is_noisy(rule, (struct estimate){1, 0.96, 1.04}, 0, true));
    EXPECT(is_noisy(rule, (struct estimate){1, 0.5, 1.6}, 0.6, false));
    EXPECT(usual_error((double[]){0.3, 0.3, 0.3}, 3) == 0);
}

int main(void) {
    RUN(it_stops_at_the_target_but_not_before_three_turns);
    RUN(it_stops_when_the_repeats_differ_by_more);
    RUN(time_goes_where_a_verdict_is_open);
    RUN(its_share_of_the_time_ends_a_repeat_that_has_its_turns);
    RUN(the_first_repeat_watches_for_stalls);
    RUN(waiting_for_a_cpu_is_no_stall);
    RUN(threads_that_end_make_no_stall);
    RUN(a_stall_earns_overtime_until_there_are_enough);
    RUN(stalls_count_if_they_recur_and_rivals_have_none);
    RUN(noise_is_flagged_if_it_is_unusual_or_decides);
    return tap_done();
}
