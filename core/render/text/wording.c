#include "render/text/wording.h"

#include "base/memory.h"
#include "base/text.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

struct phrase figure_phrase(double value) {
    struct phrase phrase;
    double size = fabs(value);
    phrase.text[0] = '\0';
    if (size >= 0.9995 && size < 1e15)
        APPEND("%.*f", size < 9.995 ? 2 : size < 99.95 ? 1 : 0, value);
    else if (!isnan(value))
        APPEND(size == 0 ? "%g" : "%#.3g", value);
    return phrase;
}

struct phrase time_phrase(double time_us) {
    static const char *const units[] = {"ns", "us", "ms", "s"};
    double value = time_us * 1000;
    size_t unit = 0;
    for (; unit < 3 && value >= 999.5; unit++)
        value /= 1000;
    struct phrase phrase = figure_phrase(value);
    if (!isnan(value))
        APPEND(" %s", units[unit]);
    return phrase;
}

struct phrase batch_phrase(uint64_t batch) {
    struct phrase phrase = {"?"};
    if (batch)
        snprintf(phrase.text, sizeof phrase.text, "%" PRIu64, batch);
    return phrase;
}

struct phrase case_phrase(const struct size *size, uint64_t batch) {
    struct phrase phrase = {""};
    APPEND("%s x %s", size->points ? size->text : "?", batch_phrase(batch).text);
    return phrase;
}

struct phrase batching_phrase(uint64_t rank, uint64_t batching) {
    struct phrase phrase = {""};
    if (rank > 1)
        APPEND("%" PRIu64 "D, ", rank);
    if (batching == SLIDING)
        APPEND("constant total points");
    else
        APPEND("batch %s", batching ? batch_phrase(batching).text : "not stated");
    return phrase;
}

const char *family_name(enum family family) {
    static const char *const names[] = {"powers of two", "smooth sizes",
                                        "sizes with a prime factor above 7"};
    return names[family];
}

struct phrase value_phrase(const struct conditions *conditions, enum axis axis) {
    const struct axis_info *info = &axis_infos[axis];
    const char *value = conditions->value[axis], *after = info->unit ? info->unit : info->noun;
    struct phrase phrase = {""};
    APPEND("%s%s%s", value, after ? " " : "", after ? after : "");
    if (axis == AXIS_PLACEMENT)
        APPEND(" %splace", strcmp(value, "out") == 0 ? "of " : "");
    return phrase;
}

/* Appends each value of this role that is stated and not usual, apart from that of `told`. */
static struct phrase add_values(struct phrase phrase, const struct conditions *conditions,
                                enum axis_role role, enum axis told, const char *before) {
    for (enum axis c = 0; c < AXIS_COUNT; c++)
        if (axis_infos[c].role == role && c != told && *conditions->value[c] &&
            !condition_is_usual(conditions, c))
            APPEND("%s%s", before, value_phrase(conditions, c).text);
    return phrase;
}

static struct phrase transform_phrase_but(const struct conditions *conditions, enum axis told) {
    struct conditions rest = *conditions;
    struct phrase phrase = {""};
    rest.value[AXIS_KIND] = "";
    APPEND("%s", *conditions->value[AXIS_KIND] ? conditions->value[AXIS_KIND] : "FFT");
    phrase = add_values(phrase, &rest, ROLE_PROBLEM, told, " ");
    if (!*conditions->value[AXIS_PLACEMENT])
        APPEND(" (placement not stated)");
    return phrase;
}

struct phrase transform_phrase(const struct conditions *conditions) {
    return transform_phrase_but(conditions, AXIS_COUNT);
}

struct phrase work_phrase(const struct conditions *conditions) {
    return add_values((struct phrase){""}, conditions, ROLE_WORK, AXIS_COUNT, ", ");
}

struct phrase operation_phrase(const struct conditions *conditions) {
    struct phrase phrase = transform_phrase(conditions);
    APPEND("%s", work_phrase(conditions).text);
    return phrase;
}

struct phrase io_phrase(const struct conditions *conditions) {
    struct phrase phrase = {""};
    APPEND("%s", *conditions->value[AXIS_IO] ? conditions->value[AXIS_IO] : "I/O not stated");
    return add_values(phrase, conditions, ROLE_TRANSFER, AXIS_IO, " ");
}

