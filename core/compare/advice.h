/* Which size to pad to, from the rows of one run. */
#ifndef COMPARE_ADVICE_H
#define COMPARE_ADVICE_H

#include "compare/ratio.h"

/* The series' row for a problem of the run, or NULL. */
const struct result *row_at_size(const struct series *series, const struct fc_problem *problem);

/* The given size's time over the padded one's. Both must have one. */
struct ratio padding_gain(const struct result *given, const struct result *padded);

struct recommendation {
    enum {
        RECOMMEND_NONE,   /* no size has a time */
        RECOMMEND_NEEDED, /* the given size has none */
        RECOMMEND_ALONE,  /* no other has one */
        RECOMMEND_PAD,
        RECOMMEND_UNSURE, /* the gain would count, if its interval were narrower */
        RECOMMEND_KEEP
    } what;
    size_t best; /* the place of the fastest padding, or for want of one 0 */
};

/* The first problem is the one that was given. The series has a row for each. */
struct recommendation recommend_size(const struct series *series, const struct fc_problem *problems,
                                     size_t count);

#endif
