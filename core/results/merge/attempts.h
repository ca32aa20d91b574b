/* Which rows of sharded sweeps count. A shard that was run again leaves two attempts at the same
 * measurements, and the one that got less far is left out, unless a further full set needs it. */
#ifndef RESULTS_MERGE_ATTEMPTS_H
#define RESULTS_MERGE_ATTEMPTS_H

#include "base/index.h"
#include "csv/row.h"

/* Starts zeroed. */
struct attempts {
    struct attempted_row *rows;
    size_t count;
    struct attempt *all;
    struct index sweeps, runs, labels, setups;
    struct key key;
};

/* Takes note of the row if it is a shard's. `line` is the caller's number for it. Rows on different
 * sides never displace each other. */
void attempts_add(struct attempts *attempts, const struct row *row, size_t line, bool side);

/* Sets `displaced` by line. If rows were `chosen`, a set is full without those that are absent. */
void attempts_settle(struct attempts *attempts, bool chosen, bool *displaced);
void attempts_free(struct attempts *attempts);

#endif
