/* The series in order of speed, for each operation and I/O case. */
#ifndef COMPARE_RANKING_H
#define COMPARE_RANKING_H

#include "compare/comparison.h"

/* The cases that a series tried and has no time for, though another has. */
struct lack {
    size_t cases;
    const struct result *first; /* or NULL */
};

struct standing {
    size_t series;
    struct speedup speedup; /* over the baseline. The baseline's own is 1 */
    struct lack lack;
    size_t wins;    /* cases in which it is faster than every other */
    bool essential; /* the first, the baseline, a claim, or the best on its hardware */
};

struct ranking {
    const struct conditions *conditions;
    const struct joined_case *first_case, *end_case;
    size_t baseline; /* a series that has a standing */
    /* The fastest first. Then come those that lack most of their cases, and last those without a
     * case in common with the baseline. */
    struct standing *standings;
    size_t count;             /* 2 or more */
    size_t timed;             /* cases with a time */
    size_t compared, decided; /* of those, with two like times, and with a winner */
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
/* Whether this ranking is the first of its operation, and how many are. */
bool starts_operation(const struct rankings *rankings, size_t place);
size_t operation_count(const struct rankings *rankings);
/* NULL if there is none. */
const struct ranking *ranking_under(const struct rankings *rankings,
                                    const struct conditions *conditions);
const struct standing *standing_of(const struct ranking *ranking, size_t series);

/* Whether the case counts in the ranking of its conditions. */
bool is_ranked(const struct comparison *comparison, const struct joined_case *joined);
/* The row that wins a case, or NULL. None wins a case that the ranking's first did not try, unless
 * another series on that hardware stood in for it against other hardware. The ranking may be NULL.
 */
const struct result *winner_of(const struct results *results, const struct ranking *ranking,
                               const struct joined_case *joined);

/* One series against another, in the cases of a ranking that both have a time for. */
struct pair_speedup {
    size_t series, other;
    struct speedup speedup; /* of `series` over `other` */
    struct lack lack;       /* of `series`, in the cases that `other` has a time for */
};

struct pair_speedup pair_speedup_of(const struct comparison *comparison,
                                    const struct ranking *ranking, size_t series, size_t other);

#endif
