/* FFTW 3. */
#include <dlfcn.h>
#include <fftw3.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#include "fftw_guru.h"
#include "fftw_wisdom.h"
#include "openmp.h"
#include "plugin.h"

static const struct fc_option options[] = {
    {"threads", FC_OPTION_THREADS, NULL, "1", "the most threads to use; fewer are tried"},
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

static void destroy(void *plan) {
    release(plan);
    free(plan);
}

static double now_seconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + 1e-9 * (double)now.tv_nsec;
}

/* Out of time, FFTW quietly returns a less patient planner's plan. Only a search that finished
 * leaves wisdom at the level that was asked for. */
static bool search_finished(const struct layout *layout, void *in, void *out) {
    struct plan probe = {0};
    bool finished = try_plan(layout, in, out, planner | FFTW_WISDOM_ONLY, &probe);
    release(&probe);
    return finished;
}

/* The notes for later repeats are a mark, which says whether other batches may build on them, and
 * the wisdom of the plan's precision. */
static void leave_notes(const struct plan *plan) {
    char *wisdom = plan->f32 ? fftwf_export_wisdom_to_string() : fftw_export_wisdom_to_string();
    char *notes;
    if (wisdom && asprintf(&notes, "%c%s", shared.batch ? '+' : '-', wisdom) > 0) {
        core->remember(notes, strlen(notes) + 1);
        free(notes);
    }
    free(wisdom);
}

static bool take_notes(const struct fc_problem *problem) {
    uint64_t bytes;
    const char *notes = core->recall(&bytes);
    bool taken = notes && (problem->type == FC_F32 ? fftwf_import_wisdom_from_string(notes + 1)
                                                   : fftw_import_wisdom_from_string(notes + 1));
    if (taken && *notes == '+')
        shared = *problem;
    return taken;
}

/* Most of a search goes into the single transform, which all its batches have in common. */
static bool builds_on_shared(const struct fc_problem *problem) {
    struct fc_problem alike = *problem;
    alike.batch = shared.batch;
    return problem->batch != shared.batch && memcmp(&alike, &shared, sizeof shared) == 0;
}

static int search(const struct fc_problem *problem, void *in, void *out, struct plan *plan) {
    const struct layout described = layout_of(problem), *layout = &described;
    bool helped = builds_on_shared(problem);
    if (!wisdom_path && !helped) {
        fftwf_forget_wisdom();
        fftw_forget_wisdom();
        shared.batch = 0;
    }
    if (take_notes(problem) && try_plan(layout, in, out, planner, plan))
        return FC_OK;
    if (wisdom_path && try_plan(layout, in, out, planner | FFTW_WISDOM_ONLY, plan)) {
        core->flag("wisdom");
        return FC_OK;
    }
    double start = now_seconds();
    if (!try_plan(layout, in, out, planner, plan))
        return core->fail(FC_UNSUPPORTED, "FFTW found no plan for this problem");
    if (planner != FFTW_ESTIMATE) {
        double seconds = now_seconds() - start;
        /* Wisdom also remembers running out of time, and then gives up at once. */
        bool may_be_limited = limit_seconds > 0 && (wisdom_path || seconds >= limit_seconds);
        if (may_be_limited && !search_finished(layout, in, out))
            core->flag("plan-limited");
        if (helped)
            core->flag("plan-shared");
        if (may_be_limited)
            shared.batch = 0;
        else if (!wisdom_path && !helped && share_after_seconds > 0 &&
                 seconds >= share_after_seconds)
            shared = *problem;
        leave_notes(plan);
    }
    return wisdom_path ? wisdom_save(wisdom_path) : FC_OK;
}

static int make_plan(const struct fc_problem *problem, void *queue, void *in, void *out,
                     void **handle) {
    (void)queue;
    struct plan *plan = *handle = calloc(1, sizeof *plan);
    if (!plan)
        return no_host_memory("a plan");
    int status = search(problem, in, out, plan);
    if (status != FC_OK)
        destroy(plan);
    return status;
}

static int execute(void *handle, uint64_t count) {
    const struct plan plan = *(struct plan *)handle;
    if (plan.f32)
        while (count--)
            fftwf_execute(plan.f32);
    else
        while (count--)
            fftw_execute(plan.f64);
    return FC_OK;
}

static void set_threads(uint64_t threads) {
    fftwf_plan_with_nthreads((int)threads);
    fftw_plan_with_nthreads((int)threads);
}

/* FFTW's two thread libraries have the same functions, so only the file tells them apart. */
static void describe_threading(void) {
    Dl_info found;
    const char *file = dladdr((void *)fftw_init_threads, &found) ? basename(found.dli_fname) : "";
    if (strstr(file, "fftw3_omp")) {
        core->describe("threading", "openmp");
        openmp_find();
    } else if (strstr(file, "fftw3_threads")) {
        core->describe("threading", "pthreads");
    }
}

static int open_fftw(const struct fc_core *services) {
    core = services;
    core->describe("library", "%s", fftw_version);
    core->describe("built-for", "%s", fftw_version); /* as in "fftw-3.3.10-sse2-avx" */
    const char *level = core->option("planner");
    planner = strcmp(level, "estimate") == 0     ? FFTW_ESTIMATE
              : strcmp(level, "patient") == 0    ? FFTW_PATIENT
              : strcmp(level, "exhaustive") == 0 ? FFTW_EXHAUSTIVE
                                                 : FFTW_MEASURE;
    wisdom_path = core->option("wisdom");
    if (wisdom_path)
        wisdom_before_threads();
    /* Also for one thread, so that all entries can share a wisdom file. */
    if (!fftwf_init_threads() || !fftw_init_threads())
        return core->fail(FC_FAILED, "FFTW could not set up its threads");
    describe_threading();
    share_after_seconds = core->number("share-after");
    limit_seconds = core->number("time-limit");
    fftwf_set_timelimit(limit_seconds > 0 ? limit_seconds : FFTW_NO_TIMELIMIT);
    fftw_set_timelimit(limit_seconds > 0 ? limit_seconds : FFTW_NO_TIMELIMIT);
    return wisdom_path ? wisdom_open(wisdom_path) : FC_OK;
}

static void close_fftw(void) {
    fftwf_cleanup_threads();
    fftw_cleanup_threads();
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
    };
    return &backend;
}
