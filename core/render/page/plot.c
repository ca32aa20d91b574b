#include "render/page/plot.h"

#include "base/memory.h"
#include "render/page/markup.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { LEFT = 62, RIGHT = 470, TOP = 8, BOTTOM = 260, CHARACTER = 8, MOST_TICKS = 8 };

struct frame {
    const struct chart *chart;
    double *x;          /* by place; NAN where no line has a point */
    double label_width; /* of the longest */
    bool slanted;
    double bottom;    /* of the plot, above the labels */
    double low, high; /* the ends of the vertical axis; logarithms, unless it is of a share */
};

static void fit_places(struct frame *frame) {
    const struct chart *chart = frame->chart;
    double *x = frame->x = allocate(chart->place_count, sizeof *x), used = 0;
    struct extent extent = {NAN, NAN};
    bool even = isnan(chart->places->at);
    for (const struct line *line = chart->lines; line < chart->lines + chart->count; line++)
        for (size_t i = 0; i < line->count; i++)
            x[line->points[i].place] = 1;
    for (size_t i = 0; i < chart->place_count; i++) {
        x[i] = x[i] == 0 ? NAN : even ? used++ : chart->places[i].at;
        extent = (struct extent){fmin(extent.least, x[i]), fmax(extent.most, x[i])};
        if (!isnan(x[i]))
            frame->label_width = fmax(
                frame->label_width, CHARACTER * (double)(strlen(place_phrase(chart, i).text) + 1));
    }
    double width = extent.most - extent.least, margin = even || width == 0 ? 0.5 : width / 16;
    for (size_t i = 0; i < chart->place_count; i++)
        x[i] = LEFT + (x[i] - extent.least + margin) / (width + 2 * margin) * (RIGHT - LEFT);
    frame->slanted = even && frame->label_width * used > RIGHT - LEFT;
    frame->bottom = BOTTOM - (frame->slanted ? fmin(100, frame->label_width / 2) : 0);
}

/* At least a decade, so that a small difference does not look like a large one. */
static void fit_values(struct frame *frame, struct extent values) {
    double low = log10(values.least), high = log10(values.most);
    double margin = fmax((high - low) / 25, (1 - (high - low)) / 2);
    bool share = frame->chart->measure->is_share;
    frame->low = share ? 0 : low - margin;
    frame->high = share ? 1.05 * values.most : high + margin;
}

static double y_of(const struct frame *frame, double value) {
    double up = frame->chart->measure->is_share ? value : log10(value);
    return frame->bottom - (up - frame->low) / (frame->high - frame->low) * (frame->bottom - TOP);
}

static void draw_places(const struct frame *frame, FILE *to) {
    double last = -INFINITY;
    for (size_t i = 0; i < frame->chart->place_count; i++) {
        double x = frame->x[i];
        if (!(x - last >= (frame->slanted ? 20 : frame->label_width)))
            continue;
        last = x;
        fprintf(to,
                "<path d=\"M%.1f %dV%.1f\" stroke=\"#e4e4e4\"/>"
                "<text transform=\"translate(%.1f %.1f)rotate(%d)\" text-anchor=\"%s\">",
                x, TOP, frame->bottom, x, frame->bottom + (frame->slanted ? 12 : 17),
                frame->slanted ? -40 : 0, frame->slanted ? "end" : "middle");
        put_text(to, "%s", place_phrase(frame->chart, i).text);
        fputs("</text>\n", to);
    }
}

static void draw_value(const struct frame *frame, int multiple, int power, FILE *to) {
    double value = multiple * pow(10, power), y = y_of(frame, value);
    if (!(y >= TOP && y <= frame->bottom))
        return;
    fprintf(to,
            "<path d=\"M%d %.1fH%d\" stroke=\"#e4e4e4\"/>"
            "<text x=\"%d\" y=\"%.1f\" text-anchor=\"end\">",
            LEFT, y, RIGHT, LEFT - 4, y + 4);
    if (power >= -3 && power <= 4)
        fprintf(to, "%g</text>\n", value);
    else
        fprintf(to, "%de%d</text>\n", multiple, power);
}

static void draw_values(const struct frame *frame, FILE *to) {
    static const int multiples[] = {1, 2, 5};
    double decades = frame->high - frame->low;
    if (frame->chart->measure->is_share) {
        int power = (int)floor(log10(frame->high / 2));
        for (int multiple = 0; multiple < 20; multiple += 2)
            draw_value(frame, multiple, power, to);
        return;
    }
    int step = (int)ceil(decades / MOST_TICKS);
    for (int power = (int)floor(frame->low); power <= frame->high; power++)
        for (size_t i = 0; power % step == 0 && i < (decades < 3 ? 3 : 1); i++)
            draw_value(frame, multiples[i], power, to);
}

static void open_line(FILE *to, const struct look *look) {
    if (look)
        fprintf(to, "<path fill=\"none\" stroke=\"#%06x\" stroke-width=\"1.6\"%s d=\"",
                look->colour, look->dashed ? " stroke-dasharray=\"5 3\"" : "");
    else
        fputs("<path class=\"guide\" stroke=\"#bbb\" stroke-width=\"3\" d=\"", to);
}

