#include "results/series/naming.h"

#include "base/memory.h"
#include "base/text.h"
#include "results/read/identity.h"
#include "results/series/hardware.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* Names the library of each series: its backend, with the options that tell series apart. */

enum { MOST_OPTIONS_SHOWN = 8 };

static struct setting first_option(const struct series *series) {
    return setting_at(series->options);
}

static bool same_key(struct setting a, struct setting b) {
    return a.key_bytes == b.key_bytes && memcmp(a.text, b.text, a.key_bytes) == 0;
}

static struct setting find_option(const struct series *series, struct setting key) {
    struct setting option = first_option(series);
    while (option.text && !same_key(option, key))
        option = setting_after(option);
    return option;
}

static bool is_name(struct setting option) {
    return same_key(option, setting_at("name"));
}

/* For the caller to free: the text of its `name=`, or NULL; and its other options. */
static char *given_name(const struct series *series) {
    struct setting name = find_option(series, setting_at("name"));
    size_t skipped = name.key_bytes + 1;
    return name.bytes > skipped ? must(strndup(name.text + skipped, name.bytes - skipped)) : NULL;
}

static void append_option(struct key *text, struct setting option) {
    if (text->bytes)
        key_add(text, ":", 1);
    key_add(text, option.text, option.bytes);
}

/* The options of one backend that names show. One that tells series apart on some hardware is shown
 * on all, so that a name means the same everywhere. */
struct shown {
    struct setting keys[MOST_OPTIONS_SHOWN], candidate;
    size_t count;
    bool files; /* its plugins' files have different names, which stand in place of its own */
};

/* Its start, and its length up to the options. */
static const char *plugin_name(const struct series *series, size_t *bytes) {
    const char *name = series->paths ? series->paths : cell_text(series->about, COLUMN_BACKEND);
    while (name[ *bytes = strcspn(name, ":/")] == '/')
        name += *bytes + 1;
    return name;
}

static bool same_plugin_name(const struct series *a, const struct series *b) {
    size_t a_bytes, b_bytes;
    const char *a_name = plugin_name(a, &a_bytes), *b_name = plugin_name(b, &b_bytes);
    return a_bytes == b_bytes && memcmp(a_name, b_name, a_bytes) == 0;
}

static char *library_name(const struct series *series, const struct shown *shown) {
    const char *backend = cell_text(series->about, COLUMN_BACKEND);
    char *given = given_name(series);
    if (given)
        return given;
    struct key text = {0};
    size_t bytes = strlen(backend);
    if (shown->files)
        backend = plugin_name(series, &bytes);
    key_add(&text, backend, bytes);
    for (struct setting option = first_option(series); option.text; option = setting_after(option))
        for (size_t i = 0; i < shown->count; i++)
            if (same_key(option, shown->keys[i]))
                append_option(&text, option);
    key_add_text(&text, "");
    return text.text;
}

/* The threads say most. Otherwise any rule will do that does not depend on the order of series. */
static bool says_more(struct setting a, struct setting b) {
    bool a_threads = memmem(a.text, a.key_bytes, "threads", strlen("threads"));
    bool b_threads = memmem(b.text, b.key_bytes, "threads", strlen("threads"));
    return a_threads != b_threads ? a_threads : strcmp(a.text, b.text) < 0;
}

static void offer_differences(struct shown *shown, const struct series *a, const struct series *b) {
    for (struct setting own = first_option(a); own.text; own = setting_after(own)) {
        struct setting other = find_option(b, own);
        bool same =
            other.bytes == own.bytes && other.text && !memcmp(own.text, other.text, own.bytes);
        if (!same && !is_name(own) && (!shown->candidate.text || says_more(own, shown->candidate)))
            shown->candidate = own;
    }
}

/* Names all by what is shown so far, and finds for each backend an option that would say more. */
static void name_by(struct results *results, struct shown *shown, const size_t *backend_of) {
    struct index names = {0};
    struct key key = {0};
    size_t *first = allocate(results->series_count, sizeof *first), group;
    for (size_t i = 0; i < results->series_count; i++) {
        struct series *series = &results->series[i];
        struct shown *own = &shown[backend_of[i]];
        free(series->library);
        series->library = library_name(series, own);
        key_add(&key, (size_t[]){series->hardware_number, backend_of[i]}, 2 * sizeof(size_t));
        key_add_text(&key, series->library);
        if (index_add_key(&names, &key, &group))
            first[group] = i;
        offer_differences(own, series, &results->series[first[group]]);
        offer_differences(own, &results->series[first[group]], series);
    }
    index_free(&names);
    free(key.text);
    free(first);
}

