/* Who keeps up with a rate, and from which batch. */
#ifndef COMPARE_KEEPING_UP_H
#define COMPARE_KEEPING_UP_H

#include "results/series/results.h"

/* Another run might reverse the middle two: PROBABLY has less headroom than its time is uncertain
 * by, and BARELY has under a tenth to spare. */
enum keeping { KEEPS_UP, KEEPS_UP_PROBABLY, KEEPS_UP_BARELY, FALLS_BEHIND, KEEPING_NOT_ASKED };
enum keeping keeping_of(const struct result *row, const struct tail *tail);

/* With a rate: one series in one I/O case, at one size, over its batches. Without: one row. */
struct stream_verdict {
    /* The smallest batch that keeps up, or else the one that comes nearest. */
    const struct result *row;
    const struct tail *tail;
    enum keeping keeping;
    /* Or NULL. The next batch that does not keep up; after a doubt, the next that surely does. */
    const struct result *exception;
};

/* By stream, and those with a rate first. Within a stream, those that keep up come first. */
struct stream_verdicts {
    struct stream_verdict *all; /* for the caller to free */
    size_t count;
};

struct stream_verdicts find_stream_verdicts(const struct results *results);
/* How many from `first` on have its stream: its rate, operation and size. */
size_t stream_length(const struct stream_verdicts *verdicts, const struct stream_verdict *first);

/* The most batches that were due and unfinished at once, which a program must have room for. */
double backlog_of(const struct tail *tail);

#endif
