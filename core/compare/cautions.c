#include "compare/cautions.h"

#include "base/memory.h"
#include "compare/ratio.h"

#include <stdlib.h>
#include <string.h>

enum { BUS_BOUND_PERCENT = 70, DISTURBED_PERCENT = 10 };

/* Adds the row to the group for `topic` and what `key` already holds. */
static void add_to_group(struct row_groups *groups, const struct result *row, const char *topic,
                         size_t topic_bytes) {
    size_t number;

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
    if ((!into->latest || into->latest->series != row->series) &&
        into->series_count++ < LISTED_CASES)
        into->firsts_by_series[into->series_count - 1] = row;
    into->latest = row;
    into->count++;
}

static void add_by_series(struct row_groups *groups, const struct result *row, const char *topic,
                          size_t topic_bytes) {
    key_add(&groups->key, &row->series, sizeof row->series);
    add_to_group(groups, row, topic, topic_bytes);
}

void row_groups_free(struct row_groups *groups) {
    index_free(&groups->index);
    free(groups->key.text);
    free(groups->all);
}

size_t disturbed_rows(const struct series *series) {
    size_t count = 0;
    for (size_t i = 0; i < series->row_count; i++)
        count += was_disturbed(&series->rows[i]);
    return 100 * count >= DISTURBED_PERCENT * series->row_count ? count : 0;
}

struct cautions find_cautions(const struct results *results) {
    struct cautions found = {0};
    bool often_disturbed = false;
    for (const struct result *row = results->rows; row < results->rows + results->count; row++) {
        const struct series *series = &results->series[row->series];
        if (row == series->rows)
            often_disturbed = disturbed_rows(series);
        for (const char *flag = row->flags_text; *(flag += strspn(flag, " "));) {
            size_t bytes = strcspn(flag, " ");
            enum row_flag known = row_flag_named(flag, bytes);
            /* These may change the verdict, and so get a warning. */
            bool warned =
                !series->installed &&
                (known == ROW_FLAG_STALLS ||
                 (often_disturbed && (known == ROW_FLAG_BUSY || known == ROW_FLAG_THROTTLED)));
            if (known == ROW_FLAG_COUNT || (row_flag_infos[known].caution && !warned))
                add_to_group(&found.flagged, row, flag, bytes);
            flag += bytes;
        }
        if (*row->message && is_comparable(row))
            add_by_series(&found.remarks, row, row->message, strlen(row->message));
        if (strncmp(row->limit, "bus", 3) == 0 && row->percent_of_limit >= BUS_BOUND_PERCENT)
            add_by_series(&found.bus_bound, row, (const char *)&row->conditions->order,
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
            add_by_series(&failures, row, row->status_text, strlen(row->status_text));
        }
    return failures;
}
