#include "measure/checks/rules.h"

#include "base/clock.h"
#include "base/memory.h"
#include "measure/job/data.h"
#include "measure/job/fusion.h"
#include "measure/job/pipeline.h"
#include "measure/job/planner.h"
#include "measure/job/repack.h"
#include "measure/plugin/peers.h"
#include "system/system.h"
#include "verify/tolerance.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

static bool run_in_calls_of(const struct job *job, uint64_t each, uint64_t count, void *output) {
    const struct lane *last = &job->lanes[job->scenario.lanes - 1];
    bool going = poison_outputs(job, false) && restore_input(job);
    for (uint64_t done = 0; going && done < count; done += each)
        going = run_batches(job, each);
    return going && fetch_output(last, output, job->input.arrays.answer_bytes);
}

/* By the largest values, since these span the type's whole range and their squares would not fit.
 * Where `expected` has overflowed, there is nothing to compare. */
static bool are_alike(const struct job *job, const void *expected, const void *got,
                      double tolerance) {
    const struct array *out = &job->input.arrays.answer;
    if (memcmp(expected, got, job->input.arrays.answer_bytes) == 0)
        return true;
    uint64_t scalars = job->input.problem.batch * out->rows * out->columns;
    double a[CHUNK], b[CHUNK], largest = 0, furthest = 0;
    for (uint64_t first = 0; first < scalars; first += CHUNK) {
        size_t count = MIN(CHUNK, scalars - first);
        array_read(out, expected, first, count, a);
        array_read(out, got, first, count, b);
        for (size_t i = 0; i < count; i++) {
            if (!isfinite(a[i]))
                continue;
            largest = fmax(largest, fabs(a[i]));
            furthest = isnan(b[i]) ? INFINITY : fmax(furthest, fabs(a[i] - b[i]));
        }
    }
    return furthest <= tolerance * largest;
}

bool equals_single_calls(const struct job *job, uint64_t count) {
    uint64_t lanes = job->scenario.lanes;
    double tolerance = fmin(tolerance_of(&job->input.problem) * (double)count, 0.1);
    void *apart = malloc(job->input.arrays.answer_bytes);
    bool passed = (apart || REFUSE(STATUS_NO_MEMORY, "there is no memory left for verification")) &&
                  run_in_calls_of(job, lanes, count, apart) &&
                  run_in_calls_of(job, count, count, job->shared);
    /* What a library leaves in a consumed input is its own affair, and need not be the same twice.
     * So it is only accused if single calls agree with each other. */
    if (passed && !peers_all(are_alike(job, apart, job->shared, tolerance)))
        passed = run_in_calls_of(job, lanes, count, job->shared) &&
                 (!peers_all(are_alike(job, apart, job->shared, tolerance)) ||
                  REFUSE(STATUS_WRONG,
                         "count is not honoured: %" PRIu64 " executions at once give another "
                         "output than one at a time",
                         count));
    free(apart);
    return passed;
}

/* Small, normal numbers in every precision. They differ, so that a gap that is copied shows. */
enum { INPUT_MARK = 0xa5, OUTPUT_MARK = 0x9c };

static bool has_gaps(const struct array *array, uint64_t bytes) {
    return steps_scalars(&array->steps) * scalar_bytes(array->type) < bytes;
}

static bool mark(const struct job *job, void *buffer, uint64_t bytes, int with) {
    const struct lane *lane = job->lanes;
    memset(job->shared, with, bytes);
    return IN_PHASE(STAGE_UPLOAD,
                    plugin.device.upload(lane->queue, buffer, 0, job->shared, bytes)) &&
           wait_for_lane(lane);
}

static void mark_elements(const struct job *job, const struct array *array, int with) {
    uint64_t scalars = job->input.problem.batch * array->rows * array->columns;
    uint64_t size = scalar_bytes(array->type), places[CHUNK];
    for (uint64_t first = 0; first < scalars; first += CHUNK) {
        size_t count = MIN(CHUNK, scalars - first);
        steps_places(&array->steps, first, count, places);
        for (size_t i = 0; i < count; i++)
            memset(job->shared + places[i] * size, with, size);
    }
}

