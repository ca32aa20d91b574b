#include "run/saving.h"

#include "base/text.h"
#include "run/rows.h"

#include <inttypes.h>

static void print_samples(const struct schedule *schedule, const struct trial *trial) {
    for (size_t repeat = 0, i = 0; trial->status == STATUS_OK && repeat < trial->repeat_count;
         repeat++)
        for (; i < trial->repeats[repeat].end_turn; i++)
            fprintf(schedule->samples.record,
                    "%s,%" PRIu64 ",%zu,%" PRIu64 ",%.6g,%zu" CSV_LINE_END,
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
    for (enum column column = 0; column < COLUMN_COUNT; column++)
        if (row.cells[column]) /* a plugin's text must not make the file unreadable */
            text_mend(row.cells[column]);
    csv_write_row(schedule->results.record, &row);
    row_clear(&row);
}

bool save_case(struct schedule *schedule, const struct trial *trials, size_t count,
               struct error *error) {
    for (const struct trial *trial = trials; trial < trials + count; trial++) {
        print_row(schedule, trial);
        if (schedule->samples.record)
            print_samples(schedule, trial);
        if (schedule->on_saved)
            schedule->on_saved(schedule->context, trial);
        schedule->finding |= status_is_finding(trial->status);
        if (status_is_finding(trial->status) && !schedule->quiet)
            say("%s, %s, %s: %s: %s", entry_phrase(trial->entry).text,
                problem_phrase(trial->problem).text, scenario_phrase(&trial->scenario).text,
                status_names[trial->status], trial->message);
    }
    /* The samples go first, so that a row on the disk always has them. */
    return (!schedule->samples.record || output_commit(&schedule->samples, error)) &&
           output_commit(&schedule->results, error);
}
