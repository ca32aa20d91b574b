#include "render/page/plot.h"

#include "base/text.h"
#include "render/page/markup.h"
#include "render/text/wording.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* The frame of a plot. Values go up on a logarithmic scale. So do 1D sizes across; shapes have a
 * place each, since several may have the same number of points. */

enum { MOST_TICKS = 8, MOST_SHAPE_LABELS = 20, LABEL_HEIGHT = 18, CHARACTER_WIDTH = 8 };

/* How far the shapes' labels reach down when they are slanted, or 0 if they fit side by side. */
static int slant_depth(const struct frame *frame) {
    size_t longest = 0;
    for (size_t i = frame->first; i < frame->first + frame->count; i++)
        if (strlen(frame->figure->sizes[i]->text) > longest)
            longest = strlen(frame->figure->sizes[i]->text);
    bool fit = (longest + 1) * CHARACTER_WIDTH * frame->count <= PLOT_RIGHT - PLOT_LEFT;
    return fit ? 0 : (int)longest * CHARACTER_WIDTH * 2 / 3;
}

void frame_fit_values(struct frame *frame, struct range_seen values) {
    /* At least a decade, so that a small difference does not look like a large one. */
    double bottom = log10(values.least), top = log10(values.most);
    double margin = fmax((top - bottom) / 25, (1 - (top - bottom)) / 2);
    frame->bottom = bottom - margin;
    frame->top = top + margin;
}

struct frame frame_around(const struct figure *figure, const struct plot *plot) {
    struct frame frame = {.figure = figure,
                          .shapes = figure_has_shapes(figure),
                          .height = PLOT_BOTTOM + 2 * LABEL_HEIGHT + 4};
    if (frame.shapes) {
        const struct size *own = plot->lines->points->row->size;
        for (size_t i = 0; i < figure->size_count; i++) {
            frame.first += family_of(figure->sizes[i]) < family_of(own);
            frame.count += family_of(figure->sizes[i]) == family_of(own);
        }
        frame.left = (double)frame.first - 0.5;
        frame.right = frame.left + (double)frame.count;
        frame.height += slant_depth(&frame);
    } else {
        double left = floor(log2((double)figure->sizes[0]->points));
        double right = ceil(log2((double)figure->sizes[figure->size_count - 1]->points));
        double margin = right > left ? (right - left) / 30 : 1;
        frame.left = left - margin;
        frame.right = right + margin;
    }
    /* A limit far above every result would flatten them all, and is left to run off the top. */
    double most = fmax(figure->values.most, fmin(figure->highest_limit, 10 * figure->values.most));
    frame_fit_values(&frame, (struct range_seen){figure->values.least, most});
    return frame;
}

static double x_at(const struct frame *frame, double across) {
    return PLOT_LEFT +
           (across - frame->left) / (frame->right - frame->left) * (PLOT_RIGHT - PLOT_LEFT);
}

static double frame_x(const struct frame *frame, const struct size *size) {
    return x_at(frame, frame->shapes ? (double)figure_place_of(frame->figure, size)
                                     : log2((double)size->points));
}

double frame_y(const struct frame *frame, double value) {
    return PLOT_BOTTOM -
           (log10(value) - frame->bottom) / (frame->top - frame->bottom) * (PLOT_BOTTOM - PLOT_TOP);
}

void frame_draw_tick(double x, const char *label, bool slanted, FILE *to) {
    fprintf(to, "<path d=\"M%.1f %dV%d\" stroke=\"#e4e4e4\"/>", x, PLOT_TOP, PLOT_BOTTOM);
    if (slanted)
        fprintf(to, "<text transform=\"translate(%.1f %d)rotate(-50)\" text-anchor=\"end\">", x + 4,
                PLOT_BOTTOM + 10);
    else
        fprintf(to, "<text x=\"%.1f\" y=\"%d\" text-anchor=\"middle\">", x,
                PLOT_BOTTOM + LABEL_HEIGHT);
    put_text(to, "%s", label);
    fputs("</text>\n", to);
}

static void draw_shapes(const struct frame *frame, FILE *to) {
    bool slanted = slant_depth(frame) > 0;
    size_t step = 1 + (frame->count - 1) / MOST_SHAPE_LABELS;
    for (size_t i = frame->first; i < frame->first + frame->count; i += step)
        frame_draw_tick(x_at(frame, (double)i), frame->figure->sizes[i]->text, slanted, to);
}

