#include "measure/timing/sampling.h"

#include "base/clock.h"
#include "csv/statistics.h"
#include "measure/job/data.h"
#include "measure/job/pipeline.h"
#include "measure/plugin/peers.h"
#include "system/system.h"

#include <math.h>

#define TURN_SECONDS 1.4e-3
#define PHASE_SECONDS 0.3e-3
#define LONG_BATCH_SECONDS 4e-3

enum { MOST_SAMPLES = 255, MOST_PHASE_RUNS = 15 };

bool make_ready(const struct job *job, struct sampling *sampling, uint64_t batches) {
    uint64_t lanes = job->scenario.lanes;
    if (sampling->burst && sampling->left < batches) {
        /* Restoring disturbs the caches, so let one round settle them if there is room. */
        uint64_t settling = sampling->burst >= batches + lanes ? lanes : 0;
        if (!restore_input(job) || (settling && !run_batches(job, settling)))
            return false;
        sampling->left = sampling->burst - settling;
    }
    sampling->left -= sampling->burst ? batches : 0;
    return !sampling->evict || evict_data(job);
}

static bool sample(const struct job *job, struct sampling *sampling, double *span,
                   double *short_span) {
    *short_span = 0;
    return make_ready(job, sampling, 2 * sampling->short_count + sampling->count) &&
           (!sampling->short_count || time_batches(job, sampling->short_count, short_span)) &&
           time_batches(job, sampling->short_count + sampling->count, span);
}

static double per_batch(const struct sampling *sampling, double span, double short_span) {
    /* Noise can make the short span as long as the span. The plain mean is then the better guess.
     */
    double mean = span / (double)(sampling->short_count + sampling->count);
    double slope = (span - short_span) / (double)sampling->count;
    return slope > mean / 4 ? slope : mean;
}

static double mean_of(const double *values, size_t count) {
    double total = 0;
    for (size_t i = 0; i < count; i++)
        total += values[i];
    return total / (double)count;
}

static bool time_phases(const struct job *job, struct sampling *sampling, struct turn *turn) {
    double latency[MOST_PHASE_RUNS], device[MOST_PHASE_RUNS], stages[STAGE_COUNT][MOST_PHASE_RUNS];
    uint64_t lanes = job->scenario.lanes;
    size_t runs = 0;
    bool timer_works = true;
    for (int64_t start = clock_now();
         runs < MOST_PHASE_RUNS && (!runs || agreed_seconds_since(start) < PHASE_SECONDS); runs++) {
        double seconds[STAGE_COUNT];
        latency[runs] = turn->seconds;
        if (turn->count > 1 &&
            !(make_ready(job, sampling, lanes) && time_batches(job, 1, &latency[runs])))
            return false;
        if (!job->only_transform &&
            !(make_ready(job, sampling, lanes) && time_stages(job, seconds)))
            return false;
        for (size_t i = 0; i < STAGE_COUNT; i++)
            stages[i][runs] = !job->only_transform ? seconds[i]
                              : i == STAGE_EXECUTE ? latency[runs]
                                                   : NAN;
        device[runs] = NAN;
        if (plugin.device.timer_start &&
            !(make_ready(job, sampling, lanes) && time_on_device(job, &device[runs])))
            return false;
        timer_works &= !isnan(device[runs]);
    }
    turn->latency = median_of(latency, runs);
    turn->device = timer_works ? median_of(device, runs) : NAN;
    for (size_t i = 0; i < STAGE_COUNT; i++)
        turn->stages[i] = median_of(stages[i], runs);
    return true;
}

static bool warm_up(const struct job *job, struct sampling *sampling) {
    uint64_t batches =
        sampling->short_count && !sampling->burst ? job->scenario.lanes : sampling->count;
    return make_ready(job, sampling, batches) && run_batches(job, batches);
}

/* The last batches have left the caches as a warm-up would. Being woken is lost in a long batch,
 * but not in the short span that is subtracted from it, nor where threads have to find their cores.
 */
static bool is_warm(const struct sampling *sampling, struct turning request) {
    return request.follows_own && sampling->count == 1 && sampling->latency >= LONG_BATCH_SECONDS &&
           !sampling->short_count && !sampling->burst && plugin.threads <= 1;
}

bool take_turn(const struct job *job, struct sampling *sampling, struct turning request,
               struct turn *turn) {
    double spans[MOST_SAMPLES], short_spans[MOST_SAMPLES];
    double waited = threads_waiting_seconds();
    int64_t begun = clock_now();
    if (!is_warm(sampling, request) && !warm_up(job, sampling))
        return false;
    size_t count = 0;
    plugin.graph_executions = 0;
    for (int64_t start = clock_now();
         count < MOST_SAMPLES && (!count || agreed_seconds_since(start) < TURN_SECONDS); count++)
        if (!sample(job, sampling, &spans[count], &short_spans[count]))
            return false;

    *turn = (struct turn){
        .count = sampling->short_count + sampling->count,
        .latency = NAN,
        .graph_executions = plugin.graph_executions,
        .shortest = INFINITY,
        .mean = per_batch(sampling, mean_of(spans, count), mean_of(short_spans, count)),
        .batches = count * sampling->count,
        .lasted = seconds_since(begun)};
    for (size_t i = 0; i < count; i++) {
        turn->shortest = fmin(turn->shortest, spans[i] + short_spans[i]);
        turn->longest = fmax(turn->longest, spans[i] + short_spans[i]);
    }
    double median = per_batch(sampling, median_of(spans, count), median_of(short_spans, count));
    /* Bursts of microseconds mostly slip between the interrupts that every longer sample pays for,
     * so their median would flatter an in-place transform. The short span is averaged alike, or its
     * share of a slow wait would stay in the difference. */
    turn->seconds = sampling->short_count && sampling->burst ? turn->mean : median;
    sampling->fastest_span = fmin(sampling->fastest_span, spans[0]);
    sampling->fastest_short_span = fmin(sampling->fastest_short_span, short_spans[0]);
    turn->fastest = per_batch(sampling, sampling->fastest_span, sampling->fastest_short_span);
    if (request.with_phases && !time_phases(job, sampling, turn))
        return false;
    turn->waited = threads_waiting_seconds() - waited;
    return true;
}

bool sustain(const struct job *job, struct sampling *sampling) {
    double span, short_span;
    bool evict = sampling->evict, going = true;
    sampling->evict = false; /* or the card's power would mostly be that of the eviction */
    while (going && plugin.control->keep_on)
        going = sample(job, sampling, &span, &short_span);
    sampling->evict = evict;
    return going;
}
