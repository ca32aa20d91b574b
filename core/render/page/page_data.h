/* Every chart, as the data from which page.js draws the one that is chosen. */
#ifndef RENDER_PAGE_PAGE_DATA_H
#define RENDER_PAGE_PAGE_DATA_H

#include "render/page/drawing.h"

/* Its texts are already fit for markup. `first` is the chart that the page opens with, or NULL. */
void put_page_data(const struct drawing *drawing, const struct charts *by_measure, size_t count,
                   const struct chart *first, FILE *to);

#endif
