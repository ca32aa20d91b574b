#include "run/turns.h"

#include "base/clock.h"
#include "base/memory.h"
#include "run/pairing.h"
#include "run/plausibility.h"

#include <math.h>
#include <stdlib.h>
#include <sys/param.h>

enum { MOST_TURNS = 5000, FEWEST_TO_BE_SURE = 3 };

/* A trial in the course of one repeat. */
struct sampling {
    struct trial *trial;
    double *times; /* of its turns, sorted */
    size_t turns;
    double seconds;
    struct estimate estimate;
};

/* The repeats share the turns that a row needs, and those time the phases. */
static size_t fewest_turns(const struct sampler *sampler, const struct sampling *sampling) {
    size_t repeats_after = sampler->repeats - 1 - sampling->trial->repeat_count;
    return MAX((FEWEST_TURNS + repeats_after) / sampler->repeats, 1);
}

static bool has_time(const struct sampler *sampler, const struct sampling *sampling) {
    return sampling->trial->status == STATUS_OK && sampling->turns < MOST_TURNS &&
           (sampling->turns < fewest_turns(sampler, sampling) ||
            sampling->seconds < sampler->max_seconds / sampler->repeats);
}

/* The errors of the repeats average out, so each may be that much less sure. */
static bool is_sure(const struct sampler *sampler, const struct sampling *sampling) {
    return sampling->turns >= MAX(fewest_turns(sampler, sampling), FEWEST_TO_BE_SURE) &&
           estimate_error(sampling->estimate) <= sampler->target_error * sqrt(sampler->repeats);
}

/* A machine's speed drifts, so rivals must be sampled over the same stretch of time: one that is
 * sure stays in for as long as another is not, within its own time. */
static bool needs_round(const struct sampler *sampler, const struct sampling *all, size_t count) {
    for (size_t i = 0; i < count; i++)
        if (has_time(sampler, &all[i]) && !is_sure(sampler, &all[i]))
            return true;
    return false;
}

static void take_turn(struct sampler *sampler, struct sampling *sampling) {
    struct trial *trial = sampling->trial;
    int64_t start = clock_now();
    struct turning turning = {.with_phases = sampling->turns < fewest_turns(sampler, sampling),
                              .follows_own = sampler->latest == trial};
    sampler->latest = trial;
    if (!trial_ask(trial, &(struct request){TURN, .turn = turning}))
        return;
    sampling->seconds += seconds_since(start);
    trial->turns = grow(trial->turns, trial->turn_count, sizeof *trial->turns);
    trial->turns[trial->turn_count++] = trial->entry->process.reply.turn;

    sampling->times = grow(sampling->times, sampling->turns, sizeof(double));
    sampling->times[sampling->turns++] = trial->entry->process.reply.turn.seconds;
    sampling->estimate = estimate_median(sampling->times, sampling->turns);
    watch_after_turn(sampler->watch, trial);
}

static void take_round(struct sampler *sampler, struct sampling *all, size_t count) {
    struct sampling *round[MAX_WORKERS];
    size_t waiting = 0;
    for (size_t i = 0; i < count; i++) {
        if (!has_time(sampler, &all[i]))
            continue;
        size_t place = random_below(&sampler->shuffle, waiting + 1);
        round[waiting] = &all[i];
        round[waiting++] = round[place];
        round[place] = &all[i];
    }
    for (size_t i = 0; i < waiting; i++)
        take_turn(sampler, round[i]);
}

static void conclude(const struct sampler *sampler, struct trial *trial) {
    double seconds[MAX_REPEATS];
    for (size_t i = 0; i < trial->repeat_count; i++)
        seconds[i] = trial->repeats[i].seconds;
    if (trial->repeat_count > 1)
        trial->estimate = estimate_over_repeats(seconds, trial->repeat_count);
    /* A stroke of noise may have got a backend that ignores count through calibration, but not
     * three times. An honest one gets through every time. */
    bool doubtful = !clearly_grows_with_count(trial);
    for (int again = 0; doubtful && again < 2; again++)
        trial_ask(trial, &(struct request){.verb = GROWTH});
    if (doubtful || estimate_error(trial->estimate) > sampler->target_error)
        flags_set(&trial->flags, ROW_FLAG_NOISY);
}

static void end_repeat(const struct sampler *sampler, const struct sampling *sampling,
                       double paired_seconds) {
    struct trial *trial = sampling->trial;
    struct error error;
    trial->estimate = sampling->estimate;
    trial->repeats = grow(trial->repeats, trial->repeat_count, sizeof *trial->repeats);
    trial->repeats[trial->repeat_count++] =
        (struct repeat){sampling->estimate.median, paired_seconds, trial->turn_count};
    if (!is_reachable(trial->problem, trial->entry->description.device.type,
                      sampling->estimate.median, &error))
        trial_fail(trial, STATUS_IMPLAUSIBLE, "%s", error.text);
    else if (trial->repeat_count == sampler->repeats)
        conclude(sampler, trial);
}

void take_turns(struct sampler *sampler, struct trial **trials, size_t count) {
    struct sampling all[MAX_WORKERS];
    for (size_t i = 0; i < count; i++) {
        all[i] = (struct sampling){.trial = trials[i]};
        /* Only the first calibration runs any batches. */
        sampler->latest = trials[i]->calibration.count ? NULL : trials[i];
        if (trial_ask(trials[i], &(struct request){CALIBRATE, .calibrate = trials[i]->calibration}))
            trials[i]->calibration = trials[i]->entry->process.reply.calibration;
    }
    watch_before_sampling(sampler->watch, trials, count);
    while (needs_round(sampler, all, count))
        take_round(sampler, all, count);
    watch_after_sampling(sampler->watch, trials, count);
    struct turn_times times[MAX_WORKERS] = {0};
    double paired[MAX_WORKERS];
    for (size_t i = 0; i < count; i++)
        times[i] = (struct turn_times){all[i].times, all[i].turns, all[i].estimate.median};
    pair_turns(times, count, paired);
    for (size_t i = 0; i < count; i++) {
        if (trials[i]->status == STATUS_OK)
            end_repeat(sampler, &all[i], paired[i]);
        free(all[i].times);
    }
}
