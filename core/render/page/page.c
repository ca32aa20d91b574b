#include "render/page/page.h"

#include "base/memory.h"
#include "render/page/markup.h"
#include "render/page/plot.h"
#include "render/page/tables.h"
#include "render/text/outline.h"

#include <math.h>
#include <stdlib.h>

/* Made from page.css and page.js. */
extern const char page_style[], page_script[];

enum { VERDICT_COLUMNS = 140, VERDICT_LINES = 36 };

struct page {
    const struct drawing *drawing;
    struct charts by_measure[MEASURE_COLUMN + 1];
    const struct chart *chart;           /* that it opens with, or NULL */
    const struct conditions *workload;   /* the same */
    const struct conditions **workloads; /* by their order; NULL for one with nothing to show */
    size_t workload_count;
};

static bool has_curves(const struct chart *chart) {
    size_t curves = 0;
    for (size_t i = 0; chart && i < chart->count; i++)
        curves += chart->lines[i].count > 1;
    return chart && 2 * curves >= chart->count;
}

static void page_make(struct page *page) {
    const struct findings *findings = page->drawing->findings;
    const struct measure *asked = page->drawing->measure;
    page->workload_count = findings->results->catalogue.condition_keys.count;
    page->workloads = allocate(page->workload_count, sizeof(struct conditions *));
    for (size_t i = 0; i < findings->rankings.count; i++)
        page->workloads[findings->rankings.all[i].conditions->order] =
            findings->rankings.all[i].conditions;
    for (enum measure_id id = 0; id < MEASURE_COLUMN || id == asked->id; id++) {
        struct charts *charts = &page->by_measure[id];
        *charts = charts_make(findings, id == asked->id ? asked : &measures[id]);
        for (size_t i = 0; i < charts->count; i++)
            page->workloads[charts->all[i].conditions->order] = charts->all[i].conditions;
    }
    /* Where speed against size would be lone points, the page opens with the scaling. */
    enum measure_id ids[] = {asked->id, MEASURE_RANKS, MEASURE_WEAK_SCALING, MEASURE_THREADS};
    size_t tries = asked->id == MEASURE_GFLOPS ? COUNT_OF(ids) : 1;
    for (size_t i = 0; i < tries && !has_curves(page->chart); i++) {
        const struct chart **order = charts_in_order(&page->by_measure[ids[i]], findings);
        page->chart = *order ? *order : page->chart;
        free(order);
    }
    page->workload = page->chart ? page->chart->conditions : leading_workload(findings);
}

/* The script fills all but the first, and shows them. */
static void put_selectors(const struct page *page, FILE *to) {
    static const char *const others[] = {"Measure", "Sizes", "Batch", "Hardware"};
    fputs("<form id=\"selectors\" autocomplete=\"off\" hidden>\n"
          "<label>Workload<select name=\"Workload\">\n",
          to);
    for (size_t i = 0; i < page->workload_count; i++)
        if (page->workloads[i]) {
            fprintf(to, "<option value=\"%zu\"%s>", i,
                    page->workloads[i] == page->workload ? " selected" : "");
            put_text(to, "%s", conditions_phrase(page->workloads[i]).text);
            fputs("</option>\n", to);
        }
    fputs("</select></label>\n", to);
    for (size_t i = 0; i < COUNT_OF(others); i++)
        fprintf(to, "<label>%s<select name=\"%s\"></select></label>\n", others[i], others[i]);
    fputs("</form>\n", to);
}

static void put_chart(const struct drawing *drawing, const struct chart *whole, FILE *to) {
    struct line lines[MOST_LINES];
    struct chart chart = chart_of_leaders(whole, lines);
    char *title = chart_title(&chart), *caption = caption_of(drawing, &chart, 1);
    fputs("<figcaption>", to);
    put_text(to, "%s", title);
    fprintf(to, "</figcaption>\n<svg id=\"plot\" viewBox=\"0 0 %d %d\" role=\"img\">\n", PLOT_WIDTH,
            PLOT_HEIGHT);
    plot_draw(drawing, &chart, extent_with((struct extent){NAN, NAN}, &chart), to);
    fputs("</svg>\n<div class=\"legend\">\n", to);
    for (size_t i = 0; i < chart.count + (chart.guide > 0); i++) {
        fprintf(to, "<label><svg viewBox=\"0 0 %d 12\">", SAMPLE_WIDTH);
        put_sample(to, i < chart.count ? &drawing->looks[lines[i].series] : NULL, 0, 6);
        fputs("</svg>", to);
        put_text(to, "%s", i < chart.count ? lines[i].name : chart.guide_name);
        fputs("</label>\n", to);
    }
    fputs("</div>\n<p id=\"caption\">", to);
    put_text(to, "%s", caption);
    fputs("</p>\n", to);
    free(title);
    free(caption);
}

