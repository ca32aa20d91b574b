#include "render/workbook/workbook_charts.h"

#include "base/memory.h"

#include "render/workbook/workbook_rankings.h"

#include <math.h>
#include <stdlib.h>

enum { MOST_CHARTS = 6, MOST_OF_ONE_MEASURE = 4, CHART_ROWS = 25, CAPTION_LINES = 3 };

struct sheets {
    struct book *book;
    lxw_worksheet *charts, *tables;
    size_t first_row, count; /* of the charts */
    lxw_row_t top;           /* the row of the next table's title, which its header follows */
};

static void add_line(const struct sheets *sheets, lxw_chart *chart, const struct line *line,
                     lxw_col_t column, lxw_row_t last) {
    static const uint8_t markers[MARKER_COUNT] = {
        LXW_CHART_MARKER_CIRCLE,  LXW_CHART_MARKER_SQUARE, LXW_CHART_MARKER_TRIANGLE,
        LXW_CHART_MARKER_DIAMOND, LXW_CHART_MARKER_PLUS,   LXW_CHART_MARKER_X,
        LXW_CHART_MARKER_STAR};
    const struct look *look = line ? &sheets->book->drawing->looks[line->series] : NULL;
    lxw_color_t colour = line ? book_colour(sheets->book, line->series) : 0xbbbbbb;
    const char *sheet = sheets->tables->name;
    lxw_row_t header = sheets->top + 1;
    lxw_chart_series *series = must(chart_add_series(chart, NULL, NULL));
    chart_series_set_name_range(series, sheet, header, column);
    chart_series_set_categories(series, sheet, header + 1, 0, last, 0);
    chart_series_set_values(series, sheet, header + 1, column, last, column);
    chart_series_set_line(series, &(lxw_chart_line){.color = colour,
                                                    .width = look ? 1.5f : 2.5f,
                                                    .dash_type = look && look->dashed
                                                                     ? LXW_CHART_LINE_DASH_DASH
                                                                     : LXW_CHART_LINE_DASH_SOLID});
    chart_series_set_marker_type(series, look ? markers[look->marker] : LXW_CHART_MARKER_NONE);
    if (!look)
        return;
    chart_series_set_marker_size(series, 6);
    chart_series_set_marker_line(series, &(lxw_chart_line){.color = colour});
    chart_series_set_marker_fill(series, &(lxw_chart_fill){.color = colour});
}

static void scale_axes(lxw_chart *made, const struct chart *chart) {
    struct extent values = extent_with((struct extent){NAN, NAN}, chart);
    bool share = chart->measure->is_share;
    chart_axis_set_min(made->y_axis, share ? 0 : pow(10, floor(log10(values.least))));
    if (!share) {
        chart_axis_set_log_base(made->y_axis, 10);
        chart_axis_set_max(made->y_axis, pow(10, floor(log10(values.most)) + 1));
    }
    if (isnan(chart->places->at))
        return;
    double first = floor(chart->places->at), last = ceil(chart->places[chart->place_count - 1].at);
    chart_axis_set_log_base(made->x_axis, 2);
    chart_axis_set_num_format(made->x_axis, "0");
    chart_axis_set_min(made->x_axis, exp2(first));
    /* A little past the last size, because LibreOffice hides a point on the very edge. */
    chart_axis_set_max(made->x_axis, exp2(last + 0.25));
    chart_axis_set_major_unit(made->x_axis, exp2(1 + floor((last - first) / 9)));
}

static lxw_chart *make_chart(const struct sheets *sheets, const struct chart *chart) {
    lxw_chart *made = must(workbook_add_chart(
        sheets->book->file,
        isnan(chart->places->at) ? LXW_CHART_LINE : LXW_CHART_SCATTER_STRAIGHT_WITH_MARKERS));
    lxw_chart_axis *axes[] = {made->x_axis, made->y_axis};
    for (size_t i = 0; i < 2; i++) {
        chart_axis_set_name(axes[i], chart_text(i ? chart->measure->axis : chart->across).text);
        chart_axis_set_label_position(axes[i], LXW_CHART_AXIS_LABEL_POSITION_LOW);
        chart_axis_set_crossing_min(axes[i]);
        chart_axis_major_gridlines_set_visible(axes[i], true);
        chart_axis_major_gridlines_set_line(axes[i], &(lxw_chart_line){.color = 0xe4e4e4});
    }
    scale_axes(made, chart);

    chart_legend_set_position(made, LXW_CHART_LEGEND_BOTTOM);
    chart_legend_set_font(made, &(lxw_chart_font){.size = 9});
    /* A line may pass a size that only others ran, but not one at which it failed. */
    bool failed = false;
    for (const struct line *line = chart->lines; line < chart->lines + chart->count; line++)
        for (size_t i = 0; i < line->count; i++)
            failed |= isnan(line->points[i].value);
    chart_show_blanks_as(made, failed ? LXW_CHART_BLANKS_AS_GAP : LXW_CHART_BLANKS_AS_CONNECTED);
    return made;
}

