/* One HTML file that needs nothing else. */
#ifndef RENDER_PAGE_PAGE_H
#define RENDER_PAGE_PAGE_H

#include "compare/findings.h"

/* The results must have kept all their cells. */
bool write_page(const struct findings *findings, FILE *to, struct error *error);

#endif
