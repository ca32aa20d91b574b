/* fftcompare report: draw results as a web page, a workbook, a picture or a table to chart. */
#include "cli/commands.h"

#include "base/memory.h"
#include "csv/output.h"
#include "render/export/wide_csv.h"
#include "render/page/page.h"
#include "render/page/picture.h"
#include "render/workbook/workbook.h"

#include <string.h>

enum { FLAG_OUTPUT = SOURCE_FLAG_COUNT, FLAG_FORCE, FLAG_MEASURE, FLAG_BASELINE };

static const struct flag flags[] = {
    SOURCE_FLAGS,
    {"--output", "FILE",
     "a page (.html), a workbook (.xlsx), a picture (.svg) or a table to chart (.csv)"},
    FORCE_OUTPUT_FLAG,
    {"--measure", "NAME",
     "what to draw: gflops if absent, time, speed-up, accuracy, threads, a column..."},
    {"--baseline", "NAME...", "what ratios are against: a backend, label, entry, file or folder"},
    {0}};

static bool write_table(const struct drawing *drawing, FILE *to, struct error *error) {
    if (drawing->measure->column == NOT_FOUND)
        return FAIL(error,
                    "a .csv takes only a measure that is a column; a .xlsx has a table of %s",
                    drawing->measure->name);
    return write_wide_csv(drawing->results, drawing->measure->column, to, error);
}

static const struct format {
    const char *extension;
    size_t most_rows;
    bool (*write)(const struct drawing *drawing, FILE *to, struct error *error);
} formats[] = {{".html", 100000, write_page},
               {".htm", 100000, write_page},
               {".svg", 100000, write_picture},
               {".csv", MAX_ROWS, write_table},
               {".xlsx", 1048575, write_workbook}};

static const struct format *find_format(const char *path, struct error *error) {
    const char *extension = path ? strrchr(path, '.') : NULL;
    for (size_t i = 0; extension && i < COUNT_OF(formats); i++)
        if (strcasecmp(extension, formats[i].extension) == 0)
            return &formats[i];
    error_set(error, "report needs --output NAME.html, NAME.xlsx, NAME.svg or NAME.csv");
    return NULL;
}

static bool save(const struct format *format, const struct findings *findings,
                 const struct measure *measure, const char *path, enum output_mode mode,
                 struct error *error) {
    struct output output = {0};
    struct error later;
    struct drawing drawing = drawing_begin(findings, measure);
    bool saved = output_open(&output, path, mode, error) &&
                 format->write(&drawing, output.lines, error) && output_commit(&output, error) &&
                 output_keep(&output, error);
    drawing_end(&drawing);
    return output_close(&output, saved ? error : &later) && saved;
}

static int report(const struct arguments *arguments) {
    const char *path = arguments->values[FLAG_OUTPUT];
    enum output_mode mode = arguments->values[FLAG_FORCE] ? OUTPUT_REPLACE : OUTPUT_NEW;
    struct comparison comparison = {.results.sources = sources_from(arguments)};
    struct error error;
    const struct format *format = find_format(path, &error);
    packer_keep_all(&comparison.results.packer);
    bool done = format && sources_spare(&comparison.results.sources, path, &error) &&
                output_check(path, mode, &error) &&
                comparison_load(&comparison, arguments->values[FLAG_BASELINE], false, &error);
    if (done && (comparison.results.count > format->most_rows ||
                 comparison.results.series_count > MOST_DRAWN_SERIES))
        done = FAIL(&error,
                    "%zu rows in %zu series are too many: a %s report takes %zu rows in %d series; "
                    "choose some with --where",
                    comparison.results.count, comparison.results.series_count, format->extension,
                    format->most_rows, MOST_DRAWN_SERIES);
    struct findings findings = {0};
    struct measure measure = measures[MEASURE_GFLOPS];
    const char *name = arguments->values[FLAG_MEASURE];
    done = done && (!name || measure_find(&measure, name, &comparison.results.packer, &error)) &&
           findings_make(&findings, &comparison, NULL, &error) &&
           save(format, &findings, &measure, path, mode, &error);
    findings_free(&findings);
    comparison_free(&comparison);
    return done ? 0 : error_report(&error);
}

const struct command report_command = {
    "report",
    "FILE...",
    "Draw results as a web page, a workbook or one chart",
    flags,
    "  fftcompare report results.csv --output report.html\n"
    "  fftcompare report h100.csv epyc.csv --output report.xlsx\n"
    "  fftcompare report results.csv --output chart.csv\n"
    "  fftcompare report results.csv --measure accuracy --where batch=1 --output chart.svg\n",
    report};
