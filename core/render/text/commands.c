#include "render/text/commands.h"

#include "base/memory.h"
#include "base/text.h"
#include "render/text/wording.h"
#include "results/read/identity.h"

#include <stdlib.h>
#include <string.h>
#include <sys/param.h>
#include <unistd.h>

enum { LISTED_VALUES = 24, LONGEST_CHART_NAME = 16 };

/* Words come from files, and the command will be pasted into a shell. */
char *shell_word(const char *word) {
    static const char plain[] = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ"
                                "0123456789-_.,:=/+";
    if (*word && !word[strspn(word, plain)])
        return must(strdup(word));
    struct key quoted = {0};
    key_add(&quoted, "'", 1);
    for (; *word; word++)
        key_add(&quoted, *word == '\'' ? "'\\''" : word, *word == '\'' ? 4 : 1);
    key_add_text(&quoted, "'");
    return quoted.text;
}

static void add_word(struct document *document, const char *word) {
    char *quoted = shell_word(word);
    document_extend(document, " %s", quoted);
    free(quoted);
}

static void add_flag(struct document *document, const char *flag, const char *value) {
    document_extend(document, " --%s", flag);
    add_word(document, value);
}

static void add_path(struct view *view, const char *path) {
    const char *shown = view->shared && *file_name_of(path) ? file_name_of(path) : path;
    char *word = text_format("%s%s", *shown == '-' ? "./" : "", shown);
    add_word(view->document, word);
    free(word);
}

/* Distinct words, in the order in which they came. */
static void list_add(struct index *list, const char *word) {
    if (*word)
        index_add(list, word, strlen(word));
}

/* For the caller to free. */
static char *list_join(const struct index *list) {
    struct key text = {0};
    for (size_t i = 0; i < list->count; i++) {
        key_add(&text, ",", i > 0);
        key_add(&text, index_key(list, i), strlen(index_key(list, i)));
    }
    key_add_text(&text, "");
    return text.text;
}

static int by_size(const void *a, const void *b) {
    return ORDER((*(const struct result *const *)a)->size->order,
                 (*(const struct result *const *)b)->size->order);
}

static int by_batch(const void *a, const void *b) {
    return ORDER((*(const struct result *const *)a)->batch,
                 (*(const struct result *const *)b)->batch);
}

/* Sorts the rows. Returns how many sizes there are, which a range makes fewer words. */
static size_t list_sizes(struct index *list, const struct result **rows, size_t count) {
    size_t sizes = 0;
    qsort(rows, count, sizeof(struct result *), by_size);
    for (size_t i = 0; i < count; sizes++) {
        const struct size *first = rows[i]->size, *last = first;
        for (; i < count; last = rows[i++]->size) {
            if (rows[i]->size != last &&
                (rows[i]->size->rank != 1 || rows[i]->size->points != 2 * last->points))
                break;
            sizes += rows[i]->size != last;
        }
        char *word = text_format("%s%s%s", first->text, last == first ? "" : "..",
                                 last == first ? "" : last->text);
        list_add(list, word);
        free(word);
    }
    return sizes;
}

/* The lists of a sweep that has all the rows. Returns how many problems it has. */
static double list_axes(struct index lists[AXIS_COUNT], const struct result **rows, size_t count) {
    uint64_t total_points = 0;
    size_t sliding = 0;
    for (size_t i = 0; i < count; i++) {
        sliding += rows[i]->sliding;
        if (!i || rows[i]->batch > 1)
            total_points = MAX(total_points, rows[i]->batch * rows[i]->size->points);
        for (enum axis c = first_condition(); c < AXIS_COUNT; c = next_condition(c))
            list_add(&lists[c], *rows[i]->conditions->value[c]
                                    ? measurable_value(rows[i]->conditions, c)
                                    : "");
    }
    qsort(rows, count, sizeof(struct result *), by_batch);
    for (size_t i = 0; i < count; i++)
        if (sliding == count)
            list_add(&lists[AXIS_TOTAL_POINTS], batch_phrase(total_points).text);
        else if (rows[i]->batch)
            list_add(&lists[AXIS_BATCH], batch_phrase(rows[i]->batch).text);
    double problems = (double)list_sizes(&lists[AXIS_SIZE], rows, count);
    for (enum axis axis = 0; axis < AXIS_COUNT; axis++)
        if (axis != AXIS_SIZE && !axis_is_of_scenario(axis))
            problems *= (double)MAX(lists[axis].count, 1);
    return problems;
}

