/* Which rows of the reference results bear on the user's own: those with the same work, in whatever
 * I/O case. */
#ifndef RESULTS_RELEVANCE_H
#define RESULTS_RELEVANCE_H

#include "base/index.h"
#include "csv/row.h"

/* Starts zeroed. */
struct relevance {
    struct index works, taken;
    struct key key;
};

void relevance_learn(struct relevance *relevance, const struct row *own);
/* With nothing learnt, all work is relevant. Where two sweeps share a case, only the first row is:
 * a second would split the series in two. */
bool is_relevant(struct relevance *relevance, const struct row *row);
void relevance_free(struct relevance *relevance);

#endif
