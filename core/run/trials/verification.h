/* Having a worker's output judged. This runs in the supervisor, where no plugin can reach it. */
#ifndef RUN_TRIALS_VERIFICATION_H
#define RUN_TRIALS_VERIFICATION_H

#include "run/entries/entries.h"
#include "run/trials/trial.h"
#include "verify/reference.h"

/* The oracle's answers for the problems that are being repeated, as far as memory allows.
 * Starts zeroed. */
struct answers {
    struct reference **all;
    size_t count;
};

/* Drops all but those of `problem`, which may be NULL. */
void answers_keep_only(struct answers *answers, const struct fc_problem *problem);

/* Starts zeroed but for the first three members. */
struct verifier {
    const struct entries *entries;
    uint32_t seed;
    unsigned most_lanes;
    bool judges_nothing; /* the run only prepares another, and nobody sees its rows */
    struct answers answers;
    /* By entry: its shared memory has a verified output of the present problem, for this input. */
    struct kept_output {
        bool kept;
        struct input input;
        double divisor; /* 1 unless the transform is scaled */
    } outputs[MAX_WORKERS + 1];
    double seconds; /* spent on input, oracle and comparison */
};

/* The memory that verifying a trial will take, beyond what is taken already. */
double verifier_bytes_needed(const struct verifier *verifier, const struct trial *trial);

/* Has the worker compute every lane, and judges them. Before timing only the first repeat is
 * judged: that spares a wrong backend its turns, and every repeat is judged afterwards. The
 * probe, and the tests of how calls are carried out, are also for the first repeat only. */
bool verify(struct verifier *verifier, struct trial *trial, bool after_timing);
/* Judges what a stream left on each lane. The oracle has no answer for a consumed input, whose
 * single calls are judged after timing. */
void verify_stream(struct verifier *verifier, struct trial *trial);
/* Compares the outputs of those that are ok with every other verified output. */
void cross_check(struct verifier *verifier, struct trial **trials, size_t count);

/* Frees the memory that an entry's output is judged in. */
void verifier_drop_output(struct verifier *verifier, struct entry *entry);
/* Call when the workers go on to another problem. */
void verifier_leave_problem(struct verifier *verifier);

#endif
