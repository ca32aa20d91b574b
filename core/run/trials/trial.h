/* One backend in one case: the makings of a row. */
#ifndef RUN_TRIALS_TRIAL_H
#define RUN_TRIALS_TRIAL_H

#include "base/error.h"
#include "csv/statistics.h"
#include "run/entries/entry.h"
#include "run/trials/stopping.h"
#include "verify/judge.h"

/* From seconds and bytes to the units of a row. */
#define US 1e6
#define GB 1e-9

struct trial {
    struct entry *entry;
    const struct fc_problem *problem;
    struct scenario scenario;
    uint64_t sweep_row;

    enum status status;
    char message[640];
    struct row_flags flags;
    unsigned present_repeat; /* from 0 */
    bool settled;            /* it has had its chance in the present pass */

    /* From the first repeat. */
    struct planning planning;
    struct calibration calibration;
    struct rates rates; /* the limits of the hardware, for its kind of host memory */
    double first_seconds, cross_error, watts; /* NaN if unknown */

    /* From all repeats. */
    struct accuracy accuracy;
    bool judged;
    unsigned plans; /* that were not made from notes */
    uint16_t threads_used[MAX_REPEATS];
    struct turn *turns;
    size_t turn_count;
    struct repeat {
        double seconds;        /* the median over its turns */
        double paired_seconds; /* see pair_turns */
        double cores;          /* that were at work during its turns, by their CPU time */
        struct stalls stalls;
        size_t end_turn; /* its turns end here, and the next one's start */
    } * repeats;
    size_t repeat_count;
    struct estimate estimate;
    struct stream_tally {
        struct histogram latencies;
        uint64_t late_batches;
        double period_seconds, unpaced_seconds[MAX_REPEATS];
        size_t repeats; /* that had a share of the batches */
    } * stream;         /* NULL without --tail or --rate */
};

struct trial trial_of(struct entry *entry, const struct fc_problem *problem,
                      struct scenario scenario);

/* Gives it a status other than ok. The first stands, unless a later one is a finding and it is not.
 */
void trial_fail(struct trial *trial, enum status status, const char *format, ...) PRINTF_LIKE(3);

/* Takes the outcome of a call to the trial's entry, and passes it on. */
bool trial_heed(struct trial *trial, bool answered);

/* Asks the worker, unless the trial has failed. */
bool trial_call(struct trial *trial, const struct request *request, struct reply *reply);
/* The same, where only the outcome matters. */
bool trial_ask(struct trial *trial, const struct request *request);

/* The median, over the turns that timed the phases, of the member of `struct turn` at this offset.
 */
double trial_median(const struct trial *trial, size_t offset);

static inline bool in_first_repeat(const struct trial *trial) {
    return trial->present_repeat == 0;
}

/* Why an entry that runs on ranks cannot do this case, or NULL. */
const char *objection_of_ranks(const struct fc_problem *problem, const struct scenario *scenario);

/* False if a fused step makes the power summaries without storing the spectra. */
static inline bool trial_stores_answer(const struct trial *trial) {
    return !(trial->planning.fused & FC_POWER);
}

void trial_free(struct trial *trial);

/* False for a time that cannot be true, even though the output is right. */
bool is_reachable(const struct fc_problem *problem, const struct entry *entry, double seconds,
                  struct error *error);

#endif
