/* Which size to pad to, from the trials of one run. */
#ifndef COMPARE_ADVICE_H
#define COMPARE_ADVICE_H

#include "compare/ratio.h"
#include "run/trials/trial.h"

/* One entry at one size. */
struct candidate {
    struct fc_problem problem;
    double bytes; /* of its buffers */
    enum status status;
    struct row_flags flags;
    struct estimate seconds;
    size_t repeats;
    double variance;   /* of their logarithms */
    bool plan_carried; /* they shared one search */
};

/* Starts zeroed. An entry's first candidate is the size that was given. */
struct advice {
    struct phrase entry;
    struct candidate *candidates;
    size_t count;
};

void advice_add(struct advice *advice, const struct trial *trial);

/* The given size's time over the candidate's. Both must be ok. */
struct ratio advice_gain(const struct advice *advice, const struct candidate *candidate);

struct recommendation {
    enum {
        RECOMMEND_NONE,   /* no size has a time */
        RECOMMEND_NEEDED, /* the given size has none */
        RECOMMEND_ALONE,  /* no other has one */
        RECOMMEND_PAD,
        RECOMMEND_UNSURE, /* the gain would count, if its interval were narrower */
        RECOMMEND_KEEP
    } what;
    const struct candidate *best; /* the fastest padding, or for want of one the given size */
};
struct recommendation advice_recommendation(const struct advice *advice);

#endif
