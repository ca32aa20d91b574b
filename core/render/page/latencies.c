#include "render/page/latencies.h"

#include "base/memory.h"
#include "base/text.h"
#include "compare/keeping_up.h"
#include "render/page/markup.h"
#include "render/page/multiples.h"
#include "render/text/stream_text.h"
#include "render/text/wording.h"

#include <math.h>
#include <stdlib.h>

enum { UNFOLDED_PLOTS = 4, HEIGHT = PLOT_BOTTOM + 24 };

static const char period_guide[] = "stroke-width=\"3\" stroke-opacity=\"0.4\"";

/* Rows of one case and one rate. */
struct tail_plot {
    const struct joined_case *joined;
    struct tail_line {
        const struct result *row;
        const struct tail *tail;
    } * lines;
    size_t count;
};

/* A percentile that no line has gets no place, or lines would seem to give it a value. */
static void place_marks(const struct tail_plot *plot, double x[TAIL_MARKS]) {
    double used = 0;
    for (enum tail_mark mark = 0; mark < TAIL_MARKS; mark++) {
        bool given = false;
        for (size_t i = 0; i < plot->count; i++)
            given |= plot->lines[i].tail->us[mark] > 0;
        x[mark] = given ? used + 0.5 : NAN;
        used += given;
    }
    for (enum tail_mark mark = 0; mark < TAIL_MARKS; mark++)
        x[mark] = PLOT_LEFT + x[mark] / used * (PLOT_RIGHT - PLOT_LEFT);
}

static struct frame frame_of(const struct tail_plot *plot) {
    struct range_seen seen = {plot->lines->tail->period_us, plot->lines->tail->period_us};
    for (size_t i = 0; i < plot->count; i++)
        for (enum tail_mark mark = 0; mark < TAIL_MARKS; mark++) {
            seen.least = fmin(seen.least, plot->lines[i].tail->us[mark]);
            seen.most = fmax(seen.most, plot->lines[i].tail->us[mark]);
        }
    struct frame frame = {.height = HEIGHT};
    frame_fit_values(&frame, seen);
    return frame;
}

static void put_line(const struct drawing *drawing, const struct frame *frame, const double *x,
                     const struct tail_line *line, FILE *to) {
    const double *us = line->tail->us;
    size_t series = line->row->series;
    fprintf(to, "<g data-series=\"%zu\">\n", series);
    open_line(to, drawing->looks[series]);
    fputs(" d=\"", to);
    for (size_t mark = 0, drawn = 0; mark < TAIL_MARKS; mark++)
        if (us[mark] > 0)
            fprintf(to, "%c%.1f %.1f", drawn++ ? 'L' : 'M', x[mark], frame_y(frame, us[mark]));
    fputs("\"/>\n", to);
    for (enum tail_mark mark = 0; mark < TAIL_MARKS; mark++) {
        if (isnan(us[mark]))
            continue;
        open_marker(to, drawing->looks[series], x[mark], frame_y(frame, us[mark]));
        fputs(" class=\"point\" stroke=\"#fff\" stroke-opacity=\"0\" stroke-width=\"7\"><title>",
              to);
        put_text(to, "%s, %s: %s", drawing->comparison->results.series[series].title,
                 tail_mark_names[mark], time_phrase(us[mark]).text);
        if (line->tail->samples > 0)
            put_text(to, ", of %.0f batches", line->tail->samples);
        fputs("</title></path>\n", to);
    }
    fputs("</g>\n", to);
}

static void put_key(const struct drawing *drawing, const struct tail_plot *plot, FILE *to) {
    struct legend legend = {0};
    for (const struct tail_line *line = plot->lines; line < plot->lines + plot->count; line++)
        legend.entries[legend.count++] = (struct legend_entry){
            text_format("%s%s", drawing->comparison->results.series[line->row->series].title,
                        keeping_of(line->row, line->tail) == FALLS_BEHIND ? ": falls behind" : ""),
            line->row->series, NULL};
    double period_us = plot->lines->tail->period_us;
    if (period_us > 0)
        legend.entries[legend.count++] = (struct legend_entry){
            text_format("the next batch is due: %s", time_phrase(period_us).text), NOT_FOUND,
            period_guide};
    put_legend(drawing, &legend, to);
    legend_free(&legend);
}

