#include "compare/cautions.h"

#include "base/memory.h"
#include "verify/scalars.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { BUS_BOUND_PERCENT = 70 };

/* Adds the row to the group for its series, `topic` and what `key` already holds. */
static void add_to_group(struct row_groups *groups, const struct result *row, const char *topic,
                         size_t topic_bytes) {
    size_t number;
    key_add(&groups->key, &row->series, sizeof row->series);
    size_t topic_at = groups->key.bytes;
    key_add(&groups->key, topic, topic_bytes);
    if (index_add_key(&groups->index, &groups->key, &number)) {
        groups->all = grow(groups->all, groups->count++, sizeof *groups->all);
        groups->all[number] =
            (struct row_group){.topic = index_key(&groups->index, number) + topic_at};
    }
    struct row_group *into = &groups->all[number];
    if (into->count < LISTED_CASES)
        into->first[into->count] = row;
    if (row->percent_of_limit > into->most_percent)
        into->most_percent = row->percent_of_limit;
    into->count++;
}

void row_groups_free(struct row_groups *groups) {
    index_free(&groups->index);
    free(groups->key.text);
    free(groups->all);
}

struct cautions find_cautions(const struct results *results) {
    struct cautions found = {0};
    for (const struct result *row = results->rows; row < results->rows + results->count; row++) {
        for (const char *flag = row->flags_text; *(flag += strspn(flag, " "));) {
            size_t bytes = strcspn(flag, " ");
            enum row_flag known = row_flag_named(flag, bytes);
            if (known == ROW_FLAG_COUNT || row_flag_infos[known].caution)
                add_to_group(&found.flagged, row, flag, bytes);
            flag += bytes;
        }
        if (*row->message && is_comparable(row))
            add_to_group(&found.remarks, row, row->message, strlen(row->message));
        if (strncmp(row->limit, "bus", 3) == 0 && row->percent_of_limit >= BUS_BOUND_PERCENT)
            add_to_group(&found.bus_bound, row, (const char *)&row->conditions->order,
                         sizeof(size_t));
    }
    return found;
}

bool is_harmless(const struct result *row) {
    return row->status == STATUS_UNSUPPORTED || row->status == STATUS_SKIPPED;
}

struct row_groups find_failures(const struct results *results) {
    struct row_groups failures = {0};
    /* The serious ones come first, so that they are not among those left to the CSV. */
    for (int harmless = 0; harmless < 2; harmless++)
        for (size_t i = 0; i < results->count; i++) {
            const struct result *row = &results->rows[i];
            if (row->good || harmless != is_harmless(row))
                continue;
            /* Messages that differ only in their figures are one failure; the first speaks. */
            for (const char *at = row->message; *at; at++)
                if (!strchr("0123456789.+-", *at))
                    key_add(&failures.key, at, 1);
            key_add(&failures.key, &row->conditions->order, sizeof(size_t));
            add_to_group(&failures, row, row->status_text, strlen(row->status_text));
        }
    return failures;
}

/* Series whose error is several times that of their rivals. */

static int by_value(const void *a, const void *b) {
    return ORDER(*(const double *)a, *(const double *)b);
}

/* A rival that is closer than one rounding was lucky, as it can be with a few points. */
static double least_error(const struct conditions *conditions) {
    for (unsigned i = 0; axis_infos[AXIS_PRECISION].choices[i]; i++)
        if (strcmp(axis_infos[AXIS_PRECISION].choices[i], conditions->value[AXIS_PRECISION]) == 0)
            return type_epsilon(1u << i) / 2;
    return INFINITY;
}

static bool has_error(const struct result *row) {
    return is_comparable(row) && row->error_l2 >= 0;
}

static void weigh_case(struct inaccuracy *by_series, const struct joined_case *joined,
                       double *errors) {
    size_t count = 0;
    for (size_t i = 0; i < joined->row_count; i++)
        if (has_error(joined->rows[i]))
            errors[count++] = joined->rows[i]->error_l2;
    if (count < 2)
        return;
    qsort(errors, count, sizeof *errors, by_value);
    /* For any row above it, this is the lower median of the others. */
    double usual = fmax(errors[(count - 2) / 2], least_error(joined->conditions));
    for (size_t i = 0; i < joined->row_count; i++) {
        const struct result *row = joined->rows[i];
        if (!has_error(row) || row->conditions != joined->conditions)
            continue;
        struct inaccuracy *own = &by_series[row->series];
        double factor = row->error_l2 / usual;
        own->of++;
        own->cases += factor >= SEVERAL_TIMES;
        if (factor > own->factor) {
            own->factor = factor;
            own->worst = row;
        }
    }
}

