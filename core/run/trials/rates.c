#include "run/trials/rates.h"

#include "sweep/axes.h"
#include "system/system.h"

#include <math.h>

/* A limit that cannot be measured for want of memory is left unknown. */
static bool ask_limits(struct trial *trial, struct scenario scenario, uint64_t footprint,
                       bool *tried, struct rates *rates) {
    struct reply reply;
    if (!trial_heed(trial, entry_start(trial->entry)))
        return false;
    *tried = true;
    uint64_t host_bytes = (uint64_t)fmin(fmax(spare_memory(), 0), 0x1p50);
    if (footprint > host_bytes / 2)
        return true;
    if (!entry_call(
            trial->entry,
            &(struct request){LIMITS, .limits = {scenario, host_bytes, .footprint = footprint}},
            &reply))
        return !status_is_finding(reply.failure.status) || trial_heed(trial, false);
    *rates = reply.rates;
    return true;
}

/* Host backends on equally many threads share one measurement, so that their percentages compare.
 */
static double shared_copy_rate(const struct known_rates *known, const struct entry *entry,
                               size_t step) {
    for (size_t i = 0; entry->description.on_host && i < known->entries->count; i++) {
        const struct entry *other = known->entries->all[i];
        if (other->description.on_host &&
            other->description.threads == entry->description.threads &&
            known->of[other->number].copies[step].rate > 0)
            return known->of[other->number].copies[step].rate;
    }
    return 0;
}

static bool learn_copy(struct known_rates *known, struct trial *trial, uint64_t footprint,
                       double *rate) {
    size_t step = footprint ? (size_t)(STEPS_AN_OCTAVE * log2((double)footprint)) : 0;
    struct copy_rate *own = &known->of[trial->entry->number].copies[step];
    bool learnt = true;
    if (!own->tried) {
        struct rates rates = {.copy = shared_copy_rate(known, trial->entry, step)};
        own->tried = rates.copy > 0;
        learnt = own->tried || ask_limits(trial, (struct scenario){.io = IO_RESIDENT}, footprint,
                                          &own->tried, &rates);
        own->rate = rates.copy;
    }
    *rate = own->rate;
    return learnt;
}

/* The buffers of one lane that a batch uses. Fused stages leave some of them out. */
static uint64_t touched_bytes(const struct fc_problem *problem, const struct arrays *arrays,
                              uint64_t fused) {
    bool uses_in = !(fused & FC_CONVERT), uses_out = !(fused & (FC_POWER | FC_MULTIPLY));
    uint64_t bytes = problem->in_place ? (uses_in || uses_out) * arrays->in_bytes
                                       : uses_in * arrays->in_bytes + uses_out * arrays->out_bytes;
    if (arrays->source.type != arrays->in.type)
        bytes += arrays->source_bytes;
    if (arrays->filter_bytes && !(convolves_in_place(problem) && (uses_in || uses_out)))
        bytes += arrays->answer_bytes;
    return bytes;
}

/* The bytes that a case touches again and again, or 0 if no cache can help with them. */
static uint64_t cached_footprint(const struct trial *trial) {
    struct arrays arrays = arrays_of(trial->problem, &trial->scenario);
    double bytes = (double)touched_bytes(trial->problem, &arrays, trial->planning.fused) *
                       trial->scenario.lanes +
                   (double)arrays.filter_bytes;
    double most = fmin((double)bytes_beyond_caches(&trial->entry->description.device), 0x1p33);
    return trial->scenario.cache == CACHE_WARM && bytes < most ? (uint64_t)bytes : 0;
}

static bool learn_link(struct known_rates *known, struct trial *trial) {
    struct entry_rates *own = &known->of[trial->entry->number];
    enum host_memory kind = trial->scenario.host_memory;
    struct rates *link = &own->links[kind];
    if (trial->scenario.io == IO_RESIDENT || own->link_tried[kind])
        return true;
    if (!ask_limits(trial, trial->scenario, 0, &own->link_tried[kind], link))
        return false;
    if (!known->quiet && link->up > 0 && own->copies->rate > 0)
        say("%s: copy %.4g GB/s; %s memory up %.3g, down %.3g, both ways at once %.3g each",
            entry_phrase(trial->entry).text, own->copies->rate * GB,
            axis_infos[AXIS_HOST_MEMORY].choices[kind], link->up * GB, link->down * GB,
            link->both / 2 * GB);
    return true;
}

static bool learn_exchange(struct trial *trial) {
    struct request request = {LIMITS, .limits = {.exchange_bytes = exchanged_bytes(trial->problem),
                                                 .in_place = trial->problem->in_place}};
    struct reply reply;
    if (!in_first_repeat(trial))
        return true;
    if (!trial_heed(trial, entry_start(trial->entry)) || !trial_call(trial, &request, &reply))
        return false;
    trial->rates = reply.rates;
    return true;
}

bool learn_rates(struct known_rates *known, struct trial *trial) {
    if (trial->entry->settings.ranks > 1)
        return learn_exchange(trial);
    const struct entry_rates *own = &known->of[trial->entry->number];
    uint64_t footprint = cached_footprint(trial);
    double copy = 0, near_copy = 0;
    bool learnt = learn_copy(known, trial, 0, &copy) && learn_link(known, trial) &&
                  (!footprint || learn_copy(known, trial, footprint, &near_copy));
    trial->rates = own->links[trial->scenario.host_memory];
    trial->rates.copy = copy;
    trial->rates.near_copy = near_copy;
    return learnt;
}
