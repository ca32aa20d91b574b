#include "measure/feedback.h"

#include "measure/data.h"
#include "measure/pipeline.h"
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
    if (passed && !are_alike(job, apart, job->shared, tolerance))
        passed = run_in_calls_of(job, lanes, count, job->shared) &&
                 (!are_alike(job, apart, job->shared, tolerance) ||
                  REFUSE(STATUS_WRONG,
                         "count is not honoured: %" PRIu64 " executions at once give another "
                         "output than one at a time",
                         count));
    free(apart);
    return passed;
}
