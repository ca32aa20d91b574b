/* The supervisor's side of --tail and --rate. */
#ifndef RUN_TRIALS_STREAMS_H
#define RUN_TRIALS_STREAMS_H

#include "csv/row.h"
#include "run/trials/verification.h"
#include "run/trials/watch.h"

enum { MAX_TAIL = 1000000000 };

/* Each is 0 if it was not given. */
struct stream_wish {
    uint64_t batches;
    double rate; /* input samples a second */
};

/* From one batch's being due to the next's, or 0 without a rate. */
double stream_period_seconds(struct stream_wish wish, const struct fc_problem *problem);
/* How many batches a row times, in all its repeats. 0 if no stream is wanted. */
uint64_t stream_batches(struct stream_wish wish, const struct fc_problem *problem);

/* Times and verifies the share of those that falls to the repeat whose turns were just taken. */
void measure_stream(struct stream_wish wish, unsigned repeats, struct watch *watch,
                    struct verifier *verifier, struct trial *trial);

void describe_stream(const struct trial *trial, struct row *row);

#endif
