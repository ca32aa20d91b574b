#include "compare/baseline.h"

#include "base/memory.h"
#include "base/text.h"
#include "results/series/joining.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* Where there are several baselines: which of them each other series is set against. */

enum { MOST_CANDIDATES = 64, OPTIONS_BUT_NAME = COLUMN_COUNT + 1, OPTIONS_BUT_THREADS };

enum rule { ANY, THE_ONLY, THE_ONLY_UNUSED };

/* The baselines that are alike in some columns. */
struct class {
    size_t oldest, oldest_unused; /* of a list, through `next` */
    size_t count;
};

struct matcher {
    const struct series *all;
    size_t *next; /* by series */
    bool *used;
};

/* The name never counts. */
static char *options_but(const struct series *series, size_t which) {
    char *unnamed = options_without(series->options, "name");
    const char *key = cell_text(series->about, COLUMN_THREADS_OPTION);
    char *rest = options_without(unnamed, which == OPTIONS_BUT_THREADS ? key : "");
    free(unnamed);
    return rest;
}

/* `likeness` ends with COLUMN_NONE. A spreadsheet may have changed the letter case. */
static void key_add_likeness(struct key *key, const struct series *series, const size_t *likeness) {
    for (; *likeness != COLUMN_NONE; likeness++) {
        char *options = *likeness > COLUMN_NONE ? options_but(series, *likeness) : NULL;
        size_t at = key->bytes;
        key_add_text(key, options ? options : cell_text(series->about, *likeness));
        text_lower(key->text + at);
        free(options);
    }
}

static size_t count_shared_cases(const struct series *a, const struct series *b) {
    size_t shared = 0;
    for (size_t i = 0, j = 0; i < a->row_count && j < b->row_count;) {
        int order = compare_cases_of(&a->rows[i], &b->rows[j]);
        shared += order == 0;
        i += order <= 0;
        j += order >= 0;
    }
    return shared;
}

/* The one whose cases are most like those of the series; among equals, the oldest. */
static size_t find_closest(const struct matcher *matcher, const struct series *series, size_t first,
                           bool unused) {
    size_t closest = NOT_FOUND, tried = 0;
    double most = 0;
    for (size_t i = first; i != NOT_FOUND && most < 1 && tried++ < MOST_CANDIDATES;
         i = matcher->next[i]) {
        size_t shared =
            unused && matcher->used[i] ? 0 : count_shared_cases(series, &matcher->all[i]);
        double share =
            (double)shared / (double)(series->row_count + matcher->all[i].row_count - shared);
        if (share > most) {
            most = share;
            closest = i;
        }
    }
    return closest;
}

/* Each baseline is taken once before any is taken again, so that a copy matches one to one. */
static size_t choose(const struct matcher *matcher, struct class *class,
                     const struct series *series) {
    while (class->oldest_unused != NOT_FOUND && matcher->used[class->oldest_unused])
        class->oldest_unused = matcher->next[class->oldest_unused];
    size_t chosen = find_closest(matcher, series, class->oldest_unused, true);
    if (chosen == NOT_FOUND)
        chosen = find_closest(matcher, series, class->oldest, false);
    matcher->used[chosen = chosen == NOT_FOUND ? class->oldest : chosen] = true;
    return chosen;
}

