/* The figures that are HTML tables: a ranking, and each of its cases' winners. */
#ifndef RENDER_PAGE_TABLES_H
#define RENDER_PAGE_TABLES_H

#include "render/page/drawing.h"

void put_ranking(const struct drawing *drawing, const struct ranking *ranking, FILE *to);
void put_winner_map(const struct drawing *drawing, const struct ranking *ranking, FILE *to);

#endif
