#include "render/workbook/book.h"

#include "base/text.h"
#include "render/page/markup.h"

#include <math.h>
#include <string.h>

enum { LONGEST_CELL = 32767 }; /* a spreadsheet's limit */

void book_check(struct book *book, lxw_error outcome) {
    book->fault = book->fault ? book->fault : outcome;
}

void put_string(struct book *book, lxw_worksheet *sheet, size_t row, size_t column,
                const char *text, lxw_format *format) {
    char cell[LONGEST_CELL + 1];
    TEXT_COPY(cell, text);
    if (*text_fit_for_xml(cell))
        book_check(book,
                   worksheet_write_string(sheet, (lxw_row_t)row, (lxw_col_t)column, cell, format));
}

void put_number(struct book *book, lxw_worksheet *sheet, size_t row, size_t column, double value,
                lxw_format *format) {
    if (isfinite(value))
        book_check(book,
                   worksheet_write_number(sheet, (lxw_row_t)row, (lxw_col_t)column, value, format));
}

void put_sentence(struct book *book, lxw_worksheet *sheet, size_t row, size_t first, size_t last,
                  const char *text, lxw_format *format) {
    book_check(book, worksheet_merge_range(sheet, (lxw_row_t)row, (lxw_col_t)first, (lxw_row_t)row,
                                           (lxw_col_t)last, "", format));
    put_string(book, sheet, row, first, text, format);
}

void add_filters(struct book *book, lxw_worksheet *sheet, size_t last_row, size_t width) {
    worksheet_freeze_panes(sheet, 1, 0);
    book_check(book,
               worksheet_autofilter(sheet, 0, 0, (lxw_row_t)last_row, (lxw_col_t)(width - 1)));
}

void put_value(struct book *book, lxw_worksheet *sheet, size_t row, size_t column, const char *text,
               bool numbers) {
    double value;
    if (numbers && !text[strspn(text, "0123456789.eE+-")] && text_to_number(text, &value))
        put_number(book, sheet, row, column, value, NULL);
    else
        put_string(book, sheet, row, column, text, NULL);
}

/* The library takes 0 for no colour. */
lxw_color_t book_colour(const struct book *book, size_t series) {
    unsigned colour = book->drawing->looks[series].colour;
    return colour ? colour : LXW_COLOR_BLACK;
}

struct phrase chart_text(const char *text) {
    struct phrase phrase;
    TEXT_COPY(phrase.text, text + strspn(text, "="));
    text_fit_for_xml(phrase.text);
    return phrase;
}

void place_chart(struct book *book, lxw_worksheet *sheet, size_t row, size_t column,
                 lxw_chart *chart, const char *title, size_t rows) {
    enum { USUAL_WIDTH = 480, USUAL_HEIGHT = 288, ROW_PIXELS = 20 };
    lxw_chart_options options = {
        .x_scale = (WIDE_PIXELS + (CHART_COLUMNS - 1) * NARROW_PIXELS - 8.) / USUAL_WIDTH,
        .y_scale = (double)rows * ROW_PIXELS / USUAL_HEIGHT};
    chart_title_set_name(chart, chart_text(title).text);
    chart_title_set_name_font(chart, &(lxw_chart_font){.size = 10, .bold = true});
    book_check(book, worksheet_insert_chart_opt(sheet, (lxw_row_t)row, (lxw_col_t)column, chart,
                                                &options));
}
