#include "render/page/page.h"

#include "base/memory.h"
#include "render/page/markup.h"
#include "render/page/page_data.h"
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
    const struct chart **order = charts_in_order(&page->by_measure[asked->id], findings);
    page->chart = *order;
    page->workload = *order ? page->chart->conditions : leading_workload(findings);
    free(order);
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
    put_text(to, "%s: %s", chart.measure->title, title);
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
    if (chart.count < whole->count)
        fprintf(to, "%zu of %zu series. ", chart.count, whole->count);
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
    const struct ranking *first = page->workload ? ranking_under(rankings, page->workload) : NULL;
    for (int shown = 1; shown >= 0; shown--)
        for (size_t i = 0; i < rankings->count; i++)
            if ((&rankings->all[i] == first) == shown) {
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
    put_page_data(page->drawing, page->by_measure, COUNT_OF(page->by_measure), page->chart, to);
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
