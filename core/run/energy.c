#include "run/energy.h"

#include "base/clock.h"
#include "run/signals.h"
#include "system/nvml.h"

#include <math.h>

/* A reading goes from step to step, so a card that steps every 100 ms is read over one of them. */
enum { SETTLING_MS = 50, SHORTEST_READING_MS = 70 };

/* A shorter transform is mostly its launch, and would show only the card's idle power. */
#define BUSY_SECONDS 20e-6

static bool keeps_card_busy(const struct trial *trial) {
    size_t transform = offsetof(struct turn, stages) + STAGE_EXECUTE * sizeof(double);
    return fmin(trial->estimate.median, fmin(trial_median(trial, offsetof(struct turn, device)),
                                             trial_median(trial, transform))) >= BUSY_SECONDS;
}

/* The energy counter moves in steps. Waits for the next, and gives its time. */
static bool next_step(void *card, double *joules, int64_t *when) {
    double before = nvml_joules(card);
    for (int64_t start = clock_now(); seconds_since(start) < 0.5; sleep_ms(1)) {
        *joules = nvml_joules(card);
        *when = clock_now();
        if (*joules > before)
            return true;
    }
    return false;
}

void measure_power(struct trial *trial) {
    struct entry *entry = trial->entry;
    if (trial->status != STATUS_OK || !entry->card || !keeps_card_busy(trial) ||
        !(nvml_joules(entry->card) > 0))
        return;
    double first, last;
    int64_t start, end;
    unsigned suspensions = suspension_count();
    entry->process.control->keep_on = true;
    process_send(&entry->process, &(struct request){.verb = SUSTAIN});
    sleep_ms(SETTLING_MS);
    if (next_step(entry->card, &first, &start)) {
        sleep_ms(SHORTEST_READING_MS);
        if (next_step(entry->card, &last, &end) && suspensions == suspension_count())
            trial->watts = (last - first) / ((double)(end - start) * 1e-9);
    }
    entry->process.control->keep_on = false;
    trial_heed(trial, process_receive(&entry->process, SUSTAIN));
}
