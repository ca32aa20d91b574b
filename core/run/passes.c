#include "run/passes.h"

#include "base/clock.h"
#include "base/memory.h"
#include "run/connection/local.h"
#include "run/progress.h"
#include "run/schedule.h"
#include "run/trials/admission.h"
#include "sweep/shards.h"

#include <math.h>
#include <stdlib.h>
#include <sys/param.h>

/* The promise is 30 s, and a forecast can be off. */
#define BLOCK_SECONDS 26
/* Where workers are slow to start, a block is longer, so that starting is no more of it than this.
 */
#define STARTING_SHARE 0.2

static double starting_seconds(const struct forecast *forecast) {
    return (forecast->repeats - 1) * forecast->start_seconds;
}

void forecast_new_block(struct forecast *forecast) {
    forecast->block_seconds = starting_seconds(forecast);
}

void forecast_add(struct forecast *forecast, double cost, double seconds, double once_seconds) {
    double recurring = forecast->repeats * fmax(seconds - once_seconds, 0);
    forecast->block_seconds += once_seconds + recurring;
    /* A problem's scenarios differ, so the next is guessed from the dearest. */
    bool same = cost == forecast->case_cost;
    forecast->recurring_seconds = fmax(same ? forecast->recurring_seconds : 0, recurring);
    forecast->once_seconds = fmax(same ? forecast->once_seconds : 0, once_seconds);
    forecast->case_cost = cost;
}

/* What is done once is mostly searching, which grows far less than the cost. */
bool forecast_has_room(const struct forecast *forecast, double cost) {
    double guess =
        forecast->once_seconds + forecast->recurring_seconds * fmax(cost / forecast->case_cost, 1);
    return forecast->repeats > 1 &&
           forecast->block_seconds + guess <=
               fmax(BLOCK_SECONDS, starting_seconds(forecast) / STARTING_SHARE);
}

struct open_case {
    struct trial *trials;
    size_t count;
};

struct passes {
    struct schedule *schedule;
    size_t next;             /* the first case that has not been opened */
    struct open_case ahead;  /* the one to come; without trials at the end */
    struct open_case *block; /* those that are being repeated */
    size_t block_count;
    struct trial *latest[MAX_WORKERS + 1]; /* by entry, within the block */
    struct forecast forecast;
    struct progress progress;
};

static double cost_of(const struct open_case *open) {
    return (double)problem_cost(open->trials->problem);
}

static void look_ahead(struct passes *passes) {
    struct trial trials[MAX_WORKERS];
    size_t count = 0;
    while (!count && passes->next < schedule_case_count(passes->schedule))
        count = schedule_trials(passes->schedule, passes->next++, trials);
    passes->ahead = (struct open_case){NULL, count};
    if (count)
        passes->ahead.trials =
            memcpy(allocate(count, sizeof *trials), trials, count * sizeof *trials);
}

/* A plan is destroyed, and a library closed, before the last row that used it is written. So a
 * fault there has a row to show it. */
static void wind_down(struct passes *passes, bool with_workers) {
    struct harness *harness = &passes->schedule->harness;
    for (size_t i = 0; i < harness->entries.count; i++) {
        struct entry *entry = harness->entries.all[i];
        release(entry, passes->latest[entry->number]);
        if (with_workers)
            entry_close_ahead(entry);
    }
    for (size_t i = 0; with_workers && i < harness->entries.count; i++) {
        struct entry *entry = harness->entries.all[i];
        if (!entry_close(entry) && passes->latest[entry->number])
            trial_heed(passes->latest[entry->number], false);
    }
    leave_problem(harness);
    choose_common_cpu();
}

/* `following` is the case that comes next in this pass. */
static void repeat_case(struct passes *passes, const struct open_case *open, unsigned repeat,
                        const struct open_case *following) {
    progress_show(&passes->progress, repeat + 1, problem_phrase(open->trials->problem).text);
    measure_case(&passes->schedule->harness, open->trials, open->count, repeat);
    for (struct trial *trial = open->trials; trial < open->trials + open->count; trial++) {
        passes->latest[trial->entry->number] = trial;
        progress_advance(&passes->progress, cost_of(open), trial);
    }
    if (!following->count || following->trials->problem != open->trials->problem)
        wind_down(passes, false);
}

