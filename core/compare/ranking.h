/* The series in order of speed, for each operation and I/O case. */
#ifndef COMPARE_RANKING_H
#define COMPARE_RANKING_H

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

struct peer_row {
    size_t team;
    const struct joined_case *joined;
    const struct result *row;
    bool compared, wins;
};

/* A series, or several that enter their best row in each case. */
struct peer {
    size_t series;               /* of several, the one whose name comes first */
    const struct peer_row *rows; /* in the order of the cases */
    size_t count;
    size_t compared; /* cases in which it has a rival */
    size_t wins;     /* cases in which it is faster than every rival */
};

struct peers {
    struct peer *all; /* by team */
    size_t count;
    size_t compared, decided; /* cases with two like times, and those with a winner */
    size_t uncompared;        /* cases with a time, but no two like ones */
    struct peer_row *rows;
};

/* `team_of` is by series, with NOT_FOUND for those that stay out. If it is NULL, each series is a
 * team. Those that have no time are left out. A team goes by the name of its most threads, so it
 * enters only the cases that it tried with so many. */
struct peers peers_make(const struct comparison *comparison, const struct conditions *conditions,
                        const size_t *team_of);
/* NULL if the team is not among them. */
const struct peer *peers_find(const struct peers *peers, size_t team);
void peers_free(struct peers *peers);

struct speedup speedup_over(const struct peer *own, const struct peer *other);

/* For a mean of another kind. It starts zeroed, but with NAN for `least` and `most`. */
void speedup_add_case(struct speedup *speedup, const struct result *row, const struct result *rival,
                      const struct judgement *judged);
void speedup_settle(struct speedup *speedup, struct ratio mean);

struct standing {
    size_t series;
    struct speedup speedup; /* over the baseline. The baseline's own is 1, where it has a rival */
    size_t wins;            /* cases in which it is faster than every other */
};

struct ranking {
    const struct conditions *conditions;
    size_t baseline;            /* a series that has a standing */
    struct standing *standings; /* the fastest first, and last those without a common case */
    size_t count;               /* 2 or more */
    size_t compared, decided;   /* cases with two like times, and those with a winner */
    size_t uncompared;          /* cases with a time, but no two like ones: nobody wins those */
};

struct rankings {
    struct ranking *all; /* in order of conditions */
    size_t count;
};

/* The baseline is one that --baseline names. Where there is none, it is the fastest of the measured
 * series that have a rival in the most cases, and stays so from one ranking to the next while it is
 * among those. */
struct rankings rank_series(const struct comparison *comparison);
void rankings_free(struct rankings *rankings);

/* Adds a ranking of some of the peers, among which is the baseline. */
struct ranking *rankings_add(struct rankings *rankings, const struct results *results,
                             const struct peer *const *ranked, size_t count,
                             const struct peer *baseline);

#endif
