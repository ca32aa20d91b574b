#include "run/schedule.h"

#include "base/memory.h"
#include "base/text.h"
#include "run/rows.h"
#include "sweep/shards.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

static bool takes_part(const struct sweep *sweep, size_t problem, const struct entry *entry) {
    return !entry->settings.ranks ||
           sweep_runs_on(sweep, problem, entry->settings.ranks, !entry->for_own_sizes);
}

/* Of one problem, in the scenarios before this one. */
static uint64_t rows_before(const struct schedule *schedule, size_t problem, size_t place) {
    const struct entries *entries = &schedule->harness.entries;
    size_t variants = schedule->sweep.transfer_variants, rows = 0;
    for (size_t i = 0; i < entries->count; i++)
        if (takes_part(&schedule->sweep, problem, entries->all[i]))
            rows +=
                entries->all[i]->description.on_host ? (place + variants - 1) / variants : place;
    return rows;
}

size_t schedule_case_count(const struct schedule *schedule) {
    return schedule->sweep.problem_count * schedule->sweep.scenario_count;
}

size_t schedule_trials(const struct schedule *schedule, size_t number, struct trial *trials) {
    const struct entries *entries = &schedule->harness.entries;
    const struct sweep *sweep = &schedule->sweep;
    size_t problem = number / sweep->scenario_count, place = number % sweep->scenario_count;
    uint64_t row = schedule->earlier_rows[problem] + rows_before(schedule, problem, place);
    size_t count = 0;
    for (size_t i = 0; i < entries->count; i++) {
        struct scenario scenario;
        if (!takes_part(sweep, problem, entries->all[i]) ||
            !sweep_scenario(sweep, place, entries->all[i]->description.on_host, &scenario) ||
            !schedule->pending[++row])
            continue;
        trials[count] = trial_of(entries->all[i], &sweep->problems[problem], scenario);
        trials[count++].sweep_row = row;
    }
    return count;
}

static void number_rows(struct schedule *schedule) {
    size_t problems = schedule->sweep.problem_count;
    uint64_t *earlier = schedule->earlier_rows = allocate(problems + 1, sizeof *earlier);
    for (size_t i = 0; i < problems; i++)
        earlier[i + 1] = earlier[i] + rows_before(schedule, i, schedule->sweep.scenario_count);
    schedule->row_count = earlier[problems];
    schedule->row_problems = allocate(schedule->row_count, sizeof *schedule->row_problems);
    for (size_t i = 0; i < problems; i++)
        for (uint64_t row = earlier[i]; row < earlier[i + 1]; row++)
            schedule->row_problems[row] = (uint32_t)i;
}

void schedule_plan(struct schedule *schedule, unsigned shard, unsigned shard_count) {
    const struct sweep *sweep = &schedule->sweep;
    struct harness *harness = &schedule->harness;
    uint64_t digest = sweep_digest(sweep);
    for (size_t i = 0; i < harness->entries.count; i++)
        digest = digest_text(digest, entry_phrase(harness->entries.all[i]).text);
    const char *tail = schedule->common.cells[COLUMN_TAIL],
               *rate = schedule->common.cells[COLUMN_RATE];
    if (tail || rate)
        digest = digest_text(digest_text(digest, tail ? tail : ""), rate ? rate : "");
    for (size_t i = 0; i < sweep->scenario_count; i++)
        harness->verifier.most_lanes = MAX(harness->verifier.most_lanes, sweep->scenarios[i].lanes);
    number_rows(schedule);
    schedule->pending = allocate(schedule->row_count + 1, sizeof *schedule->pending);
    unsigned *shards = sweep_shards(sweep, shard_count);
    for (uint64_t row = 0; row < schedule->row_count; row++)
        schedule->pending[row + 1] = shards[schedule->row_problems[row]] == shard - 1;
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
    entries_free(&schedule->harness.entries);
    sweep_free(&schedule->sweep);
    recording_free(&schedule->recording);
    row_clear(&schedule->common);
    free(schedule->pending);
    free(schedule->row_problems);
    free(schedule->earlier_rows);
}

static void print_samples(const struct schedule *schedule, const struct trial *trial) {
    for (size_t repeat = 0, i = 0; trial->status == STATUS_OK && repeat < trial->repeat_count;
         repeat++)
        for (; i < trial->repeats[repeat].end_turn; i++)
            fprintf(schedule->samples.lines, "%s,%" PRIu64 ",%zu,%" PRIu64 ",%.6g,%zu" CSV_LINE_END,
                    schedule->common.cells[COLUMN_RUN], trial->sweep_row, i + 1,
                    trial->turns[i].count, trial->turns[i].seconds * 1e6, repeat + 1);
}

static void print_row(const struct schedule *schedule, const struct trial *trial) {
    struct row row = {0};
    for (enum column column = 0; column < COLUMN_COUNT; column++)
        row_set(&row, column, schedule->common.cells[column]);
    describe_entry(trial->entry, &row);
    row_set(&row, COLUMN_PATHS, entry_paths(trial->entry, false).text);
    describe_trial(trial, &row);
    row_set_unless_zero(&row, COLUMN_CALLS,
                        schedule->sweep.calls[trial->problem - schedule->sweep.problems]);
    row_set(&row, COLUMN_RECORDED, recording_words(&schedule->recording, trial->problem).text);
    for (enum column column = 0; column < COLUMN_COUNT; column++)
        if (row.cells[column]) /* a plugin's text must not make the file unreadable */
            text_mend(row.cells[column]);
    csv_write_row(schedule->results.lines, &row);
    row_clear(&row);
}

bool save_case(struct schedule *schedule, const struct trial *trials, size_t count,
               struct error *error) {
    for (const struct trial *trial = trials; trial < trials + count; trial++) {
        print_row(schedule, trial);
        if (schedule->samples.lines)
            print_samples(schedule, trial);
        schedule->finding |= status_is_finding(trial->status);
        if (status_is_finding(trial->status) && !schedule->quiet)
            say("%s, %s, %s: %s: %s", entry_phrase(trial->entry).text,
                problem_phrase(trial->problem).text, scenario_phrase(&trial->scenario).text,
                status_names[trial->status], trial->message);
    }
    /* The samples go first, so that a row on the disk always has them. */
    return (!schedule->samples.lines || output_commit(&schedule->samples, error)) &&
           output_commit(&schedule->results, error);
}
