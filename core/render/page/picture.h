/* A measure as an SVG file, with its caption. */
#ifndef RENDER_PAGE_PICTURE_H
#define RENDER_PAGE_PICTURE_H

#include "render/page/drawing.h"

/* The leading chart, beside those of its operation and batch in other I/O cases and families. */
bool write_picture(const struct drawing *drawing, FILE *to, struct error *error);

#endif