/* In place, `other` is the side that shares the buffer. */
static bool marks_remain(const struct job *job, void *buffer, uint64_t bytes, int with,
                         const struct array *array, const struct array *other, const char *which) {
    if (!has_gaps(array, bytes))
        return true;
    if (!fetch(job->lanes, job->shared, buffer, 0, bytes))
        return false;
    mark_elements(job, array, with);
    if (other)
        mark_elements(job, other, with);
    for (uint64_t at = 0; at < bytes; at++)
        if ((unsigned char)job->shared[at] != with)
            return REFUSE(STATUS_WRONG,
                          "it wrote into a gap between the elements of its %s, first at scalar "
                          "%" PRIu64,
                          which, at / scalar_bytes(array->type));
    return true;
}

bool leaves_gaps_alone(const struct job *job) {
    const struct arrays *arrays = &job->input.arrays;
    const struct lane *lane = job->lanes;
    bool in_place = job->input.problem.in_place;
    if (!has_gaps(&arrays->in, arrays->in_bytes) && !has_gaps(&arrays->out, arrays->out_bytes))
        return true;
    return (in_place || mark(job, lane->in, arrays->in_bytes, INPUT_MARK)) &&
           mark(job, lane->out, arrays->out_bytes, OUTPUT_MARK) &&
           IN_PHASE(STAGE_EXECUTE, lane_execute(lane, 1)) && wait_for_lane(lane) &&
           marks_remain(job, lane->out, arrays->out_bytes, OUTPUT_MARK, &arrays->out,
                        in_place ? &arrays->in : NULL, "output") &&
           (in_place || marks_remain(job, lane->in, arrays->in_bytes, INPUT_MARK, &arrays->in, NULL,
                                     "input")) &&
           load_input(job, 1);
}

static bool keeps_input(const struct job *job) {
    uint64_t bytes = job->input.arrays.source_bytes;
    void *source = job->lanes->narrow ? job->lanes->narrow : job->lanes->in;
    char *after = allocate(bytes, 1);
    bool kept = load_input(job, 1) && fetch(job->lanes, job->shared, source, 0, bytes) &&
                run_batches(job, 1) && fetch(job->lanes, after, source, 0, bytes) &&
                (memcmp(after, job->shared, bytes) == 0 ||
                 REFUSE(STATUS_WRONG, "it altered its input, which only c2r and in-place "
                                      "transforms may do"));
    free(after);
    return kept;
}

static double bytes_in_use(void) {
    uint64_t device_free = 0;
    if (plugin.device.free_bytes && plugin.device.free_bytes(&device_free) != FC_OK)
        device_free = 0;
    return data_bytes_in_use() - (double)device_free;
}

/* Caches and allocators grow and then stop. A leak grows in every round. */
static bool frees_plans(struct job *job) {
    enum { ROUNDS = 4, MOST_PLANS = 64, LEAK_BYTES_A_PLAN = 32 << 10 };
    double least = INFINITY;
    for (int round = 0; round < ROUNDS && least > LEAK_BYTES_A_PLAN; round++) {
        double before = bytes_in_use();
        int plans = 0;
        for (int64_t start = clock_now();
             plans < 2 || (plans < MOST_PLANS && agreed_seconds_since(start) < 1); plans++) {
            lane_destroy_plan(job->lanes);
            plugin.kept.bytes = 0;
            if (!(job->fused ? plan_fused_lane : lane_plan)(job, job->lanes) ||
                !load_input(job, 1) || !run_batches(job, 1))
                return false;
        }
        least = fmin(least, peers_most(bytes_in_use() - before) / plans);
    }
    return least <= LEAK_BYTES_A_PLAN ||
           REFUSE(STATUS_WRONG,
                  "memory grows by %.0f KiB with every plan: destroy does not free all "
                  "that plan takes",
                  least / 1024);
}

bool check_rules(struct job *job, bool with_leaks) {
    return (job->consumes ? load_input(job, 0x1p-4) && equals_single_calls(job, 2)
                          : keeps_input(job)) &&
           (!with_leaks || frees_plans(job));
}
