#include "render/workbook/workbook_bars.h"

#include "base/memory.h"
#include "base/text.h"
#include "render/text/wording.h"

#include <math.h>
#include <stdlib.h>

static const char sheet_name[] = "Ranking";
static const char *const headers[] = {"series", "speed-up", "low",  "high",      "least",
                                      "most",   "cases",    "wins", "high - low"};
enum { LOW_COLUMN = 2, SPAN_COLUMN = 8 };

/* The library's error bars are the same for every bar, so the interval is a bar's pale end. */
static void add_stretch(struct book *book, lxw_chart *chart, const struct ranking *ranking,
                        size_t header, lxw_col_t column) {
    lxw_row_t first = (lxw_row_t)header + 1, last = (lxw_row_t)(header + ranking->count);
    lxw_chart_series *bars = must(chart_add_series(chart, NULL, NULL));
    chart_series_set_categories(bars, sheet_name, first, 0, last, 0);
    chart_series_set_values(bars, sheet_name, first, column, last, column);
    lxw_chart_fill fills[MOST_DRAWN_SERIES];
    lxw_chart_point points[MOST_DRAWN_SERIES], *list[MOST_DRAWN_SERIES + 1] = {NULL};
    for (size_t i = 0; i < ranking->count; i++) {
        fills[i] = (lxw_chart_fill){.color = book_colour(book, ranking->standings[i].series),
                                    .transparency = column == SPAN_COLUMN ? 65 : 0};
        points[i] = (lxw_chart_point){.fill = &fills[i]};
        list[i] = &points[i];
    }
    book_check(book, chart_series_set_points(bars, list));
}

static lxw_chart *make_chart(struct book *book, const struct ranking *ranking, size_t top) {
    lxw_chart *chart = must(workbook_add_chart(book->file, LXW_CHART_BAR_STACKED));
    add_stretch(book, chart, ranking, top + 1, LOW_COLUMN);
    add_stretch(book, chart, ranking, top + 1, SPAN_COLUMN);
    chart_title_set_name_range(chart, sheet_name, (lxw_row_t)top, 0);
    chart_legend_set_position(chart, LXW_CHART_LEGEND_NONE);
    chart_set_series_gap(chart, 40);
    chart_axis_set_reverse(chart->y_axis);
    chart_axis_set_interval_unit(chart->y_axis, 1);
    chart_axis_set_min(chart->x_axis, 0);
    chart_axis_set_num_format(chart->x_axis, "General");
    chart_axis_set_name(chart->x_axis, "speed-up; a pale end is the 95% interval");
    chart_axis_major_gridlines_set_line(chart->x_axis, &(lxw_chart_line){.color = 0xe4e4e4});
    return chart;
}

static void fill_table(struct book *book, lxw_worksheet *sheet, const struct ranking *ranking,
                       size_t row) {
    const struct series *series = book->results->series;
    char *title = text_format("%s: against %s", conditions_phrase(ranking->conditions).text,
                              series[ranking->baseline].title);
    put_string(book, sheet, row++, 0, title, book->bold);
    free(title);
    for (size_t c = 0; c < COUNT_OF(headers); c++)
        put_string(book, sheet, row, c, headers[c], c ? book->header : book->bold);
    for (size_t i = 0; i < ranking->count; i++) {
        const struct standing *standing = &ranking->standings[i];
        const struct speedup *speedup = &standing->speedup;
        struct ratio ratio = speedup->ratio;
        double numbers[] = {ratio.value,
                            ratio.low,
                            ratio.high,
                            speedup->least,
                            speedup->most,
                            (double)speedup->cases,
                            (double)standing->wins,
                            ratio.high - ratio.low};
        const struct lack *lack = &standing->lack;
        char *name = lack->cases
                         ? text_format("%s (%zu of %zu cases %s)", series[standing->series].title,
                                       lack->cases, ranking->timed, lack->first->status_text)
                         : text_format("%s", series[standing->series].title);
        put_string(book, sheet, ++row, 0, name, NULL);
        free(name);
        for (size_t c = 0; c < COUNT_OF(numbers); c++)
            put_number(book, sheet, row, c + 1, numbers[c]);
    }
}

void add_rankings(struct book *book) {
    const struct rankings *rankings = &book->drawing->findings->rankings;
    if (!rankings->count)
        return;
    lxw_worksheet *sheet = must(workbook_add_worksheet(book->file, sheet_name));
    lxw_format *ratio = must(workbook_add_format(book->file));
    format_set_num_format(ratio, "[<0.1]0.0000;[<1]0.000;0.00");
    double longest = 12;
    for (size_t i = 0; i < rankings->count; i++)
        for (size_t j = 0; j < rankings->all[i].count; j++) {
            const char *title = book->results->series[rankings->all[i].standings[j].series].title;
            longest = fmax(longest, (double)text_width(title));
        }
    worksheet_set_column(sheet, 0, 0, fmin(70, longest), NULL);
    worksheet_set_column(sheet, 1, 1, 11, ratio);
    worksheet_set_column(sheet, 2, 5, 8, ratio);
    worksheet_set_column(sheet, 6, 7, 7, NULL);
    worksheet_set_column(sheet, SPAN_COLUMN, SPAN_COLUMN, 11, ratio);
    size_t row = 0;
    for (size_t i = 0; i < rankings->count && i < MOST_PANELS; i++) {
        const struct ranking *ranking = &rankings->all[i];
        fill_table(book, sheet, ranking, row);
        row = place_chart(book, sheet, row, COUNT_OF(headers), make_chart(book, ranking, row),
                          140 + 24 * ranking->count);
    }
    if (rankings->count > MOST_PANELS)
        put_string(book, sheet, row, 0, "More are left out; choose rows with --where.", book->bold);
    worksheet_set_landscape(sheet);
    worksheet_fit_to_pages(sheet, 1, 0);
}
