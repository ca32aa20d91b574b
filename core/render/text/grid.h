/* Tables with a row for each size and a column for each batch. */
#ifndef RENDER_TEXT_GRID_H
#define RENDER_TEXT_GRID_H

#include "render/text/document.h"
#include "results/series/results.h"

/* In place of a column: the time, with its unit, and a mark on flagged rows. */
#define READABLE_TIME NOT_FOUND

/* A grid for each series, under a heading for each set of conditions. The results must have kept
 * the column. A grid is cut after `most_sizes` rows. */
void describe_grids(struct document *document, const struct results *results, size_t column,
                    size_t most_sizes);

#endif