static void draw_sizes(const struct frame *frame, FILE *to) {
    static const char *const suffixes[] = {"", "k", "M", "G", "T", "P", "E"};
    int step = (int)ceil((frame->right - frame->left) / (MOST_TICKS + 1));
    for (int power = (int)fmax(0, ceil(frame->left)); power <= frame->right; power++) {
        char label[16];
        snprintf(label, sizeof label, "%d%s", 1 << power % 10, suffixes[power / 10]);
        if (power % step == 0)
            frame_draw_tick(x_at(frame, power), label, false, to);
    }
}

void frame_draw_values(const struct frame *frame, const char *name, FILE *to) {
    static const double multiples[] = {1, 2, 5};
    double decades = frame->top - frame->bottom;
    int step = (int)ceil(decades / MOST_TICKS);
    for (int power = (int)floor(frame->bottom); power <= frame->top; power++)
        for (size_t i = 0; power % step == 0 && i < (decades < 3 ? 3 : 1); i++) {
            double value = multiples[i] * pow(10, power), y = frame_y(frame, value);
            char label[32];
            if (power >= -3 && power <= 4)
                snprintf(label, sizeof label, "%g", value);
            else
                snprintf(label, sizeof label, "%ge%d", multiples[i], power);
            if (y >= PLOT_TOP && y <= PLOT_BOTTOM)
                fprintf(to,
                        "<path d=\"M%d %.1fH%d\" stroke=\"#e4e4e4\"/>"
                        "<text x=\"%d\" y=\"%.1f\" text-anchor=\"end\">%s</text>\n",
                        PLOT_LEFT, y, PLOT_RIGHT, PLOT_LEFT - 4, y + 4, label);
        }
    fprintf(to,
            "<path d=\"M%d %dV%dH%d\" fill=\"none\" stroke=\"#666\"/>\n"
            "<text transform=\"translate(12 %d)rotate(-90)\" text-anchor=\"middle\">%s</text>\n",
            PLOT_LEFT, PLOT_TOP, PLOT_BOTTOM, PLOT_RIGHT, (PLOT_TOP + PLOT_BOTTOM) / 2, name);
}

static void frame_draw(const struct frame *frame, FILE *to) {
    fputs("<g class=\"axes\">\n", to);
    if (frame->shapes)
        draw_shapes(frame, to);
    else
        draw_sizes(frame, to);
    frame_draw_values(frame, frame->figure->measure->axis, to);
    fprintf(to, "<text x=\"%d\" y=\"%d\" text-anchor=\"middle\">%s</text>\n</g>\n",
            (PLOT_LEFT + PLOT_RIGHT) / 2, frame->height - 4, size_axis_name(frame->figure));
}

/* More lines than this have fainter bands, and their limits hidden. */
enum { FEW_LINES = 4 };

static const char limit_guide[] = "stroke-width=\"1.3\" stroke-dasharray=\"0.1 4\" "
                                  "stroke-linecap=\"round\"";
static const char baseline_guide[] = "stroke-width=\"3\" stroke-opacity=\"0.4\"";

static void put_step(const struct frame *frame, char verb, const struct point *point, double value,
                     FILE *to) {
    fprintf(to, "%c%.1f %.1f", verb, frame_x(frame, point->row->size), frame_y(frame, value));
}

/* The path breaks at a row without a value, so that no line runs through a failure. */
static void put_trace(const struct frame *frame, const struct line *line, bool limit, FILE *to) {
    bool joined = false;
    fputs(" d=\"", to);
    for (const struct point *at = line->points; at < line->points + line->count; at++) {
        double value = limit ? at->limit : at->value;
        if (value > 0)
            put_step(frame, joined ? 'L' : 'M', at, value, to);
        joined = value > 0;
    }
    fputs("\"/>\n", to);
}

/* Its outline makes the interval of a lone point a stroke. */
static void put_band(const struct frame *frame, const struct line *line, unsigned colour,
                     bool crowded, FILE *to) {
    const struct point *points = line->points;
    fprintf(to, "<path class=\"band\" fill=\"#%06x\" stroke=\"#%06x\" opacity=\"%s\" d=\"", colour,
            colour, crowded ? "0.08" : "0.2");
    for (size_t first = 0, end = 0; first < line->count; first = ++end) {
        for (; end < line->count && points[end].low > 0 && points[end].high > 0; end++)
            put_step(frame, end == first ? 'M' : 'L', &points[end], points[end].high, to);
        for (size_t i = end; i-- > first;)
            put_step(frame, 'L', &points[i], points[i].low, to);
    }
    fputs("\"/>\n", to);
}

