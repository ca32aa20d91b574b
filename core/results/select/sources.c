#include "results/select/sources.h"

#include "base/memory.h"
#include "base/text.h"
#include "csv/output.h"
#include "results/read/identity.h"
#include "system/paths.h"

#include <dirent.h>
#include <errno.h>
#include <fnmatch.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

/* The files that operands stand for: a folder for the CSV files in it and below it, and the words
 * `published` and `reference` for the installed claims and measurements. */

static void add_file(struct files *files, const char *path, bool found) {
    files->all = grow(files->all, files->count, sizeof *files->all);
    files->all[files->count++] = (struct file){.path = must(strdup(path)), .found = found};
}

static int by_name(const struct dirent **a, const struct dirent **b) {
    return text_order((*a)->d_name, (*b)->d_name);
}

/* Links to folders are not followed, as they could lead in a circle. */
static bool add_folder(struct files *files, const char *folder, struct error *error) {
    struct dirent **entries = NULL;
    int count = scandir(folder, &entries, NULL, by_name);
    bool going = count >= 0 || FAIL(error, "cannot read %s: %s", folder, strerror(errno));
    for (int i = 0; i < count; i++) {
        const char *name = entries[i]->d_name;
        char *path =
            text_format("%s%s%s", folder, folder[strlen(folder) - 1] == '/' ? "" : "/", name);
        struct stat about;
        if (going && *name != '.' && lstat(path, &about) == 0 && S_ISDIR(about.st_mode))
            going = add_folder(files, path, error);
        else if (fnmatch("*.csv", name, FNM_PERIOD | FNM_CASEFOLD) == 0)
            add_file(files, path, true);
        free(path);
        free(entries[i]);
    }
    free(entries);
    return going;
}

static bool files_add(struct files *files, const char *operand, struct error *error) {
    struct stat about;
    bool exists = strcmp(operand, "-") != 0 && stat(operand, &about) == 0;
    bool is_folder = exists && S_ISDIR(about.st_mode);
    bool published = strcmp(operand, "published") == 0 && (is_folder || !exists);
    bool reference = strcmp(operand, "reference") == 0 && !exists;
    if (!is_folder && !published && !reference) {
        add_file(files, operand, false);
        return true;
    }
    char *folder = published   ? path_of_published()
                   : reference ? path_of_reference()
                               : must(strdup(operand));
    size_t before = files->count;
    bool added = add_folder(files, folder, error) &&
                 (files->count > before || FAIL(error, "the folder %s has no .csv file", folder));
    for (size_t i = before; i < files->count; i++)
        files->all[i].reference = reference;
    free(folder);
    return added;
}

static bool is_same(const char *a, const char *b) {
    return strcmp(a, b) == 0 || same_file(a, b);
}

bool files_add_baseline(struct files *files, const char *operand, struct error *error) {
    struct files own = {0};
    bool listed = files_add(&own, operand, error);
    for (size_t i = 0; listed && i < own.count; i++) {
        size_t place = 0;
        while (place < files->count && !is_same(files->all[place].path, own.all[i].path))
            place++;
        if (place == files->count)
            add_file(files, own.all[i].path, own.all[i].found);
        files->all[place].baseline = true;
        files->all[place].reference |= own.all[i].reference;
    }
    files_free(&own);
    return listed;
}

void files_free(struct files *files) {
    for (size_t i = 0; i < files->count; i++)
        free(files->all[i].path);
    free(files->all);
    *files = (struct files){0};
}

/* Which rows of the reference results bear on the user's own: those with the same work, in whatever
 * I/O case. */

static void describe_case(struct key *key, const struct row *row, bool with_transfers) {
    key->bytes = 0;
    for (enum axis axis = 0; axis < AXIS_COUNT; axis++) {
        if ((axis_infos[axis].role == ROLE_TRANSFER && !with_transfers) ||
            axis_columns[axis] == COLUMN_NONE)
            continue;
        const char *value = row->cells[axis_columns[axis]];
        key_add_text(key, value ? value : axis_infos[axis].usual);
    }
}

