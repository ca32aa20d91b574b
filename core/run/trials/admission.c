#include "run/trials/admission.h"

#include "base/memory.h"
#include "system/system.h"

#include <math.h>
#include <stdlib.h>

static struct kept_note *find_note(const struct kept_notes *kept, const struct trial *trial) {
    for (size_t i = 0; i < kept->count; i++)
        if (kept->all[i].entry == trial->entry && kept->all[i].problem == trial->problem)
            return &kept->all[i];
    return NULL;
}

static void notes_hand_over(const struct kept_notes *kept, const struct trial *trial) {
    const struct kept_note *note = find_note(kept, trial);
    connection_give_notes(&trial->entry->connection, note ? note->notes : (struct notes){0});
}

static void notes_collect(struct kept_notes *kept, struct trial *trial,
                          const struct planning *planning) {
    struct kept_note note = {trial->entry, trial->problem,
                             connection_take_notes(&trial->entry->connection)};
    trial->threads_used[trial->present_repeat] = (uint16_t)planning->threads;
    if (in_first_repeat(trial) || !planning->recalled)
        trial->plans++;
    if (kept->replan || !in_first_repeat(trial) || note.notes.bytes == 0) {
        free(note.notes.data);
        return;
    }
    struct kept_note *place = find_note(kept, trial);
    if (place) {
        free(place->notes.data);
    } else {
        kept->all = grow(kept->all, kept->count, sizeof note);
        place = &kept->all[kept->count++];
    }
    *place = note;
    kept->spared_seconds += planning->spared_seconds;
}

void notes_keep_only(struct kept_notes *kept, const struct fc_problem *problem) {
    struct kept_note *all = kept->all;
    size_t count = kept->count;
    kept->all = NULL;
    kept->count = 0;
    for (size_t i = 0; i < count; i++) {
        if (all[i].problem != problem) {
            free(all[i].notes.data);
            continue;
        }
        kept->all = grow(kept->all, kept->count, sizeof *all);
        kept->all[kept->count++] = all[i];
    }
    free(all);
}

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

/* Gives the host memory that the trial will hold, or 0 if it cannot fit. Each node of a group of
 * ranks judges that for itself. */
static double find_room(struct trial *trial, double oracle_bytes) {
    struct entry *entry = trial->entry;
    struct footprint footprint = footprint_of(trial->problem, &trial->scenario);
    if (entry->on_ranks)
        return footprint.device_bytes;
    double device_bytes = (double)entry->description.device.memory_bytes;
    if (!entry->description.on_host && device_bytes > 0 && footprint.device_bytes > device_bytes) {
        trial_fail(trial, STATUS_NO_MEMORY, "it needs %.3g GB on the device, which has %.3g",
                   footprint.device_bytes * GB, device_bytes * GB);
        return 0;
    }
    double own = host_bytes_needed(trial, &footprint);
    double needed = own + oracle_bytes;
    double spare =
        spare_memory() + fmax(entry->held_bytes, (double)entry->connection.memory.output_bytes);
    if (needed > spare ||
        !shared_memory_resize(&entry->connection.memory, footprint.shared_bytes)) {
        trial_fail(trial, STATUS_NO_MEMORY,
                   "with verification it needs %.3g GB of host memory, and %.3g is free",
                   needed * GB, fmax(spare, 0) * GB);
        return 0;
    }
    return own;
}

bool admit(struct trial *trial, uint32_t seed, double oracle_bytes, struct kept_notes *notes) {
    struct entry *entry = trial->entry;
    if (!trial_heed(trial, entry_start(entry)))
        return false;
    double own = find_room(trial, oracle_bytes);
    if (own == 0)
        return false;
    if (entry->description.oversubscribed)
        flags_set(&trial->flags, ROW_FLAG_OVERSUBSCRIBED);
    struct request request = {
        PREPARE, .prepare = {*trial->problem, trial->scenario, seed, !entry->has_started}};
    notes_hand_over(notes, trial);
    struct reply reply;
    if (!trial_call(trial, &request, &reply))
        return false;
    entry->held_bytes = own;
    notes_collect(notes, trial, &reply.planning);
    if (in_first_repeat(trial)) {
        trial->planning = reply.planning;
        flags_join(&trial->flags, &trial->planning.flags);
    } else if (reply.planning.fused != trial->planning.fused) {
        trial_fail(trial, STATUS_FAILED, "it fused other stages than in the first repeat");
    }
    return trial->status == STATUS_OK;
}

void release(struct entry *entry, struct trial *trial) {
    if (entry->held_bytes == 0 || entry_call(entry, &(struct request){.verb = RELEASE}, NULL))
        return;
    if (trial)
        trial_heed(trial, false);
    else
        entry->fault_pending = true;
}

bool claim_card(const struct entries *entries, const struct entry *entry,
                struct trial *const *prepared, size_t count) {
    for (size_t i = 0; i < count; i++)
        if (prepared[i]->entry->card == entry->card && holds_card(prepared[i]->entry))
            return false;
    for (size_t i = 0; i < entries->count; i++)
        if (entries->all[i] != entry && entries->all[i]->card == entry->card)
            vacate_card(entries->all[i]);
    return true;
}
