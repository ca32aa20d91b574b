/* Noticing what else is going on while samples are taken, and reading a card's power. */
#ifndef RUN_TRIALS_WATCH_H
#define RUN_TRIALS_WATCH_H

#include "run/entries/entries.h"
#include "run/trials/trial.h"
#include "system/system.h"

struct watch {
    const struct entries *entries;
    struct cpu_reading older, newer, at_start;
    /* By entry: others were using its card when it was last seen without work of ours. */
    bool card_loaded[MAX_WORKERS + 1];
    int64_t clocks_read_at[MAX_WORKERS + 1]; /* by entry */
    unsigned warned;                         /* a bit for each kind of warning */
};

/* Call before the workers start, and then once they have: it warns of load that is already there.
 */
void watch_begin(struct watch *watch, const struct entries *entries);
void watch_before_run(struct watch *watch);

/* Before a case uses its cards, and around its sampling. These flag the trials. */
void watch_idle_card(struct watch *watch, const struct entry *entry);
void watch_before_sampling(struct watch *watch, struct trial **trials, size_t count);
void watch_after_turn(struct watch *watch, struct trial *trial, bool always);
void watch_after_sampling(struct watch *watch, struct trial **trials, size_t count);

/* Keeps the trial's card working for some tenths of a second, to read its power. */
void measure_power(struct trial *trial);

#endif
