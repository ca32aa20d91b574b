/* The rankings as numbers and bars. */
#ifndef RENDER_WORKBOOK_WORKBOOK_RANKINGS_H
#define RENDER_WORKBOOK_WORKBOOK_RANKINGS_H

#include "render/workbook/book.h"

/* One ranking at the top of the sheet of charts, with its bars. Returns the row after them. */
size_t put_leading_ranking(struct book *book, lxw_worksheet *sheet, const struct ranking *ranking);

/* Adds a sheet with all of them in one table, unless there is none. */
void add_rankings(struct book *book);

#endif
