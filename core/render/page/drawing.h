/* What all the pictures of one report share. */
#ifndef RENDER_PAGE_DRAWING_H
#define RENDER_PAGE_DRAWING_H

#include "compare/findings.h"

enum { MOST_DRAWN_SERIES = 200, MOST_PANELS = 48, MOST_LINES = 8 };

enum { MARKER_COUNT = 7, DASH_COUNT = 8 };

struct look {
    unsigned colour; /* 0xRRGGBB */
    size_t marker, dash;
};

/* SVG paths for a marker and for a line, left open for more attributes. */
void open_marker(FILE *to, struct look look, double x, double y);
void open_line(FILE *to, struct look look);

/* A stretch of the line with its marker, from (x, y) to the right. */
enum { SAMPLE_WIDTH = 40 };
void put_sample(FILE *to, struct look look, int x, int y);
/* The marker alone, to stand in a line of text. */
void put_icon(FILE *to, struct look look);

struct drawing {
    const struct findings *findings;
    const struct comparison *comparison;
    struct look *looks; /* by series */
};

struct drawing drawing_begin(const struct findings *findings);
void drawing_end(struct drawing *drawing);

#endif