struct phrase conditions_phrase_but(const struct conditions *conditions, enum axis told,
                                    bool with_io) {
    struct phrase phrase = transform_phrase_but(conditions, told);
    APPEND("%s", work_phrase(conditions).text);
    if (with_io)
        APPEND(", %s", io_phrase(conditions).text);
    return phrase;
}

struct phrase conditions_phrase(const struct conditions *conditions) {
    return conditions_phrase_but(conditions, AXIS_COUNT, true);
}

bool is_pageable(const struct conditions *conditions) {
    return strcmp(conditions->value[AXIS_HOST_MEMORY], "pageable") == 0;
}

struct phrase io_clause(const struct conditions *conditions, bool name_pinned) {
    struct phrase phrase = {""};
    const char *const *value = conditions->value;
    if (conditions->resident)
        APPEND("with data on the device");
    else if (conditions->transfers)
        APPEND("with %s", strcmp(value[AXIS_IO], "input") == 0 ? "the upload" : "transfers");
    else
        APPEND("in the %s case", value[AXIS_IO]);
    if (*value[AXIS_HOST_MEMORY] && (name_pinned || strcmp(value[AXIS_HOST_MEMORY], "pinned") != 0))
        APPEND(" from %s memory", value[AXIS_HOST_MEMORY]);
    struct conditions rest = *conditions;
    rest.value[AXIS_HOST_MEMORY] = "";
    return add_values(phrase, &rest, ROLE_TRANSFER, AXIS_IO, " in ");
}

const char *plural(size_t count) {
    return count == 1 ? "" : "s";
}

/* What tables call a series, and how they give ratios. */

/* A name ends in what sets it apart beyond library and hardware: " [old.csv]", " #2". */
static const char *distinction_of(const struct series *series) {
    const char *name = series->name;
    if (strncmp(name, series->library, strlen(series->library)) == 0)
        name += strlen(series->library);
    while (*name && strncmp(name, " [", 2) != 0 && strncmp(name, " #", 2) != 0)
        name++;
    return name;
}

static struct phrase cores_phrase(const struct series *series) {
    const char *cores = cell_text(series->about, COLUMN_CORES);
    struct phrase phrase = {""};
    if (series->claim)
        APPEND("published");
    else if (series->cores_used > 0 && series->nodes > 1)
        APPEND("%.0f cores on %u nodes", series->cores_used, series->nodes);
    else if (series->cores_used > 0 && *cores)
        APPEND("%.0f of %s cores", series->cores_used, cores);
    else if (series->cores_used > 0)
        APPEND("%.0f thread%s", series->cores_used, series->cores_used == 1 ? "" : "s");
    return phrase;
}

static struct phrase describe_hardware(const struct series *series, bool in_brackets) {
    struct phrase phrase = {""}, cores = cores_phrase(series);
    APPEND("%s", series->hardware);
    if (*cores.text)
        APPEND(in_brackets ? " (%s)" : ", %s", cores.text);
    text_mend(phrase.text);
    return phrase;
}

struct phrase machine_phrase(const struct series *series) {
    return describe_hardware(series, true);
}

void headings_add(struct headings *headings, const char *heading, char align) {
    text_append(headings->header, sizeof headings->header, "%s%s", *headings->align ? "|" : "",
                heading);
    text_append(headings->align, sizeof headings->align, "%c", align);
}

void add_series_headings(struct headings *headings, const struct results *results) {
    headings_add(headings, "library", 'l');
    if (!results->same_cores)
        headings_add(headings, results->hardware_count > 1 ? "hardware" : "on", 'l');
}

void add_series_cells(struct document *document, const struct results *results, size_t number) {
    const struct series *series = &results->series[number];
    char *library = text_format("%s%s", *series->library ? series->library : "not stated",
                                distinction_of(series));
    document_cell(document, library);
    if (!results->same_cores)
        document_cell(document, results->hardware_count > 1
                                    ? describe_hardware(series, series->claim).text
                                    : cores_phrase(series).text);
    free(library);
}

