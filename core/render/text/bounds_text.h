/* Bounded ratios for the claims that leave conditions unstated. */
#ifndef RENDER_TEXT_BOUNDS_TEXT_H
#define RENDER_TEXT_BOUNDS_TEXT_H

#include "render/text/document.h"
#include "results/series/results.h"

/* A heading and a table for each. If `abridged`, a table has only the best series on each hardware,
 * for data on the device and for a round trip. */
void describe_bounds(struct document *document, const struct results *results, bool abridged);

#endif
