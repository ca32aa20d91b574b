/* FFTW 3, or another library with its interface. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "fftw_plans.h"
#include "fftw_wisdom.h"
#include "openmp.h"
#include "plugin.h"

static const struct fc_option options[] = {
    {"threads", FC_OPTION_THREADS, NULL, "1", "the most threads to use; fewer are tried"},
    {"threading", FC_OPTION_CHOICE, "openmp|pthreads", NULL,
     "which of FFTW's thread libraries; openmp where it is installed"},
    {"library", FC_OPTION_PATH, NULL, NULL,
     "a shared library with FFTW's interface, or the folder of an FFTW build's libraries"},
    {"planner", FC_OPTION_CHOICE, "estimate|measure|patient|exhaustive", "measure",
     "how hard to search for a fast plan"},
    {"time-limit", FC_OPTION_NUMBER, NULL, "120", "seconds to search for one plan; 0 for no limit"},
    {"share-after", FC_OPTION_NUMBER, NULL, "0.05",
     "seconds of search from which a size's other batches build on it; 0 for never"},
    {"wisdom", FC_OPTION_PATH, NULL, NULL, "a file to take saved plans from, and add new ones to"},
    {0},
};

static unsigned planner;
static double limit_seconds, share_after_seconds;
static const char *wisdom_path;
static struct fc_problem shared; /* whose slow search is in the wisdom; its batch is 0 if none is */

static uint64_t threads, plans_alive;
static bool threads_are_set_up;

/* One of FFTW's plans, or one for each batch member. */
struct plan {
    const struct library *library;
    uint64_t threads, count;
    void *handles[];
};

static void forget_wisdom(void) {
    IN_BOTH(forget_wisdom, );
    shared.batch = 0;
}

static void release(struct plan *plan) {
    for (uint64_t i = 0; i < plan->count; i++) {
        if (plan->handles[i])
            plan->library->destroy_plan(plan->handles[i]);
        plan->handles[i] = NULL;
    }
}

static void destroy(void *plan) {
    release(plan);
    free(plan);
    /* Freed later, it would count against the next plan's memory. */
    if (--plans_alive == 0 && !wisdom_path && !shared.batch)
        forget_wisdom();
}

static bool make(struct plan *plan, const struct layout *layout, void *in, void *out,
                 unsigned flags) {
    struct layout part = *layout;
    part.batch /= plan->count;
    for (uint64_t i = 0; i < plan->count; i++) {
        plan->handles[i] = try_plan(plan->library, &part, member_at(layout, &layout->in, in, i),
                                    member_at(layout, &layout->out, out, i), flags);
        if (!plan->handles[i]) {
            release(plan);
            return false;
        }
    }
    return true;
}

/* Out of time, FFTW quietly returns a less patient planner's plan. Only a search that finished
 * leaves wisdom at the level that was asked for. */
static bool search_finished(const struct plan *plan, struct layout layout, void *in, void *out) {
    layout.batch /= plan->count;
    void *probe = try_plan(plan->library, &layout, in, out, planner | FFTW_WISDOM_ONLY);
    if (probe)
        plan->library->destroy_plan(probe);
    return probe;
}

/* The notes for later repeats are a mark, which says whether other batches may build on them, and
 * the wisdom of the plan's precision. */
static void leave_notes(const struct library *library) {
    char *wisdom = library->export_wisdom_to_string ? library->export_wisdom_to_string() : NULL;
    char *notes;
    if (wisdom && asprintf(&notes, "%c%s", shared.batch ? '+' : '-', wisdom) > 0) {
        core->remember(notes, strlen(notes) + 1);
        free(notes);
    }
    free(wisdom);
}

static bool take_notes(const struct library *library, const struct fc_problem *problem) {
    uint64_t bytes;
    const char *notes = core->recall(&bytes);
    bool taken = notes && library->import_wisdom_from_string &&
                 library->import_wisdom_from_string(notes + 1);
    if (taken && *notes == '+')
        shared = *problem;
    return taken;
}

/* Most of a search goes into the single transform, which all its batches have in common. */
static bool is_of_shared_size(const struct fc_problem *problem) {
    struct fc_problem alike = *problem;
    alike.batch = shared.batch;
    return shared.batch && memcmp(&alike, &shared, sizeof shared) == 0;
}

static int no_plan(void) {
    return core->fail(FC_UNSUPPORTED, "the library found no plan for this problem");
}

static int estimate(const struct fc_problem *problem, void *in, void *out, struct plan *plan) {
    const struct layout layout = layout_of(problem);
    return make(plan, &layout, in, out, FFTW_ESTIMATE) ? FC_OK : no_plan();
}

static int search(const struct fc_problem *problem, void *in, void *out, struct plan *plan) {
    const struct layout described = layout_of(problem), *layout = &described;
    bool helped = is_of_shared_size(problem) && problem->batch != shared.batch;
    if (!wisdom_path && !is_of_shared_size(problem))
        forget_wisdom();
    if (take_notes(plan->library, problem) && make(plan, layout, in, out, planner))
        return FC_OK;
    if (wisdom_path && make(plan, layout, in, out, planner | FFTW_WISDOM_ONLY)) {
        core->flag("wisdom");
        return FC_OK;
    }
    double start = now_seconds();
    if (!make(plan, layout, in, out, planner))
        return no_plan();
    if (planner != FFTW_ESTIMATE) {
        double seconds = now_seconds() - start;
        /* Wisdom also remembers running out of time, and then gives up at once. */
        bool may_be_limited = limit_seconds > 0 && (wisdom_path || seconds >= limit_seconds);
        if (may_be_limited && !search_finished(plan, *layout, in, out))
            core->flag("plan-limited");
        if (helped)
            core->flag("plan-shared");
        if (may_be_limited)
            shared.batch = 0;
        else if (!wisdom_path && !helped && share_after_seconds > 0 &&
                 seconds >= share_after_seconds)
            shared = *problem;
        leave_notes(plan->library);
    }
    return wisdom_path ? wisdom_save(wisdom_path) : FC_OK;
}

