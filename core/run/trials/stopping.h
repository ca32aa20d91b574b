/* When a repeat has had enough turns, and what is left to say about a row's noise. */
#ifndef RUN_TRIALS_STOPPING_H
#define RUN_TRIALS_STOPPING_H

#include "csv/statistics.h"
#include "protocol/messages.h"

struct stopping_rule {
    unsigned repeats;
    double max_seconds; /* for all the repeats of a row */
    double target_error;
};

/* Samples that took far longer than the others, though no thread was kept waiting for a CPU. */
struct stalls {
    size_t count;
    size_t repeats, repeats_with_one;
    double lost_seconds, timed_seconds;
};

/* From the turns of one repeat. */
struct stalls stalls_in(const struct turn *turns, size_t count);
void stalls_add(struct stalls *total, struct stalls more);
double stalled_share(struct stalls stalls);

/* Whether they are the backend's own, and matter. `rivals_share` is the least stalled_share of
 * those that it took turns with, or NaN if it ran alone. */
bool stalls_recur(struct stalls stalls, double rivals_share);

/* One entry, part of the way through a repeat. */
struct sampled {
    size_t turns;
    double seconds;         /* that they took */
    double working_seconds; /* of those, in the worker */
    struct estimate estimate;
    struct stalls stalls;
    double rival_distance; /* the logarithm of the nearest rival's factor; NaN without one */

    size_t earlier; /* repeats */
    double earlier_seconds[MAX_REPEATS];
    struct stalls earlier_stalls;
};

/* The repeats share the turns that a row needs, and those time the phases. */
size_t fewest_turns(struct stopping_rule rule, const struct sampled *sampled);

/* Whether a rival at this distance has won or lost, whatever more turns may show. */
bool is_decided(const struct sampled *sampled, double rival_distance);

bool may_take_turn(struct stopping_rule rule, const struct sampled *sampled);
bool needs_turn(struct stopping_rule rule, const struct sampled *sampled);

/* From the estimate_error of an entry's rows, which it sorts. 0 if they are too few to tell. */
double usual_error(double *errors, size_t count);

/* Whether a row's noise is unusual, or is why it is `undecided` against a rival. */
bool is_noisy(struct stopping_rule rule, struct estimate estimate, double usual, bool undecided);

#endif