static size_t match_on(struct baselines *baselines, const struct results *results,
                       const size_t *likeness, enum rule rule) {
    size_t count = results->series_count, *by_age = allocate(count, sizeof *by_age), matched = 0;
    struct matcher matcher = {results->series, allocate(count, sizeof(size_t)),
                              allocate(count, sizeof(bool))};
    struct class *classes = allocate(count, sizeof *classes);
    struct index index = {0};
    struct key key = {0};
    for (size_t i = 0; i < count; i++) {
        by_age[results->series[i].age] = i;
        if (baselines->baseline_of[i] != NOT_FOUND)
            matcher.used[baselines->baseline_of[i]] = true;
    }
    for (size_t age = count, number; age-- > 0;) {
        size_t i = by_age[age];
        if (!baselines->is_baseline[i] || (rule == THE_ONLY_UNUSED && matcher.used[i]))
            continue;
        key_add_likeness(&key, &results->series[i], likeness);
        matcher.next[i] = index_add_key(&index, &key, &number) ? NOT_FOUND : classes[number].oldest;
        classes[number] = (struct class){i, i, classes[number].count + 1};
    }
    for (size_t age = 0; age < count; age++) {
        size_t i = by_age[age];
        if (baselines->is_baseline[i] || baselines->baseline_of[i] != NOT_FOUND)
            continue;
        key_add_likeness(&key, &results->series[i], likeness);
        size_t number = index_find(&index, key.text, key.bytes);
        key.bytes = 0;
        if (number != NOT_FOUND && (rule == ANY || classes[number].count == 1)) {
            baselines->baseline_of[i] = choose(&matcher, &classes[number], &results->series[i]);
            matched++;
        }
    }
    void *owned[] = {by_age, matcher.next, matcher.used, classes, key.text};
    for (size_t i = 0; i < COUNT_OF(owned); i++)
        free(owned[i]);
    index_free(&index);
    return matched;
}

/* Each gives a baseline to series that have none yet, and returns to how many. */
/* The only baseline of its own run. */
static size_t match_within_runs(struct baselines *baselines, const struct results *results) {
    return match_on(baselines, results, (size_t[]){COLUMN_RUN, COLUMN_NONE}, THE_ONLY);
}

/* Each round asks for one column fewer, down to the first `fewest`. */
static size_t match_by_likeness(struct baselines *baselines, const struct results *results,
                                size_t options, size_t fewest) {
    size_t likeness[] = {COLUMN_BACKEND, options,        COLUMN_DEVICE,  COLUMN_SOURCE,
                         COLUMN_THREADS, COLUMN_OPTIONS, COLUMN_ENTRY,   COLUMN_LABEL,
                         COLUMN_CPU,     COLUMN_CORES,   COLUMN_MACHINE, COLUMN_LIBRARY,
                         COLUMN_DRIVER,  COLUMN_PLUGIN,  COLUMN_RUN,     COLUMN_NONE};
    size_t matched = 0;
    for (size_t asked = COUNT_OF(likeness) - 1; asked >= fewest; asked--) {
        likeness[asked] = COLUMN_NONE;
        matched += match_on(baselines, results, likeness, ANY);
    }
    return matched;
}

/* The same backend with the same options, and as much more in common as can be found. */
static size_t match_counterparts(struct baselines *baselines, const struct results *results) {
    const size_t least[] = {COLUMN_BACKEND, OPTIONS_BUT_THREADS, COLUMN_NONE};
    size_t matched = match_by_likeness(baselines, results, OPTIONS_BUT_THREADS, 5);
    matched += match_by_likeness(baselines, results, OPTIONS_BUT_NAME, 2);
    return matched + match_on(baselines, results, least, THE_ONLY_UNUSED);
}

/* The only baseline of the same backend, if nothing else was set against that. */
static size_t match_changed_options(struct baselines *baselines, const struct results *results) {
    return match_on(baselines, results, (size_t[]){COLUMN_BACKEND, COLUMN_NONE}, THE_ONLY_UNUSED);
}

