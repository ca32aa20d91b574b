#include "render/workbook/workbook_rankings.h"

#include "base/memory.h"
#include "base/text.h"

#include <stdlib.h>
#include <sys/param.h>

enum { MOST_BARS = 12, SPEED_UP_COLUMN = 2 };

static const char *const headers[] = {"series",  "GFLOPS",   "speed-up",
                                      "95% low", "95% high", "cases"};

static void put_standing(struct book *book, lxw_worksheet *sheet, size_t row,
                         const struct ranking *ranking, const struct standing *standing) {
    const struct speedup *speedup = &standing->speedup;
    const char *label = book->results->series[standing->series].label;
    const struct lack *lack = &standing->lack;
    double figures[] = {speedup->gflops, speedup->ratio.value, speedup->ratio.low,
                        speedup->ratio.high};
    char *name = lack->cases ? text_format("%s (%zu of %zu cases %s)", label, lack->cases,
                                           ranking->timed, lack->first->status_text)
                             : text_format("%s", label);
    put_string(book, sheet, row, 0, name, book->shrunk);
    free(name);
    for (size_t c = 0; c < COUNT_OF(figures); c++)
        put_number(book, sheet, row, c + 1, figures[c], book->figure);
    put_number(book, sheet, row, COUNT_OF(figures) + 1, (double)speedup->cases, NULL);
}

static void put_headers(struct book *book, lxw_worksheet *sheet, size_t row) {
    for (size_t c = 0; c < COUNT_OF(headers); c++)
        put_string(book, sheet, row, c, headers[c], c ? book->header : book->bold);
}

static lxw_chart *make_bars(struct book *book, const char *sheet, const struct ranking *ranking,
                            size_t count) {
    lxw_chart *chart = must(workbook_add_chart(book->file, LXW_CHART_BAR));
    lxw_chart_series *bars = must(chart_add_series(chart, NULL, NULL));
    lxw_row_t last = (lxw_row_t)count + 1;
    chart_series_set_categories(bars, sheet, 2, 0, last, 0);
    chart_series_set_values(bars, sheet, 2, SPEED_UP_COLUMN, last, SPEED_UP_COLUMN);
    chart_series_set_labels(bars);
    chart_series_set_labels_num_format(bars, FIGURE_FORMAT);
    lxw_chart_fill fills[MOST_BARS];
    lxw_chart_point points[MOST_BARS], *list[MOST_BARS + 1] = {NULL};
    for (size_t i = 0; i < count; i++) {
        fills[i] = (lxw_chart_fill){.color = book_colour(book, ranking->standings[i].series)};
        points[i] = (lxw_chart_point){.fill = &fills[i]};
        list[i] = &points[i];
    }
    book_check(book, chart_series_set_points(bars, list));

    chart_legend_set_position(chart, LXW_CHART_LEGEND_NONE);
    chart_set_series_gap(chart, 40);
    chart_axis_set_reverse(chart->y_axis);
    chart_axis_set_interval_unit(chart->y_axis, 1);
    chart_axis_set_min(chart->x_axis, 0);
    chart_axis_set_num_format(chart->x_axis, "General");
    chart_axis_major_gridlines_set_line(chart->x_axis, &(lxw_chart_line){.color = 0xe4e4e4});
    return chart;
}

size_t put_leading_ranking(struct book *book, lxw_worksheet *sheet, const struct ranking *ranking) {
    size_t count = MIN(ranking->count, MOST_BARS), rows = 7 + count;
    char *title = text_format("%s: against %s", conditions_phrase(ranking->conditions).text,
                              book->results->series[ranking->baseline].label);
    put_string(book, sheet, 0, 0, title, book->bold);

    put_headers(book, sheet, 1);
    for (size_t i = 0; i < count; i++)
        put_standing(book, sheet, i + 2, ranking, &ranking->standings[i]);
    if (count < ranking->count)
        put_string(book, sheet, count + 2, 0, "The sheet Rankings has the rest.", NULL);
    place_chart(book, sheet, 0, CHART_COLUMNS, make_bars(book, sheet->name, ranking, count), title,
                rows);
    free(title);
    return rows + 1;
}

void add_rankings(struct book *book) {
    static const char *const more[] = {"wins", "place", "hardware", "workload", "baseline"};
    const struct rankings *rankings = &book->drawing->findings->rankings;
    const struct series *series = book->results->series;
    const lxw_col_t next = COUNT_OF(headers);
    size_t row = 0;
    if (!rankings->count)
        return;
    lxw_worksheet *sheet = must(workbook_add_worksheet(book->file, "Rankings"));
    worksheet_set_column(sheet, 0, 0, 46, NULL);
    worksheet_set_column(sheet, 1, next + 2, 13, NULL);
    worksheet_set_column(sheet, next + 3, next + 4, 46, NULL);
    for (size_t c = 0; c < next + COUNT_OF(more); c++)
        put_string(book, sheet, 0, c, c < next ? headers[c] : more[c - next], book->bold);
    for (const struct ranking *at = rankings->all; at < rankings->all + rankings->count; at++)
        for (size_t i = 0; i < at->count; i++) {
            const struct standing *standing = &at->standings[i];
            put_standing(book, sheet, ++row, at, standing);
            put_number(book, sheet, row, next, (double)standing->wins, NULL);
            put_number(book, sheet, row, next + 1, (double)i + 1, NULL);
            put_string(book, sheet, row, next + 2, series[standing->series].hardware, NULL);
            put_string(book, sheet, row, next + 3, conditions_phrase(at->conditions).text, NULL);
            put_string(book, sheet, row, next + 4, series[at->baseline].label, NULL);
        }
    add_filters(book, sheet, row, next + COUNT_OF(more));
}
