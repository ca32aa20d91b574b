#include "measure/timing/calibration.h"

#include "measure/job/data.h"
#include "measure/job/pipeline.h"
#include "measure/plugin/peers.h"
#include "system/system.h"
#include "verify/all_pass.h"

#include <float.h>
#include <inttypes.h>
#include <math.h>
#include <sys/param.h>

/* A sample is long enough to hide the clock and the wait at its end. A device's wait is slower. */
#define HOST_SAMPLE_SECONDS 0.5e-3
#define DEVICE_SAMPLE_SECONDS 2e-3
#define SLOW_SECONDS 20e-3 /* a span this long is not repeated just to be surer */

enum { MOST_BATCHES = 1 << 24, SHORTEST_USEFUL_BURST = 8 };
/* For data that keeps its size, and drifts only by the rounding of the filter. */
enum { STEADY_PASSES = 1 << 16 };

static bool fastest_span(const struct job *job, uint64_t count, int tries, double *fastest) {
    double seconds, total = 0;
    for (*fastest = INFINITY; tries-- > 0 && total < SLOW_SECONDS; total += seconds) {
        if (!time_batches(job, count, &seconds))
            return false;
        *fastest = fmin(*fastest, seconds);
    }
    return true;
}

/* Doubles the count until a span is long enough, and clearly longer than one round of the lanes. */
static bool find_count(const struct job *job, struct sampling *sampling) {
    uint64_t lanes = job->scenario.lanes;
    double target = plugin.description.on_host ? HOST_SAMPLE_SECONDS : DEVICE_SAMPLE_SECONDS;
    double span = 0;
    /* Zeros stay finite however often they are transformed. They are not used for samples. */
    if ((job->consumes && !load_input(job, 0)) || !fastest_span(job, lanes, 3, &sampling->latency))
        return false;
    double enough = fmax(target, 1.5 * sampling->latency);
    for (uint64_t count = 2 * lanes; count <= MOST_BATCHES; count *= 2) {
        if (!time_batches(job, count, &span))
            return false;
        double again = span;
        if (span >= enough && span < SLOW_SECONDS && !time_batches(job, count, &again))
            return false;
        span = fmin(span, again);
        if (span >= enough) {
            sampling->count = (uint64_t)ceil(target / span * (double)count / (double)lanes) * lanes;
            return true;
        }
    }
    sampling->count = lanes;
    return problem_points(&job->input.problem) == 1 || /* which may take no work at all */
           REFUSE(STATUS_IMPLAUSIBLE,
                  "the time does not grow with count: %d executions take %.3g "
                  "us and one takes %.3g us",
                  MOST_BATCHES, span * 1e6, sampling->latency * 1e6);
}

static bool output_is_healthy(const struct job *job, bool *healthy) {
    const struct array *out = &job->input.arrays.answer;
    size_t count = MIN(CHUNK, out->columns), normal = 0;
    double values[CHUNK];
    uint64_t last = count - 1;
    if (out->scattered)
        steps_places(&out->steps, count - 1, 1, &last);
    if (!fetch_output(job->lanes, job->shared, (last + 1) * scalar_bytes(out->type)))
        return false;
    array_read(out, job->shared, 0, count, values);
    double least = out->type == FC_F64 ? DBL_MIN : out->type == FC_F32 ? FLT_MIN : 0x1p-14;
    *healthy = true;
    for (size_t i = 0; i < count; i++) {
        *healthy &= isfinite(values[i]) != 0;
        normal += fabs(values[i]) >= least;
    }
    *healthy = peers_all(*healthy && 2 * normal >= count);
    return true;
}

/* The powers of two that data may lie between. A twiddle factor that should be zero is about 2^-54,
 * so the lower end leaves room for the product of that and a small value to be a normal number. */
struct exponents {
    int least, most;
};

static struct exponents safe_exponents(uint64_t type, bool squared) {
    if (type == FC_F16)
        return (struct exponents){0, 16};
    if (type == FC_F32)
        return (struct exponents){squared ? -40 : -48, squared ? 60 : 110};
    return (struct exponents){squared ? -470 : -900, squared ? 490 : 970};
}

/* Each pass over its own output multiplies the data by about the root of N, or if it is scaled
 * divides it by that. So start at one end of the range, and find how many passes stay inside it. */
