#include "run/trials/watch.h"

#include "base/clock.h"
#include "run/connection/groups.h"

#include <math.h>

/* The kernel counts CPU time in hundredths of a second, so load shows only over some of those. */
#define WINDOW_SECONDS 0.25
/* A card's utilisation looks back this far, and would count our own work. */
#define CARD_MEMORY_SECONDS 1.5
/* Asking why a card's clocks are low takes half a millisecond, so it is done only this often. */
#define CLOCK_STEP_SECONDS 0.02

enum { CPU_BUSY, CPU_THROTTLED, CARD_BUSY, CARD_THROTTLED, CARD_DIVIDED };
enum { LOADED_PERCENT = 25 };

static bool first_time(struct watch *watch, int warning) {
    bool first = !(watch->warned & 1u << warning);
    watch->warned |= 1u << warning;
    return first;
}

static bool cpu_is_busy(struct watch *watch, const struct cpu_reading *now) {
    double load = cpu_load_between(&watch->older, now);
    if (load > 0 && first_time(watch, CPU_BUSY))
        say("warning: other programs are using %.1f of %u CPUs; rows that this touches are flagged "
            "busy",
            load, now->cpus);
    return load > 0;
}

static bool card_has_strangers(const struct watch *watch, const struct entry *entry) {
    unsigned ours = 0;
    for (size_t i = 0; i < watch->entries->count; i++)
        ours +=
            watch->entries->all[i]->card == entry->card && entry_is_running(watch->entries->all[i]);
    return entry->card && entry->card->monitor->process_count(entry->card) > ours;
}

/* Spare workers whose import has opened a card would pass for other programs, and hold its memory.
 */
static void clear_card_of_spares(const struct watch *watch, const struct entry *entry) {
    for (size_t i = 0; i < watch->entries->count && card_has_strangers(watch, entry); i++)
        entry_give_up_spares(watch->entries->all[i]);
}

static bool card_is_busy(struct watch *watch, const struct entry *entry) {
    bool busy = watch->card_loaded[entry->number] || card_has_strangers(watch, entry);
    if (busy && first_time(watch, CARD_BUSY))
        say("warning: another program is using %s; rows that this touches are flagged busy",
            entry->description.device.name);
    return busy;
}

void watch_idle_card(struct watch *watch, const struct entry *entry) {
    const struct entries *entries = watch->entries;
    bool idle = entry->card;
    for (size_t i = 0; i < entries->count; i++)
        if (entries->all[i]->card == entry->card)
            idle &= seconds_since(entries->all[i]->worked_at) > CARD_MEMORY_SECONDS;
    bool loaded = idle && entry->card->monitor->busy_percent(entry->card) >= LOADED_PERCENT;
    for (size_t i = 0; idle && i < entries->count; i++)
        if (entries->all[i]->card == entry->card)
            watch->card_loaded[entries->all[i]->number] = loaded;
}

void watch_begin(struct watch *watch, const struct entries *entries) {
    *watch = (struct watch){.entries = entries, .older = cpu_read(own_cpu_seconds())};
    watch->newer = watch->older;
}

void watch_before_run(struct watch *watch) {
    struct cpu_reading now = cpu_read(own_cpu_seconds());
    cpu_is_busy(watch, &now);
    for (size_t i = 0; i < watch->entries->count; i++) {
        const struct entry *entry = watch->entries->all[i];
        clear_card_of_spares(watch, entry);
        watch_idle_card(watch, entry);
        card_is_busy(watch, entry);
        const char *division = entry->card ? entry->card->monitor->division(entry->card) : NULL;
        if (division && first_time(watch, CARD_DIVIDED))
            say("warning: %s is %s; its rows have no energy, and are not flagged when "
                "another program uses the card",
                entry->description.device.name, division);
    }
}

static void flag_busy_cards(struct watch *watch, struct trial **trials, size_t count) {
    for (size_t i = 0; i < count; i++)
        if (card_is_busy(watch, trials[i]->entry))
            flags_set(&trials[i]->flags, ROW_FLAG_BUSY);
}

void watch_before_sampling(struct watch *watch, struct trial **trials, size_t count) {
    watch->at_start = cpu_read(own_cpu_seconds());
    if (seconds_since(watch->newer.when) >= WINDOW_SECONDS) {
        watch->older = watch->newer;
        watch->newer = watch->at_start;
    }
    flag_busy_cards(watch, trials, count);
}

