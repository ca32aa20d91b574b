#include "render/page/page_data.h"

#include "render/page/markup.h"
#include "render/page/plot.h"

#include <math.h>

static void put_string(FILE *to, const char *before, const char *text) {
    fprintf(to, "%s\"", before);
    put_text(to, "%s", text);
    fputs("\",", to);
}

/* What is lacking is 0. */
static double number(double value) {
    return isnan(value) ? 0 : value;
}

static void put_series(const struct drawing *drawing, size_t place, FILE *to) {
    const struct series *series = &drawing->results->series[place];
    const struct look *look = &drawing->looks[place];
    fprintf(to, "{colour:\"#%06x\",marker:\"%s\",dashed:%d,", look->colour,
            marker_paths[look->marker], look->dashed);
    put_string(to, "hardware:", series->hardware);
    for (enum fact fact = 0; fact < FACT_COUNT; fact++)
        put_string(to, fact ? "" : "facts:[", fact_phrase(series, fact).text);
    fputs("]},\n", to);
}

static void put_chart(const struct drawing *drawing, const struct chart *chart, bool first,
                      FILE *to) {
    fprintf(to, "{first:%d,merit:%zu,share:%d,even:%d,guide:%.6g,workload:%zu,", first,
            chart->merit, chart->measure->is_share, isnan(chart->places->at) != 0,
            number(chart->guide), chart->conditions->order);
    put_string(to, "measure:", chart->measure->title);
    put_string(to, "sizes:", chart->sizes.text);
    put_string(to, "batch:", chart->batch.text);
    put_string(to, "axis:", chart->measure->axis);
    put_string(to, "across:", chart->across);
    put_string(to, "guideName:", chart->guide_name ? chart->guide_name : "");
    if (chart->against) fprintf(to, "against:[{series:%u}],", chart->against->series);
fputs("places:[", to);
    for (size_t i = 0; i < chart->place_count; i++) {
        put_string(to, "[", place_phrase(chart, i).text);
        fprintf(to, "%.12g],", number(chart->places[i].at));
    }
    fputs("],lines:[", to);
    for (const struct line *line = chart->lines; line < chart->lines + chart->count; line++) {
        put_string(to, "\n{name:", line->name);
        fprintf(to, "series:%zu,leading:%d,points:[", line->series, line->leading);
        for (const struct point *at = line->points; at < line->points + line->count; at++)
            fprintf(to, "[%zu,%td,%.5g,%.5g,%.5g],", at->place, at->row - drawing->results->rows,
                    number(at->value), number(at->low), number(at->high));
        fputs("]},", to);
    }
    fputs("]},\n", to);
}

void put_page_data(const struct drawing *drawing, const struct charts *by_measure, size_t count,
                   const struct chart *first, FILE *to) {
    const struct results *results = drawing->results;
    fprintf(to, "const mostLines = %d;\n", MOST_LINES);
    for (enum fact fact = 0; fact < FACT_COUNT; fact++)
        put_string(to, fact ? "" : "const factNames = [", fact_names[fact]);
    fputs("];\nconst series = [\n", to);
    for (size_t i = 0; i < results->series_count; i++)
        put_series(drawing, i, to);
    fputs("];\nconst notes = [\n", to);
    for (size_t i = 0; i < results->count; i++) {
        putc('"', to);
        put_row_note(to, &results->rows[i]);
        fputs("\",\n", to);
    }
    fputs("];\nconst charts = [\n", to);
    for (const struct charts *charts = by_measure; charts < by_measure + count; charts++)
        for (size_t i = 0; i < charts->count; i++)
            put_chart(drawing, &charts->all[i], &charts->all[i] == first, to);
    fputs("];\n", to);
}
