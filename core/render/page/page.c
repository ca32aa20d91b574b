#include "render/page/page.h"

#include "render/page/latencies.h"
#include "render/page/markup.h"
#include "render/page/multiples.h"
#include "render/page/page_assets.h"
#include "render/page/tables.h"
#include "render/text/outline.h"
#include "render/text/wording.h"

enum { UNFOLDED_RANKINGS = 2 };

static void put_remarks(size_t figures, const char *if_none, FILE *to) {
    if (!figures)
        fprintf(to, "<p>%s</p>\n", if_none);
    if (figures > MOST_PANELS)
        fprintf(to, "<p class=\"warning\">%zu more are left out; choose rows with --where.</p>\n",
                figures - MOST_PANELS);
}

static void put_rankings(const struct drawing *drawing, FILE *to) {
    size_t count = drawing->findings->rankings.count;
    if (!count)
        return;
    fputs("<h2>At a glance</h2>\n<div class=\"figures glance\">\n", to);
    for (size_t i = 0; i < count && i < MOST_PANELS; i++) {
        if (i == UNFOLDED_RANKINGS)
            fprintf(to,
                    "</div><details><summary>%zu more ranking%s</summary><div class=\"figures\">\n",
                    count - i, plural(count - i));
        put_ranking(drawing, &drawing->findings->rankings.all[i], to);
    }
    fprintf(to, "</div>%s\n", count > UNFOLDED_RANKINGS ? "</details>" : "");
    put_remarks(count, "", to);
}

static void put_measure(const struct drawing *drawing, enum measure_id measure, FILE *to) {
    static const struct {
        const char *title, *caption, *if_none;
    } sections[] = {
        [MEASURE_GFLOPS] = {"Throughput",
                            "Higher is faster, and a band is the 95% interval. A host needs no "
                            "transfers, so its one line is repeated beside the devices of every "
                            "I/O case. Point at a "
                            "marker for its values.",
                            "No row has a size and a rate."},
        [MEASURE_TIME] = {"Time", "Lower is faster.", "No row has a size and a time."},
        [MEASURE_SPEED_UP] = {"Speed-up", "Above 1 is faster than the baseline.",
                              "No case has two like times."},
        [MEASURE_ERROR] = {"Accuracy",
                           "The error against an independent answer, at each size's smallest "
                           "batch. Lower is better.",
                           "No row has an error above 0."},
        [MEASURE_PLAN] = {"Plan cost",
                          "The time to make one plan, at each size's smallest batch. It is not "
                          "part of the times above.",
                          "No row has a planning time."}};
    fprintf(to, "<h2>%s</h2>\n", sections[measure].title);
    size_t figures = put_multiples(drawing, measure, to);
    if (figures)
        fprintf(to, "<p>%s</p>\n", sections[measure].caption);
    put_remarks(figures, sections[measure].if_none, to);
}

static void put_streams(const struct drawing *drawing, FILE *to) {
    size_t plots = put_latencies(drawing, to);
    if (plots)
        put_remarks(plots, "", to);
}

static void put_details(const struct drawing *drawing, FILE *to) {
    put_measure(drawing, MEASURE_SPEED_UP, to);
    put_measure(drawing, MEASURE_TIME, to);
    fputs("<h2>Winner map</h2>\n<p>The fastest in each case, and how many times faster it is than "
          "the next.</p>\n<div class=\"figures\">\n",
          to);
    size_t figures = put_winner_maps(drawing, to);
    fputs("</div>\n", to);
    put_remarks(figures, "No case has two like times.", to);
    fputs("<h2>Phase breakdown</h2>\n<p>Each phase timed alone, as a share of their sum, at the "
          "largest batch.</p>\n<div class=\"figures\">\n",
          to);
    figures = put_phases(&drawing->comparison->results, to);
    fputs("</div>\n", to);
    put_remarks(figures, "No row has more than one phase.", to);
    put_measure(drawing, MEASURE_ERROR, to);
    put_measure(drawing, MEASURE_PLAN, to);
}

static void put_verdict(const struct findings *findings, FILE *to) {
    struct document document = {0};
    describe_verdict(&document, findings);
    put_document(to, &document);
    document_clear(&document);
}

bool write_page(const struct findings *findings, FILE *to, struct error *error) {
    (void)error;
    const struct results *results = findings->results;
    struct drawing drawing = drawing_begin(findings);
    struct document document = {0};
    fprintf(to,
            "<!DOCTYPE html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\">\n"
            "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n"
            "<meta http-equiv=\"Content-Security-Policy\" content=\"default-src 'none'; "
            "style-src 'unsafe-inline'; script-src 'unsafe-inline'\">\n"
            "<title>fftcompare report</title>\n<style>\n%s</style>\n</head>\n<body>\n"
            "<h1>fftcompare report</h1>\n",
            page_style);
    if (rankings_come_first(findings))
        put_rankings(&drawing, to);
    else
        put_verdict(findings, to);
    put_measure(&drawing, MEASURE_GFLOPS, to);
    if (results->series[results->series_count - 1].claim)
        fputs("<p class=\"warning\">Published lines are drawn as their sources timed them, which "
              "may be one execution or the best of several. The verdict compares like with "
              "like.</p>\n",
              to);

    if (rankings_come_first(findings))
        put_verdict(findings, to);
    put_streams(&drawing, to);

    put_details(&drawing, to);
    drawing_end(&drawing);

    describe_details(&document, findings);
    put_document(to, &document);
    document_clear(&document);
    fprintf(to, "<div id=\"tip\" hidden></div>\n<script>\n%s</script>\n</body>\n</html>\n",
            page_script);
    return true;
}