static int by_factor(const void *left, const void *right, void *series) {
    const struct inaccuracy *a = left, *b = right;
    const struct series *all = series;
    int order = ORDER(b->factor, a->factor);
    return order ? order : strcmp(all[a->worst->series].name, all[b->worst->series].name);
}

struct inaccuracy *find_inaccuracies(const struct comparison *comparison, size_t *count) {
    const struct results *results = &comparison->results;
    struct inaccuracy *found = allocate(results->series_count, sizeof *found);
    double *errors = allocate(results->series_count, sizeof *errors);
    for (size_t i = 0; i < comparison->cases.count; i++)
        weigh_case(found, &comparison->cases.all[i], errors);
    free(errors);
    *count = 0;
    for (size_t i = 0; i < results->series_count; i++)
        if (found[i].cases)
            found[(*count)++] = found[i];
    qsort_r(found, *count, sizeof *found, by_factor, results->series);
    return found;
}

/* Processors that were only ever given one of their cores. */

struct candidate {
    const struct series *series;
    bool has_threads;
    double gflops;
};

static struct candidate weigh(const struct series *series) {
    struct candidate own = {series, *cell_text(series->about, COLUMN_THREADS_OPTION), 0};
    for (size_t i = 0; i < series->row_count; i++)
        own.gflops = fmax(own.gflops, series->rows[i].gflops);
    return own;
}

static bool is_better(struct candidate a, struct candidate b) {
    if (!b.series || a.has_threads != b.has_threads)
        return !b.series || a.has_threads;
    return a.gflops != b.gflops ? a.gflops > b.gflops : strcmp(a.series->name, b.series->name) < 0;
}

static int by_hardware(const void *left, const void *right) {
    const struct idle_cores *a = left, *b = right;
    return strcmp(a->series->hardware, b->series->hardware);
}

struct idle_cores *find_idle_cores(const struct results *results, size_t *count) {
    struct candidate *best = allocate(results->hardware_count, sizeof *best);
    bool *used_more = allocate(results->hardware_count, sizeof *used_more);
    struct idle_cores *found = allocate(results->hardware_count, sizeof *found);
    for (size_t i = 0; i < results->series_count; i++) {
        const struct series *series = &results->series[i];
        double threads = cell_number(series->about, COLUMN_THREADS);
        if (series->claim || !series->host)
            continue;
        used_more[series->hardware_number] |= threads > 1;
        struct candidate own = weigh(series);
        if (threads == 1 && cell_number(series->about, COLUMN_CORES) > 1 && own.gflops > 0 &&
            is_better(own, best[series->hardware_number]))
            best[series->hardware_number] = own;
    }
    *count = 0;
    for (size_t i = 0; i < results->hardware_count; i++)
        if (best[i].series && !used_more[i])
            found[(*count)++] = (struct idle_cores){
                best[i].series, cell_text(best[i].series->about, COLUMN_THREADS_OPTION)};
    qsort(found, *count, sizeof *found, by_hardware);
    free(best);
    free(used_more);
    return found;
}

/* Libraries that were built without instructions that their processor has. */

static bool was_timed(const struct series *series) {
    for (size_t i = 0; i < series->row_count; i++)
        if (series->rows[i].good)
            return true;
    return false;
}

const struct series **find_modest_builds(const struct results *results, size_t *count) {
    const struct series **found = allocate(results->series_count, sizeof(struct series *));
    struct index groups = {0};
    struct key key = {0};
    size_t group_count = 0, group;
    for (size_t i = 0; i < results->series_count; i++) {
        const struct series *series = &results->series[i];
        bool modest = *cell_text(series->about, COLUMN_UNUSED_INSTRUCTIONS);
        if (series->claim || !was_timed(series))
            continue;
        key_add(&key, &series->hardware_number, sizeof series->hardware_number);
        key_add_text(&key, cell_text(series->about, COLUMN_BACKEND));
        if (index_add_key(&groups, &key, &group))
            found[group_count++] = series;
        if (!modest)
            found[group] = NULL;
    }
    *count = 0;
    for (size_t i = 0; i < group_count; i++)
        if (found[i])
            found[(*count)++] = found[i];
    index_free(&groups);
    free(key.text);
    return found;
}
