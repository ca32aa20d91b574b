#include "results/sources.h"

#include "csv/output.h"
#include "results/filter.h"
#include "results/identity.h"
#include "results/relevance.h"

#include <string.h>
#include <sys/stat.h>

struct scan {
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

static bool visit_if_wanted(const struct record *record, void *context, struct error *error) {
    struct scan *scan = context;
    if (!filter_passes(&scan->filter, &record->row) ||
        (scan->in_reference && !is_relevant(&scan->relevance, &record->row)))
        return true;
    if (scan->in_reference)
        scan->relevant++;
    else if (scan->has_reference && !row_is_claim(&record->row))
        relevance_learn(&scan->relevance, &record->row);
    return scan->visit(record, scan->file, scan->context, error);
}

static bool scan_files(struct scan *scan, const struct files *files, bool reference,
                       struct error *error) {
    scan->in_reference = reference;
    for (scan->file = 0; scan->file < files->count; scan->file++) {
        const struct file *file = &files->all[scan->file];
        if (file->reference != reference)
            continue;
        if (file->found && !holds_results(file->path))
            say("passing over %s, which holds no results", file->path);
        else if (!records_scan(file->path, visit_if_wanted, scan, error))
            return false;
    }
    return true;
}

bool sources_scan(const struct sources *sources, const struct files *files, source_visitor *visit,
                  void *context, struct error *error) {
    struct scan scan = {.visit = visit, .context = context};
    for (size_t i = 0; i < files->count; i++)
        scan.has_reference |= files->all[i].reference;
    bool going = filter_read(&scan.filter, sources->where, sources->claims, error) &&
                 scan_files(&scan, files, false, error) && scan_files(&scan, files, true, error) &&
                 filter_was_met(&scan.filter, error);
    if (going && scan.relevance.works.count && !scan.relevant)
        say("the reference results have none of your problems; 'fftcompare table reference' shows "
            "theirs");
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
