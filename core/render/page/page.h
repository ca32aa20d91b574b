/* One HTML file that needs nothing else. */
#ifndef RENDER_PAGE_PAGE_H
#define RENDER_PAGE_PAGE_H

#include "render/page/drawing.h"

bool write_page(const struct drawing *drawing, FILE *to, struct error *error);

#endif
