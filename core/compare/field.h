/* Those who compete under one set of conditions, and how much faster one is than another. */
#ifndef COMPARE_FIELD_H
#define COMPARE_FIELD_H

#include "compare/comparison.h"

/* The other's time over one's own, so above 1 is faster. It is the geometric mean of the cases that
 * both ran; if there are none, its numbers are NAN. */
struct speedup {
    struct ratio ratio;
    double least, most;      /* over those cases */
    size_t cases, disturbed; /* all, and those in which a machine was busy or throttled */
    enum verdict verdict;
    enum timing timing;
    bool rests_on_one_run, taken_as_exact, timing_unknown;
};

struct field_row {
    size_t team;
    const struct joined_case *joined;
    const struct result *row;
    bool contested, wins;
};

/* A series, or several that enter their best row in each case. */
struct contender {
    size_t series;                /* of several, the one whose name comes first */
    const struct field_row *rows; /* in the order of the cases */
    size_t count;
    size_t contested; /* cases in which it has a rival */
    size_t wins;      /* cases in which it is faster than every rival */
};

struct field {
    struct contender *all; /* by team */
    size_t count;
    size_t contested, decided; /* cases with two like times, and those with a winner */
    size_t uncontested;        /* cases with a time, but no two like ones */
    struct field_row *rows;
};

/* `team_of` is by series, with NOT_FOUND for those that stay out. If it is NULL, each series is a
 * team. Those that have no time are left out. A team goes by the name of its most threads, so it
 * enters only the cases that it tried with so many. */
struct field field_make(const struct comparison *comparison, const struct conditions *conditions,
                        const size_t *team_of);
/* NULL if the team is not in the field. */
const struct contender *field_find(const struct field *field, size_t team);
void field_free(struct field *field);

struct speedup speedup_over(const struct contender *own, const struct contender *other);

/* For a mean of another kind. It starts zeroed, but with NAN for `least` and `most`. */
void speedup_add_case(struct speedup *speedup, const struct result *row, const struct result *rival,
                      const struct judgement *judged);
void speedup_settle(struct speedup *speedup, struct ratio mean);

#endif
