#include "run/trials/stopping.h"

#include "base/memory.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

enum { MOST_TURNS = 5000, FEWEST_TO_BE_SURE = 3, FEWEST_TO_BE_USUAL = 4 };

/* A machine's speed swings by less than this factor, and an interrupt is shorter than this. */
#define STALL_FACTOR 2.5
#define INTERRUPT_SECONDS 0.2e-3
#define SHARE_THAT_MATTERS 0.1
#define TIMES_THE_RIVALS_LOSS 4
/* The first repeat works for this long, so that a stall which matters has come at least once. */
#define WATCH_SECONDS 40e-3
/* A row that stalls gets up to this many times its time, to see this many of them. */
enum { OVERTIME = 10, STALLS_TO_RECUR = 4, STALLS_FOR_A_MEAN = 10 };

/* A rival that is further off than this factor has won or lost, whatever more turns may show. */
#define DECIDED_FACTOR 1.5
#define DECIDED_LEEWAY 3
/* An interval of this share of the repeats' deviation widens the row's by about 6%. */
#define SHARE_OF_THE_SPREAD 0.7

struct stalls stalls_in(const struct turn *turns, size_t count) {
    struct stalls stalls = {.repeats = 1};
    /* Not the very shortest, which threads may owe to luck; nor the median, which may be a stall.
     */
    double *all = allocate(count, sizeof *all);
    for (size_t i = 0; i < count; i++)
        all[i] = turns[i].shortest;
    median_of(all, count);
    double shortest = all[count / 4];
    free(all);
    for (const struct turn *turn = turns; turn < turns + count; turn++) {
        double own = turn->longest - fmax(turn->waited, 0);
        stalls.timed_seconds += turn->mean * (double)turn->batches;
        if (own > STALL_FACTOR * shortest + INTERRUPT_SECONDS) {
            stalls.count++;
            stalls.lost_seconds += own - shortest;
        }
    }
    stalls.repeats_with_one = stalls.count > 0;
    return stalls;
}

void stalls_add(struct stalls *total, struct stalls more) {
    total->count += more.count;
    total->repeats += more.repeats;
    total->repeats_with_one += more.repeats_with_one;
    total->lost_seconds += more.lost_seconds;
    total->timed_seconds += more.timed_seconds;
}

double stalled_share(struct stalls stalls) {
    return stalls.count ? stalls.lost_seconds / stalls.timed_seconds : 0;
}

/* The time that is lost for each second of work. */
static double loss_of(double share) {
    return share / fmax(1 - share, 0);
}

bool stalls_recur(struct stalls stalls, double rivals_share) {
    double share = stalled_share(stalls);
    return stalls.count >= STALLS_TO_RECUR && 2 * stalls.repeats_with_one > stalls.repeats &&
           share >= SHARE_THAT_MATTERS &&
           !(loss_of(share) < TIMES_THE_RIVALS_LOSS * loss_of(rivals_share));
}

size_t fewest_turns(struct stopping_rule rule, const struct sampled *sampled) {
    size_t repeats_after = rule.repeats - 1 - sampled->earlier;
    return MAX((FEWEST_TURNS + repeats_after) / rule.repeats, 1);
}

static bool awaits_stalls(struct stopping_rule rule, const struct sampled *sampled) {
    double share = rule.max_seconds / rule.repeats;
    if (!sampled->earlier && sampled->working_seconds < WATCH_SECONDS &&
        sampled->seconds < fmax(share, rule.max_seconds / 2))
        return true;
    struct stalls all = sampled->earlier_stalls;
    stalls_add(&all, sampled->stalls);
    return stalled_share(all) >= SHARE_THAT_MATTERS &&
           sampled->stalls.count * rule.repeats < STALLS_FOR_A_MEAN &&
           sampled->seconds < OVERTIME * share;
}

bool may_take_turn(struct stopping_rule rule, const struct sampled *sampled) {
    return sampled->turns < MOST_TURNS &&
           (sampled->turns < fewest_turns(rule, sampled) ||
            sampled->seconds < rule.max_seconds / rule.repeats || awaits_stalls(rule, sampled));
}

static double spread_of_repeats(const struct sampled *sampled) {
    double seconds[MAX_REPEATS];
    memcpy(seconds, sampled->earlier_seconds, sampled->earlier * sizeof *seconds);
    seconds[sampled->earlier] = sampled->estimate.median;
    return sampled->earlier ? sqrt(log_variance(seconds, sampled->earlier + 1)) : 0;
}

bool is_decided(const struct sampled *sampled, double rival_distance) {
    return rival_distance > log(DECIDED_FACTOR) + estimate_error(sampled->estimate);
}

/* The errors of the repeats average out, so each may be that much less sure. */
bool needs_turn(struct stopping_rule rule, const struct sampled *sampled) {
    if (sampled->turns < MAX(fewest_turns(rule, sampled), FEWEST_TO_BE_SURE) ||
        awaits_stalls(rule, sampled))
        return true;
    double error = estimate_error(sampled->estimate);
    double enough = fmax(rule.target_error * sqrt(rule.repeats),
                         SHARE_OF_THE_SPREAD * spread_of_repeats(sampled));
    return error > (is_decided(sampled, sampled->rival_distance) ? DECIDED_LEEWAY : 1) * enough;
}

double usual_error(double *errors, size_t count) {
    return count < FEWEST_TO_BE_USUAL ? 0 : median_of(errors, count);
}

bool is_noisy(struct stopping_rule rule, struct estimate estimate, double usual, bool undecided) {
    const double too_wide = 0.5;
    double error = estimate_error(estimate);
    return error > (undecided ? 2.5 * rule.target_error
                              : fmax(5 * rule.target_error, fmin(4 * usual, too_wide)));
}
