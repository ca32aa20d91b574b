#include "compare/comparison.h"

#include "base/memory.h"
#include "base/text.h"
#include "results/series/load.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/* Who is set against whom, and in which cases. */

/* With more series than this, only the one that wins most often is set against the others. */
enum { MOST_FOR_ALL_PAIRS = 4 };

static void add_pair(struct pairs *pairs, size_t series, size_t baseline) {
    pairs->all = grow(pairs->all, pairs->count, sizeof(struct series_pair));
    pairs->all[pairs->count++] = (struct series_pair){series, baseline};
}

static size_t find_most_wins(const struct results *results, const struct cases *cases,
                             size_t candidates) {
    size_t *wins = allocate(results->series_count, sizeof *wins), best = 0;
    for (size_t i = 0; i < cases->count; i++)
        if (cases->all[i].best)
            wins[cases->all[i].best->series]++;
    for (size_t i = 1; i < candidates; i++)
        if (wins[i] > wins[best])
            best = i;
    free(wins);
    return best;
}

static void pairs_choose(struct pairs *pairs, const struct results *results,
                         const struct cases *cases, const struct baselines *baselines) {
    size_t count = results->series_count, primary = 0;
    if (baselines->baseline_of) {
        for (size_t i = 0; i < count; i++)
            if (baselines->baseline_of[i] != NOT_FOUND)
                add_pair(pairs, i, baselines->baseline_of[i]);
        return;
    }
    while (primary < count && results->series[primary].claim == results->series[0].claim)
        primary++;
    if (primary <= MOST_FOR_ALL_PAIRS) {
        for (size_t baseline = 0; baseline < primary; baseline++)
            for (size_t i = baseline + 1; i < count; i++)
                add_pair(pairs, i, baseline);
        return;
    }
    size_t best = find_most_wins(results, cases, primary);
    for (size_t i = 0; i < count; i++)
        if (i != best)
            add_pair(pairs, i, best);
}

struct shared_case *shared_cases_of(const struct cases *cases, struct series_pair pair,
                                    size_t *count) {
    size_t own_count, other_count;
    const size_t *own = cases_of(cases, pair.series, &own_count);
    const size_t *other = cases_of(cases, pair.baseline, &other_count);
    const size_t *fewer = own_count < other_count ? own : other;
    size_t most = own_count < other_count ? own_count : other_count;
    struct shared_case *shared = allocate(most, sizeof *shared);
    *count = 0;
    for (size_t i = 0; i < most; i++) {
        struct shared_case *one = &shared[*count];
        one->joined = &cases->all[fewer[i]];
        one->row = case_row(one->joined, pair.series);
        one->baseline = case_row(one->joined, pair.baseline);
        if (one->row && one->baseline && judge(one->row, one->baseline, &one->judgement))
            ++*count;
    }
    return shared;
}

bool comparison_includes(const struct comparison *comparison, const struct joined_case *joined) {
    return joined->measured || !comparison->claims_aside;
}

/* The words of --baseline that are not known to be files or folders. */
struct names {
    char **all;
    size_t count;
};

static bool is_path(const struct results *results, const char *word) {
    for (size_t i = 0; i < results->sources.count; i++)
        if (strcmp(word, results->sources.paths[i]) == 0)
            return true;
    const char *suffix = strrchr(word, '.');
    if (suffix && (strcmp(suffix, ".so") == 0 || strcmp(suffix, ".py") == 0))
        return false;
    return (strchr(word, '/') || (suffix && strcasecmp(suffix, ".csv") == 0)) &&
           access(word, F_OK) == 0;
}

/* A file may also be named without its folder, if that leaves no doubt. */
static const char *path_named(const struct results *results, const char *word) {
    const char *path = NULL;
    size_t found = 0;
    for (size_t i = 0; i < results->files.count; i++)
        if (strcmp(word, results->files.all[i].path) == 0)
            return word;
        else if (strcmp(word, file_name_of(results->files.all[i].path)) == 0 && !found++)
            path = results->files.all[i].path;
    return found == 1 ? path : is_path(results, word) ? word : NULL;
}

static bool sort_words(struct results *results, char *lines, struct names *names,
                       struct error *error) {
    for (char *word; (word = strsep(&lines, "\n"));) {
        const char *path = path_named(results, word);
        if (path && !files_add_baseline(&results->files, path, error))
            return false;
        if (!path) {
            names->all = grow(names->all, names->count, sizeof word);
            names->all[names->count++] = word;
        }
    }
    return true;
}

/* A word such as `old` may be a label or a folder. It is a path if it names no series, which is
 * known only when the rows have been read; they are then read again. */
static bool load(struct results *results, struct names *names, struct error *error) {
    struct results again = {.sources = results->sources, .packer.extras = results->packer.extras};
    memcpy(again.packer.known, results->packer.known, sizeof again.packer.known);
    size_t given = names->count;
    bool going = results_load(results, error);
    names->count = 0;
    for (size_t i = 0; going && i < given; i++)
        if (names_a_series(results, names->all[i]) || access(names->all[i], F_OK) != 0)
            names->all[names->count++] = names->all[i];
        else
            going = files_add_baseline(&results->files, names->all[i], error);
    if (!going || names->count == given)
        return going;
    again.files = results->files;
    results->files = (struct files){0};
    results_free(results);
    *results = again;
    return results_load(results, error);
}

static bool load_with_baselines(struct comparison *comparison, const char *baseline, bool gate,
                                struct error *error) {
    struct results *results = &comparison->results;
    struct baselines *baselines = &comparison->baselines;
    struct names names = {0};
    char *lines = baseline ? must(strdup(baseline)) : NULL;
    bool by_file = gate && !baseline && results->sources.count > 1;
    bool loaded =
        sources_list(&results->sources, &results->files, error) &&
        sort_words(results, lines, &names, error) &&
        (!by_file || files_add_baseline(&results->files, results->sources.paths[0], error)) &&
        load(results, &names, error);
    if (loaded && (baseline || by_file))
        loaded = baselines_choose(baselines, results, names.all, names.count, gate, error) &&
                 (!by_file || check_baseline_is_whole(baselines, results, error));
    else if (loaded && gate)
        loaded = baselines_choose_first_entry(baselines, results, error);
    free(names.all);
    free(lines);
    return loaded;
}

bool comparison_load(struct comparison *comparison, const char *baseline, bool gate,
                     struct error *error) {
    struct results *results = &comparison->results;
    if (!load_with_baselines(comparison, baseline, gate, error) ||
        !cases_build(&comparison->cases, results, error))
        return false;
    comparison->claims_aside = !results->series[0].claim;
    for (size_t i = 0; comparison->baselines.is_baseline && i < results->series_count; i++)
        if (comparison->baselines.is_baseline[i] && results->series[i].claim)
            comparison->claims_aside = false;
    pairs_choose(&comparison->pairs, results, &comparison->cases, &comparison->baselines);
    return true;
}

void comparison_free(struct comparison *comparison) {
    results_free(&comparison->results);
    cases_free(&comparison->cases);
    baselines_free(&comparison->baselines);
    free(comparison->pairs.all);
}
