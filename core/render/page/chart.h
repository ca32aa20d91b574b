/* One figure as an SVG file. */
#ifndef RENDER_PAGE_CHART_H
#define RENDER_PAGE_CHART_H

#include "compare/findings.h"

/* The figure of throughput that has the most points. The results must have kept all their cells. */
bool write_chart(const struct findings *findings, FILE *to, struct error *error);

#endif
