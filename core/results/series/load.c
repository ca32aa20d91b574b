#include "results/series/load.h"

#include "base/memory.h"
#include "base/text.h"
#include "results/merge/attempts.h"
#include "results/read/tidy.h"
#include "results/series/joining.h"
#include "results/series/naming.h"
#include "sweep/shapes.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* The file and the folder that a series as a whole came from. */

/* How many of a series' cases a file has, and the last of them. */
struct tally {
    size_t cases, last;
};

static size_t shared_bytes(const char *path, size_t most, const char *other) {
    size_t shared = 0;
    while (shared < most && path[shared] == other[shared])
        shared++;
    return shared;
}

/* The longest start of the text, within `bytes`, that ends with one of the marks. */
static size_t up_to_mark(const char *text, size_t bytes, const char *marks) {
    while (bytes && !strchr(marks, text[bytes - 1]))
        bytes--;
    return bytes;
}

/* All of the series' paths start with the first `bytes` of this one. */
static void describe_paths(struct series *series, const char *path, size_t bytes) {
    size_t folder = up_to_mark(path, bytes, "/");
    size_t stem = up_to_mark(path + folder, bytes - folder, "-_. ");
    if (folder)
        series->folder = must(strndup(path, folder));
    if (series->file)
        series->pattern = must(strdup(file_name_of(series->file)));
    else if (stem)
        series->pattern = text_format("%.*s*", (int)stem, path + folder);
}

static void find_origin(struct series *series, const struct result *rows, size_t count,
                        const struct file *files, struct tally *tallies) {
    const char *first = files[rows->file].path;
    size_t cases = 0, bytes = strlen(first);
    for (size_t i = 0; i < count; i++) {
        struct tally *tally = &tallies[rows[i].file];
        cases += !i || compare_cases_of(&rows[i - 1], &rows[i]) != 0;
        if (!tally->cases)
            bytes = shared_bytes(first, bytes, files[rows[i].file].path);
        tally->cases += tally->last != cases;
        tally->last = cases;
    }
    for (size_t i = 0; i < count; i++) {
        const char *path = files[rows[i].file].path;
        if (tallies[rows[i].file].cases == cases &&
            (!series->file || strcmp(path, series->file) < 0))
            series->file = path;
        tallies[rows[i].file] = (struct tally){0};
    }
    describe_paths(series, first, bytes);
}

/* Sets `file`, `folder` and `pattern`. The rows must be sorted, with duplicates still in. */
static void find_origins(struct results *results) {
    struct tally *tallies = allocate(results->files.count, sizeof *tallies);
    const struct result *rows = results->rows;
    for (size_t first = 0, end = 0; first < results->count; first = end) {
        while (end < results->count && rows[end].series == rows[first].series)
            end++;
        find_origin(&results->series[rows[first].series], rows + first, end - first,
                    results->files.all, tallies);
    }
    free(tallies);
}

/* Which rows may lend each other evidence of how much repeats differ. */

/* Completes each row's repeats. The rows must be sorted into their series. */
static void pool_repeats(struct results *results) {
    for (size_t first = 0, length; first < results->count; first += length) {
        struct result *rows = &results->rows[first];
        length = same_conditions_length(results, rows);
        bool on_cpu = series_is_on_cpu(&results->series[rows->series]);
        for (size_t i = 0; i < length; i++) {
            rows[i].repeats->on_cpu = on_cpu;
            rows[i].repeats->like_before = i;
            rows[i].repeats->like_after = length - 1 - i;
        }
    }
}

struct loader {
    struct results *results;
    struct parts parts;
    struct attempts attempts;
    bool packs, has_own;
};

static const char *share(struct results *results, const char *text) {
    static const char empty[] = "";
    return text ? index_key(&results->texts, index_add(&results->texts, text, strlen(text)))
                : empty;
}

static enum timing timing_of(const struct row *row) {
    const char *const *names = column_choices(COLUMN_TIMING), *word = row->cells[COLUMN_TIMING];
    for (unsigned i = 0; word && names[i]; i++)
        if (strcmp(word, names[i]) == 0)
            return TIMING_MEDIAN + i;
    return TIMING_UNKNOWN;
}

