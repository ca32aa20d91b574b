/* fftcompare table: show one column as grids of size by batch, or as a table to chart. */
#include "cli/commands.h"

#include "render/export/benchmark_json.h"
#include "render/export/wide_csv.h"
#include "render/text/grid.h"
#include "render/text/terminal.h"
#include "results/series/load.h"

enum { FLAG_COLUMN = SOURCE_FLAG_COUNT, FLAG_CSV, FLAG_BENCHMARK_JSON };

static const struct flag flags[] = {
    SOURCE_FLAGS,
    {"--column", "NAME", "which column of the results to show; time_us if absent"},
    {"--csv", NULL, "write one wide table: a row for each size, a column for each series"},
    {"--benchmark-json", NULL, "write each timed row in Google Benchmark's JSON, for dashboards"},
    {0}};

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
        done = write_wide_csv(&results, column, stdout, &error);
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
