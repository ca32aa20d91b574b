#include "run/trials/turns.h"

#include "base/clock.h"
#include "base/memory.h"
#include "csv/statistics.h"
#include "run/trials/trial.h"

#include <math.h>
#include <stdlib.h>
#include <sys/param.h>

/* How slow the machine was for the turns at this share of the way from the fastest to the slowest:
 * the geometric mean of those turns over their entries' medians. */
static double slowness(const struct turn_times *entries, size_t count, double share) {
    double sum = 0, present = 0;
    for (const struct turn_times *entry = entries; entry < entries + count; entry++)
        if (entry->count) {
            sum +=
                log(entry->sorted_seconds[(size_t)(share * (double)entry->count)] / entry->median);
            present++;
        }
    return exp(sum / present);
}

void pair_turns(const struct turn_times *entries, size_t count, double *paired_seconds) {
    for (size_t i = 0; i < count; i++) {
        size_t turns = entries[i].count;
        double *steadied = allocate(turns, sizeof *steadied);
        for (size_t rank = 0; rank < turns; rank++)
            steadied[rank] = entries[i].sorted_seconds[rank] /
                             slowness(entries, count, ((double)rank + 0.5) / (double)turns);
        paired_seconds[i] = median_of(steadied, turns);
        free(steadied);
    }
}

/* A trial in the course of one repeat. */
struct contender {
    struct trial *trial;
    double *times; /* of its turns, sorted */
    double cpu_seconds_before;
    struct sampled so_far;
    bool needs_turn;
};

static struct stopping_rule rule_of(const struct sampler *sampler) {
    return (struct stopping_rule){sampler->repeats, sampler->max_seconds, sampler->target_error};
}

static bool has_time(const struct sampler *sampler, const struct contender *contender) {
    return contender->trial->status == STATUS_OK &&
           may_take_turn(rule_of(sampler), &contender->so_far);
}

static double distance(const struct contender *one, const struct contender *other) {
    return fabs(log(other->so_far.estimate.median / one->so_far.estimate.median));
}

static double nearest_rival(const struct contender *all, size_t count,
                            const struct contender *own) {
    double nearest = NAN;
    for (const struct contender *other = all; other < all + count; other++)
        if (other != own && other->trial->status == STATUS_OK && other->so_far.turns)
            nearest = fmin(nearest, distance(own, other));
    return nearest;
}

static bool is_on_cpu(const struct contender *contender) {
    return contender->trial->entry->description.device.type == FC_CPU;
}

/* A machine's speed drifts, so rivals must be sampled over the same stretch of time: one that is
 * sure stays in for as long as another is not. But a card and a CPU that are far apart have no
 * drift in common that could change their verdict. */
static bool stays_in(const struct contender *all, size_t count, const struct contender *own) {
    for (const struct contender *other = all; other < all + count; other++)
        if (other->needs_turn && (is_on_cpu(other) == is_on_cpu(own) ||
                                  !is_decided(&other->so_far, distance(own, other))))
            return true;
    return false;
}

static void take_turn(struct sampler *sampler, struct contender *contender) {
    struct trial *trial = contender->trial;
    struct sampled *so_far = &contender->so_far;
    int64_t start = clock_now();
    struct turning turning = {.with_phases = so_far->turns < fewest_turns(rule_of(sampler), so_far),
                              .follows_own = sampler->latest == trial};
    sampler->latest = trial;
    struct reply reply;
    if (!trial_call(trial, &(struct request){TURN, .turn = turning}, &reply))
        return;
    const struct turn *turn = &reply.turn;
    so_far->seconds += seconds_since(start);
    so_far->working_seconds += turn->lasted;
    trial->turns = grow(trial->turns, trial->turn_count, sizeof *trial->turns);
    trial->turns[trial->turn_count++] = *turn;

    contender->times = grow(contender->times, so_far->turns, sizeof(double));
    contender->times[so_far->turns++] = turn->seconds;
    so_far->estimate = estimate_median(contender->times, so_far->turns);
    so_far->stalls = stalls_in(trial->turns + trial->turn_count - so_far->turns, so_far->turns);
    watch_after_turn(sampler->watch, trial, so_far->turns == 1);
}

/* Tells whether any took a turn. */
static bool take_round(struct sampler *sampler, struct contender *all, size_t count) {
    struct contender *round[MAX_WORKERS];
    size_t waiting = 0;
    for (struct contender *one = all; one < all + count; one++) {
        one->so_far.rival_distance = nearest_rival(all, count, one);
        one->needs_turn = has_time(sampler, one) && needs_turn(rule_of(sampler), &one->so_far);
    }
    for (size_t i = 0; i < count; i++) {
        if (!has_time(sampler, &all[i]) || !stays_in(all, count, &all[i]))
            continue;
        size_t place = random_below(&sampler->shuffle, waiting + 1);
        round[waiting] = &all[i];
        round[waiting++] = round[place];
        round[place] = &all[i];
    }
    for (size_t i = 0; i < waiting; i++)
        take_turn(sampler, round[i]);
    return waiting > 0;
}

