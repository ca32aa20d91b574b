#include "measure/planner.h"

#include "base/clock.h"
#include "measure/race.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/* Races wander, so threads must win by this factor to be preferred to none. */
#define THREADS_MUST_WIN_BY 1.05
/* A count that is within this factor of the best may have a neighbour that wins. */
#define NEAR_THE_BEST 1.1
/* Handing work to another thread takes about this long, even if that thread is spinning. */
#define HANDOVER_SECONDS 1e-6
/* Threads cost next to nothing in an execution this long, and planning it again would be slow. */
#define LONG_EXECUTION_SECONDS 0.1
/* No plan is begun after this long, since --timeout covers them all. */
#define SEARCH_SECONDS 30

struct candidate {
    struct runner runner;
    struct planning planning;
    struct left_notes notes;
};

struct search {
    struct job *job;
    int64_t start;
    struct candidate best;
};

static void begin_plan(uint64_t threads, bool takes_no_notes) {
    free(plugin.notes.text);
    plugin.notes = (struct left_notes){0};
    plugin.takes_no_notes = takes_no_notes;
    enter_phase(PHASE_PLAN);
    if (plugin.description.on_host && plugin.backend.set_threads)
        plugin.backend.set_threads(threads);
}

void begin_plan_for_scenario(uint64_t threads) {
    plugin.planning = (struct planning){.threads = threads};
    begin_plan(threads, true);
}

bool lane_plan(const struct job *job, struct lane *lane) {
    begin_plan(plugin.threads, false);
    lane->has_plan =
        IN_PHASE(PHASE_PLAN, plugin.backend.plan(&job->planned, lane->queue, planned_in(lane),
                                                 planned_out(lane), &lane->plan));
    return lane->has_plan && succeeded(plugin.device.finish(lane->queue));
}

void lane_destroy_plan(struct lane *lane) {
    enter_phase(PHASE_DESTROY);
    if (lane->has_plan)
        plugin.backend.destroy(lane->plan);
    lane->has_plan = false;
}

static bool make(struct job *job, uint64_t threads, struct candidate *made) {
    struct lane lane = job->lanes[0];
    plugin.planning = (struct planning){.threads = threads};
    plugin.threads = threads;
    int64_t start = clock_now();
    bool planned = lane_plan(job, &lane);
    plugin.planning.seconds = seconds_since(start);
    *made = (struct candidate){{lane.plan, NAN, NAN, 0}, plugin.planning, plugin.notes};
    plugin.notes = (struct left_notes){0};
    if (!planned) {
        lane_destroy_plan(&lane);
        free(made->notes.text);
    }
    return planned;
}

static void discard(struct candidate *candidate) {
    lane_destroy_plan(&(struct lane){.has_plan = true, .plan = candidate->runner.plan});
    free(candidate->notes.text);
}

/* Planning may leave anything in the buffers. Zeros stay finite under any number of executions. */
static bool warm_up(const struct job *job, struct candidate *candidate) {
    struct arrays arrays = arrays_of(&job->planned, &job->scenario);
    memset(planned_in(job->lanes), 0, arrays.in_bytes);
    memset(planned_out(job->lanes), 0, arrays.out_bytes);
    return runner_warm_up(&candidate->runner);
}

static double handicapped(const struct candidate *candidate) {
    return candidate->runner.seconds * (candidate->planning.threads > 1 ? THREADS_MUST_WIN_BY : 1);
}

/* Races a plan on `threads` against the best so far, and keeps the winner. Returns its seconds:
 * infinity if it was not run. Only a fault of the library stays in the reply. */
static double challenge(struct search *search, uint64_t threads) {
    struct candidate rival, *best = &search->best;
    if (seconds_since(search->start) > SEARCH_SECONDS)
        return INFINITY;
    if (!make(search->job, threads, &rival)) {
        if (!status_is_finding(plugin.reply->status))
            withdraw_refusal();
        return INFINITY;
    }
    bool raced = warm_up(search->job, &rival) && race(&best->runner, &rival.runner);
    double seconds = raced ? rival.runner.seconds : INFINITY;
    if (raced && handicapped(&rival) < handicapped(best)) {
        discard(best);
        *best = rival;
    } else {
        discard(&rival);
    }
    return seconds;
}

static bool is_near_the_best(const struct search *search, double seconds) {
    return seconds < NEAR_THE_BEST * search->best.runner.seconds;
}

/* One thread races the most that are allowed. From the winner's end, the powers of two between them
 * follow for as long as they do well. */
static void try_fewer_threads(struct search *search) {
    const struct candidate *best = &search->best;
    uint64_t most = best->planning.threads, below = 1;
    if (!warm_up(search->job, &search->best) || best->runner.seconds > LONG_EXECUTION_SECONDS)
        return;
    double alone = challenge(search, 1);
    if (best->planning.threads == 1) {
        for (uint64_t threads = 2; threads < most && alone > 2 * HANDOVER_SECONDS; threads *= 2)
            if (!is_near_the_best(search, challenge(search, threads)))
                break;
        return;
    }
    while (2 * below < most)
        below *= 2;
    /* Leave out a count that would lose even if it scaled perfectly. */
    for (; below > 1 && alone / (double)below < best->runner.seconds; below /= 2)
        if (!is_near_the_best(search, challenge(search, below)))
            break;
}

/* The file ends with a NUL, so that it is not empty when there is only a choice of threads. */
static void leave_notes(const struct candidate *kept, bool chose_threads) {
    const struct left_notes *notes = &kept->notes;
    ssize_t bytes = (ssize_t)notes->bytes;
    bool left = (bytes || chose_threads) &&
                pwrite(NOTES_DESCRIPTOR, notes->text, notes->bytes, 0) == bytes &&
                pwrite(NOTES_DESCRIPTOR, "", 1, bytes) == 1;
    plugin.control->notes = (struct plan_notes){left ? notes->bytes + 1 : 0, kept->planning};
}

bool plan_first_lane(struct job *job) {
    const struct plan_notes earlier = plugin.control->notes;
    uint64_t threads = earlier.bytes ? earlier.search.threads : plugin.description.threads;
    bool chooses = plugin.chooses_threads && !earlier.bytes;
    struct search search = {.job = job, .start = clock_now()};
    struct candidate *best = &search.best;
    if (!make(job, threads, best))
        return false;
    if (chooses)
        try_fewer_threads(&search);
    job->lanes->plan = best->runner.plan;
    job->lanes->has_plan = true;
    job->first_seconds = best->runner.first_seconds;
    plugin.threads = best->planning.threads;

    best->planning.search_seconds = seconds_since(search.start);
    bool recalled = best->planning.recalled;
    if (!recalled)
        leave_notes(best, plugin.chooses_threads);
    free(best->notes.text);
    job->planning = plugin.control->notes.search;
    job->planning.recalled = recalled;
    return plugin.reply->status == STATUS_OK;
}
