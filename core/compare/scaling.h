/* What more workers gain: series that differ only in how many they have, case by case. */
#ifndef COMPARE_SCALING_H
#define COMPARE_SCALING_H

#include "compare/cases.h"

/* The last two are over ranks. Weak scaling keeps the points of each rank, so its sizes differ. */
enum scaling_kind { SCALING_THREADS, SCALING_STRONG, SCALING_WEAK };

/* A row without a time has NANs. */
struct scaling_step {
    const struct result *row;
    double workers;          /* threads that it was allowed, or ranks */
    struct ratio speedup;    /* over the base, or over the best serial row of its own size */
    struct ratio efficiency; /* the speed of each worker over that in the first timed step */
    /* Over ranks. */
    double nodes;
    double exchange_share; /* of its time, that bare all-to-alls would take; or NAN */
};

/* The all-to-alls that a transform needs at least: one, and one more to restore the order. */
unsigned exchanges_under(const struct conditions *conditions);

/* Why more ranks did not pay. */
enum scaling_cause {
    CAUSE_NONE, /* they did */
    CAUSE_UNKNOWN,
    CAUSE_FEW_CORES,
    CAUSE_NETWORK,
    CAUSE_EXCHANGE,  /* within one machine */
    CAUSE_DISTURBED, /* perhaps */
    CAUSE_NOT_EXCHANGE,
    CAUSE_COUNT
};

/* One library on one kind of hardware, with a time for two or more numbers of workers. */
struct scaling {
    enum scaling_kind kind;
    size_t series;              /* stands for it in every case: the one with the fewest workers */
    const struct result *base;  /* the first timed step's row, or over ranks the best serial one */
    struct scaling_step *steps; /* the fewest workers first */
    size_t count;
    /* Over ranks, where every step has a time. */
    size_t last_useful; /* no later step is clearly faster; in weak scaling, the last */
    bool too_noisy;     /* but one may be */
    size_t blamed;      /* the step that the cause is of, or `count` */
    enum scaling_cause cause;
};

struct scalings {
    struct scaling *all;
    size_t count;
};

struct scalings find_scalings(const struct results *results, const struct cases *cases);
void scalings_free(struct scalings *scalings);

/* The series' name, less the options that give its workers. For the caller to free. */
char *name_without_workers(const struct series *series);

#endif
