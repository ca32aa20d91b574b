#include "run/kept_notes.h"

#include "base/memory.h"

#include <stdlib.h>
#include <unistd.h>

/* A quicker search is made again in every repeat, which brings its luck into the interval. */
#define SLOW_SEARCH_SECONDS 0.1
#define SLOW_CHOICE_SECONDS 0.02

static const struct kept_note *find(const struct kept_notes *kept, const struct trial *trial) {
    for (size_t i = 0; i < kept->count; i++)
        if (kept->all[i].entry == trial->entry && kept->all[i].problem == trial->problem)
            return &kept->all[i];
    return NULL;
}

void notes_hand_over(const struct kept_notes *kept, const struct trial *trial) {
    const struct process *process = &trial->entry->process;
    const struct kept_note *note = find(kept, trial);
    bool given = note && pwrite(process->notes_file, note->text, note->notes.bytes, 0) ==
                             (ssize_t)note->notes.bytes;
    process->control->notes = given ? note->notes : (struct plan_notes){0};
}

void notes_collect(struct kept_notes *kept, struct trial *trial) {
    const struct process *process = &trial->entry->process;
    const struct planning *planning = &process->reply.planning;
    struct kept_note note = {trial->entry, trial->problem, process->control->notes, NULL};
    trial->threads_used[trial->repeat_count] = (uint16_t)planning->threads;
    if (trial->repeat_count == 0 || !planning->recalled)
        trial->plans++;
    /* A search that built on a slow one has its luck, however quick it was. */
    bool shared = planning->flags.known & 1u << ROW_FLAG_PLAN_SHARED;
    if (kept->replan || trial->repeat_count > 0 || note.notes.bytes == 0 || find(kept, trial) ||
        (planning->search_seconds - planning->seconds < SLOW_CHOICE_SECONDS &&
         planning->seconds < SLOW_SEARCH_SECONDS && !shared))
        return;
    /* Where only the choice of threads was slow, the plan itself is searched for again. */
    bool slow_plan = (planning->seconds >= SLOW_SEARCH_SECONDS || shared) && note.notes.bytes > 1;
    if (!slow_plan)
        note.notes.bytes = 1;
    note.text = malloc(note.notes.bytes);
    if (!note.text ||
        pread(process->notes_file, note.text, note.notes.bytes, 0) != (ssize_t)note.notes.bytes) {
        free(note.text);
        return;
    }
    kept->all = grow(kept->all, kept->count, sizeof note);
    kept->all[kept->count++] = note;
    kept->spared_seconds += planning->search_seconds - (slow_plan ? 0 : planning->seconds);
}

void notes_forget(struct kept_notes *kept, const struct fc_problem *problem) {
    struct kept_note *all = kept->all;
    size_t count = kept->count;
    kept->all = NULL;
    kept->count = 0;
    for (size_t i = 0; i < count; i++) {
        if (all[i].problem != problem) {
            free(all[i].text);
            continue;
        }
        kept->all = grow(kept->all, kept->count, sizeof *all);
        kept->all[kept->count++] = all[i];
    }
    free(all);
}
