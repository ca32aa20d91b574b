#include "run/admission.h"

#include "system/resources.h"

#include <math.h>

static double host_bytes_needed(const struct trial *trial, const struct footprint *footprint) {
    const struct description *description = &trial->entry->description;
    double bytes = footprint->staging_bytes + (double)footprint->shared_bytes;
    if (description->device.uses_host_memory)
        bytes += footprint->device_bytes + footprint->repacking_bytes;
    if (description->device.uses_host_memory && !description->on_host &&
        trial->scenario.cache == CACHE_COLD)
        bytes += 2 * (double)evictor_bytes(&description->device);
    return bytes;
}

bool admit(struct trial *trial, uint32_t seed, double oracle_bytes, struct kept_notes *notes) {
    struct entry *entry = trial->entry;
    if (!trial_heed(trial, entry_start(entry)))
        return false;
    struct footprint footprint = footprint_of(trial->problem, &trial->scenario);
    double device_bytes = (double)entry->description.device.memory_bytes;
    if (!entry->description.on_host && device_bytes > 0 && footprint.device_bytes > device_bytes) {
        trial_fail(trial, STATUS_NO_MEMORY, "it needs %.3g GB on the device, which has %.3g",
                   footprint.device_bytes * GB, device_bytes * GB);
        return false;
    }
    double own = host_bytes_needed(trial, &footprint);
    double needed = own + oracle_bytes;
    double spare =
        spare_memory() + fmax(entry->process.held_bytes, (double)entry->process.shared_bytes);
    if (needed > spare || !process_resize_shared(&entry->process, footprint.shared_bytes)) {
        trial_fail(trial, STATUS_NO_MEMORY,
                   "with verification it needs %.3g GB of host memory, and %.3g is free",
                   needed * GB, fmax(spare, 0) * GB);
        return false;
    }
    struct request request = {
        PREPARE, .prepare = {*trial->problem, trial->scenario, seed, !entry->has_started}};
    notes_hand_over(notes, trial);
    if (!trial_ask(trial, &request))
        return false;
    entry->process.held_bytes = own;
    notes_collect(notes, trial);
    if (trial->repeat_count == 0) {
        trial->planning = entry->process.reply.planning;
        flags_join(&trial->flags, &trial->planning.flags);
    } else if (entry->process.reply.planning.fused != trial->planning.fused) {
        trial_fail(trial, STATUS_FAILED, "it fused other stages than in the first repeat");
    }
    return trial->status == STATUS_OK;
}

void release(struct entry *entry, struct trial *trial) {
    if (entry->process.held_bytes == 0 ||
        process_call(&entry->process, &(struct request){.verb = RELEASE}))
        return;
    if (trial)
        trial_heed(trial, false);
    else
        entry->fault_pending = true;
}