static void put_plot(const struct drawing *drawing, const struct tail_plot *plot, FILE *to) {
    const struct joined_case *joined = plot->joined;
    const struct tail *tail = plot->lines->tail;
    struct frame frame = frame_of(plot);
    double x[TAIL_MARKS];
    place_marks(plot, x);
    fputs("<figure><figcaption>", to);
    put_text(to, "%s, %s", case_phrase(joined->size, joined->batch).text,
             conditions_phrase(joined->conditions).text);
    if (tail->rate > 0)
        put_text(to, ", %s samples/s", rate_phrase(tail->rate).text);
    fprintf(to,
            "</figcaption>\n<svg class=\"chart\" viewBox=\"0 0 %d %d\" role=\"img\" "
            "aria-label=\"latency against percentile\">\n<g class=\"axes\">\n",
            PLOT_WIDTH, HEIGHT);
    for (enum tail_mark mark = 0; mark < TAIL_MARKS; mark++)
        if (!isnan(x[mark]))
            frame_draw_tick(x[mark], tail_mark_names[mark], false, to);
    frame_draw_values(&frame, "latency (microseconds)", to);
    fputs("</g>\n", to);
    if (tail->period_us > 0)
        fprintf(to, "<path class=\"due\" d=\"M%d %.1fH%d\" stroke=\"#444\" %s/>\n", PLOT_LEFT,
                frame_y(&frame, tail->period_us), PLOT_RIGHT, period_guide);
    for (size_t i = 0; i < plot->count; i++)
        put_line(drawing, &frame, x, &plot->lines[i], to);
    fputs("</svg>\n", to);
    put_key(drawing, plot, to);
    fputs("</figure>\n", to);
}

static int by_rate_then_series(const void *left, const void *right) {
    const struct tail_line *a = left, *b = right;
    int order = ORDER(b->tail->rate, a->tail->rate);
    return order ? order : ORDER(a->row->series, b->row->series);
}

/* A host's row stands in every I/O case, and needs no plot to itself in one that it was lent to. */
static bool adds_something(const struct tail_plot *plot) {
    for (size_t i = 0; i < plot->count; i++)
        if (plot->lines[i].row->conditions == plot->joined->conditions)
            return true;
    return false;
}

static void put_case(const struct drawing *drawing, const struct joined_case *joined, size_t *plots,
                     FILE *to) {
    struct tail_line *lines = allocate(joined->row_count, sizeof *lines);
    size_t count = 0;
    for (size_t i = 0; i < joined->row_count; i++) {
        const struct result *row = joined->rows[i];
        const struct tail *tail = result_tail(&drawing->comparison->results, row);
        if (tail)
            lines[count++] = (struct tail_line){row, tail};
    }
    qsort(lines, count, sizeof *lines, by_rate_then_series);
    for (struct tail_plot plot = {joined, lines, 0}; plot.lines < lines + count;
         plot.lines += plot.count) {
        for (plot.count = 1; plot.count < MOST_LINES && plot.lines + plot.count < lines + count &&
                             plot.lines[plot.count].tail->rate == plot.lines->tail->rate;)
            plot.count++;
        if (!adds_something(&plot) || ++*plots > MOST_PANELS)
            continue;
        if (*plots == 1)
            fputs("<h2>Latency</h2>\n<p>Lower is better, and a line that bends up has stalls. At a "
                  "rate, times count from when a batch was due, so those of a backend that falls "
                  "behind grow for as long as it runs.</p>\n<div class=\"figures\">\n",
                  to);
        if (*plots == UNFOLDED_PLOTS + 1)
            fputs("</div><details><summary>More cases</summary><div class=\"figures\">\n", to);
        put_plot(drawing, &plot, to);
    }
    free(lines);
}

size_t put_latencies(const struct drawing *drawing, FILE *to) {
    const struct cases *cases = &drawing->comparison->cases;
    size_t plots = 0;
    for (size_t i = 0; i < cases->count; i++)
        put_case(drawing, &cases->all[i], &plots, to);
    if (plots)
        fprintf(to, "</div>%s\n", plots > UNFOLDED_PLOTS ? "</details>" : "");
    return plots;
}
