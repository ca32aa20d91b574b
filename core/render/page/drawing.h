/* What all the pictures of one report share: how each series looks, and what a caption says. */
#ifndef RENDER_PAGE_DRAWING_H
#define RENDER_PAGE_DRAWING_H

#include "render/page/charts.h"

enum { MOST_DRAWN_SERIES = 200, MARKER_COUNT = 7 };

struct look {
    unsigned colour; /* 0xRRGGBB: the library's, and no other's */
    size_t marker;   /* the hardware's */
    bool dashed;     /* someone else published it */
};

/* The rest of an SVG path, after a move to its centre. */
extern const char *const marker_paths[MARKER_COUNT];

struct drawing {
    const struct findings *findings;
    const struct results *results;
    const struct measure *measure; /* the one that was asked for */
    struct look *looks;            /* by series */
};

/* The results must have kept all their cells. */
struct drawing drawing_begin(const struct findings *findings, const struct measure *measure);
void drawing_end(struct drawing *drawing);

/* A caption lists each of these for the series that are drawn. */
enum fact { FACT_DATE, FACT_HARDWARE, FACT_LIBRARY, FACT_SOURCE, FACT_COUNT };
extern const char *const fact_names[FACT_COUNT];
struct phrase fact_phrase(const struct series *series, enum fact fact);
/* For the caller to free. */
char *caption_of(const struct drawing *drawing, const struct chart *charts, size_t count);

#endif
