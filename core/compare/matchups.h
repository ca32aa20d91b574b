/* What a ranking leaves open: how far its leader is ahead, which hardware is fastest, and how a
 * library does on one kind of hardware against another. */
#ifndef COMPARE_MATCHUPS_H
#define COMPARE_MATCHUPS_H

#include "compare/ranking.h"

/* Two that have a case in common. */
struct pair_speedup {
    size_t series, other;
    struct speedup speedup; /* of `series` over `other` */
};

struct pair_speedups {
    struct pair_speedup *all;
    size_t count;
};

struct matchups {
    /* The first against the second, and against a baseline that was named; the faster in front. */
    struct pair_speedups leads;
    /* Measured hardware, each with its best library in each case, and each standing under one of
     * its series. There is one ranking, or none if it would only repeat that of the series. */
    struct rankings hardware;
    struct pair_speedups hardware_leads; /* the first of those against each other one */
    /* A series that helped the first of those leads, and whose library the other hardware did not
     * run, though the two have one in common. It may be NULL. */
    const struct series *unmatched;
    /* Each series against its own baseline if `by_baselines`, which is where --baseline names
     * several; otherwise against the fastest series of its library. */
    struct pair_speedups counterparts;
    bool by_baselines;
};

struct matchups find_matchups(const struct comparison *comparison, const struct ranking *ranking);
void matchups_free(struct matchups *matchups);

#endif
