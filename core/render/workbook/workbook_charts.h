/* A handful of charts, and the tables that they are drawn from. */
#ifndef RENDER_WORKBOOK_WORKBOOK_CHARTS_H
#define RENDER_WORKBOOK_WORKBOOK_CHARTS_H

#include "render/workbook/book.h"

/* Fills `charts`, and adds the sheet of tables. False if the drawing's measure has no chart. */
bool add_charts(struct book *book, lxw_worksheet *charts);

#endif