void watch_after_turn(struct watch *watch, struct trial *trial, bool always) {
    const struct card *card = trial->entry->card;
    int64_t *read_at = &watch->clocks_read_at[trial->entry->number];
    if (!card || (!always && seconds_since(*read_at) < CLOCK_STEP_SECONDS))
        return;
    const char *reason = card->monitor->throttle_reason(card);
    *read_at = clock_now();
    if (reason)
        flags_set(&trial->flags, ROW_FLAG_THROTTLED);
    if (reason && first_time(watch, CARD_THROTTLED))
        say("warning: %s is slowed by %s; rows that this touches are flagged throttled",
            trial->entry->description.device.name, reason);
}

void watch_after_sampling(struct watch *watch, struct trial **trials, size_t count) {
    struct cpu_reading now = cpu_read(own_cpu_seconds());
    if (seconds_since(watch->at_start.when) >= WINDOW_SECONDS)
        watch->older = watch->newer = watch->at_start;
    bool busy = cpu_is_busy(watch, &now);
    bool throttled = now.clock_capped || now.throttlings > watch->at_start.throttlings;
    if (throttled && first_time(watch, CPU_THROTTLED))
        say("warning: the CPU is slowed by heat, a clock cap or a quota; "
            "rows that this touches are flagged throttled");
    for (size_t i = 0; i < count; i++) {
        if (busy)
            flags_set(&trials[i]->flags, ROW_FLAG_BUSY);
        if (throttled)
            flags_set(&trials[i]->flags, ROW_FLAG_THROTTLED);
    }
    flag_busy_cards(watch, trials, count);
}

/* A reading goes from step to step, so a card that steps every 100 ms is read over one of them. */
enum { SETTLING_MS = 50, SHORTEST_READING_MS = 70 };

/* A shorter transform is mostly its launch, and would show only the card's idle power. So would a
 * batch that is mostly transfers. */
#define BUSY_SECONDS 20e-6
#define BUSY_SHARE 0.25

static double stage_seconds(const struct trial *trial, enum stage stage) {
    return fmax(trial_median(trial, offsetof(struct turn, stages) + stage * sizeof(double)), 0);
}

static bool keeps_card_busy(const struct trial *trial) {
    double batch = trial->estimate.median, on_card = 0;
    for (enum stage stage = 0; stage < STAGE_COUNT; stage++)
        on_card +=
            stage == STAGE_UPLOAD || stage == STAGE_DOWNLOAD ? 0 : stage_seconds(trial, stage);
    return on_card >= BUSY_SHARE * batch &&
           fmin(batch, fmin(trial_median(trial, offsetof(struct turn, device)),
                            stage_seconds(trial, STAGE_EXECUTE))) >= BUSY_SECONDS;
}

/* The energy counter moves in steps. Waits for the next, and gives its time. */
static bool next_step(const struct card *card, double *joules, int64_t *when) {
    double before = card->monitor->joules(card);
    for (int64_t start = clock_now(); seconds_since(start) < 0.5; sleep_ms(1)) {
        *joules = card->monitor->joules(card);
        *when = clock_now();
        if (*joules > before)
            return true;
    }
    return false;
}

void measure_power(struct trial *trial) {
    struct entry *entry = trial->entry;
    if (trial->status != STATUS_OK || !entry->card || !keeps_card_busy(trial) ||
        !(entry->card->monitor->joules(entry->card) > 0))
        return;
    double first, last;
    int64_t start, end;
    unsigned suspensions = suspension_count();
    entry->connection.memory.control->keep_on = true;
    connection_send(&entry->connection, &(struct request){.verb = SUSTAIN});
    sleep_ms(SETTLING_MS);
    if (next_step(entry->card, &first, &start)) {
        sleep_ms(SHORTEST_READING_MS);
        if (next_step(entry->card, &last, &end) && suspensions == suspension_count())
            trial->watts = (last - first) / ((double)(end - start) * 1e-9);
    }
    entry->connection.memory.control->keep_on = false;
    trial_heed(trial, entry_receive(entry, SUSTAIN, NULL));
}
