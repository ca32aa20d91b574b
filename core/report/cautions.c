#include "report/findings.h"

#include "base/memory.h"
#include "report/wording.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_LINES = 40, LISTED_CASES = 3, BUS_BOUND_PERCENT = 70 };

/* Rows of one series that have something in common. */
struct bundle {
    const struct result *first[LISTED_CASES];
    size_t count;
    const char *topic; /* the text that they were bundled by */
    double most_percent;
};

/* Starts zeroed. */
struct bundles {
    struct index index;
    struct key key;
    struct bundle *all;
};

/* Adds the row to the bundle for its series, `topic` and what `key` already holds. */
static void bundle(struct bundles *bundles, const struct result *row, const char *topic,
                   size_t topic_bytes) {
    size_t number;
    key_add(&bundles->key, &row->series, sizeof row->series);
    size_t topic_at = bundles->key.bytes;
    key_add(&bundles->key, topic, topic_bytes);
    if (index_add_key(&bundles->index, &bundles->key, &number)) {
        bundles->all = grow(bundles->all, number, sizeof *bundles->all);
        bundles->all[number] =
            (struct bundle){.topic = index_key(&bundles->index, number) + topic_at};
    }
    struct bundle *into = &bundles->all[number];
    if (into->count < LISTED_CASES)
        into->first[into->count] = row;
    if (row->percent_of_limit > into->most_percent)
        into->most_percent = row->percent_of_limit;
    into->count++;
}

/* Tells each, and leaves the bundles empty. */
static void tell_all(struct document *document, const struct results *results,
                     struct bundles *bundles,
                     void (*tell)(struct document *, const char *title, const struct bundle *)) {
    for (size_t i = 0; i < bundles->index.count && i < MOST_LINES; i++)
        tell(document, results->series[bundles->all[i].first[0]->series].title, &bundles->all[i]);
    if (bundles->index.count > MOST_LINES)
        document_add(document, BLOCK_TEXT, "The CSV has %zu more like these.",
                     bundles->index.count - MOST_LINES);
    index_free(&bundles->index);
    free(bundles->key.text);
    free(bundles->all);
    *bundles = (struct bundles){0};
}

static void list_cases(struct document *document, const struct bundle *bundle) {
    for (size_t i = 0; i < bundle->count && i < LISTED_CASES; i++)
        document_extend(document, "%s%s", i ? ", " : "",
                        case_phrase(bundle->first[i]->size, bundle->first[i]->batch).text);
    if (bundle->count > LISTED_CASES)
        document_extend(document, " and %zu more", bundle->count - LISTED_CASES);
}

static void tell_flag(struct document *document, const char *title, const struct bundle *bundle) {
    static const char *const meanings[][2] = {
        {"noisy", "the interval was still wide at --max-time"},
        {"busy", "other programs were using the machine, so the time may be too long"},
        {"throttled", "the clocks were lowered, so the time may be too long"},
        {"plan-limited", "the planner was stopped early, so a faster plan may exist"},
        {"wisdom", "the plan came from a file, so plan_us leaves out the search"},
        {"one-round", "the time is one batch on each lane, not a steady state"},
        {"zeros", "the timed data was zeros, which may be faster than real data"},
        {"adapted", "the time includes repacking for the library"}};
    document_add(document, BLOCK_WARNING, "%s: %zu row%s flagged %s", title, bundle->count,
                 bundle->count == 1 ? " is" : "s are", bundle->topic);
    for (size_t i = 0; i < COUNT_OF(meanings); i++)
        if (strcmp(bundle->topic, meanings[i][0]) == 0)
            document_extend(document, ": %s", meanings[i][1]);
    document_extend(document, ".");
}

static void tell_bus(struct document *document, const char *title, const struct bundle *bundle) {
    const struct conditions *conditions = bundle->first[0]->conditions;
    bool pageable = is_pageable(conditions);
    document_add(document, BLOCK_TEXT, "%s, %s, reaches up to %.0f%% of %s at ", title,
                 conditions_phrase(conditions).text, bundle->most_percent,
                 pageable ? "the rate of a long pageable transfer" : "the bus's rate");
    list_cases(document, bundle);
    document_extend(document, ". There it is bound by the bus: a faster FFT will not help%s.",
                    pageable ? ", but pinned memory may" : "");
}

static void tell_remark(struct document *document, const char *title, const struct bundle *bundle) {
    document_add(document, BLOCK_TEXT, "%s, %zu row%s: %s", title, bundle->count,
                 plural(bundle->count), bundle->topic);
}

void describe_cautions(struct document *document, const struct results *results) {
    struct bundles flagged = {0}, bound = {0}, remarks = {0};
    for (const struct result *row = results->rows; row < results->rows + results->count; row++) {
        for (const char *flag = row->flags; *(flag += strspn(flag, " "));) {
            size_t bytes = strcspn(flag, " ");
            bundle(&flagged, row, flag, bytes);
            flag += bytes;
        }
        if (*row->message && is_comparable(row))
            bundle(&remarks, row, row->message, strlen(row->message));
        if (strncmp(row->limit, "bus", 3) == 0 && row->percent_of_limit >= BUS_BOUND_PERCENT)
            bundle(&bound, row, (const char *)&row->conditions->order, sizeof(size_t));
    }
    document_add(document, BLOCK_TITLE, "Notes");
    tell_all(document, results, &flagged, tell_flag);
    tell_all(document, results, &bound, tell_bus);
    tell_all(document, results, &remarks, tell_remark);
    if (results->duplicates)
        document_add(document, BLOCK_TEXT, "%zu repeated row%s left out.", results->duplicates,
                     results->duplicates == 1 ? " was" : "s were");
    document_drop_empty(document);
}

static bool is_harmless(const struct result *row) {
    return strcmp(row->status, "unsupported") == 0 || strcmp(row->status, "skipped") == 0;
}

static void tell_failure(struct document *document, const char *title,
                         const struct bundle *bundle) {
    const struct result *row = bundle->first[0];
    document_add(document, is_harmless(row) ? BLOCK_TEXT : BLOCK_WARNING, "%s, %s: %s at ", title,
                 conditions_phrase(row->conditions).text, row->status);
    list_cases(document, bundle);
    document_extend(document, "%s%s", *row->message ? ": " : "", row->message);
}

void describe_failures(struct document *document, const struct results *results) {
    struct bundles failures = {0};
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
            bundle(&failures, row, row->status, strlen(row->status));
        }
    document_add(document, BLOCK_TITLE, "Rows without a time");
    tell_all(document, results, &failures, tell_failure);
    document_drop_empty(document);
}
