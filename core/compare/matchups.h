/* What a ranking leaves open: how far its first is ahead, which hardware is fastest, how a library
 * does on other hardware, and what a layout costs. */
#ifndef COMPARE_MATCHUPS_H
#define COMPARE_MATCHUPS_H

#include "compare/ranking.h"

struct pair_speedups {
    struct pair_speedup *all;
    size_t count;
};

/* Each kind of hardware enters its best library in each case, and stands under the series with
 * which it used the most cores. Two CPUs, or two devices, enter only libraries that both ran, if
 * there are any. */
struct hardware_speedup {
    struct pair_speedup pair;
    size_t shared_libraries; /* 0 if each entered all of its own */
    const char *library;     /* one of those */
};

struct matchups {
    /* The first against the second, and against a baseline that was named; the faster in front. */
    struct pair_speedups closest;
    /* The fastest measured hardware against each other kind, the closest first. There are none if
     * that would only repeat the ranking. */
    struct hardware_speedup *hardware;
    size_t hardware_count;
    /* Each series against its own baseline if `by_baselines`, which is where --baseline names
     * several; otherwise against the fastest series of its library. */
    struct pair_speedups counterparts;
    bool by_baselines;
};

struct matchups find_matchups(const struct comparison *comparison, const struct ranking *ranking);
void matchups_free(struct matchups *matchups);

/* One series in two layouts or placements that are otherwise alike, at the sizes that both have. */
struct choice {
    size_t series;
    enum axis axis;
    const struct conditions *conditions, *usual;
    struct speedup speedup; /* of the first over the usual one */
};

/* For the caller to free. */
struct choice *find_choices(const struct results *results, size_t *count);

#endif
