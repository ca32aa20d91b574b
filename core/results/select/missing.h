/* Which rows the runs lack. */
#ifndef RESULTS_SELECT_MISSING_H
#define RESULTS_SELECT_MISSING_H

#include "base/index.h"
#include "results/select/filter.h"

enum { LISTED_RANGES = 20 };

/* Of `sweep_row`, both ends included. */
struct row_range {
    uint64_t first, last;
};

/* Of one run, or of the shards of one sweep. The texts may be empty. */
struct missing_rows {
    const char *sweep, *lists, *label;
    const char *run; /* NULL for shards */
    size_t file;     /* the first that has some of its rows */
    bool baseline;
    uint64_t count, total, range_count;     /* there are no ranges for a shard by itself */
    struct row_range ranges[LISTED_RANGES]; /* the first */
};

/* Starts zeroed. Only the first two members are for others to read. */
struct coverage {
    struct missing_rows *missing;
    size_t missing_count;
    struct noted_row *rows;
    size_t row_count;
    struct noted_run *runs;
    struct index run_keys, texts;
    struct key key;
};

/* Takes note of a row, whether or not a filter lets it through. */
void coverage_add(struct coverage *coverage, const struct row *row, size_t file, bool baseline);
/* After the last row. Rows that the filter would have kept out are not missed, and unless
 * `all_shards` are wanted, nor are the others of a shard that was given alone. */
void coverage_settle(struct coverage *coverage, struct filter *filter, bool all_shards);
/* Whether rows are missing from the run or the sharded sweep that has these cells. */
bool coverage_lacks(const struct coverage *coverage, const char *run, const char *sweep,
                    bool baseline);
void coverage_free(struct coverage *coverage);

/* The first ranges, cut at each problem's end. There are none if the sweep's lists are not known.
 */
struct missing_problems {
    struct fc_problem problems[LISTED_RANGES];
    struct row_range ranges[LISTED_RANGES];
    size_t count;
    uint64_t rows_each;
    bool more;
};
struct missing_problems find_missing_problems(const struct missing_rows *missing);

#endif
