/* fftcompare table: show one column as grids of size by batch, or as a table to chart. */
#include "cli/commands.h"

#include "render/export/benchmark_json.h"
#include "render/text/grid.h"
#include "render/text/terminal.h"
#include "render/text/wording.h"
#include "results/series/load.h"

#include <stdlib.h>
#include <unistd.h>

enum { FLAG_COLUMN = SOURCE_FLAG_COUNT, FLAG_CSV, FLAG_BENCHMARK_JSON };
enum { MOST_CURVES = 16383, MOST_WIDE_CELLS = 100000000 }; /* the first is a spreadsheet's limit */

static const struct flag flags[] = {
    SOURCE_FLAGS,
    {"--column", "NAME", "which column of the results to show; time_us if absent"},
    {"--csv", NULL, "write one wide table: a row for each size, a column for each series"},
    {"--benchmark-json", NULL, "write each timed row in Google Benchmark's JSON, for dashboards"},
    {0}};

static void write_wide_rows(const struct csv_writer *writer, struct panel panel,
                            const struct size **sizes, size_t size_count, size_t column) {
    for (size_t s = 0; s < size_count; s++) {
        csv_put(writer, sizes[s]->text, false, false);
        for (size_t i = 0; i < panel.count; i++) {
            const struct result *row = curve_at(&panel.curves[i], sizes[s]);
            csv_put(writer, row ? cell_text(row->cells, column) : "", column >= COLUMN_COUNT,
                    i + 1 == panel.count);
        }
    }
}

static bool write_wide(const struct results *results, size_t column, struct error *error) {
    struct csv_writer writer = {stdout, isatty(STDOUT_FILENO)};
    struct curves curves;
    curves_build(&curves, results);
    struct panel panel = {curves.all, curves.count};
    size_t size_count;
    const struct size **sizes = panel_sizes(panel, &size_count);
    bool fits = panel.count <= MOST_CURVES && panel.count * size_count <= MOST_WIDE_CELLS;
    if (fits) {
        char **names = panel_names(panel, results);
        csv_put(&writer, "size", false, panel.count == 0);
        for (size_t i = 0; i < panel.count; i++)
            csv_put(&writer, names[i], false, i + 1 == panel.count);
        panel_free_names(panel, names);
        write_wide_rows(&writer, panel, sizes, size_count, column);
    }
    free(sizes);
    curves_free(&curves);
    return fits || FAIL(error, "%zu sizes by %zu columns is too large; choose rows with --where",
                        size_count, panel.count);
}

static void print_grids(const struct results *results, size_t column) {
    struct document document = {0};
    document_add(&document, BLOCK_TITLE, "%s", packer_column_name(&results->packer, column));
    describe_grids(&document, results, column, SIZE_MAX);
    document_print(&document, false, stdout);
    document_clear(&document);
}

static int table(const struct arguments *arguments) {
    const char *name = arguments->values[FLAG_COLUMN] ? arguments->values[FLAG_COLUMN] : "time_us";
    struct results results = {.sources = sources_from(arguments)};
    struct error error;
    size_t column;
    /* A column that we do not know may be one that the files have. */
    if (packer_find_column(&results.packer, name, &column, &error))
        results.packer.known[column] = true;
    else
        results.packer.extras = true;
    bool as_json = arguments->values[FLAG_BENCHMARK_JSON];
    bool done = (!as_json || !(arguments->values[FLAG_CSV] || arguments->values[FLAG_COLUMN]) ||
                 FAIL(&error, "--benchmark-json goes with neither --csv nor --column")) &&
                results_load(&results, &error) &&
                packer_find_column(&results.packer, name, &column, &error);
    if (done && as_json)
        write_benchmark_json(&results, stdout);
    else if (done && arguments->values[FLAG_CSV])
        done = write_wide(&results, column, &error);
    else if (done)
        print_grids(&results, column);
    results_free(&results);
    return done ? 0 : error_report(&error);
}

const struct command table_command = {
    "table",
    "FILE...",
    "Show one column as grids of size by batch, or as a table to chart",
    flags,
    "  fftcompare table results.csv --column gflops\n"
    "  fftcompare table results.csv --column gflops --where batch=64 --csv >chart.csv\n",
    table};
