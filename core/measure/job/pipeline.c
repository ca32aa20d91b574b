#include "measure/job/pipeline.h"

#include "base/clock.h"
#include "measure/job/convolution.h"
#include "measure/job/repack.h"
#include "measure/plugin/peers.h"

#include <math.h>

int lane_output(const struct lane *lane, bool on_clock, void **buffer) {
    *buffer = lane->convolved ? lane->convolved : lane->out;
    if (lane->has_inverse)
        return find_result(lane->inverse, on_clock, buffer);
    if (lane->convolved)
        return FC_OK;
    return lane->repacking.unpack.op ? FC_OK : plan_output(lane, on_clock, buffer);
}

static int upload(const struct arrays *arrays, const struct lane *lane) {
    return plugin.device.upload(lane->queue, lane->narrow ? lane->narrow : lane->in, 0,
                                lane->host_source.start, arrays->source_bytes);
}

static int convert(const struct arrays *arrays, const struct lane *lane) {
    (void)arrays;
    return plugin.device.launch(lane->queue, &lane->convert);
}

static int execute(const struct arrays *arrays, const struct lane *lane) {
    (void)arrays;
    return lane_execute(lane, 1);
}

static int power(const struct arrays *arrays, const struct lane *lane) {
    (void)arrays;
    struct fc_kernel kernel = lane->power;
    int status = contiguous_output(lane, &kernel.in);
    return status ? status : plugin.device.launch(lane->queue, &kernel);
}

static int download(const struct arrays *arrays, const struct lane *lane) {
    void *from = lane->summaries;
    int status = from ? FC_OK : lane_output(lane, true, &from);
    return status ? status
                  : plugin.device.download(lane->queue, lane->host_result.start, from, 0,
                                           arrays->result_bytes);
}

static int submit(const struct job *job, const struct lane *lane, enum stage stage) {
    static int (*const steps[STAGE_COUNT])(const struct arrays *, const struct lane *) = {
        [STAGE_UPLOAD] = upload,
        [STAGE_CONVERT] = convert,
        [STAGE_EXECUTE] = execute,
        [STAGE_FUSED] = execute,
        [STAGE_POWER] = power,
        [STAGE_MULTIPLY] = submit_multiply,
        [STAGE_INVERSE] = submit_inverse,
        [STAGE_DOWNLOAD] = download};
    return steps[stage](&job->input.arrays, lane);
}

static bool submit_stages(const struct job *job, const struct lane *lane, enum stage first,
                          enum stage end) {
    for (enum stage stage = first; stage < end; stage++)
        if (job->has_stage[stage] && !IN_PHASE((int)stage, submit(job, lane, stage)))
            return false;
    return true;
}

bool wait_for_lane(const struct lane *lane) {
    return IN_PHASE(PHASE_FINISH, plugin.device.finish(lane->queue));
}

bool submit_batches(const struct job *job, const struct lane *lane, uint64_t count) {
    if (job->only_transform && !IN_PHASE(STAGE_EXECUTE, lane_execute(lane, count)))
        return false;
    for (uint64_t i = 0; !job->only_transform && i < count; i++)
        if (!submit_stages(job, lane, 0, STAGE_COUNT))
            return false;
    return job->scenario.lanes == 1 || !plugin.device.flush ||
           succeeded(plugin.device.flush(lane->queue));
}

bool run_batches(const struct job *job, uint64_t count) {
    const struct lane *lane = job->lanes, *end = lane + job->scenario.lanes;
    if (job->only_transform && job->scenario.lanes == 1)
        return submit_batches(job, lane, count) && wait_for_lane(lane);

    for (uint64_t i = 0; i < count; i++, lane = lane + 1 == end ? job->lanes : lane + 1) {
        /* A program cannot refill a lane's host buffers until its last batch is through. With one
         * lane, that makes every batch wait for the one before. */
        if (job->has_stage[STAGE_UPLOAD] && i >= job->scenario.lanes && !wait_for_lane(lane))
            return false;
        if (!submit_batches(job, lane, 1))
            return false;
    }
    for (lane = job->lanes; lane < end && lane < job->lanes + count; lane++)
        if (!wait_for_lane(lane))
            return false;
    return true;
}

double net_seconds_since(int64_t start) {
    double seconds = seconds_since(start);
    static double clock_cost = INFINITY;
    if (isinf(clock_cost))
        for (int i = 0; i < 100; i++)
            clock_cost = fmin(clock_cost, seconds_since(clock_now()));
    return peers_most(fmax(seconds - clock_cost, 1e-9));
}

bool time_batches(const struct job *job, uint64_t count, double *seconds) {
    int64_t start = start_together();
    if (!run_batches(job, count))
        return false;
    *seconds = net_seconds_since(start);
    return true;
}

bool time_stages(const struct job *job, double seconds[STAGE_COUNT]) {
    for (enum stage stage = 0; stage < STAGE_COUNT; stage++) {
        seconds[stage] = NAN;
        if (!job->has_stage[stage])
            continue;
        int64_t start = start_together();
        if (!IN_PHASE((int)stage, submit(job, job->lanes, stage)) || !wait_for_lane(job->lanes))
            return false;
        seconds[stage] = net_seconds_since(start);
    }
    return true;
}

bool time_on_device(const struct job *job, double *seconds) {
    const struct lane *lane = job->lanes;
    *seconds = NAN;
    if (!plugin.device.timer_start)
        return true;
    if (!submit_stages(job, lane, 0, STAGE_EXECUTE) || !wait_for_lane(lane))
        return false;
    int64_t start = clock_now();
    if (!IN_PHASE(STAGE_EXECUTE, plugin.device.timer_start(lane->queue)) ||
        !succeeded(lane_execute(lane, 1)) ||
        !IN_PHASE(PHASE_FINISH, plugin.device.timer_stop(lane->queue, seconds)))
        return false;
    /* The host's span encloses the device's, but for the two clocks' rates and ticks. */
    if (!(*seconds > 0 && *seconds <= 1.05 * seconds_since(start) + 2e-6))
        *seconds = NAN;
    /* In place, the next batch must find a signal, not its spectrum. */
    return !lane->has_inverse ||
           (submit_stages(job, lane, STAGE_MULTIPLY, STAGE_DOWNLOAD) && wait_for_lane(lane));
}
