/* The figures that are HTML tables: rankings, winners and phases. */
#ifndef RENDER_PAGE_TABLES_H
#define RENDER_PAGE_TABLES_H

#include "render/page/drawing.h"

void put_ranking(const struct drawing *drawing, const struct ranking *ranking, FILE *to);

/* Returns how many figures there would be without MOST_PANELS. */
size_t put_winner_maps(const struct drawing *drawing, FILE *to);

/* Returns how many figures there would be without MOST_PANELS. */
size_t put_phases(const struct results *results, FILE *to);

#endif
