/* The arithmetic of repeats: intervals, pairing, and how long a block may get. */
#include "csv/statistics.h"
#include "run/passes.h"
#include "run/trials/turns.h"
#include "tap.h"

#include <math.h>
#include <stdint.h>

static bool near(double value, double wanted, double share) {
    return fabs(value / wanted - 1) < share;
}

static void student_quantiles_match_the_tables(void) {
    EXPECT(near(student_quantile(0.025, 1), 12.706, 1e-4));
    EXPECT(near(student_quantile(0.025, 4), 2.7764, 1e-4));
    EXPECT(near(student_quantile(0.005, 4), 4.6041, 1e-4));
    EXPECT(near(student_quantile(0.0005, 4), 8.6103, 1e-4));
    EXPECT(near(student_quantile(0.025, 4), 2.7764, 1e-4));
    EXPECT(near(student_quantile(0.025, 9), 2.2622, 1e-4));
    EXPECT(near(student_quantile(0.025, INFINITY), 1.96, 4e-3));
}

static double uniform(uint64_t *state) {
    *state = *state * 6364136223846793005U + 1442695040888963407U;
    return ((double)(*state >> 11) + 0.5) / 0x1p53;
}

static void the_interval_holds_the_true_time_19_times_in_20(void) {
    enum { ROWS = 4000 };
    uint64_t state = 1;
    for (size_t repeats = 3; repeats <= 9; repeats += 2) {
        unsigned held = 0;
        for (unsigned row = 0; row < ROWS; row++) {
            double times[MAX_REPEATS];
            for (size_t i = 0; i < repeats; i++) {
                double length = sqrt(-2 * log(uniform(&state)));
                times[i] = exp(0.1 * length * cos(2 * M_PI * uniform(&state)));
            }
            struct estimate estimate = estimate_over_repeats(times, repeats);
            held += estimate.low < 1 && 1 < estimate.high;
        }
        EXPECT(held > 0.93 * ROWS && held < 0.97 * ROWS);
    }
}

/* The machine is at half its speed for two of the first's turns, and for three of the second's. */
static void pairing_takes_out_a_swing_that_rivals_share(void) {
    double first[] = {10, 10, 10, 20, 20}, second[] = {11, 11, 22, 22, 22}, paired[2];
    pair_turns((struct turn_times[]){{first, 5, 10}, {second, 5, 22}}, 2, paired);
    EXPECT(near(paired[1] / paired[0], 1.1, 1e-9));
}

static void pairing_matches_unequal_numbers_of_turns_by_rank(void) {
    double few[] = {10, 10, 20}, paired[2];
    double many[] = {11, 11, 11, 11, 22, 22, 22, 22, 22};
    pair_turns((struct turn_times[]){{few, 3, 10}, {many, 9, 22}}, 2, paired);
    EXPECT(near(paired[1] / paired[0], 1.1, 1e-9));
}

static void one_disturbed_repeat_does_not_move_the_middle_mean(void) {
    EXPECT(near(middle_mean((double[]){4, 900, 1, 2, 6}, 5), 4, 1e-9));
    EXPECT(near(middle_mean((double[]){1, 2, 6}, 3), 3, 1e-9));
}

/* The time of all passes over a block of cases whose cost grows by this factor. */
static double block_seconds(double first_seconds, double growth, double once_share,
                            double start_seconds) {
    struct forecast forecast = {.repeats = 5, .start_seconds = start_seconds};
    double total = 4 * forecast.start_seconds, seconds = first_seconds;
    forecast_new_block(&forecast);
    do {
        forecast_add(&forecast, seconds, seconds, once_share * seconds);
        total += seconds + 4 * (1 - once_share) * seconds;
        seconds *= growth;
    } while (forecast_has_room(&forecast, seconds));
    return total;
}

static void a_block_takes_tens_of_seconds_but_under_30(void) {
    for (int growth = 1; growth <= 2; growth++)
        for (int tenths = 0; tenths <= 9; tenths += 3) {
            double seconds = block_seconds(0.01, growth, tenths / 10.0, 0.5);
            EXPECT(seconds > 10 && seconds < 30);
        }
    EXPECT(block_seconds(10, 1, 0, 0.5) == 2 + 5 * 10);
}

static void slow_workers_spend_a_fifth_of_a_block_on_starting(void) {
    EXPECT(near(block_seconds(0.01, 1, 0, 3), 5 * 4 * 3, 0.01));
}

int main(void) {
    RUN(student_quantiles_match_the_tables);
    RUN(the_interval_holds_the_true_time_19_times_in_20);
    RUN(pairing_matches_unequal_numbers_of_turns_by_rank);
    RUN(one_disturbed_repeat_does_not_move_the_middle_mean);
    RUN(pairing_takes_out_a_swing_that_rivals_share);
    RUN(a_block_takes_tens_of_seconds_but_under_30);
    RUN(slow_workers_spend_a_fifth_of_a_block_on_starting);
    return tap_done();
}
