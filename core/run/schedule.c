#include "run/schedule.h"

#include "base/memory.h"
#include "base/text.h"
#include "run/rows.h"
#include "sweep/shards.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <sys/param.h>
#include <sys/stat.h>

/* Of one problem, in the scenarios before this one. */
static uint64_t rows_before(const struct schedule *schedule, size_t place) {
    const struct entries *entries = &schedule->bench.entries;
    size_t variants = schedule->sweep.transfer_variants, rows = 0;
    for (size_t i = 0; i < entries->count; i++)
        rows += entries->all[i]->description.on_host ? (place + variants - 1) / variants : place;
    return rows;
}

size_t schedule_case_count(const struct schedule *schedule) {
    return schedule->sweep.problem_count * schedule->sweep.scenario_count;
}

size_t schedule_trials(const struct schedule *schedule, size_t number, struct trial *trials) {
    const struct entries *entries = &schedule->bench.entries;
    const struct sweep *sweep = &schedule->sweep;
    size_t problem = number / sweep->scenario_count, place = number % sweep->scenario_count;
    uint64_t row = problem * schedule->rows_per_problem + rows_before(schedule, place);
    size_t count = 0;
    for (size_t i = 0; i < entries->count; i++) {
        struct scenario scenario;
        if (!sweep_scenario(sweep, place, entries->all[i]->description.on_host, &scenario) ||
            !schedule->pending[++row])
            continue;
        trials[count] = trial_of(entries->all[i], &sweep->problems[problem], scenario);
        trials[count++].sweep_row = row;
    }
    return count;
}

void schedule_plan(struct schedule *schedule, unsigned shard, unsigned shard_count) {
    const struct sweep *sweep = &schedule->sweep;
    struct bench *bench = &schedule->bench;
    uint64_t digest = sweep_digest(sweep);
    for (size_t i = 0; i < bench->entries.count; i++)
        digest = digest_text(digest, entry_phrase(bench->entries.all[i]).text);
    const char *tail = schedule->common.cells[COLUMN_TAIL],
               *rate = schedule->common.cells[COLUMN_RATE];
    if (tail || rate)
        digest = digest_text(digest_text(digest, tail ? tail : ""), rate ? rate : "");
    schedule->rows_per_problem = rows_before(schedule, sweep->scenario_count);
    for (size_t i = 0; i < sweep->scenario_count; i++)
        bench->verifier.most_lanes = MAX(bench->verifier.most_lanes, sweep->scenarios[i].lanes);
    schedule->row_count = schedule->rows_per_problem * sweep->problem_count;
    schedule->pending = allocate(schedule->row_count + 1, sizeof *schedule->pending);
    unsigned *shards = sweep_shards(sweep, shard_count);
    for (uint64_t row = 0; row < schedule->row_count; row++)
        schedule->pending[row + 1] = shards[row / schedule->rows_per_problem] == shard - 1;
    free(shards);

    char text[32];
    snprintf(text, sizeof text, "%u of %u", shard, shard_count);
    row_set(&schedule->common, COLUMN_SHARD, shard_count > 1 ? text : NULL);
    row_set_unless_zero(&schedule->common, COLUMN_SHARD_ROWS,
                        shard_count > 1 ? schedule_pending_rows(schedule) : 0);
    row_set(&schedule->common, COLUMN_SWEEP, tag_of(digest).text);
    row_set_integer(&schedule->common, COLUMN_SWEEP_ROWS, schedule->row_count);
    describe_host(&schedule->common);
}

uint64_t schedule_pending_rows(const struct schedule *schedule) {
    uint64_t count = 0;
    for (uint64_t row = 1; row <= schedule->row_count; row++)
        count += schedule->pending[row];
    return count;
}

void schedule_print(const struct schedule *schedule, FILE *to) {
    struct trial trials[MAX_WORKERS];
    for (size_t number = 0; number < schedule_case_count(schedule); number++) {
        size_t count = schedule_trials(schedule, number, trials);
        for (const struct trial *trial = trials; trial < trials + count; trial++) {
            struct phrase who = entry_phrase(trial->entry);
            fprintf(to, "%" PRIu64 "\t%s\t%s\t%s\n", trial->sweep_row,
                    text_make_printable(who.text), problem_phrase(trial->problem).text,
                    scenario_phrase(&trial->scenario).text);
        }
    }
}

void schedule_free(struct schedule *schedule) {
    entries_free(&schedule->bench.entries);
    sweep_free(&schedule->sweep);
    row_clear(&schedule->common);
    free(schedule->pending);
}

static void append_path(struct paths_text *paths, const char *path, bool with_folder) {
    const char *name = basename(path);
    char *folder = text_format("%.*s.", (int)(name - path), path);
    struct stat own, current;
    bool is_here = stat(folder, &own) == 0 && stat(".", &current) == 0 &&
                   own.st_dev == current.st_dev && own.st_ino == current.st_ino;
    if (with_folder || name == path)
        text_append(paths->text, sizeof paths->text, "%s", path);
    else
        text_append(paths->text, sizeof paths->text, "%s/%s", is_here ? "." : "...", name);
    free(folder);
}

static bool takes_path(const struct description *description, const char *key) {
    for (size_t i = 0; i < description->option_count; i++)
        if (strcasecmp(key, description->options[i].key) == 0)
            return description->options[i].type == FC_OPTION_PATH;
    return false;
}

struct paths_text entry_paths(const struct entry *entry, bool with_folders) {
    struct paths_text paths = {""};
    bool has_path = strcmp(entry->name, entry->description.name) != 0;
    char *options = must(strdup(entry->given_options)), *rest = options;
    append_path(&paths, entry->name, with_folders);
    for (char *value; (value = strsep(&rest, ":"));) {
        const char *key = text_lower(text_trim(strsep(&value, "=")));
        if (!value || !strchr(value, '/') || !takes_path(&entry->description, key))
            continue;
        text_append(paths.text, sizeof paths.text, ":%s=", key);
        append_path(&paths, text_trim(value), with_folders);
        has_path = true;
    }
    free(options);
    return has_path ? paths : (struct paths_text){""};
}