static bool take_candidate(struct shown *shown) {
    bool taken = shown->candidate.text && shown->count < MOST_OPTIONS_SHOWN;
    for (size_t i = 0; taken && i < shown->count; i++)
        taken = !same_key(shown->keys[i], shown->candidate);
    if (taken)
        shown->keys[shown->count++] = shown->candidate;
    shown->candidate.text = NULL;
    return taken;
}

/* Sets `library` and `library_number` in every series, and results->library_count. The hardware
 * must have been named. */
static void name_libraries(struct results *results) {
    struct index backends = {0}, libraries = {0};
    size_t *backend_of = allocate(results->series_count, sizeof *backend_of);
    for (size_t i = 0; i < results->series_count; i++) {
        const char *backend = cell_text(results->series[i].about, COLUMN_BACKEND);
        backend_of[i] = index_add(&backends, backend, strlen(backend));
    }
    struct shown *shown = allocate(backends.count, sizeof *shown);
    const struct series **latest = allocate(backends.count, sizeof(struct series *));
    for (size_t i = 0; i < results->series_count; i++) {
        const struct series *series = &results->series[i], **other = &latest[backend_of[i]];
        if (series->claim)
            continue;
        shown[backend_of[i]].files |= *other && !same_plugin_name(series, *other);
        *other = series;
    }
    free(latest);
    for (bool more = true; more;) {
        name_by(results, shown, backend_of);
        more = false;
        for (size_t i = 0; i < backends.count; i++)
            more |= take_candidate(&shown[i]);
    }
    for (size_t i = 0; i < results->series_count; i++) {
        struct series *series = &results->series[i];
        /* One thread is the same library whether or not it was asked for. */
        char *library = options_without(series->library, series->cores_used == 1 ? "threads" : "");
        series->library_number = index_add(&libraries, library, strlen(library));
        free(library);
    }
    results->library_count = libraries.count;
    index_free(&backends);
    index_free(&libraries);
    free(backend_of);
    free(shown);
}

enum { HARDWARE = COLUMN_COUNT, FILE_NAME, FILE_PATH, FOLDER, PATTERN, RUNS, AGE };

/* What may be added to a name, the most telling first. */
static const struct trait {
    size_t column;
    const char *before, *after;
    bool of_all; /* it says nothing unless all that share the name have it */
} traits[] = {{HARDWARE, " on ", "", false},
              {COLUMN_NODES, " [nodes=", "]", false},
              {COLUMN_LABEL, " [", "]", false},
              {COLUMN_BACKEND, " [", "]", false},
              {COLUMN_DEVICE, " [", "]", false},
              {COLUMN_LIBRARY, " [", "]", false},
              {COLUMN_DRIVER, " [", "]", false},
              {COLUMN_CPU, " [", "]", false},
              {COLUMN_SOURCE, " [", "]", false},
              {COLUMN_OPTIONS, " [", "]", false},
              {FILE_NAME, " [", "]", true},
              {FILE_PATH, " [", "]", true},
              {FOLDER, " [", "]", true},
              {PATTERN, " [", "]", true},
              {COLUMN_MACHINE, " [machine ", "]", false},
              {RUNS, " [run ", "]", false},
              {COLUMN_ENTRY, " #", "", false},
              {AGE, " [series ", "]", false}};

enum { MADE_BYTES = 96 };

/* Names go into reports, so of a path from the root they show only the last folder. */
static const char *without_outer_folders(const char *path) {
    const char *inner = strrchr(path, '/');
    if (*path != '/' && strncmp(path, "../", 3) != 0)
        return path;
    while (inner > path && inner[-1] != '/')
        inner--;
    return inner;
}

static const char *value_of(const struct series *series, size_t column, char made[MADE_BYTES]) {
    const char *run = cell_text(series->about, COLUMN_RUN);
    switch (column) {
    case HARDWARE:
        return series->hardware;
    case FILE_NAME:
        return series->file ? file_name_of(series->file) : "";
    case FILE_PATH:
        return series->file ? without_outer_folders(series->file) : "";
    case FOLDER:
        return series->folder ? without_outer_folders(series->folder) : "";
    case PATTERN:
        return series->pattern ? series->pattern : "";
    case RUNS:
        snprintf(made, MADE_BYTES, "%.60s and %zu more", run, series->run_count - 1);
        return series->run_count > 1 ? made : run;
    case AGE:
        snprintf(made, MADE_BYTES, "%zu", series->age + 1);
        return made;
    default:
        return cell_text(series->about, column);
    }
}

