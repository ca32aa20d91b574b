/* A workbook that is being filled, and its cells. Built only with libxlsxwriter. */
#ifndef RENDER_WORKBOOK_BOOK_H
#define RENDER_WORKBOOK_BOOK_H

#include "render/page/drawing.h"

#include <xlsxwriter.h>

#define FIGURE_FORMAT "[<1]0.000;[<100]0.00;0"

struct book {
    lxw_workbook *file;
    lxw_format *bold, *header; /* a header wraps, and stands over numbers */
    lxw_format *right, *wrapped, *small, *shrunk, *figure;
    const struct results *results;
    const struct drawing *drawing;
    lxw_error fault; /* the first */
};

void book_check(struct book *book, lxw_error outcome);

/* Text is only ever written as a string, which a spreadsheet does not evaluate. */
void put_string(struct book *book, lxw_worksheet *sheet, size_t row, size_t column,
                const char *text, lxw_format *format);
/* NAN leaves the cell empty. */
void put_number(struct book *book, lxw_worksheet *sheet, size_t row, size_t column, double value,
                lxw_format *format);
/* Across several columns. */
void put_sentence(struct book *book, lxw_worksheet *sheet, size_t row, size_t first, size_t last,
                  const char *text, lxw_format *format);
/* Makes the first row the headings of a table. */
void add_filters(struct book *book, lxw_worksheet *sheet, size_t last_row, size_t width);
/* In a column of `numbers`, what reads as one is written as one. */
void put_value(struct book *book, lxw_worksheet *sheet, size_t row, size_t column, const char *text,
               bool numbers);

lxw_color_t book_colour(const struct book *book, size_t series);

/* A chart is as wide as this many columns, of which the first is wide. */
enum { CHART_COLUMNS = 6, WIDE_PIXELS = 290, NARROW_PIXELS = 70 };
void place_chart(struct book *book, lxw_worksheet *sheet, size_t row, size_t column,
                 lxw_chart *chart, const char *title, size_t rows);
/* As a chart can hold it: short, and no formula. */
struct phrase chart_text(const char *text);

#endif
