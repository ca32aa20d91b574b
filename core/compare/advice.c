#include "compare/advice.h"

#include "base/memory.h"

void advice_add(struct advice *advice, const struct trial *trial) {
    double times[MAX_REPEATS];
    for (size_t i = 0; i < trial->repeat_count; i++)
        times[i] = trial->repeats[i].seconds;
    advice->entry = entry_phrase(trial->entry);
    advice->candidates = grow(advice->candidates, advice->count, sizeof *advice->candidates);
    advice->candidates[advice->count++] = (struct candidate){
        .problem = *trial->problem,
        .bytes = footprint_of(trial->problem, &trial->scenario).device_bytes,
        .status = trial->status,
        .flags = trial->flags,
        .seconds = trial->estimate,
        .repeats = trial->repeat_count,
        .variance = trial->repeat_count > 1 ? log_variance(times, trial->repeat_count) : 0,
        .plan_carried = trial->plans < trial->repeat_count};
}

/* As a row without neighbours, so that it is judged as `compare` would judge it. */
static struct result row_of(const struct candidate *candidate, struct size *size,
                            struct repeats *repeats) {
    static const char run[] = "this";
    *size = (struct size){.points = problem_points(&candidate->problem)};
    *repeats = (struct repeats){.count = candidate->repeats,
                                .variance = candidate->variance,
                                .plan_carried = candidate->plan_carried};
    return (struct result){.run = run,
                           .size = size,
                           .repeats = repeats,
                           .time_us = candidate->seconds.median * US,
                           .low_us = candidate->seconds.low * US,
                           .high_us = candidate->seconds.high * US};
}

struct ratio advice_gain(const struct advice *advice, const struct candidate *candidate) {
    struct size given_size, padded_size;
    struct repeats given_repeats, padded_repeats;
    struct result given = row_of(advice->candidates, &given_size, &given_repeats);
    struct result padded = row_of(candidate, &padded_size, &padded_repeats);
    struct uncertainty uncertainty = uncertainty_of(&given, &padded);
    return ratio_within(given.time_us / padded.time_us, &uncertainty, MISS_CHANCE);
}

struct recommendation advice_recommendation(const struct advice *advice) {
    const struct candidate *given = advice->candidates, *best = NULL;
    for (const struct candidate *one = given + 1; one < given + advice->count; one++)
        if (one->status == STATUS_OK && (!best || one->seconds.median < best->seconds.median))
            best = one;
    if (given->status != STATUS_OK)
        return (struct recommendation){best ? RECOMMEND_NEEDED : RECOMMEND_NONE,
                                       best ? best : given};
    if (!best)
        return (struct recommendation){RECOMMEND_ALONE, given};
    struct ratio gain = advice_gain(advice, best);
    return (struct recommendation){verdict_of(gain) == VERDICT_SLOWER     ? RECOMMEND_PAD
                                   : is_too_noisy(gain) && gain.value > 1 ? RECOMMEND_UNSURE
                                                                          : RECOMMEND_KEEP,
                                   best};
}