/* What a run does by default is left out, and so are the I/O cases `on_hosts`. Frees the lists. */
static void add_lists(struct document *document, struct index lists[AXIS_COUNT], bool of_problems,
                      bool on_hosts) {
    for (enum axis axis = 0; axis < AXIS_COUNT; axis++) {
        const struct axis_info *info = &axis_infos[axis];
        char *values = list_join(&lists[axis]);
        if (*values && strcmp(values, info->fallback) != 0 &&
            (of_problems || axis_is_of_scenario(axis)) &&
            !(on_hosts && info->role == ROLE_TRANSFER))
            add_flag(document, info->name, values);
        free(values);
        index_free(&lists[axis]);
    }
}

char *spec_of(const struct series *series, const char *threads) {
    const char *key = cell_text(series->about, COLUMN_THREADS_OPTION);
    const char *paths = series->paths ? series->paths : cell_text(series->about, COLUMN_BACKEND);
    char *options = options_without(series->options, threads ? key : "");
    for (const char *at = paths; (at = strchr(at, ':'));) {
        at++;
        char *path_key = must(strndup(at, strcspn(at, "="))), *all = options;
        options = options_without(all, path_key);
        free(path_key);
        free(all);
    }
    char *spec =
        text_format("%s%s%s%s%s%s%s", paths, *options ? ":" : "", options, threads ? ":" : "",
                    threads ? key : "", threads ? "=" : "", threads ? threads : "");
    free(options);
    return spec;
}

/* Rows hold no folder. */
static bool can_be_named(const struct series *series) {
    return series->paths ? !strstr(series->paths, ".../")
                         : *cell_text(series->about, COLUMN_BACKEND);
}

void tell_command(struct view *view, const char *sentence, const struct result *const *rows,
                  size_t count, const struct series *with) {
    struct index lists[AXIS_COUNT] = {0};
    const struct result **sorted = allocate(count, sizeof(struct result *));
    list_axes(lists, memcpy(sorted, rows, count * sizeof(struct result *)), count);
    document_add(view->document, BLOCK_TEXT, "%s", sentence);
    document_add(view->document, BLOCK_COMMAND, "fftcompare run");
    if (with && can_be_named(with)) {
        char *spec = spec_of(with, NULL);
        add_flag(view->document, "backend", spec);
        free(spec);
    }
    add_lists(view->document, lists, true, false);
    free(sorted);
}

/* For the caller to free, or NULL. Beside a device, a host library would get all the cores. */
static char *list_backends(const struct series *const *series, size_t count,
                           const struct series *all_cores, bool on_hosts) {
    struct index specs = {0};
    bool known = true;
    for (size_t i = 0; known && i < count; i++) {
        const char *key = cell_text(series[i]->about, COLUMN_THREADS_OPTION);
        bool held = !on_hosts && series[i]->host && *key && !strstr(series[i]->options, key);
        char *spec = spec_of(series[i], series[i] == all_cores ? "all" : held ? "1" : NULL);
        size_t first = index_add(&specs, spec, strlen(spec));
        known = can_be_named(series[i]) &&
                (first == i || !strcmp(cell_text(series[first]->about, COLUMN_PLUGIN),
                                       cell_text(series[i]->about, COLUMN_PLUGIN)));
        free(spec);
    }
    char *list = known ? list_join(&specs) : NULL;
    index_free(&specs);
    return list;
}