/* A row for each place, and a column for each line and for the guide. Returns the last row. */
static lxw_row_t fill_table(const struct sheets *sheets, const struct chart *chart) {
    struct book *book = sheets->book;
    lxw_row_t row = sheets->top;
    size_t next[MOST_DRAWN_SERIES] = {0};
    char *title = chart_title(chart);
    put_string(book, sheets->tables, row, 0, chart->measure->axis, book->bold);
    put_string(book, sheets->tables, row++, 1, title, book->bold);
    free(title);
    worksheet_set_row(sheets->tables, row, 48, NULL);
    put_string(book, sheets->tables, row, 0, chart->across, book->header);
    for (size_t i = 0; i < chart->count + (chart->guide > 0); i++)
        put_string(book, sheets->tables, row, i + 1,
                   i < chart->count ? chart->lines[i].name : chart->guide_name, book->header);
    for (size_t place = 0; place < chart->place_count; place++) {
        if (isnan(chart->places->at))
            put_string(book, sheets->tables, ++row, 0, place_phrase(chart, place).text,
                       book->right);
        else
            put_number(book, sheets->tables, ++row, 0, round(exp2(chart->places[place].at)), NULL);
        for (size_t i = 0; i < chart->count; i++)
            if (next[i] < chart->lines[i].count && chart->lines[i].points[next[i]].place == place)
                put_number(book, sheets->tables, row, i + 1,
                           chart->lines[i].points[next[i]++].value, NULL);
        put_number(book, sheets->tables, row, chart->count + 1, chart->guide, NULL);
    }
    return row;
}

/* They stand two across, each above its caption. */
static void add_chart(struct sheets *sheets, const struct chart *chart) {
    struct line lines[MOST_LINES];
    struct chart leaders = chart_of_leaders(chart, lines);
    lxw_row_t last = fill_table(sheets, chart);
    lxw_chart *made = make_chart(sheets, &leaders);
    for (size_t i = 0; i < chart->count; i++)
        if (chart->lines[i].leading)
            add_line(sheets, made, &chart->lines[i], (lxw_col_t)(i + 1), last);
    if (chart->guide > 0)
        add_line(sheets, made, NULL, (lxw_col_t)(chart->count + 1), last);
    size_t row = sheets->first_row + sheets->count / 2 * (CHART_ROWS + 1);
    size_t column = sheets->count++ % 2 * CHART_COLUMNS;
    char *title = chart_title(&leaders), *caption = caption_of(sheets->book->drawing, &leaders, 1);
    place_chart(sheets->book, sheets->charts, row, column, made, title, CHART_ROWS);
    free(title);
    worksheet_set_row(sheets->charts, (lxw_row_t)(row + CHART_ROWS),
                      CAPTION_LINES * LXW_DEF_ROW_HEIGHT, NULL);
    put_sentence(sheets->book, sheets->charts, row + CHART_ROWS, column, column + CHART_COLUMNS - 1,
                 caption, sheets->book->small);
    free(caption);
    sheets->top = last + 2;
}

/* Returns how many it has in all. */
static size_t add_measure(struct sheets *sheets, const struct measure *measure, size_t most) {
    const struct findings *findings = sheets->book->drawing->findings;
    struct charts charts = charts_make(findings, measure);
    const struct chart **order = charts_in_order(&charts, findings);
    for (size_t i = 0; order[i] && i < most; i++)
        add_chart(sheets, order[i]);
    free(order);
    charts_free(&charts);
    return charts.count;
}

bool add_charts(struct book *book, lxw_worksheet *charts) {
    static const enum measure_id further[] = {
        MEASURE_RANKS,    MEASURE_WEAK_SCALING, MEASURE_LATENCY, MEASURE_THREADS,
        MEASURE_SPEED_UP, MEASURE_TIME,         MEASURE_ACCURACY};
    const struct drawing *drawing = book->drawing;
    const struct conditions *lead = leading_workload(drawing->findings);
    struct sheets sheets = {book, charts, must(workbook_add_worksheet(book->file, "Chart data")),
                            .count = 0};
    worksheet_set_column(sheets.tables, 0, 0, 28, NULL);
    worksheet_set_column(sheets.tables, 1, MOST_DRAWN_SERIES + 1, 20, NULL);
    for (lxw_col_t c = 0; c <= (lxw_col_t)CHART_COLUMNS; c += CHART_COLUMNS) {
        worksheet_set_column_pixels(charts, c, c, WIDE_PIXELS, NULL);
        worksheet_set_column_pixels(charts, c + 1, c + CHART_COLUMNS - 1, NARROW_PIXELS, NULL);
    }
    if (lead)
        sheets.first_row =
            put_leading_ranking(book, charts, ranking_under(&drawing->findings->rankings, lead));
    size_t count = add_measure(&sheets, drawing->measure, MOST_OF_ONE_MEASURE);
    for (size_t i = 0; i < COUNT_OF(further) && sheets.count < MOST_CHARTS; i++)
        if (further[i] != drawing->measure->id)
            add_measure(&sheets, &measures[further[i]], 1);
    put_string(book, charts, sheets.first_row + (sheets.count + 1) / 2 * (CHART_ROWS + 1), 0,
               "For other charts, give 'fftcompare report' --where or --measure.", NULL);
    worksheet_fit_to_pages(charts, 1, 1);
    return count;
}
