/* What a chart can show, and the points that the findings give for it. */
#ifndef RENDER_PAGE_MEASURES_H
#define RENDER_PAGE_MEASURES_H

#include "compare/findings.h"

enum measure_id {
    MEASURE_GFLOPS,
    MEASURE_TIME,
    MEASURE_SPEED_UP,
    MEASURE_LIMIT,
    MEASURE_ENERGY,
    MEASURE_ACCURACY,
    MEASURE_PLAN,
    MEASURE_LATENCY,
    MEASURE_THREADS,
    MEASURE_THREAD_EFFICIENCY,
    MEASURE_RANKS,
    MEASURE_STRONG_SCALING,
    MEASURE_WEAK_SCALING,
    MEASURE_COLUMN /* any other, which is not in the table */
};

enum across { ACROSS_SIZES, ACROSS_PERCENTILES, ACROSS_THREADS, ACROSS_RANKS };

struct measure {
    enum measure_id id;
    const char *name, *title, *axis;
    size_t column; /* that has its values, or NOT_FOUND */
    enum across across;
    bool is_share; /* a percentage, on a linear axis from 0; the others' are logarithmic */
};
extern const struct measure measures[MEASURE_COLUMN];

/* By its name, or by that of any column. It must not outlive the packer. */
bool measure_find(struct measure *measure, const char *name, const struct packer *packer,
                  struct error *error);

/* Points that agree up to KEY_BATCH are one chart. */
enum point_key { KEY_WORKLOAD, KEY_SIZES, KEY_RATE, KEY_BATCH, KEY_LINE, KEY_PLACE, KEY_COUNT };

/* A number that is lacking, or is not above 0, is NAN. */
struct point {
    const struct conditions *conditions; /* a host's row stands under every I/O case */
    const struct result *row, *against;  /* the latter is what the guide stands for, or NULL */
    double value, low, high;
    double keys[KEY_COUNT]; /* the line's is a series; the place's a size, a mark or a count */
    size_t place;           /* among its chart's, once it has one */
};

struct points {
    struct point *all; /* for the caller to free */
    size_t count;
};

/* The results must have kept all their cells. */
struct points points_of(const struct findings *findings, const struct measure *measure);

#endif