static struct result make_result(struct results *results, const struct row *row) {
    char *const *cells = row->cells;
    enum status status = status_named(cells[COLUMN_STATUS]);
    bool good = status_has_time(status);
    struct row_flags flags = {0};
    flags_add_words(&flags, cells[COLUMN_FLAGS] ? cells[COLUMN_FLAGS] : "");
    return (struct result){
        .conditions = catalogue_conditions(&results->catalogue, row),
        .size = catalogue_size(&results->catalogue, row),
        .batch = cells[COLUMN_BATCH] ? strtoull(cells[COLUMN_BATCH], NULL, 10) : 0,
        .status = status,
        .flags = flags.known,
        .status_text = share(results, cells[COLUMN_STATUS]),
        .flags_text = share(results, cells[COLUMN_FLAGS]),
        .message = share(results, cells[COLUMN_MESSAGE]),
        .limit = share(results, cells[COLUMN_LIMIT]),
        .run = share(results, cells[COLUMN_RUN]),
        .error_l2 = spelled_positive(cells[COLUMN_ERROR_L2]),
        .exchange_us = spelled_positive(cells[COLUMN_EXCHANGE_US]),
        .calls = spelled_positive(cells[COLUMN_CALLS]),
        .plan_us = spelled_positive(cells[COLUMN_PLAN_US]),
        .recorded = share(results, cells[COLUMN_RECORDED]),
        .threads_used =
            (uint32_t)fmin(fmax(spelled_value(cells[COLUMN_THREADS_USED]), 0), UINT32_MAX),
        .mean_us = spelled_positive(cells[COLUMN_TIME_MEAN_US]),
        .gflops_per_watt =
            cells[COLUMN_JOULES_PER_TRANSFORM]
                ? row_flops(row) * 1e-9 / spelled_positive(cells[COLUMN_JOULES_PER_TRANSFORM])
                : NAN,
        .time_us = good ? spelled_positive(cells[COLUMN_TIME_US]) : NAN,
        .low_us = spelled_positive(cells[COLUMN_TIME_LOW_US]),
        .high_us = spelled_positive(cells[COLUMN_TIME_HIGH_US]),
        .min_us = spelled_positive(cells[COLUMN_TIME_MIN_US]),
        .latency_us = spelled_positive(cells[COLUMN_LATENCY_US]),
        .gflops = good ? spelled_positive(cells[COLUMN_GFLOPS]) : NAN,
        .percent_of_limit = spelled_positive(cells[COLUMN_PERCENT_OF_LIMIT]),
        .line = (uint32_t)results->count,
        .timing = timing_of(row),
        .good = good};
}

/* A program meets the stalls, so every verdict has to. Returns how many times longer that makes it.
 */
static double count_stalls(struct result *result) {
    result->median_us = result->time_us;
    if (!(result->flags >> ROW_FLAG_STALLS & 1 && result->mean_us > result->time_us))
        return 1;
    double scale = result->mean_us / result->time_us;
    result->time_us = result->mean_us;
    result->low_us *= scale;
    result->high_us *= scale;
    result->gflops /= scale;
    result->percent_of_limit /= scale;
    return scale;
}

static uint32_t keep_tail(struct results *results, const struct row *row) {
    struct tail tail;
    if (!tail_of(row, &tail))
        return 0;
    results->tails = grow(results->tails, results->tail_count, sizeof tail);
    results->tails[results->tail_count++] = tail;
    return (uint32_t)results->tail_count;
}

static bool add_row(const struct file_row *read, size_t file, void *context, struct error *error) {
    struct loader *loader = context;
    struct results *results = loader->results;
    if (results->count == MAX_ROWS)
        return FAIL(error, "more than %d rows; choose some with --where", MAX_ROWS);
    struct result result = make_result(results, &read->row);
    double scale = count_stalls(&result);
    bool baseline = results->files.all[file].baseline,
         reference = results->files.all[file].reference;
    loader->has_own |= !reference && !row_is_claim(&read->row); /* the reference is read last */
    if (reference && loader->has_own)
        result.calls = NAN; /* they are another program's */
    result.file = (uint32_t)file;
    if (!parts_add(&loader->parts, read, file, baseline, &result, error))
        return false;
    attempts_add(&loader->attempts, &read->row, results->count, baseline);
    if (loader->packs && !(result.cells = cells_pack(&results->packer, read, error)))
        return false;
    result.tail = result.good ? keep_tail(results, &read->row) : 0;
    result.repeats = repeats_of(&read->row, scale);
    results->rows = grow(results->rows, results->count, sizeof result);
    results->rows[results->count++] = result;
    return true;
}

static void leave_out_displaced(struct results *results, struct attempts *attempts) {
    bool *displaced = allocate(results->count, sizeof *displaced);
    size_t kept = 0;
    attempts_settle(attempts, results->sources.where, displaced);
    for (size_t i = 0; i < results->count; i++)
        if (displaced[i]) {
            free(results->rows[i].cells);
            free(results->rows[i].repeats);
        } else {
            results->rows[kept++] = results->rows[i];
        }
    results->duplicates = results->count - kept;
    results->count = kept;
    free(displaced);
}