/* The first pass decides how many cases the block has. */
static void open_block(struct passes *passes) {
    struct harness *harness = &passes->schedule->harness;
    forecast_new_block(&passes->forecast);
    do {
        passes->block = grow(passes->block, passes->block_count, sizeof *passes->block);
        struct open_case *open = &passes->block[passes->block_count++];
        *open = passes->ahead;
        look_ahead(passes);
        int64_t start = clock_now();
        double once = harness->once_seconds;
        repeat_case(passes, open, 0, &passes->ahead);
        forecast_add(&passes->forecast, cost_of(open), seconds_since(start),
                     harness->once_seconds - once);
    } while (passes->ahead.count &&
             (passes->schedule->one_block ||
              forecast_has_room(&passes->forecast, cost_of(&passes->ahead))));
}

/* Other workers are started when they are first needed. */
static void start_slow_workers(const struct passes *passes, unsigned repeats_after) {
    struct entry *loading[MAX_WORKERS];
    size_t count = 0;
    for (size_t i = 0; i < passes->block_count; i++) {
        const struct open_case *open = &passes->block[i];
        for (const struct trial *trial = open->trials; trial < open->trials + open->count;
             trial++) {
            struct entry *entry = trial->entry;
            if (!passes->ahead.count)
                entry->spares_wanted = MIN(entry->spares_wanted, repeats_after);
            if (trial->status == STATUS_OK && entry_load_ahead(entry))
                loading[count++] = entry;
        }
    }
    entries_start_together(loading, count);
}

static void repeat_block(struct passes *passes, unsigned repeat) {
    const struct open_case *end = passes->block + passes->block_count;
    wind_down(passes, true);
    start_slow_workers(passes, passes->schedule->harness.sampler.repeats - 1 - repeat);
    for (const struct open_case *open = passes->block; open < end; open++)
        repeat_case(passes, open, repeat, open + 1 < end ? open + 1 : &passes->ahead);
}

static void drop_case(struct open_case *open) {
    for (size_t i = 0; i < open->count; i++)
        trial_free(&open->trials[i]);
    free(open->trials);
}

/* Noise is unusual beside that of the same entry's other rows. */
static void flag_noisy_rows(const struct passes *passes) {
    const struct harness *harness = &passes->schedule->harness;
    const struct open_case *end = passes->block + passes->block_count;
    double *errors = allocate(passes->block_count, sizeof *errors), usual[MAX_WORKERS + 1];
    for (size_t i = 0; i < harness->entries.count; i++) {
        size_t count = 0;
        for (const struct open_case *open = passes->block; open < end; open++)
            for (const struct trial *one = open->trials; one < open->trials + open->count; one++)
                if (one->entry == harness->entries.all[i] && one->status == STATUS_OK)
                    errors[count++] = estimate_error(one->estimate);
        usual[harness->entries.all[i]->number] = usual_error(errors, count);
    }
    for (const struct open_case *open = passes->block; open < end; open++)
        flag_noise(&harness->sampler, open->trials, open->count, usual);
    free(errors);
}

static bool close_block(struct passes *passes, struct error *error) {
    bool saved = true;
    if (!passes->ahead.count)
        wind_down(passes, true);
    flag_noisy_rows(passes);
    for (struct open_case *open = passes->block; open < passes->block + passes->block_count;
         open++) {
        saved = saved && save_case(passes->schedule, open->trials, open->count, error);
        progress_saved(&passes->progress, open->count);
        drop_case(open);
    }
    free(passes->block);
    passes->block = NULL;
    passes->block_count = 0;
    memset(passes->latest, 0, sizeof passes->latest);
    harness_keep_only(&passes->schedule->harness,
                      saved && passes->ahead.count ? passes->ahead.trials->problem : NULL);
    return saved;
}

bool run_schedule(struct schedule *schedule, struct error *error) {
    struct harness *harness = &schedule->harness;
    unsigned repeats = harness->sampler.repeats;
    struct passes passes = {.schedule = schedule,
                            .forecast = {.repeats = repeats},
                            .progress = progress_begin(!schedule->quiet, repeats)};
    for (uint64_t row = 0; row < schedule->row_count; row++)
        if (schedule->pending[row + 1])
            progress_expect(
                &passes.progress,
                (double)problem_cost(&schedule->sweep.problems[schedule->row_problems[row]]));
    for (size_t i = 0; i < harness->entries.count; i++)
        passes.forecast.start_seconds += harness->entries.all[i]->start_seconds;
    watch_before_run(&harness->watch);
    choose_common_cpu();
    bool saved = true;
    for (look_ahead(&passes); saved && passes.ahead.count; saved = close_block(&passes, error)) {
        open_block(&passes);
        for (unsigned repeat = 1; repeat < repeats; repeat++)
            repeat_block(&passes, repeat);
    }
    drop_case(&passes.ahead);
    status_line("");
    return saved;
}