/* Starts zeroed. */
struct relevance {
    struct index works, taken;
    struct key key;
};

static void relevance_learn(struct relevance *relevance, const struct row *own) {
    describe_case(&relevance->key, own, false);
    index_add(&relevance->works, relevance->key.text, relevance->key.bytes);
}

/* With nothing learnt, all work is relevant. Where two sweeps share a case, only the first row is:
 * a second would split the series in two. */
static bool is_relevant(struct relevance *relevance, const struct row *row) {
    struct key *key = &relevance->key;
    describe_case(key, row, false);
    if (relevance->works.count && index_find(&relevance->works, key->text, key->bytes) == NOT_FOUND)
        return false;
    size_t number;
    describe_case(key, row, true);
    key_add_identity(key, row);
    return index_add_key(&relevance->taken, key, &number);
}

static void relevance_free(struct relevance *relevance) {
    index_free(&relevance->works);
    index_free(&relevance->taken);
    free(relevance->key.text);
}

struct scan {
    const struct files *files;
    struct coverage *coverage;
    struct filter filter;
    struct relevance relevance;
    bool has_reference, in_reference;
    size_t file, relevant;
    source_visitor *visit;
    void *context;
};

bool sources_list(const struct sources *sources, struct files *files, struct error *error) {
    for (size_t i = 0; i < sources->count; i++)
        if (!files_add(files, sources->paths[i], error))
            return false;
    return sources->count || FAIL(error, "name at least one file of results");
}

static bool visit_if_wanted(const struct file_row *read, void *context, struct error *error) {
    struct scan *scan = context;
    if (!scan->in_reference)
        coverage_add(scan->coverage, &read->row, scan->file, scan->files->all[scan->file].baseline);
    if (!filter_passes(&scan->filter, &read->row) ||
        (scan->in_reference && !is_relevant(&scan->relevance, &read->row)))
        return true;
    if (scan->in_reference)
        scan->relevant++;
    else if (scan->has_reference && !row_is_claim(&read->row))
        relevance_learn(&scan->relevance, &read->row);
    return scan->visit(read, scan->file, scan->context, error);
}

static bool scan_files(struct scan *scan, bool reference, struct error *error) {
    const struct files *files = scan->files;
    scan->in_reference = reference;
    for (scan->file = 0; scan->file < files->count; scan->file++) {
        const struct file *file = &files->all[scan->file];
        if (file->reference != reference)
            continue;
        if (file->found && !holds_results(file->path))
            say("passing over %s, which holds no results", file->path);
        else if (!rows_scan(file->path, visit_if_wanted, scan, error))
            return false;
    }
    return true;
}

bool sources_scan(const struct sources *sources, const struct files *files,
                  struct coverage *coverage, source_visitor *visit, void *context,
                  struct error *error) {
    struct scan scan = {files, coverage, .visit = visit, .context = context};
    for (size_t i = 0; i < files->count; i++)
        scan.has_reference |= files->all[i].reference;
    bool going = filter_read(&scan.filter, sources->where, sources->claims, error) &&
                 scan_files(&scan, false, error) && scan_files(&scan, true, error) &&
                 filter_was_met(&scan.filter, error);
    if (going && scan.relevance.works.count && !scan.relevant)
        say("the reference results have none of your problems; 'fftcompare table reference' shows "
            "theirs");
    if (going)
        coverage_settle(coverage, &scan.filter, sources->all_shards);
    relevance_free(&scan.relevance);
    filter_free(&scan.filter);
    return going;
}

bool sources_spare(const struct sources *sources, const char *path, struct error *error) {
    const char *output = path ? path : "/dev/stdout";
    struct stat about;
    if (stat(output, &about) != 0 || !S_ISREG(about.st_mode))
        return true;
    struct files files = {0};
    bool spared = sources_list(sources, &files, error);
    for (size_t i = 0; spared && i < files.count; i++) {
        const char *input = files.all[i].path;
        spared = !same_file(strcmp(input, "-") == 0 ? "/dev/stdin" : input, output) ||
                 FAIL(error, "%s is both an input and the output; write to another file", input);
    }
    files_free(&files);
    return spared;
}
