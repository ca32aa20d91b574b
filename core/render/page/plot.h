/* A chart's axes and lines as SVG. page.js draws the same, and a test holds the two together. */
#ifndef RENDER_PAGE_PLOT_H
#define RENDER_PAGE_PLOT_H

#include "render/page/drawing.h"

enum { PLOT_WIDTH = 480, PLOT_HEIGHT = 300, SAMPLE_WIDTH = 32 };

/* The vertical axis takes in `values`. */
void plot_draw(const struct drawing *drawing, const struct chart *chart, struct extent values,
               FILE *to);

/* For a legend: a stretch of a line from (x, y) to the right. NULL stands for the guide. */
void put_sample(FILE *to, const struct look *look, int x, int y);
/* The marker alone, to stand in a line of text. */
void put_icon(FILE *to, const struct look *look);

/* What there is to say of a point's row: its case, times, limit and flags. */
void put_row_note(FILE *to, const struct result *row);

#endif
