/* Recognises a header, ours or gearshifft's, and says which cell holds what. */
#ifndef RESULTS_HEADER_H
#define RESULTS_HEADER_H

#include "csv/columns.h"
#include "results/csv.h"

enum dialect { DIALECT_NONE, DIALECT_OURS, DIALECT_GEARSHIFFT };

struct header {
    enum dialect dialect;
    char delimiter;
    size_t width;
    char *names[MAX_CELLS];     /* as written; NULL for a column without one. No two are alike */
    size_t place[COLUMN_COUNT]; /* of each column of the dialect, or NO_PLACE */
    size_t extra_places[MAX_CELLS], extra_count;
};
#define NO_PLACE ((size_t)-1)

/* If the current record is a header, replaces `header` with it and sets `found`. Fails on a header
 * that cannot be used. Either way the record has to be split again. */
bool header_read(struct header *header, struct csv *csv, bool *found, struct error *error);
void header_clear(struct header *header);

/* Whether it is that of --samples or of `compare --csv`, which share some columns with results. */
bool header_is_derived(const struct header *header);

/* Whether two names differ only in letter case, and in spaces or hyphens for underscores. */
bool same_heading(const char *a, const char *b);

#endif