bool check_baseline_is_whole(const struct baselines *baselines, const struct results *results,
                             struct error *error) {
    static const size_t likeness[] = {COLUMN_BACKEND, OPTIONS_BUT_NAME, COLUMN_DEVICE, COLUMN_NONE};
    struct index kinds = {0}, cases = {0};
    struct key key = {0};
    const struct result **holders = allocate(results->count, sizeof(struct result *)),
                        *twice = NULL, *held = NULL;
    for (int others = 0; others < 2; others++)
        for (size_t i = 0, kind, number; !twice && i < results->series_count; i++) {
            const struct series *series = &results->series[i];
            if (baselines->is_baseline[i] == others || series->claim)
                continue;
            size_t own = baselines->baseline_of[i];
            key_add_likeness(&key, own == NOT_FOUND ? series : &results->series[own], likeness);
            index_add_key(&kinds, &key, &kind);
            for (const struct result *row = series->rows;
                 !twice && row < series->rows + series->row_count; row++) {
                key_add_case(&key, kind, row);
                if (index_add_key(&cases, &key, &number))
                    holders[number] = row;
                held = holders[number];
                if (!baselines->is_baseline[held->series] && held->file != row->file)
                    twice = row;
            }
        }
    free(holders);
    free(key.text);
    index_free(&kinds);
    index_free(&cases);
    return !twice || FAIL(error,
                          "%s and %s both have %s at size %s, which %s lacks; say which files are "
                          "old, with --baseline for each",
                          results->files.all[held->file].path, results->files.all[twice->file].path,
                          results->series[twice->series].library, twice->size->text,
                          results->sources.paths[0]);
}

enum { LISTED_NAMES = 8 };

/* The ways in which a word can name a series. The first that fits any series is used. */
enum way {
    BY_FILE,
    BY_NAME,
    BY_LABEL,
    BY_SPEC,
    BY_BACKEND,
    BY_LIBRARY,
    BY_ENTRY,
    BY_DEVICE,
    BY_PART,
    WAY_COUNT
};

/* "fftw:threads=all on AMD EPYC", with or without the options. */
static bool is_on_device(const struct series *series, const char *word) {
    const char *backend = cell_text(series->about, COLUMN_BACKEND);
    const char *options = cell_text(series->about, COLUMN_OPTIONS);
    char *spelled =
        text_format("%s%s%s on %s", backend, strchr(word, ':') ? ":" : "",
                    strchr(word, ':') ? options : "", cell_text(series->about, COLUMN_DEVICE));
    bool same = strcasecmp(word, spelled) == 0;
    free(spelled);
    return same;
}

static bool is_named(const struct series *series, enum way way, const char *word) {
    const char *backend = cell_text(series->about, COLUMN_BACKEND);
    size_t length = strlen(backend);
    switch (way) {
    case BY_FILE:
        return series->file && strcmp(word, file_name_of(series->file)) == 0;
    case BY_LIBRARY:
        return strcasecmp(file_name_of(word), series->library) == 0;
    case BY_DEVICE:
        return strcasecmp(word, series->hardware) == 0 || is_on_device(series, word);
    case BY_NAME:
        return strcasecmp(word, series->name) == 0 || strcasecmp(word, series->title) == 0;
    case BY_LABEL:
        return strcmp(word, cell_text(series->about, COLUMN_LABEL)) == 0;
    case BY_SPEC:
        return strncasecmp(word, backend, length) == 0 && (!word[length] || word[length] == ':') &&
               strcasecmp(word + length + (word[length] == ':'),
                          cell_text(series->about, COLUMN_OPTIONS)) == 0;
    case BY_BACKEND:
        return strcasecmp(word, backend) == 0;
    case BY_ENTRY:
        return strcmp(word + (*word == '#'), cell_text(series->about, COLUMN_ENTRY)) == 0;
    default:
        return strcasestr(series->name, word) ||
               strcasestr(cell_text(series->about, COLUMN_DEVICE), word);
    }
}

/* WAY_COUNT if it names none. */
static enum way way_of(const struct results *results, const char *word) {
    for (enum way way = 0; *word && way < WAY_COUNT; way++)
        for (size_t i = 0; i < results->series_count; i++)
            if (is_named(&results->series[i], way, word))
                return way;
    return WAY_COUNT;
}

bool names_a_series(const struct results *results, const char *word) {
    return way_of(results, word) < BY_DEVICE;
}

