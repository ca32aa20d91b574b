/* Results laid out as small multiples, for the page, the SVG and the workbook alike. */
#ifndef RENDER_PAGE_FIGURES_H
#define RENDER_PAGE_FIGURES_H

#include "render/page/drawing.h"

enum measure_id { MEASURE_GFLOPS, MEASURE_TIME, MEASURE_SPEED_UP, MEASURE_ERROR, MEASURE_PLAN };

struct measure {
    const char *axis, *unit; /* the unit follows a figure without a space of its own */
    enum column column;      /* COLUMN_COUNT for the speed-up */
    bool timed;              /* otherwise a series has one line for all its batches and I/O cases */
};
extern const struct measure measures[];

/* A number that is lacking, or that a logarithmic axis has no place for, is NAN. */
struct point {
    const struct joined_case *joined;
    const struct result *row;
    double value, low, high, limit;
};

/* One series over the sizes. A point without a value is a gap. */
struct line {
    size_t series;
    const struct point *points;
    size_t count;
};

/* One I/O case and family of sizes. Where those have too many lines for one plot, the lines of one
 * kind of hardware stay together if they can. */
struct plot {
    char *title;
    struct line lines[MOST_LINES];
    size_t count;
    size_t baseline; /* of a speed-up; otherwise NOT_FOUND */
    bool limits;     /* some point has one */
};

struct range_seen {
    double least, most; /* above 0 */
};

/* The plots of one operation, rank and batching, which share their axes. */
struct figure {
    const struct measure *measure;
    char *title;
    struct plot *plots;
    size_t count;
    const struct size **sizes; /* all that the lines have, in order; shapes by family first */
    size_t size_count;
    struct range_seen values;
    double highest_limit; /* or 0 */
    size_t point_count;   /* those with a value */
    bool measured;        /* it does not have claims alone */
};

/* A size's place in `sizes`. */
size_t figure_place_of(const struct figure *figure, const struct size *size);

/* Whether its sizes have more than one dimension. */
bool figure_has_shapes(const struct figure *figure);
/* What the sizes are called on their axis. */
const char *size_axis_name(const struct figure *figure);

/* The series' title, and how a claim was timed. For the caller to free. */
char *line_name(const struct line *line, const struct results *results);

struct figures {
    struct figure *all; /* those of claims alone last */
    size_t count;
    struct point *points;
};

/* Every figure has a point with a value. The results must have kept all their cells. */
struct figures figures_build(const struct drawing *drawing, enum measure_id measure);
void figures_free(struct figures *figures);

/* The one that shows the most, or NULL if there is none. */
const struct figure *fullest_figure(const struct figures *figures);

#endif