/* FFTW gives each batch member a share of the threads, but its OpenMP loops do not nest, so a few
 * long transforms would leave most of them idle. They go one after another, on all the threads.
 * But wisdom is for programs, which plan the batch as a whole. */
static uint64_t plans_for(const struct library *library, const struct fc_problem *problem) {
    enum { LONG_POINTS = 1 << 15 };
    bool is_long = problem->n[0] * problem->n[1] * problem->n[2] >= LONG_POINTS;
    return library->openmp && !wisdom_path && is_long && !problem->layout &&
                   2 * problem->batch <= threads
               ? problem->batch
               : 1;
}

static int plan_by(__typeof__(search) *way, const struct fc_problem *problem, void *in, void *out,
                   void **handle) {
    const struct library *library = &libraries[problem->type == FC_F32 ? SINGLE : DOUBLE];
    if (!library->execute || !library->destroy_plan)
        return core->fail(FC_UNSUPPORTED, "the library was not found in this precision");
    uint64_t count = plans_for(library, problem);
    struct plan *plan = *handle = calloc(1, sizeof *plan + count * sizeof *plan->handles);
    if (!plan)
        return no_host_memory("a plan");
    *plan = (struct plan){library, threads, count};
    plans_alive++;
    int status = way(problem, in, out, plan);
    if (status != FC_OK)
        destroy(plan);
    return status;
}

static int make_plan(const struct fc_problem *problem, void *queue, void *in, void *out,
                     void **handle) {
    (void)queue;
    return plan_by(search, problem, in, out, handle);
}

static int plan_quickly(const struct fc_problem *problem, void *queue, void *in, void *out,
                        void **handle) {
    (void)queue;
    return plan_by(estimate, problem, in, out, handle);
}

static int execute(void *handle, uint64_t count) {
    const struct plan *plan = handle;
    void (*run)(void *) = plan->library->execute;
    void *first = plan->handles[0];
    if (plan->threads > 1)
        openmp_set_team(plan->threads);
    if (plan->count == 1)
        while (count--)
            run(first);
    else
        for (uint64_t i = 0; i < count * plan->count; i++)
            run(plan->handles[i % plan->count]);
    return FC_OK;
}

/* FFTW's OpenMP loops wake the runtime's whole team, however few threads the plan has. */
static void set_threads(uint64_t count) {
    threads = count;
    if (threads_are_set_up)
        IN_BOTH(plan_with_nthreads, (int)count);
    openmp_set_team(count);
}

static int open_fftw(const struct fc_core *services) {
    core = services;
    int status = libraries_open(core->option("library"), core->option("threading"));
    if (status != FC_OK)
        return status;
    const char *level = core->option("planner");
    planner = strcmp(level, "estimate") == 0     ? FFTW_ESTIMATE
              : strcmp(level, "patient") == 0    ? FFTW_PATIENT
              : strcmp(level, "exhaustive") == 0 ? FFTW_EXHAUSTIVE
                                                 : FFTW_MEASURE;
    wisdom_path = core->option("wisdom");
    bool only_threaded = false;
    if (wisdom_path && (status = wisdom_open(wisdom_path, &only_threaded)) != FC_OK)
        return status;
    /* A program without threads can read only the wisdom of a planner without them. */
    threads_are_set_up =
        !wisdom_path || only_threaded || core->number("threads") > 1 || core->option("threading");
    for (int i = 0; threads_are_set_up && i < PRECISIONS; i++)
        if (libraries[i].init_threads && !libraries[i].init_threads())
            return core->fail(FC_FAILED, "the library could not set up its threads");
    share_after_seconds = core->number("share-after");
    limit_seconds = core->number("time-limit");
    IN_BOTH(set_timelimit, limit_seconds > 0 ? limit_seconds : FFTW_NO_TIMELIMIT);
    return wisdom_path ? wisdom_load(wisdom_path) : FC_OK;
}

static void close_fftw(void) {
    IN_BOTH(cleanup_threads, );
}

const struct fc_backend *fftcompare_backend_v1(void) {
    static const struct fc_backend backend = {
        .size = sizeof backend,
        .problem_size = sizeof(struct fc_problem),
        .needs_revision = 2,
        .name = "fftw",
        .summary = "FFTW 3, on the CPU",
        .kinds = FOURIER_KINDS | COSINE_KINDS | SINE_KINDS,
        .types = FC_F32 | FC_F64,
        .ranks = ALL_RANKS,
        .options = options,
        .open = open_fftw,
        .close = close_fftw,
        .layouts = FC_STRIDED | FC_PLANAR | FC_OVERLAPPING | FC_GROUPED | FC_REARRANGED,
        .plan = make_plan,
        .execute = execute,
        .destroy = destroy,
        .set_threads = set_threads,
        .lend_threads = openmp_lend,
        .plan_quickly = plan_quickly,
    };
    return &backend;
}