bool tell_rerun(struct view *view, const struct series *const *series, size_t count,
                const struct series *all_cores) {
    const struct series *first = series[0];
    struct index lists[AXIS_COUNT] = {0};
    bool on_hosts = true, weighted = false;
    for (size_t i = 0; i < count; i++) {
        first =
            first->host && !series[i]->host ? series[i] : first; /* a device has the I/O cases */
        on_hosts &= series[i]->host;
    }
    const struct result **rows = allocate(first->row_count, sizeof(struct result *));
    for (size_t i = 0; i < first->row_count; i++) {
        rows[i] = &first->rows[i];
        weighted |= rows[i]->calls > 0;
    }
    bool listed = list_axes(lists, rows, first->row_count) <= (double)first->row_count &&
                  !weighted && lists[AXIS_SIZE].count <= LISTED_VALUES;
    bool has_file = first->file && strcmp(first->file, "-") != 0 &&
                    strncmp(first->file, "/dev/", strlen("/dev/")) != 0;
    char *backends = listed || has_file ? list_backends(series, count, all_cores, on_hosts) : NULL;
    if (backends) {
        const struct tail *tail = result_tail(view->results, first->rows);
        document_add(view->document, BLOCK_COMMAND, "fftcompare run");
        add_flag(view->document, "backend", backends);
        if (!listed) {
            document_extend(view->document, " --problems");
            add_path(view, first->file);
        }
        add_lists(view->document, lists, listed, on_hosts);
        if (tail && tail->rate > 0)
            add_flag(view->document, "rate", rate_phrase(tail->rate).text);
    }
    for (enum axis axis = 0; axis < AXIS_COUNT; axis++)
        index_free(&lists[axis]);
    bool told = backends;
    free(backends);
    free(rows);
    return told;
}

void tell_narrower(struct view *view, const struct conditions *conditions) {
    const struct sources *sources = &view->results->sources;
    const struct rankings *rankings = &view->findings->rankings;
    struct index demands = {0};
    for (size_t i = 0; i < sources->count; i++)
        if (strcmp(sources->paths[i], "-") == 0 ||
            strncmp(sources->paths[i], "/dev/", strlen("/dev/")) == 0)
            return;
    if (view->shared || sources->where || sources->count > LISTED_VALUES)
        return;
    for (enum axis c = first_condition(); c < AXIS_COUNT; c = next_condition(c))
        for (size_t i = 0; axis_infos[c].role != ROLE_TRANSFER && i < rankings->count; i++)
            if (strcmp(rankings->all[i].conditions->value[c], conditions->value[c]) != 0) {
                char *demand =
                    text_format("%s=%s", columns[axis_columns[c]].name, conditions->value[c]);
                list_add(&demands, demand);
                free(demand);
            }
    char *where = list_join(&demands);
    if (*where) {
        document_add(view->document, BLOCK_COMMAND, "fftcompare compare");
        for (size_t i = 0; i < sources->count; i++)
            add_path(view, sources->paths[i]);
        if (sources->claims)
            add_flag(view->document, "claims", sources->claims);
        add_flag(view->document, "where", where);
        document_extend(view->document, " --brief");
    }
    free(where);
    index_free(&demands);
}

/* The output gets a name that no file has yet. */
static void tell_report(struct view *view, const char *path, const char *start,
                        const char *extension) {
    char *chart = text_format("%s%s", start, extension);
    for (unsigned number = 2; access(chart, F_OK) == 0; number++) {
        free(chart);
        chart = text_format("%s-%u%s", start, number, extension);
    }
    document_add(view->document, BLOCK_COMMAND, "fftcompare report");
    add_path(view, path);
    add_flag(view->document, "output", chart);
    free(chart);
}

void tell_charts(struct view *view, const char *path, const char *extension) {
    const char *dot = strrchr(file_name_of(path), '.');
    int stem = (int)(dot && dot > file_name_of(path) ? (size_t)(dot - path) : strlen(path));
    char *start = stem > LONGEST_CHART_NAME || *path == '-' ? must(strdup("chart"))
                                                            : text_format("%.*s-chart", stem, path);
    tell_report(view, path, start, extension);
    tell_report(view, path, start, ".csv");
    free(start);
}