static void open_marker(FILE *to, const struct look *look, double x, double y) {
    fprintf(to, "<path d=\"M%.1f %.1f%s\" fill=\"#%06x\"", x, y, marker_paths[look->marker],
            look->colour);
}

static void put_step(const struct frame *frame, bool joined, const struct point *point,
                     double value, FILE *to) {
    fprintf(to, "%c%.1f %.1f", joined ? 'L' : 'M', frame->x[point->place], y_of(frame, value));
}

/* The band's outline makes the interval of a lone point a stroke. The line breaks at a row without
 * a value, so that it runs through no failure. */
static void draw_line(const struct frame *frame, const struct line *line, const struct look *look,
                      FILE *to) {
    const struct point *points = line->points;
    fprintf(to,
            "<g data-series=\"%zu\">\n<path fill=\"#%06x\" stroke=\"#%06x\" opacity=\"0.15\" d=\"",
            line->series, look->colour, look->colour);
    for (size_t first = 0, end = 0; first < line->count; first = ++end) {
        for (; end < line->count && points[end].low > 0 && points[end].high > 0; end++)
            put_step(frame, end > first, &points[end], points[end].high, to);
        for (size_t i = end; i-- > first;)
            put_step(frame, true, &points[i], points[i].low, to);
    }
    fputs("\"/>\n", to);
    open_line(to, look);
    for (size_t i = 0; i < line->count; i++)
        if (points[i].value > 0)
            put_step(frame, i && points[i - 1].value > 0, &points[i], points[i].value, to);
    fputs("\"/>\n", to);
    for (const struct point *at = points; at < points + line->count; at++) {
        if (isnan(at->value))
            continue;
        open_marker(to, look, frame->x[at->place], y_of(frame, at->value));
        fputs(" class=\"point\"><title>", to);
        put_text(to, "%s: %s %s. ", line->name, figure_phrase(at->value).text,
                 frame->chart->measure->axis);
        put_row_note(to, at->row);
        fputs("</title></path>\n", to);
    }
    fputs("</g>\n", to);
}

void plot_draw(const struct drawing *drawing, const struct chart *chart, struct extent values,
               FILE *to) {
    struct frame frame = {.chart = chart};
    fit_places(&frame);
    fit_values(&frame, values);
    draw_places(&frame, to);
    draw_values(&frame, to);
    fprintf(to,
            "<path d=\"M%d %dV%.1fH%d\" fill=\"none\" stroke=\"#666\"/>\n"
            "<text x=\"%d\" y=\"%d\" text-anchor=\"middle\">%s</text>\n"
            "<text transform=\"translate(13 %.1f)rotate(-90)\" text-anchor=\"middle\">",
            LEFT, TOP, frame.bottom, RIGHT, (LEFT + RIGHT) / 2, PLOT_HEIGHT - 5, chart->across,
            (TOP + frame.bottom) / 2);
    put_text(to, "%s", chart->measure->axis);
    /* An inner svg with the same coordinates clips the bands to the plot. */
    fprintf(to, "</text>\n<svg width=\"%d\" height=\"%.1f\">\n", PLOT_WIDTH, frame.bottom);
    if (chart->guide > 0) {
        open_line(to, NULL);
        fprintf(to, "M%d %.1fH%d\"/>\n", LEFT, y_of(&frame, chart->guide), RIGHT);
    }
    for (size_t i = chart->count; i--;)
        draw_line(&frame, &chart->lines[i], &drawing->looks[chart->lines[i].series], to);
    fputs("</svg>\n", to);
    free(frame.x);
}

void put_sample(FILE *to, const struct look *look, int x, int y) {
    open_line(to, look);
    fprintf(to, "M%d %dh%d\"/>", x, y, SAMPLE_WIDTH);
    if (look) {
        open_marker(to, look, x + SAMPLE_WIDTH / 2., y);
        fputs("/>", to);
    }
}

void put_icon(FILE *to, const struct look *look) {
    fputs("<svg class=\"icon\" viewBox=\"0 0 10 10\" aria-hidden=\"true\">", to);
    open_marker(to, look, 5, 5);
    fputs("/></svg>", to);
}

void put_row_note(FILE *to, const struct result *row) {
    put_text(to, "%s", case_phrase(row->size, row->batch).text);
    if (row->time_us > 0)
        fprintf(to, " takes %s", time_phrase(row->time_us).text);
    if (row->low_us > 0 && row->high_us > 0)
        fprintf(to, " (%s to %s)", time_phrase(row->low_us).text, time_phrase(row->high_us).text);
    if (row->threads_used > 1)
        fprintf(to, " on %u threads", row->threads_used);
    if (row->percent_of_limit > 0)
        put_text(to, ", %s%% of the %s limit", figure_phrase(row->percent_of_limit).text,
                 row->limit);
    for (size_t stage = 0; row->conditions->transfers && stage < STAGE_COUNT; stage++) {
        double us = cell_number(row->cells, stage_columns[stage].time);
        if (us > 0)
            fprintf(to, "; %s %s", stage_infos[stage].title, time_phrase(us).text);
    }
    put_text(to, "%s%s", *row->flags_text ? "; flagged " : "", row->flags_text);
}
