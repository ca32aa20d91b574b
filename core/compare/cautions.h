/* Rows that need a remark, in groups. */
#ifndef COMPARE_CAUTIONS_H
#define COMPARE_CAUTIONS_H

#include "results/series/results.h"

enum { LISTED_CASES = 3 };

/* Rows that have something in common. */
struct row_group {
    const struct result *first[LISTED_CASES];
    size_t count, series_count;
    const struct result *firsts_by_series[LISTED_CASES], *latest;
    const char *topic; /* the text that they were grouped by */
    double most_percent;
};

struct row_groups {
    struct row_group *all;
    size_t count;
    struct index index;
    struct key key;
};

void row_groups_free(struct row_groups *groups);

/* Free each. */
struct cautions {
    struct row_groups flagged;   /* by flag, of all series together */
    struct row_groups bus_bound; /* by conditions: rows that the bus holds back */
    struct row_groups remarks;   /* by message: what a source says of its figures */
};
struct cautions find_cautions(const struct results *results);

/* How many of its rows were busy or throttled; or 0, if they are too few to move a mean. */
size_t disturbed_rows(const struct series *series);

/* Rows without a time, by conditions, status and message. */
struct row_groups find_failures(const struct results *results);
/* Whether a row's having no time is nobody's fault. */
bool is_harmless(const struct result *row);

#endif
