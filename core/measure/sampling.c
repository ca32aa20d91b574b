#include "measure/sampling.h"

#include "base/clock.h"
#include "csv/statistics.h"
#include "measure/data.h"
#include "measure/pipeline.h"
#include "system/threads.h"

#include <math.h>

#define TURN_SECONDS 1.4e-3
#define PHASE_SECONDS 0.3e-3
#define LONG_BATCH_SECONDS 4e-3

enum { MOST_SAMPLES = 255, MOST_PHASE_RUNS = 15 };

bool make_ready(const struct job *job, struct pace *pace, uint64_t batches) {
    uint64_t lanes = job->scenario.lanes;
    if (pace->burst && pace->left < batches) {
        /* Restoring disturbs the caches, so let one round settle them if there is room. */
        uint64_t settling = pace->burst >= batches + lanes ? lanes : 0;
        if (!restore_input(job) || (settling && !run_batches(job, settling)))
            return false;
        pace->left = pace->burst - settling;
    }
    pace->left -= pace->burst ? batches : 0;
    return !pace->evict || evict_data(job);
}

static bool sample(const struct job *job, struct pace *pace, double *span, double *lead) {
    *lead = 0;
    return make_ready(job, pace, 2 * pace->lead + pace->count) &&
           (!pace->lead || time_batches(job, pace->lead, lead)) &&
           time_batches(job, pace->lead + pace->count, span);
}

static double per_batch(const struct pace *pace, double span, double lead) {
    /* Noise can make the lead as long as the span. The plain mean is then the better guess. */
    double mean = span / (double)(pace->lead + pace->count);
    double slope = (span - lead) / (double)pace->count;
    return slope > mean / 4 ? slope : mean;
}

static double mean_of(const double *values, size_t count) {
    double total = 0;
    for (size_t i = 0; i < count; i++)
        total += values[i];
    return total / (double)count;
}

static bool time_phases(const struct job *job, struct pace *pace, struct turn *turn) {
    double latency[MOST_PHASE_RUNS], device[MOST_PHASE_RUNS], stages[STAGE_COUNT][MOST_PHASE_RUNS];
    uint64_t lanes = job->scenario.lanes;
    size_t runs = 0;
    bool timer_works = true;
    for (int64_t start = clock_now();
         runs < MOST_PHASE_RUNS && (!runs || seconds_since(start) < PHASE_SECONDS); runs++) {
        double seconds[STAGE_COUNT];
        latency[runs] = turn->seconds;
        if (turn->count > 1 &&
            !(make_ready(job, pace, lanes) && time_batches(job, 1, &latency[runs])))
            return false;
        if (!job->only_transform && !(make_ready(job, pace, lanes) && time_stages(job, seconds)))
            return false;
        for (size_t i = 0; i < STAGE_COUNT; i++)
            stages[i][runs] = !job->only_transform ? seconds[i]
                              : i == STAGE_EXECUTE ? latency[runs]
                                                   : NAN;
        device[runs] = NAN;
        if (plugin.device.timer_start &&
            !(make_ready(job, pace, lanes) && time_on_device(job, &device[runs])))
            return false;
        timer_works &= !isnan(device[runs]);
    }
    turn->latency = median_of(latency, runs);
    turn->device = timer_works ? median_of(device, runs) : NAN;
    for (size_t i = 0; i < STAGE_COUNT; i++)
        turn->stages[i] = median_of(stages[i], runs);
    return true;
}

static bool warm_up(const struct job *job, struct pace *pace) {
    uint64_t batches = pace->lead && !pace->burst ? job->scenario.lanes : pace->count;
    return make_ready(job, pace, batches) && run_batches(job, batches);
}

/* The last batches have left the caches as a warm-up would. Being woken is lost in a long batch,
 * but not in the lead that is subtracted from it, nor where threads have to find their cores. */
static bool is_warm(const struct pace *pace, struct turning request) {
    return request.follows_own && pace->count == 1 && pace->latency >= LONG_BATCH_SECONDS &&
           !pace->lead && !pace->burst && plugin.threads <= 1;
}

bool take_turn(const struct job *job, struct pace *pace, struct turning request,
               struct turn *turn) {
    double spans[MOST_SAMPLES], leads[MOST_SAMPLES];
    double waited = threads_waiting_seconds();
    int64_t begun = clock_now();
    if (!is_warm(pace, request) && !warm_up(job, pace))
        return false;
    size_t count = 0;
    plugin.graph_executions = 0;
    for (int64_t start = clock_now();
         count < MOST_SAMPLES && (!count || seconds_since(start) < TURN_SECONDS); count++)
        if (!sample(job, pace, &spans[count], &leads[count]))
            return false;

    *turn = (struct turn){.count = pace->lead + pace->count,
                          .latency = NAN,
                          .graph_executions = plugin.graph_executions,
                          .shortest = INFINITY,
                          .mean = per_batch(pace, mean_of(spans, count), mean_of(leads, count)),
                          .batches = count * pace->count,
                          .lasted = seconds_since(begun)};
    for (size_t i = 0; i < count; i++) {
        turn->shortest = fmin(turn->shortest, spans[i] + leads[i]);
        turn->longest = fmax(turn->longest, spans[i] + leads[i]);
    }
    double median = per_batch(pace, median_of(spans, count), median_of(leads, count));
    /* Bursts of microseconds mostly slip between the interrupts that every longer sample pays for,
     * so their median would flatter an in-place transform. The lead is averaged alike, or its
     * share of a slow wait would stay in the difference. */
    turn->seconds = pace->lead && pace->burst ? turn->mean : median;
    pace->fastest_span = fmin(pace->fastest_span, spans[0]);
    pace->fastest_lead = fmin(pace->fastest_lead, leads[0]);
    turn->fastest = per_batch(pace, pace->fastest_span, pace->fastest_lead);
    if (request.with_phases && !time_phases(job, pace, turn))
        return false;
    turn->waited = threads_waiting_seconds() - waited;
    return true;
}

bool sustain(const struct job *job, struct pace *pace) {
    double span, lead;
    bool evict = pace->evict, going = true;
    pace->evict = false; /* or the card's power would mostly be that of the eviction */
    while (going && plugin.control->keep_on)
        going = sample(job, pace, &span, &lead);
    pace->evict = evict;
    return going;
}
