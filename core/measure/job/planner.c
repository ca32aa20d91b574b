#include "measure/job/planner.h"

#include "base/clock.h"
#include "measure/job/race.h"
#include "measure/plugin/peers.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* Races wander, so threads must win by this factor to be preferred to none. */
#define THREADS_MUST_WIN_BY 1.05
/* Fewer threads can only win back what handing out the work costs. So there is no use in going on
 * from a count that is this much slower than the best, and takes this long. */
#define FAR_BEHIND 1.4
#define HANDOVER_SECONDS 0.2e-3
/* Threads cost next to nothing in an execution this long, and planning it again would be slow. */
#define LONG_EXECUTION_SECONDS 0.1
/* Quick plans tell only roughly which count is best. So those within this factor of the best are
 * searched for too, unless searching has taken this long already. */
#define NEAR_THE_BEST 1.25
#define SLOW_SEARCH_SECONDS 0.2
/* No plan is begun after this long, since --timeout covers them all. */
#define SEARCH_SECONDS 30

enum { MOST_COUNTS = 12 };

struct candidate {
    struct runner runner;
    struct planning planning;
    struct notes notes;
};

struct search {
    struct job *job;
    int64_t start;
    bool quickly;
    struct candidate best;
    size_t count;
    struct tried {
        uint64_t threads;
        double slowness; /* over that of the first */
    } tried[MOST_COUNTS];
    double best_slowness;
};

static void begin_plan(uint64_t threads, uint64_t purpose) {
    free(plugin.notes.data);
    plugin.notes = (struct notes){0};
    plugin.purpose = purpose;
    enter_phase(PHASE_PLAN);
    if (plugin.description.on_host && plugin.backend.set_threads)
        plugin.backend.set_threads(threads);
}

void begin_plan_for(uint64_t purpose, uint64_t threads) {
    plugin.planning = (struct planning){.threads = threads};
    begin_plan(threads, purpose);
}

struct planning end_plan(int64_t start) {
    struct planning planning = plugin.planning;
    planning.seconds = planning.search_seconds = seconds_since(start);
    notes_keep(&plugin.kept, plugin.purpose, &planning, plugin.notes);
    return planning;
}

static bool plan_with(__typeof__(plugin.backend.plan) hook, const struct job *job,
                      struct lane *lane) {
    begin_plan(plugin.threads, FOR_THE_TRANSFORM);
    void *queue = job->share ? job->share : lane->queue;
    lane->has_plan = peers_agree(IN_PHASE(
        PHASE_PLAN, hook(&job->planned, queue, planned_in(lane), planned_out(lane), &lane->plan)));
    return lane->has_plan && succeeded(plugin.device.finish(lane->queue));
}

bool lane_plan(const struct job *job, struct lane *lane) {
    return plan_with(plugin.backend.plan, job, lane);
}

void lane_destroy_plan(struct lane *lane) {
    enter_phase(PHASE_DESTROY);
    if (lane->has_plan)
        plugin.backend.destroy(lane->plan);
    lane->has_plan = false;
}

static bool make(const struct search *search, uint64_t threads, struct candidate *made) {
    const struct job *job = search->job;
    struct lane lane = job->lanes[0];
    plugin.planning = (struct planning){.threads = threads};
    plugin.threads = threads;
    int64_t start = start_together();
    bool planned =
        plan_with(search->quickly ? plugin.backend.plan_quickly : plugin.backend.plan, job, &lane);
    plugin.planning.seconds = seconds_since(start);
    *made = (struct candidate){{lane.plan, NAN, NAN, 0}, plugin.planning, plugin.notes};
    plugin.notes = (struct notes){0};
    if (!planned) {
        lane_destroy_plan(&lane);
        free(made->notes.data);
    }
    return planned;
}