/* What `put` writes for each ranking, of which the script shows the chosen workload's. */
static void put_by_workload(const struct page *page,
                            void (*put)(const struct drawing *, const struct ranking *, FILE *),
                            FILE *to) {
    const struct rankings *rankings = &page->drawing->findings->rankings;
    for (int shown = 1; shown >= 0; shown--)
        for (size_t i = 0; i < rankings->count; i++)
            if ((rankings->all[i].conditions == page->workload) == shown) {
                fprintf(to, "<div data-workload=\"%zu\"%s>\n", rankings->all[i].conditions->order,
                        shown ? "" : " hidden");
                put(page->drawing, &rankings->all[i], to);
                fputs("</div>\n", to);
            }
}

static void put_view(const struct page *page, FILE *to) {
    put_selectors(page, to);
    fputs("<div class=\"view\">\n", to);
    put_by_workload(page, put_ranking, to);
    fputs("<figure id=\"chart\">\n", to);
    if (page->chart)
        put_chart(page->drawing, page->chart, to);
    fputs("</figure>\n</div>\n", to);
    put_by_workload(page, put_winner_map, to);
}

/* Every chart, as the data from which page.js draws. Its texts are already fit for markup. */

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

static void put_chart_data(const struct drawing *drawing, const struct chart *chart, bool first,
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
    if (chart->against)
        fprintf(to, "against:[{series:%u}],", chart->against->series);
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

static void put_data(const struct page *page, FILE *to) {
    const struct drawing *drawing = page->drawing;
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
    for (const struct charts *charts = page->by_measure;
         charts <= page->by_measure + MEASURE_COLUMN; charts++)
        for (size_t i = 0; i < charts->count; i++)
            put_chart_data(drawing, &charts->all[i], &charts->all[i] == page->chart, to);
    fputs("];\n", to);
}

static void put_verdict(const struct findings *findings, FILE *to) {
    struct document document = {0};
    describe_briefly(&document, findings, (struct screen){.width = VERDICT_COLUMNS}, VERDICT_LINES,
                     true);
    put_document(to, &document);
    document_clear(&document);
}

static void put_page(const struct page *page, FILE *to) {
    const struct findings *findings = page->drawing->findings;
    struct document document = {0};
    fprintf(to,
            "<!DOCTYPE html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\">\n"
            "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n"
            "<meta http-equiv=\"Content-Security-Policy\" content=\"default-src 'none'; "
            "img-src data:; style-src 'unsafe-inline'; script-src 'unsafe-inline'\">\n"
            "<title>fftcompare report</title>\n<style>\n%s</style>\n</head>\n<body>\n"
            "<h1>fftcompare report</h1>\n",
            page_style);
    if (!rankings_come_first(findings))
        put_verdict(findings, to);
    put_view(page, to);
    if (rankings_come_first(findings))
        put_verdict(findings, to);
    describe_verdict(&document, findings);
    describe_details(&document, findings);
    fputs("<details><summary>All findings, and the machines</summary>\n", to);
    put_document(to, &document);
    document_clear(&document);
    fputs("</details>\n<div id=\"tip\" hidden></div>\n<script>\n", to);
    put_data(page, to);
    fprintf(to, "%s</script>\n</body>\n</html>\n", page_script);
}

bool write_page(const struct drawing *drawing, FILE *to, struct error *error) {
    struct page page = {.drawing = drawing};
    page_make(&page);
    bool drawn = page.chart || drawing->measure->id == MEASURE_GFLOPS;
    if (drawn)
        put_page(&page, to);
    for (size_t i = 0; i < COUNT_OF(page.by_measure); i++)
        charts_free(&page.by_measure[i]);
    free(page.workloads);
    return drawn || nothing_to_draw(drawing->measure, error);
}
