#include "run/passes.h"

#include "base/clock.h"
#include "base/memory.h"
#include "run/admission.h"
#include "run/forecast.h"
#include "run/progress.h"
#include "run/saving.h"
#include "sweep/shards.h"

#include <stdlib.h>

struct open_case {
    struct trial *trials;
    size_t count;
};

struct walk {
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

static void look_ahead(struct walk *walk) {
    struct trial trials[MAX_WORKERS];
    size_t count = 0;
    while (!count && walk->next < schedule_case_count(walk->schedule))
        count = schedule_trials(walk->schedule, walk->next++, trials);
    walk->ahead = (struct open_case){NULL, count};
    if (count)
        walk->ahead.trials =
            memcpy(allocate(count, sizeof *trials), trials, count * sizeof *trials);
}

/* A plan is destroyed, and a library closed, before the last row that used it is written. So a
 * fault there has a row to show it. */
static void wind_down(struct walk *walk, bool with_workers) {
    struct bench *bench = &walk->schedule->bench;
    for (size_t i = 0; i < bench->entries.count; i++) {
        struct entry *entry = bench->entries.all[i];
        struct trial *trial = walk->latest[entry->number];
        release(entry, trial);
        if (with_workers && entry->process.pid &&
            !process_call(&entry->process, &(struct request){.verb = CLOSE}) && trial)
            trial_heed(trial, false);
    }
    leave_problem(bench);
    choose_common_cpu();
}

/* `following` is the case that comes next in this pass. */
static void repeat_case(struct walk *walk, const struct open_case *open, unsigned repeat,
                        const struct open_case *following) {
    progress_show(&walk->progress, repeat, problem_phrase(open->trials->problem).text);
    measure_case(&walk->schedule->bench, open->trials, open->count, repeat == 1);
    for (struct trial *trial = open->trials; trial < open->trials + open->count; trial++) {
        walk->latest[trial->entry->number] = trial;
        progress_advance(&walk->progress, cost_of(open), trial);
    }
    if (!following->count || following->trials->problem != open->trials->problem)
        wind_down(walk, false);
}

/* The first pass decides how many cases the block has. */
static void open_block(struct walk *walk) {
    struct bench *bench = &walk->schedule->bench;
    forecast_new_block(&walk->forecast);
    do {
        walk->block = grow(walk->block, walk->block_count, sizeof *walk->block);
        struct open_case *open = &walk->block[walk->block_count++];
        *open = walk->ahead;
        look_ahead(walk);
        int64_t start = clock_now();
        double once = bench->once_seconds;
        repeat_case(walk, open, 1, &walk->ahead);
        forecast_add(&walk->forecast, cost_of(open), seconds_since(start),
                     bench->once_seconds - once);
    } while (walk->ahead.count && (walk->schedule->one_block ||
                                   forecast_has_room(&walk->forecast, cost_of(&walk->ahead))));
}

/* Other workers are started when they are first needed. */
static void start_slow_workers(const struct walk *walk) {
    struct entry *loading[MAX_WORKERS];
    size_t count = 0;
    for (size_t i = 0; i < walk->block_count; i++) {
        const struct open_case *open = &walk->block[i];
        for (const struct trial *trial = open->trials; trial < open->trials + open->count; trial++)
            if (trial->status == STATUS_OK && entry_load_ahead(trial->entry))
                loading[count++] = trial->entry;
    }
    for (size_t i = 0; i < count; i++)
        loading[i]->fault_pending = !(entry_load(loading[i]) && entry_open(loading[i]));
}

static void repeat_block(struct walk *walk, unsigned repeat) {
    const struct open_case *end = walk->block + walk->block_count;
    wind_down(walk, true);
    start_slow_workers(walk);
    for (const struct open_case *open = walk->block; open < end; open++)
        repeat_case(walk, open, repeat, open + 1 < end ? open + 1 : &walk->ahead);
}

static void drop_case(struct open_case *open) {
    for (size_t i = 0; i < open->count; i++)
        trial_free(&open->trials[i]);
    free(open->trials);
}

/* Noise is unusual beside that of the same entry's other rows. */
static void flag_noisy_rows(const struct walk *walk) {
    const struct bench *bench = &walk->schedule->bench;
    const struct open_case *end = walk->block + walk->block_count;
    double *errors = allocate(walk->block_count, sizeof *errors), usual[MAX_WORKERS + 1];
    for (size_t i = 0; i < bench->entries.count; i++) {
        size_t count = 0;
        for (const struct open_case *open = walk->block; open < end; open++)
            for (const struct trial *one = open->trials; one < open->trials + open->count; one++)
                if (one->entry == bench->entries.all[i] && one->status == STATUS_OK)
                    errors[count++] = estimate_error(one->estimate);
        usual[bench->entries.all[i]->number] = usual_error(errors, count);
    }
    for (const struct open_case *open = walk->block; open < end; open++)
        flag_noise(&bench->sampler, open->trials, open->count, usual);
    free(errors);
}

static bool close_block(struct walk *walk, struct error *error) {
    bool saved = true;
    if (!walk->ahead.count)
        wind_down(walk, true);
    flag_noisy_rows(walk);
    for (struct open_case *open = walk->block; open < walk->block + walk->block_count; open++) {
        saved = saved && save_case(walk->schedule, open->trials, open->count, error);
        progress_saved(&walk->progress, open->count);
        drop_case(open);
    }
    free(walk->block);
    walk->block = NULL;
    walk->block_count = 0;
    memset(walk->latest, 0, sizeof walk->latest);
    bench_forget(&walk->schedule->bench,
                 saved && walk->ahead.count ? walk->ahead.trials->problem : NULL);
    return saved;
}

bool run_schedule(struct schedule *schedule, struct error *error) {
    struct bench *bench = &schedule->bench;
    unsigned repeats = bench->sampler.repeats;
    struct walk walk = {.schedule = schedule,
                        .forecast = {.repeats = repeats},
                        .progress = progress_begin(!schedule->quiet, repeats)};
    for (uint64_t row = 0; row < schedule->row_count; row++)
        if (schedule->pending[row + 1])
            progress_expect(
                &walk.progress,
                (double)problem_cost(&schedule->sweep.problems[row / schedule->rows_per_problem]));
    for (size_t i = 0; i < bench->entries.count; i++)
        walk.forecast.start_seconds += bench->entries.all[i]->start_seconds;
    watch_before_run(&bench->watch);
    choose_common_cpu();
    bool saved = true;
    for (look_ahead(&walk); saved && walk.ahead.count; saved = close_block(&walk, error)) {
        open_block(&walk);
        for (unsigned repeat = 2; repeat <= repeats; repeat++)
            repeat_block(&walk, repeat);
    }
    drop_case(&walk.ahead);
    status_line("");
    return saved;
}