static void discard(struct candidate *candidate) {
    lane_destroy_plan(&(struct lane){.has_plan = true, .plan = candidate->runner.plan});
    free(candidate->notes.data);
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

/* Races a plan on `threads` against the best so far, and keeps the winner. Returns its seconds, or
 * 0 if it was not run. Only a fault of the library fails the request. */
static double challenge(struct search *search, uint64_t threads) {
    struct candidate rival, *best = &search->best;
    if (!make(search, threads, &rival)) {
        if (!status_is_finding(plugin.failure.status))
            withdraw_refusal();
        return 0;
    }
    bool raced = warm_up(search->job, &rival) && race(&best->runner, &rival.runner);
    double slowness = search->best_slowness * handicapped(&rival) / handicapped(best);
    if (raced && search->count < MOST_COUNTS)
        search->tried[search->count++] = (struct tried){threads, slowness};
    if (raced && slowness < search->best_slowness) {
        discard(best);
        *best = rival;
        search->best_slowness = slowness;
    } else {
        discard(&rival);
    }
    return raced ? rival.runner.seconds : 0;
}

static bool goes_on(const struct search *search) {
    return plugin.failure.status == STATUS_OK && seconds_since(search->start) < SEARCH_SECONDS;
}

/* The powers of two below the most that are allowed, from the top. */
static void try_fewer_threads(struct search *search) {
    const struct candidate *best = &search->best;
    uint64_t threads = 1;
    while (2 * threads < best->planning.threads)
        threads *= 2;
    search->tried[search->count++] = (struct tried){best->planning.threads, 1};
    if (!warm_up(search->job, &search->best) || best->runner.seconds > LONG_EXECUTION_SECONDS)
        return;
    for (; threads > 0 && goes_on(search); threads /= 2) {
        double seconds = challenge(search, threads);
        if (seconds > HANDOVER_SECONDS && seconds > FAR_BEHIND * best->runner.seconds)
            break;
    }
}

static int by_slowness(const void *a, const void *b) {
    const struct tried *x = a, *y = b;
    return (x->slowness > y->slowness) - (x->slowness < y->slowness);
}

/* Replaces the best quick plan by a real one. */
static bool search_the_best(struct search *search) {
    struct search quick = *search;
    qsort(quick.tried, quick.count, sizeof *quick.tried, by_slowness);
    discard(&search->best);
    search->quickly = false;
    int64_t start = clock_now();
    if (plugin.failure.status != STATUS_OK || !make(search, quick.tried->threads, &search->best))
        return false;
    for (size_t i = 1;
         i < quick.count && quick.tried[i].slowness < NEAR_THE_BEST * quick.best_slowness &&
         seconds_since(start) < SLOW_SEARCH_SECONDS && goes_on(search);
         i++)
        if (i > 1 || warm_up(search->job, &search->best))
            challenge(search, quick.tried[i].threads);
    return true;
}

bool plan_first_lane(struct job *job) {
    const struct planning *earlier = notes_search(plugin.kept, FOR_THE_TRANSFORM);
    uint64_t threads = earlier ? earlier->threads : plugin.description.threads;
    bool chooses = plugin.chooses_threads && !earlier && !job->all_threads;
    struct search search = {job, clock_now(), chooses && plugin.backend.plan_quickly,
                            .best_slowness = 1};
    struct candidate *best = &search.best;
    if (!make(&search, threads, best))
        return false;
    if (chooses)
        try_fewer_threads(&search);
    if (search.quickly && !search_the_best(&search))
        return false;
    job->lanes->plan = best->runner.plan;
    job->lanes->has_plan = true;
    job->first_seconds = best->runner.first_seconds;
    plugin.threads = best->planning.threads;

    job->planning = best->planning;
    job->planning.search_seconds = chooses ? seconds_since(search.start) : job->planning.seconds;
    notes_keep(&plugin.kept, FOR_THE_TRANSFORM, &job->planning, best->notes);
    free(best->notes.data);
    return plugin.failure.status == STATUS_OK;
}
