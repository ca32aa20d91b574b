/* What a reader of the times should beware of. */
#ifndef COMPARE_CAUTIONS_H
#define COMPARE_CAUTIONS_H

#include "compare/comparison.h"

enum { LISTED_CASES = 3 };

/* Rows of one series that have something in common. */
struct row_group {
    const struct result *first[LISTED_CASES];
    size_t count;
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
    struct row_groups flagged;   /* by flag */
    struct row_groups bus_bound; /* by conditions: rows that the bus holds back */
    struct row_groups remarks;   /* by message: what a source says of its figures */
};
struct cautions find_cautions(const struct results *results);

/* Rows without a time, by conditions, status and message. */
struct row_groups find_failures(const struct results *results);
/* Whether a row's having no time is nobody's fault. */
bool is_harmless(const struct result *row);

enum { SEVERAL_TIMES = 3 };

struct inaccuracy {
    const struct result *worst; /* the row with the largest factor */
    double factor;              /* its error_l2 over the median of the others' in its case */
    size_t cases, of;           /* rows with SEVERAL_TIMES or more, and all that had a rival */
};

/* One for each such series, the worst first, for the caller to free. */
struct inaccuracy *find_inaccuracies(const struct comparison *comparison, size_t *count);

struct idle_cores {
    const struct series *series; /* the fastest on it, of those that could use more if any could */
    const char *option;          /* the key that gives it more threads, or "" if none is known */
};

/* One for each kind of processor, for the caller to free. */
struct idle_cores *find_idle_cores(const struct results *results, size_t *count);

/* One series for each backend and kind of processor on which every build that was timed is such a
 * one. The caller frees the array. */
const struct series **find_modest_builds(const struct results *results, size_t *count);

#endif
