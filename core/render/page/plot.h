/* One plot of a figure, as SVG: its frame, its lines and its legend. */
#ifndef RENDER_PAGE_PLOT_H
#define RENDER_PAGE_PLOT_H

#include "render/page/figures.h"

enum { PLOT_WIDTH = 480, PLOT_LEFT = 60, PLOT_RIGHT = 470, PLOT_TOP = 8, PLOT_BOTTOM = 248 };

struct frame {
    const struct figure *figure;
    bool shapes;
    size_t first, count; /* of the figure's shapes */
    double left, right;  /* log2 of the points, or places among the shapes */
    double bottom, top;  /* log10 of the value */
    int height;          /* with the labels under it */
};

/* It is the same for all of a figure's plots, but that it has only the shapes of the plot's family.
 */
struct frame frame_around(const struct figure *figure, const struct plot *plot);
double frame_y(const struct frame *frame, double value);

/* For a plot with something other than sizes across. These and frame_y need no figure. */
void frame_fit_values(struct frame *frame, struct range_seen values);
void frame_draw_tick(double x, const char *label, bool slanted, FILE *to);
/* Their scale and its name, and both axes. */
void frame_draw_values(const struct frame *frame, const char *name, FILE *to);

/* The axes and the lines, in PLOT_WIDTH by the frame's height. */
void plot_draw(const struct drawing *drawing, const struct frame *frame, const struct plot *plot,
               FILE *to);

/* A line of the legend. */
struct legend_entry {
    char *text;
    size_t series;     /* NOT_FOUND for the baseline and the limits */
    const char *guide; /* how those are drawn */
};

struct legend {
    struct legend_entry entries[MOST_LINES + 2];
    size_t count;
};

/* With many lines, a limit shows only when its series is pointed at, which takes a `script`. */
struct legend legend_of(const struct drawing *drawing, const struct plot *plot, bool script);
void legend_free(struct legend *legend);
/* SAMPLE_WIDTH from (x, y) to the right. */
void put_legend_sample(const struct drawing *drawing, const struct legend_entry *entry, int x,
                       int y, FILE *to);

#endif
