#include "render/export/benchmark_json.h"

#include "base/memory.h"
#include "base/text.h"
#include "render/export/json.h"
#include "render/text/wording.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* A history is kept by name, so a name must not depend on what else is in the files. For the caller
 * to free. */
static char *name_of(const struct series *series, const struct result *row) {
    const char *backend = cell_text(series->about, COLUMN_BACKEND);
    char *spec = *backend
                     ? text_format("%s%s%s", backend, *series->options ? ":" : "", series->options)
                     : must(strdup(series->hardware));
    char rest[2 * sizeof(struct phrase)] = "";
    for (enum axis c = first_condition(); c < AXIS_COUNT; c = next_condition(c))
        if (*row->conditions->value[c] && !condition_is_usual(row->conditions, c))
            text_append(rest, sizeof rest, "/%s%s%s",
                        axis_infos[c].choices ? "" : axis_infos[c].name,
                        axis_infos[c].choices ? "" : ":", row->conditions->value[c]);
    char *name =
        text_format("%s%s/%s/batch:%s", spec, rest, row->size->text, batch_phrase(row->batch).text);
    free(spec);
    return name;
}

static void put_context(struct json *json, const struct series *series) {
    double cores = cell_number(series->about, COLUMN_CORES);
    double clock =
        series_is_on_cpu(series) ? cell_number(series->about, COLUMN_DEVICE_CLOCK_MHZ) : NAN;
    json_open(json, "context", '{');
    json_text(json, "date", cell_text(series->about, COLUMN_DATE));
    json_text(json, "host_name", cell_text(series->about, COLUMN_MACHINE));
    json_text(json, "executable", "fftcompare");
    json_number(json, "num_cpus", fmax(cores, 0));
    json_number(json, "mhz_per_cpu", fmax(clock, 0));
    json_open(json, "caches", '[');
    json_close(json, ']');
    json_text(json, "library_build_type", "release");
    json_close(json, '}');
}

/* No CPU time is measured, and readers need one, so both times are the clock's. */
static void put_benchmark(struct json *json, const char *name, const struct series *series,
                          const struct result *row) {
    json_open(json, NULL, '{');
    json_text(json, "name", name);
    json_text(json, "run_name", name);
    json_text(json, "run_type", "iteration");
    json_count(json, "repetitions", 1);
    json_count(json, "repetition_index", 0);
    json_number(json, "threads", fmax(series->cores_used, 1));
    json_count(json, "iterations", row->repeats->count);
    json_number(json, "real_time", row->time_us);
    json_number(json, "cpu_time", row->time_us);
    json_text(json, "time_unit", "us");
    if (row->batch)
        json_number(json, "items_per_second", (double)row->batch * 1e6 / row->time_us);
    if (row->gflops > 0)
        json_number(json, "gflops", row->gflops);
    json_text(json, "label", series->hardware);
    json_close(json, '}');
}

void write_benchmark_json(const struct results *results, FILE *to) {
    struct json json = {.to = to};
    struct index names = {0};
    size_t *uses = allocate(results->count, sizeof *uses);
    json_open(&json, NULL, '{');
    put_context(&json, results->series);
    json_open(&json, "benchmarks", '[');
    for (int writing = 0; writing < 2; writing++)
        for (const struct result *row = results->rows; row < results->rows + results->count;
             row++) {
            const struct series *series = &results->series[row->series];
            if (!(row->time_us > 0))
                continue;
            char *name = name_of(series, row);
            size_t *count = &uses[index_add(&names, name, strlen(name))];
            char *distinct = text_format("%s/%s", name, series->name);
            if (writing)
                put_benchmark(&json, *count > 1 ? distinct : name, series, row);
            else
                ++*count;
            free(distinct);
            free(name);
        }
    json_close(&json, ']');
    json_close(&json, '}');
    index_free(&names);
    free(uses);
}
