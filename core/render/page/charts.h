/* A measure's points laid out as charts, for the page, the picture and the workbook alike. */
#ifndef RENDER_PAGE_CHARTS_H
#define RENDER_PAGE_CHARTS_H

#include "render/page/measures.h"
#include "render/text/wording.h"

enum { MOST_LINES = 10 };

/* A point without a value is a gap. */
struct line {
    size_t series; /* whose look it has */
    char *name;
    const struct point *points;
    size_t count;
    bool leading; /* among the MOST_LINES that are drawn where there are more */
};

/* Along the horizontal axis. */
struct place {
    const struct point *point; /* one of those that are there */
    double at;                 /* log2 of the points or workers; NAN if places are evenly spaced */
};

/* One workload, batch and family of sizes, or one case. It has a point with a value. */
struct chart {
    const struct measure *measure;
    const struct conditions *conditions;
    struct phrase sizes, batch; /* "2D, powers of two", "batch 64" */
    const char *across;         /* the name of the horizontal axis */
    struct line *lines;         /* in the order of the ranking */
    struct place *places;
    size_t count, left_out, place_count; /* only chart_of_leaders leaves lines out */
    double guide;                        /* a level to hold the lines against, or NAN */
    char *guide_name;
    const struct result *against; /* a row that the guide stands for, or NULL */
    size_t merit;                 /* by whose lines it has, and then by how many points */
};

struct charts {
    struct chart *all; /* by workload, sizes and batch */
    size_t count;
    struct points points;
};

struct charts charts_make(const struct findings *findings, const struct measure *measure);
void charts_free(struct charts *charts);

/* The workload that a report opens with, or NULL if nothing is ranked. */
const struct conditions *leading_workload(const struct findings *findings);
/* Those to show first come first, and NULL comes last. For the caller to free. */
const struct chart **charts_in_order(const struct charts *charts, const struct findings *findings);
bool nothing_to_draw(const struct measure *measure, struct error *error);

/* "4k", "64x32", "99%" */
struct phrase place_phrase(const struct chart *chart, size_t place);
/* Its measure, workload, sizes and batch. For the caller to free. */
char *chart_title(const struct chart *chart);
/* A copy that has only the leading lines, which it keeps in `lines`. */
struct chart chart_of_leaders(const struct chart *chart, struct line lines[MOST_LINES]);

struct extent {
    double least, most;
};
/* Widened to take in the chart's values and its guide. It starts as NANs. */
struct extent extent_with(struct extent extent, const struct chart *chart);

#endif