static void extend(char **name, const char *before, const char *value, const char *after) {
    char *longer = text_format("%s%s%s%s", *name, before, value, after);
    free(*name);
    *name = longer;
}

/* Series that share a name. */
struct namesakes {
    size_t first;
    bool vary, lack;
};

/* Adds the trait to each name that is shared by series which differ in it. */
static bool tell_apart(struct results *results, const struct trait *trait) {
    struct index names = {0};
    struct series *all = results->series;
    size_t count = results->series_count, *group = allocate(count, sizeof *group);
    struct namesakes *groups = allocate(count, sizeof *groups);
    char made[MADE_BYTES], other[MADE_BYTES];
    for (size_t i = 0; i < count; i++) {
        size_t before = names.count;
        const char *value = value_of(&all[i], trait->column, made);
        group[i] = index_add(&names, all[i].name, strlen(all[i].name));
        struct namesakes *own = &groups[group[i]];
        if (group[i] == before)
            own->first = i;
        own->vary |= strcmp(value, value_of(&all[own->first], trait->column, other)) != 0;
        own->lack |= !*value;
    }
    for (size_t i = 0; i < count; i++) {
        const char *value = value_of(&all[i], trait->column, made);
        if (*value && groups[group[i]].vary && !(trait->of_all && groups[group[i]].lack))
            extend(&all[i].name, trait->before, value, trait->after);
    }
    bool were_distinct = names.count == count;
    index_free(&names);
    free(group);
    free(groups);
    return were_distinct;
}

/* A claim is about a system, so its hardware always shows. */
static char *plain_name(const struct results *results, const struct series *series) {
    const char *hardware = strcmp(series->hardware, UNNAMED_HARDWARE) ? series->hardware : "";
    char *given = given_name(series);
    if (given)
        return given;
    if (*series->library && *hardware && (series->claim || results->hardware_count > 1))
        return text_format("%s on %s", series->library, hardware);
    const char *choices[] = {series->library, hardware, cell_text(series->about, COLUMN_LABEL),
                             cell_text(series->about, COLUMN_SOURCE)};
    for (size_t i = 0; i < COUNT_OF(choices); i++)
        if (*choices[i])
            return must(strdup(choices[i]));
    return must(strdup(series->file ? file_name_of(series->file) : "unnamed"));
}

static char *make_title(const struct series *series) {
    double used = series->cores_used;
    const char *cores = cell_text(series->about, COLUMN_CORES);
    const char *claim = series->claim ? ", published" : "";
    if (!series_is_on_cpu(series))
        return text_format("%s%s", series->name, series->claim ? " (published)" : "");
    if (isnan(used))
        return text_format("%s (cores not stated%s)", series->name, claim);
    if (series->nodes > 1)
        return text_format("%s (%.0f cores on %u nodes%s)", series->name, used, series->nodes,
                           claim);
    if (!*cores)
        return text_format("%s (%.0f thread%s%s)", series->name, used, used == 1 ? "" : "s", claim);
    return text_format("%s (%.0f of %s cores%s)", series->name, used, cores, claim);
}

static void mark_sole_of_library(struct results *results) {
    size_t *counts = allocate(results->library_count, sizeof *counts);
    struct series *all = results->series, *end = all + results->series_count;
    for (const struct series *series = all; series < end; series++)
        counts[series->library_number]++;
    for (struct series *series = all; series < end; series++)
        series->sole_of_library =
            !series->claim && *series->library && counts[series->library_number] == 1;
    free(counts);
}

void series_name_all(struct results *results) {
    name_hardware(results);
    name_libraries(results);
    mark_sole_of_library(results);
    for (size_t i = 0; i < results->series_count; i++)
        results->series[i].name = plain_name(results, &results->series[i]);
    for (size_t i = 0; i < COUNT_OF(traits) && !tell_apart(results, &traits[i]); i++)
        continue;
    struct series *all = results->series;
    results->same_cores = results->hardware_count == 1;
    for (size_t i = 0; i < results->series_count; i++)
        results->same_cores &=
            !all[i].claim && fmax(all[i].cores_used, 0) == fmax(all->cores_used, 0);
    for (size_t i = 0; i < results->series_count; i++) {
        all[i].title = make_title(&all[i]);
        all[i].label = must(strdup(results->same_cores ? all[i].name : all[i].title));
    }
}
