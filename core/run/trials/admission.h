/* Getting a trial ready: its card, its memory and its plan. What a library takes beyond the
 * estimate is caught while it plans and first runs: see connection.c. */
#ifndef RUN_TRIALS_ADMISSION_H
#define RUN_TRIALS_ADMISSION_H

#include "run/entries/entries.h"
#include "run/trials/trial.h"

/* Carrying a slow planner's notes, and a slow choice of threads, from one repeat's worker to the
 * next.
 * Starts zeroed but for `replan`. */
struct kept_notes {
    bool replan; /* keep none, so that every repeat searches */
    struct kept_note {
        const struct entry *entry;
        const struct fc_problem *problem;
        struct notes notes;
    } * all;
    size_t count;
    double spared_seconds; /* of all the searches that were kept */
};

/* Drops all but those of `problem`, which may be NULL. */
void notes_keep_only(struct kept_notes *kept, const struct fc_problem *problem);

/* Gets a trial's worker, buffers and plans ready, unless they cannot fit beside `oracle_bytes`. */
bool admit(struct trial *trial, uint32_t seed, double oracle_bytes, struct kept_notes *notes);

/* Frees an entry's buffers and plans. A failure goes to the trial, if there is one. */
void release(struct entry *entry, struct trial *trial);

/* A card in exclusive-process mode admits one worker at a time. Entries that share one have it in
 * turn, a whole repeat of a case each.
 * This has others vacate the entry's card. False if one of these trials still needs it. */
bool claim_card(const struct entries *entries, const struct entry *entry,
                struct trial *const *prepared, size_t count);

#endif