static bool find_burst(const struct job *job, struct sampling *sampling, uint64_t *passes) {
    const struct fc_problem *problem = &job->input.problem;
    bool squared = job->scenario.work == WORK_POWER && problem->type != FC_F16;
    bool shrinks = problem->in_place && is_scaled(problem, &job->planning.flags);
    struct exponents range = safe_exponents(problem->type, squared);
    uint64_t doublings =
        kind_is_real_to_real(problem->kind) ? problem->rank : kind_is_real(problem->kind);
    double bits = (log2((double)problem_points(problem)) + (double)doublings) / 2;
    if (squared || shrinks) /* there are sums that are larger than the data */
        range.most -= (int)ceil(bits);
    double fit = (range.most - range.least) / fmax(bits, 0.25);
    *passes = (uint64_t)fmax(1, fmin(fit, fmax(3, SLOW_SECONDS / sampling->latency)));
    sampling->gain = problem->type == FC_F16 ? 1 : ldexp(1, shrinks ? range.most : range.least);
    if (job->lanes->convolved == job->lanes->in && filter_keeps_size(problem)) {
        *passes = (uint64_t)fmin(STEADY_PASSES, fmax(3, SLOW_SECONDS / sampling->latency));
        sampling->gain = 1;
    }
    if (!load_input(job, sampling->gain))
        return false;
    for (bool healthy = false; *passes > 1; *passes /= 2) {
        if (!restore_input(job) || !run_batches(job, *passes * job->scenario.lanes) ||
            !output_is_healthy(job, &healthy))
            return false;
        if (healthy)
            break;
    }
    return true;
}

static bool bound_burst(const struct job *job, struct sampling *sampling) {
    uint64_t passes, lanes = job->scenario.lanes;
    if (!find_burst(job, sampling, &passes))
        return false;
    sampling->burst = sampling->finite_batches = passes * lanes;
    if (sampling->count < sampling->burst)
        return true;
    if (passes >= SHORTEST_USEFUL_BURST) {
        sampling->short_count = lanes;
        sampling->count =
            sampling->burst - 3 * lanes; /* one round to settle, and the short count twice */
    } else if (sampling->count <= 4 * sampling->burst) {
        sampling->count = sampling->burst;
    } else {
        flags_set(&sampling->flags, ROW_FLAG_ZEROS);
        sampling->burst = 0;
        return load_input(job, 0);
    }
    return true;
}

/* The heap can take several calls to find room for a library's results that it then keeps to. */
static bool settle_heap(const struct job *job) {
    enum { MOST_ROUNDS = 12, STRAY_BYTES = 64 << 10 };
    if (!plugin.backend.result || !plugin.description.on_host)
        return true;
    if (job->consumes && !load_input(job, 0))
        return false;
    double fresh = INFINITY;
    for (int round = 0; round < MOST_ROUNDS && fresh > STRAY_BYTES; round++) {
        double before = faulted_bytes();
        if (!run_batches(job, job->scenario.lanes))
            return false;
        fresh = peers_most(faulted_bytes() - before);
        if (fresh > STRAY_BYTES && spare_memory() < 2 * fresh)
            return_freed_memory();
    }
    return true;
}

/* New threads that meet on a CPU hold a batch up until the others have gone to sleep, and only
 * those that spin can be given CPUs of their own. So this goes on until a batch is not held up. */
static bool settle_threads(const struct job *job, double latency) {
    enum { MOST_ROUNDS = 8 };
    const double time_slice = 2e-3;
    if (!plugin.description.on_host || plugin.threads <= 1 || latency >= SLOW_SECONDS)
        return true;
    if (job->consumes && !load_input(job, 0))
        return false;
    double seconds = INFINITY;
    for (int round = 0; round < MOST_ROUNDS && seconds > 1.5 * latency + time_slice; round++) {
        if (!time_batches(job, job->scenario.lanes, &seconds))
            return false;
        threads_spread();
    }
    return true;
}

bool calibrate(const struct job *job, struct calibration known, struct sampling *sampling) {
    uint64_t lanes = job->scenario.lanes;
    *sampling = (struct sampling){.count = known.count,
                                  .latency = known.latency,
                                  .fastest_span = INFINITY,
                                  .fastest_short_span = INFINITY};
    if (!settle_heap(job) ||
        !(known.count ? settle_threads(job, known.latency) : find_count(job, sampling)))
        return false;
    sampling->found = (struct calibration){sampling->count, sampling->latency};

    double rotated = (double)lanes * (double)job->input.arrays.in_bytes;
    bool outgrows_cache = lanes > 1 && rotated >= (double)job->evictor_bytes;
    sampling->evict = job->scenario.cache == CACHE_COLD && !outgrows_cache;
    if (sampling->evict) {
        sampling->count = lanes;
        if (lanes > 1)
            flags_set(&sampling->flags, ROW_FLAG_ONE_ROUND);
    } else if (lanes > 1 && job->has_stage[STAGE_UPLOAD]) {
        sampling->short_count = 2 * lanes;
        sampling->count = MAX(sampling->count, 3 * lanes);
    }
    return !job->consumes || bound_burst(job, sampling);
}