static int compare_places(const struct result *a, const struct result *b) {
    return a->series != b->series ? ORDER(a->series, b->series) : compare_cases_of(a, b);
}

static int by_place_then_merit(const void *left, const void *right) {
    const struct result *a = left, *b = right;
    int order = compare_places(a, b);
    return order ? order : a->good != b->good ? ORDER(b->good, a->good) : ORDER(a->line, b->line);
}

static void sort_rows(struct results *results) {
    size_t kept = 0;
    qsort(results->rows, results->count, sizeof *results->rows, by_place_then_merit);
    find_origins(results);
    for (size_t i = 0; i < results->count; i++) {
        struct result *row = &results->rows[i];
        if (kept && compare_places(&results->rows[kept - 1], row) == 0) {
            free(row->cells);
            free(row->repeats);
            continue;
        }
        struct series *series = &results->series[row->series];
        if (!series->row_count++)
            series->rows = &results->rows[kept];
        results->rows[kept++] = *row;
    }
    results->duplicates += results->count - kept;
    results->count = kept;
}

/* Each size has one batch, and their product is constant but for rounding down. */
static bool slides(const struct result *rows, size_t count) {
    double least = INFINITY, most = 0;
    for (size_t i = 0; i < count; i++) {
        double total = (double)rows[i].batch * (double)rows[i].size->points;
        if (i && rows[i].size == rows[i - 1].size)
            return false;
        least = fmin(least, total);
        most = rows[i].batch > 1 ? fmax(most, total) : most;
    }
    return rows[0].batch != rows[count - 1].batch && most < 2 * least;
}

static void describe_series(struct series *series) {
    const char *options = cell_text(series->about, COLUMN_OPTIONS);
    const char *key = cell_text(series->about, COLUMN_THREADS_OPTION);
    const char *paths = cell_text(series->about, COLUMN_PATHS);
    double threads = cell_number(series->about, COLUMN_THREADS);
    char *given = text_format("%s=", key);
    series->all_cores_by_default = series->host && *key && threads > 1 && !strstr(options, given) &&
                                   !strstr(options, "force-threads=");
    series->options = series->all_cores_by_default
                          ? text_format("%s%s%sall", options, *options ? ":" : "", given)
                          : must(strdup(options));
    free(given);
    series->paths = *paths ? must(strdup(paths)) : NULL;
    series->cores_used = series_is_on_cpu(series) ? threads : NAN;
    for (size_t i = 0; i < series->row_count; i++)
        if (series->rows[i].threads_used > series->cores_used)
            series->cores_used = series->rows[i].threads_used;
    series->ranks = (unsigned)fmin(fmax(cell_number(series->about, COLUMN_RANKS), 0), MAX_RANKS);
    series->nodes =
        (unsigned)fmin(fmax(cell_number(series->about, COLUMN_NODES), 0), series->ranks);
    series->cores_used *= fmax(series->ranks, 1);
}

bool results_load(struct results *results, struct error *error) {
    struct loader loader = {.results = results, .packs = results->packer.extras};
    for (size_t i = 0; i < COLUMN_COUNT; i++)
        loader.packs |= results->packer.known[i];
    bool loaded =
        (results->files.count || sources_list(&results->sources, &results->files, error)) &&
        sources_scan(&results->sources, &results->files, &results->coverage, add_row, &loader,
                     error) &&
        (results->count || FAIL(error, "%s has no results", results->sources.paths[0]));
    if (loaded) {
        leave_out_displaced(results, &loader.attempts);
        parts_join(&loader.parts, results);
    }
    attempts_free(&loader.attempts);
    parts_free(&loader.parts);
    if (!loaded)
        return false;
    catalogue_rank(&results->catalogue);
    sort_rows(results);
    for (size_t first = 0, length; first < results->count; first += length) {
        length = same_conditions_length(results, &results->rows[first]);
        bool sliding = slides(&results->rows[first], length);
        for (size_t i = first; i < first + length; i++)
            results->rows[i].sliding = sliding;
    }
    pool_repeats(results);
    for (struct series *series = results->series; series < results->series + results->series_count;
         series++) {
        series->installed = results->files.all[series->first_file].reference;
        series->reference = loader.has_own && series->installed;
        describe_series(series);
    }
    series_name_all(results);
    return true;
}