static void put_values(const struct measure *measure, const struct point *point, FILE *to) {
    const struct result *row = point->row;
    if (measure != &measures[MEASURE_TIME])
        put_text(to, "%s%s", figure_phrase(point->value).text, measure->unit);
    if (measure == &measures[MEASURE_SPEED_UP]) {
        put_text(to, " (%s to %s)", figure_phrase(point->low).text,
                 figure_phrase(point->high).text);
    } else if (measure->timed && row->time_us > 0) {
        put_text(to, "%s%s", measure == &measures[MEASURE_TIME] ? "" : ", ",
                 time_phrase(row->time_us).text);
        if (row->low_us > 0 && row->high_us > 0)
            put_text(to, " (%s to %s)", time_phrase(row->low_us).text,
                     time_phrase(row->high_us).text);
    }
    if (point->limit > 0)
        put_text(to, ", %s%% of the %s limit", figure_phrase(row->percent_of_limit).text,
                 row->limit);
    put_text(to, "%s%s", *row->flags_text ? "; flagged " : "", row->flags_text);
}

static void put_line(const struct drawing *drawing, const struct frame *frame,
                     const struct plot *plot, const struct line *line, FILE *to) {
    struct look look = drawing->looks[line->series];
    fprintf(to, "<g data-series=\"%zu\">\n", line->series);
    put_band(frame, line, look.colour, plot->count > FEW_LINES, to);
    if (plot->limits) {
        fprintf(to, "<path class=\"limit\" fill=\"none\" stroke=\"#%06x\" %s%s", look.colour,
                limit_guide, plot->count > FEW_LINES ? " visibility=\"hidden\"" : "");
        put_trace(frame, line, true, to);
    }
    open_line(to, look);
    put_trace(frame, line, false, to);
    for (const struct point *at = line->points; at < line->points + line->count; at++) {
        if (isnan(at->value))
            continue;
        open_marker(to, look, frame_x(frame, at->row->size), frame_y(frame, at->value));
        fputs(" class=\"point\" stroke=\"#fff\" stroke-opacity=\"0\" stroke-width=\"7\"><title>",
              to);
        put_text(to, "%s, %s: ", drawing->comparison->results.series[line->series].title,
                 case_phrase(at->row->size, at->row->batch).text);
        put_values(frame->figure->measure, at, to);
        fputs("</title></path>\n", to);
    }
    fputs("</g>\n", to);
}

void plot_draw(const struct drawing *drawing, const struct frame *frame, const struct plot *plot,
               FILE *to) {
    frame_draw(frame, to);
    if (plot->baseline != NOT_FOUND)
        fprintf(to, "<path d=\"M%d %.1fH%d\" stroke=\"#444\" %s/>\n", PLOT_LEFT, frame_y(frame, 1),
                PLOT_RIGHT, baseline_guide);
    /* An inner svg with the same coordinates clips the lines to the plot. */
    int width = PLOT_RIGHT - PLOT_LEFT, depth = PLOT_BOTTOM - PLOT_TOP;
    fprintf(to, "<svg x=\"%d\" y=\"%d\" width=\"%d\" height=\"%d\" viewBox=\"%d %d %d %d\">\n",
            PLOT_LEFT, PLOT_TOP, width, depth, PLOT_LEFT, PLOT_TOP, width, depth);
    for (size_t i = 0; i < plot->count; i++)
        put_line(drawing, frame, plot, &plot->lines[i], to);
    fputs("</svg>\n", to);
}

struct legend legend_of(const struct drawing *drawing, const struct plot *plot, bool script) {
    const struct results *results = &drawing->comparison->results;
    struct legend legend = {0};
    for (const struct line *line = plot->lines; line < plot->lines + plot->count; line++)
        legend.entries[legend.count++] =
            (struct legend_entry){line_name(line, results), line->series, NULL};
    if (plot->baseline != NOT_FOUND)
        legend.entries[legend.count++] = (struct legend_entry){
            text_format("baseline: %s", results->series[plot->baseline].title), NOT_FOUND,
            baseline_guide};
    bool shown = plot->count <= FEW_LINES;
    if (plot->limits && (shown || script))
        legend.entries[legend.count++] = (struct legend_entry){
            text_format("what memory or the bus allows%s", shown ? "" : " (point at a series)"),
            NOT_FOUND, limit_guide};
    return legend;
}

void legend_free(struct legend *legend) {
    for (size_t i = 0; i < legend->count; i++)
        free(legend->entries[i].text);
}

void put_legend_sample(const struct drawing *drawing, const struct legend_entry *entry, int x,
                       int y, FILE *to) {
    if (entry->guide)
        fprintf(to, "<path d=\"M%d %dh%d\" stroke=\"#444\" %s/>", x, y, SAMPLE_WIDTH, entry->guide);
    else
        put_sample(to, drawing->looks[entry->series], x, y);
}