static double cpu_seconds_of(const struct trial *trial) {
    return trial->status == STATUS_OK && trial->entry->description.on_host &&
                   !trial->entry->on_ranks
               ? group_cpu_seconds(trial->entry->connection.group)
               : 0;
}

static struct contender begin_repeat(struct trial *trial) {
    struct contender contender = {trial, .cpu_seconds_before = cpu_seconds_of(trial)};
    for (const struct repeat *one = trial->repeats; one < trial->repeats + trial->repeat_count;
         one++) {
        contender.so_far.earlier_seconds[contender.so_far.earlier++] = one->seconds;
        stalls_add(&contender.so_far.earlier_stalls, one->stalls);
    }
    return contender;
}

static void end_repeat(struct contender *contender, double paired_seconds) {
    struct trial *trial = contender->trial;
    struct sampled *so_far = &contender->so_far;
    struct error error;
    double cores = (cpu_seconds_of(trial) - contender->cpu_seconds_before) / so_far->seconds;
    trial->repeats = grow(trial->repeats, trial->repeat_count, sizeof *trial->repeats);
    trial->repeats[trial->repeat_count++] = (struct repeat){
        so_far->estimate.median, paired_seconds, cores, so_far->stalls, trial->turn_count};
    so_far->earlier_seconds[so_far->earlier] = so_far->estimate.median;
    trial->estimate = !in_first_repeat(trial)
                          ? estimate_over_repeats(so_far->earlier_seconds, trial->repeat_count)
                          : so_far->estimate;
    if (!is_reachable(trial->problem, trial->entry, so_far->estimate.median, &error))
        trial_fail(trial, STATUS_IMPLAUSIBLE, "%s", error.text);
}

double take_turns(struct sampler *sampler, struct trial **trials, size_t count) {
    double once_seconds = 0;
    struct contender all[MAX_WORKERS];
    for (size_t i = 0; i < count; i++) {
        struct trial *trial = trials[i];
        struct reply reply;
        int64_t start = clock_now();
        /* Only the first calibration runs any batches. */
        sampler->latest = trial->calibration.count ? NULL : trial;
        if (trial_call(trial, &(struct request){CALIBRATE, .calibrate = trial->calibration},
                       &reply)) {
            trial->calibration = reply.calibration;
            if (in_first_repeat(trial) && !trial->planning.bytes)
                trial->planning.bytes = reply.heap_bytes;
        }
        once_seconds += in_first_repeat(trial) ? seconds_since(start) : 0;
        all[i] = begin_repeat(trial);
    }
    watch_before_sampling(sampler->watch, trials, count);
    while (take_round(sampler, all, count))
        continue;
    watch_after_sampling(sampler->watch, trials, count);
    struct turn_times times[MAX_WORKERS] = {0};
    double paired[MAX_WORKERS];
    for (size_t i = 0; i < count; i++)
        times[i] =
            (struct turn_times){all[i].times, all[i].so_far.turns, all[i].so_far.estimate.median};
    pair_turns(times, count, paired);
    for (size_t i = 0; i < count; i++) {
        if (trials[i]->status == STATUS_OK)
            end_repeat(&all[i], paired[i]);
        free(all[i].times);
    }
    return once_seconds;
}

static struct stalls stalls_of(const struct trial *trial) {
    struct stalls all = {0};
    for (size_t i = 0; i < trial->repeat_count; i++)
        stalls_add(&all, trial->repeats[i].stalls);
    return all;
}

void flag_noise(const struct sampler *sampler, struct trial *trials, size_t count,
                const double *usual) {
    for (struct trial *trial = trials; trial < trials + count; trial++) {
        bool undecided = false;
        double steadiest = NAN;
        if (trial->status != STATUS_OK)
            continue;
        for (const struct trial *rival = trials; rival < trials + count; rival++) {
            if (rival == trial || rival->status != STATUS_OK)
                continue;
            undecided |= trial->estimate.low < rival->estimate.median &&
                         rival->estimate.median < trial->estimate.high;
            steadiest = fmin(steadiest, stalled_share(stalls_of(rival)));
        }
        if (is_noisy(rule_of(sampler), trial->estimate, usual[trial->entry->number], undecided))
            flags_set(&trial->flags, ROW_FLAG_NOISY);
        if (stalls_recur(stalls_of(trial), steadiest))
            flags_set(&trial->flags, ROW_FLAG_STALLS);
    }
}