struct phrase speed_phrase(double speedup) {
    struct phrase phrase = figure_phrase(speedup < 1 ? 1 / speedup : speedup);
    if (isnan(speedup))
        return (struct phrase){"-"};
    APPEND("x %s", strcmp(phrase.text, "1.00") == 0 ? "as fast"
                   : speedup < 1                    ? "slower"
                                                    : "faster");
    return phrase;
}

struct phrase speed_interval_phrase(struct ratio speedup) {
    struct ratio shown = speedup.value < 1 ? ratio_inverse(speedup) : speedup;
    return shown.low < shown.high ? range_phrase(shown.low, shown.high) : (struct phrase){""};
}

struct phrase ratio_phrase(double ratio) {
    struct phrase phrase = {""};
    if (!(ratio < 0.0995))
        return figure_phrase(ratio);
    APPEND("%#.2g", ratio);
    return phrase;
}

struct phrase range_phrase(double low, double high) {
    /* An exponent's minus would read as the range's dash. */
    struct phrase phrase = low < 1e-4 && high >= 1e-4 ? (struct phrase){"0"} : ratio_phrase(low),
                  end = ratio_phrase(high);
    if (strcmp(phrase.text, end.text) != 0)
        APPEND("-%s", end.text);
    return phrase;
}

struct phrase count_phrase(size_t count) {
    struct phrase phrase = {""};
    APPEND("%zu", count);
    return phrase;
}

/* What curves are called. */

const char *timing_remark(const struct result *row) {
    if (row->timing <= TIMING_MEDIAN)
        return "";
    return row->timing == TIMING_BEST_OF ? ", best-of" : ", single-shot";
}

char **panel_names(struct panel panel, const struct results *results) {
    char **names = allocate(panel.count, sizeof *names);
    bool operations = false, batchings = false;
    for (size_t i = 1; i < panel.count; i++) {
        const struct result *a = panel.curves[0].rows[0], *b = panel.curves[i].rows[0];
        operations |= a->conditions->operation != b->conditions->operation;
        batchings |= batching_of(a) != batching_of(b) || a->size->rank != b->size->rank;
    }
    for (size_t i = 0; i < panel.count; i++) {
        const struct result *row = panel.curves[i].rows[0];
        const struct series *series = &results->series[row->series];
        char rest[3 * sizeof(struct phrase)] = "";
        if (operations)
            text_append(rest, sizeof rest, ", %s", operation_phrase(row->conditions).text);
        if (!series->host || !row->conditions->resident)
            text_append(rest, sizeof rest, ", %s", io_phrase(row->conditions).text);
        if (batchings)
            text_append(rest, sizeof rest, ", %s",
                        batching_phrase(row->size->rank, batching_of(row)).text);
        const char *remark = "";
        for (size_t j = 0; j < panel.curves[i].count && !*remark; j++)
            remark = timing_remark(panel.curves[i].rows[j]);
        names[i] = text_format("%s%s%s", series->title, rest, remark);
    }
    return names;
}

void panel_free_names(struct panel panel, char **names) {
    for (size_t i = 0; i < panel.count; i++)
        free(names[i]);
    free(names);
}

struct phrase rate_phrase(double rate) {
    static const char *const suffixes[] = {"", "k", "M", "G", "T"};
    struct phrase phrase = {""};
    size_t power = 0;
    for (; power < 4 && rate >= 1000; power++)
        rate /= 1000;
    APPEND("%.10g%s", rate, suffixes[power]);
    return phrase;
}

struct phrase backend_like(const struct usage *usage) {
    struct phrase phrase = {""};
    APPEND("%s", usage->library);
    if (*usage->planner && strncmp(usage->planner, "measure", 7) != 0)
        APPEND(":planner=%.*s", (int)strcspn(usage->planner, "+"), usage->planner);
    if (usage->threads > 0 && strcmp(usage->library, "numpy") != 0)
        APPEND(":%sthreads=%.0f", *usage->planner && usage->threads > 1 ? "force-" : "",
               usage->threads);
    return phrase;
}

struct phrase percent_phrase(double share) {
    struct phrase phrase = {""};
    if (!isnan(share))
        APPEND(share < 0.0005 ? "under 0.1%%" : share < 0.0095 ? "%.1f%%" : "%.0f%%", 100 * share);
    return phrase;
}