static bool refuse(const struct results *results, const bool *only, struct error *error) {
    size_t listed = 0;
    for (size_t i = 0; i < results->series_count && listed <= LISTED_NAMES; i++)
        if (!only || only[i]) {
            bool more = listed++ == LISTED_NAMES;
            error_set(error, more ? "%s%s..." : "%s%s'%s'", error->text, listed > 1 ? ", " : " ",
                      results->series[i].name);
        }
    return false;
}

static void start(struct baselines *baselines, const struct results *results) {
    baselines->is_baseline = allocate(results->series_count, sizeof(bool));
    baselines->baseline_of = allocate(results->series_count, sizeof(size_t));
    for (size_t i = 0; i < results->series_count; i++) {
        baselines->is_baseline[i] = results->series[i].in_baseline_file;
        baselines->baseline_of[i] = NOT_FOUND;
    }
}

static size_t count_marked(const struct baselines *baselines, const struct results *results) {
    size_t marked = 0;
    for (size_t i = 0; i < results->series_count; i++)
        marked += baselines->is_baseline[i];
    return marked;
}

static bool mark_named(struct baselines *baselines, const struct results *results, enum way way,
                       const char *word, struct error *error) {
    if (way == WAY_COUNT) {
        error_set(error, "--baseline '%s' is no backend, label, file or entry here; choose from",
                  word);
        return refuse(results, NULL, error);
    }
    /* Measured series come first. `cufft` means ours, not the claims about it as well. */
    bool measured = false;
    for (size_t i = 0; i < results->series_count; i++) {
        const struct series *series = &results->series[i];
        if (is_named(series, way, word) && !(measured && series->claim && way != BY_FILE)) {
            baselines->is_baseline[i] = true;
            measured |= !series->claim;
        }
    }
    return true;
}

static void set_all_against_the_one(struct baselines *baselines, const struct results *results) {
    size_t only = 0;
    while (!baselines->is_baseline[only])
        only++;
    for (size_t i = 0; i < results->series_count; i++)
        baselines->baseline_of[i] = i == only ? NOT_FOUND : only;
}

bool baselines_choose(struct baselines *baselines, const struct results *results,
                      char *const *names, size_t name_count, bool gate, struct error *error) {
    bool whole_runs = true;
    start(baselines, results);
    for (size_t i = 0; i < name_count; i++) {
        enum way way = way_of(results, names[i]);
        whole_runs &= way == BY_FILE || way == BY_LABEL;
        if (!mark_named(baselines, results, way, names[i], error))
            return false;
    }
    size_t marked = count_marked(baselines, results);
    if (!marked)
        return FAIL(error, "the baseline has no results");
    /* A gate sets a backend against its old self: no other stands in for one that is gone. */
    if (gate && whole_runs) {
        match_counterparts(baselines, results);
        match_changed_options(baselines, results);
        return true;
    }
    if (marked == 1) {
        set_all_against_the_one(baselines, results);
        return true;
    }
    size_t matched = match_within_runs(baselines, results);
    if (matched + match_counterparts(baselines, results))
        return true;
    error_set(error, "--baseline fits %zu series; name one of", marked);
    return refuse(results, baselines->is_baseline, error);
}

bool baselines_choose_first_entry(struct baselines *baselines, const struct results *results,
                                  struct error *error) {
    const struct series *all = results->series;
    double first = NAN;
    bool sharded = true;
    start(baselines, results);
    for (size_t i = 0; i < results->series_count; i++)
        first = fmin(first, cell_number(all[i].about, COLUMN_ENTRY));
    for (size_t i = 0; i < results->series_count; i++) {
        baselines->is_baseline[i] = cell_number(all[i].about, COLUMN_ENTRY) == first;
        sharded &= *cell_text(all[i].about, COLUMN_SHARD) != '\0';
    }
    return ((sharded || count_marked(baselines, results) == 1) &&
            match_within_runs(baselines, results)) ||
           FAIL(error, "--fail-on-regression needs an old and a new file, one run of an old and a "
                       "new entry, or --baseline");
}

void baselines_free(struct baselines *baselines) {
    free(baselines->is_baseline);
    free(baselines->baseline_of);
}
