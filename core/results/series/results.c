#include "results/series/results.h"

#include "base/memory.h"
#include "results/read/spelling.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* What a row says of its single batches, from --tail or --rate. */

bool tail_of(const struct row *row, struct tail *tail) {
    if (isnan(spelled_positive(row->cells[COLUMN_LATENCY_MAX_US])))
        return false;
    *tail = (struct tail){.us = {spelled_positive(row->cells[COLUMN_LATENCY_P50_US]),
                                 spelled_positive(row->cells[COLUMN_LATENCY_P99_US]),
                                 spelled_positive(row->cells[COLUMN_LATENCY_P999_US]),
                                 spelled_positive(row->cells[COLUMN_LATENCY_MAX_US])},
                          .samples = spelled_positive(row->cells[COLUMN_LATENCY_SAMPLES]),
                          .rate = spelled_positive(row->cells[COLUMN_RATE]),
                          .period_us = spelled_positive(row->cells[COLUMN_PERIOD_US]),
                          .headroom = spelled_positive(row->cells[COLUMN_HEADROOM]),
                          .late_batches = spelled_value(row->cells[COLUMN_LATE_BATCHES])};
    if (isnan(tail->rate) || isnan(tail->headroom))
        tail->rate = 0;
    return true;
}

/* A row's repeats, as they are read back. */

static size_t read_cell(const struct row *row, enum column column, double times_us[MAX_REPEATS]) {
    return row->cells[column] ? repeat_times_read(row->cells[column], times_us) : 0;
}

struct repeats *repeats_of(const struct row *row, double scale) {
    double times_us[MAX_REPEATS], paired_us[MAX_REPEATS];
    size_t count = read_cell(row, COLUMN_REPEAT_TIMES_US, times_us);
    struct repeats *repeats = allocate(1, sizeof *repeats + count * sizeof(double));
    repeats->count = count ? count : 1;
    if (count < 2)
        return repeats;
    repeats->plan_carried = spelled_value(row->cells[COLUMN_PLANS]) < (double)count;
    repeats->variance = log_variance(times_us, count);
    bool has_paired = read_cell(row, COLUMN_REPEAT_PAIRED_US, paired_us) == count;
    for (size_t i = 0; i < count; i++)
        repeats->paired_logs[i] = log(scale * (has_paired ? paired_us[i] : times_us[i]));
    return repeats;
}

bool series_is_on_cpu(const struct series *series) {
    return series->host || strcmp(cell_text(series->about, COLUMN_DEVICE_TYPE), "cpu") == 0;
}

size_t same_conditions_length(const struct results *results, const struct result *first) {
    const struct result *row = first, *end = results->rows + results->count;
    while (row < end && row->series == first->series && row->conditions == first->conditions)
        row++;
    return (size_t)(row - first);
}

int compare_cases_of(const struct result *a, const struct result *b) {
    if (a->conditions != b->conditions)
        return ORDER(a->conditions->order, b->conditions->order);
    return a->size != b->size ? ORDER(a->size->order, b->size->order) : ORDER(a->batch, b->batch);
}

uint64_t batching_of(const struct result *result) {
    return result->sliding ? SLIDING : result->batch;
}

const struct tail *result_tail(const struct results *results, const struct result *row) {
    return row->tail ? &results->tails[row->tail - 1] : NULL;
}

void results_free(struct results *results) {
    for (size_t i = 0; i < results->count; i++) {
        free(results->rows[i].cells);
        free(results->rows[i].repeats);
    }
    for (size_t i = 0; i < results->series_count; i++) {
        free(results->series[i].about);
        free(results->series[i].name);
        free(results->series[i].title);
        free(results->series[i].label);
        free(results->series[i].options);
        free(results->series[i].paths);
        free(results->series[i].library);
        free(results->series[i].hardware);
        free(results->series[i].folder);
        free(results->series[i].pattern);
    }
    free(results->rows);
    free(results->tails);
    free(results->series);
    coverage_free(&results->coverage);
    files_free(&results->files);
    packer_free(&results->packer);
    catalogue_free(&results->catalogue);
    index_free(&results->texts);
}
