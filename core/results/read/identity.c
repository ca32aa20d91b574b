#include "results/read/identity.h"

#include "base/memory.h"
#include "base/text.h"

#include <stdlib.h>
#include <string.h>

char *options_without(const char *options, const char *key) {
    size_t capacity = strlen(options) + 1;
    char *rest = allocate(capacity, 1);
    for (struct setting one = setting_at(options); one.text; one = setting_after(one))
        if (one.key_bytes != strlen(key) || strncasecmp(one.text, key, one.key_bytes) != 0)
            text_append(rest, capacity, "%s%.*s", *rest ? ":" : "", (int)one.bytes, one.text);
    return rest;
}

/* The threads count, and not whether they were asked for or came by default. */
void key_add_identity(struct key *key, const struct row *row) {
    static const enum column identity[] = {
        COLUMN_LABEL,   COLUMN_BACKEND, COLUMN_DEVICE, COLUMN_MEMORY, COLUMN_THREADS,
        COLUMN_LIBRARY, COLUMN_DRIVER,  COLUMN_CPU,    COLUMN_CORES,  COLUMN_SOURCE,
        COLUMN_PLUGIN,  COLUMN_RANKS,   COLUMN_NODES};
    for (size_t i = 0; i < COUNT_OF(identity); i++)
        key_add_text(key, row->cells[identity[i]]);
    const char *options = row->cells[COLUMN_OPTIONS], *threads = row->cells[COLUMN_THREADS_OPTION];
    char *others =
        options && threads && row->cells[COLUMN_THREADS] ? options_without(options, threads) : NULL;
    key_add_text(key, others ? others : options);
    free(others);
}

bool row_is_claim(const struct row *row) {
    const char *source = row->cells[COLUMN_SOURCE], *status = row->cells[COLUMN_STATUS];
    return (status && status_named(status) == STATUS_PUBLISHED) ||
           (source && strcasecmp(source, "measured") != 0);
}

bool row_is_sharded(const struct row *row) {
    return row->cells[COLUMN_SHARD] && row->cells[COLUMN_SWEEP];
}

bool row_is_anonymous(const struct row *row) {
    char *const *cells = row->cells;
    return cells[COLUMN_RUN] && !cells[COLUMN_DEVICE] && !cells[COLUMN_LIBRARY] &&
           !cells[COLUMN_MEMORY] && !status_has_time(status_named(cells[COLUMN_STATUS]));
}

struct moment moment_of(const struct row *row) {
    const char *date = row->cells[COLUMN_DATE], *place = row->cells[COLUMN_SWEEP_ROW];
    struct moment moment = {.sweep_row = place ? strtoull(place, NULL, 10) : 0};
    TEXT_COPY(moment.date, date ? date : "");
    return moment;
}

int compare_moments(const struct moment *a, const struct moment *b) {
    int order = strcmp(a->date, b->date);
    return order ? order : ORDER(a->sweep_row, b->sweep_row);
}

bool keep_earlier(struct moment *kept, struct moment other) {
    bool earlier = compare_moments(&other, kept) < 0;
    if (earlier)
        *kept = other;
    return earlier;
}
