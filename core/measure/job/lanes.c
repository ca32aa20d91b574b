#include "measure/job/lanes.h"

#include "measure/job/buffers.h"
#include "measure/job/convolution.h"
#include "measure/job/fusion.h"
#include "measure/job/planner.h"
#include "measure/job/repack.h"
#include "measure/job/share.h"
#include "measure/job/transfer.h"
#include "measure/plugin/loader.h"
#include "measure/plugin/peers.h"
#include "system/system.h"

#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/param.h>

static bool open_lane(const struct job *job, struct lane *lane) {
    const struct arrays *arrays = &job->input.arrays;
    lane->has_queue = IN_PHASE(PHASE_ALLOCATE, plugin.device.queue_create(&lane->queue));
    if (!lane->has_queue || !buffer_alloc(arrays->in_bytes + GUARD_BYTES, &lane->in))
        return false;
    if (job->input.problem.in_place)
        lane->out = lane->in;
    return lane->out || buffer_alloc(arrays->out_bytes + GUARD_BYTES, &lane->out);
}

static bool equip_lane(const struct job *job, struct lane *lane) {
    const struct arrays *arrays = &job->input.arrays;
    const bool *has = job->has_stage;
    if (has[STAGE_INVERSE] && convolves_in_place(&job->input.problem))
        lane->convolved = lane->in;
    else if (has[STAGE_INVERSE] &&
             !buffer_alloc(arrays->answer_bytes + GUARD_BYTES, &lane->convolved))
        return false;
    if ((has[STAGE_CONVERT] && !buffer_alloc(arrays->source_bytes, &lane->narrow)) ||
        (job->consumes && !job->share && !buffer_alloc(arrays->in_bytes, &lane->pristine)) ||
        (has[STAGE_POWER] && !buffer_alloc(arrays->summary_bytes + GUARD_BYTES, &lane->summaries)))
        return false;
    uint64_t batch = job->input.problem.batch, type = arrays->in.type;
    lane->convert = (struct fc_kernel){sizeof(struct fc_kernel),
                                       FC_CONVERT,
                                       arrays->source.type,
                                       type,
                                       batch * arrays->in.rows,
                                       arrays->in.columns,
                                       arrays->in.pitch,
                                       sample_scale(&job->input),
                                       lane->narrow,
                                       .out = lane->in};
    if (job->input.problem.layout) {
        lane->convert.rows = 1;
        lane->convert.columns = lane->convert.out_pitch = arrays->in_bytes / scalar_bytes(type);
    }
    lane->power = (struct fc_kernel){sizeof(struct fc_kernel),
                                     FC_POWER,
                                     type,
                                     type == FC_F64 ? FC_F64 : FC_F32,
                                     batch,
                                     arrays->out.rows * arrays->out.columns / 2,
                                     0,
                                     1,
                                     lane->out,
                                     .out = lane->summaries};
    return true;
}

static bool plan_lane(struct job *job, struct lane *lane) {
    return (lane->has_plan ||
            (job->fused ? plan_fused_lane(job, lane) : plan_in_layout(job, lane))) &&
           gather_spectra(job, lane);
}

/* The stages that no plan does are kernels of the device. */
static bool device_does_the_rest(const struct job *job) {
    const bool *has = job->has_stage;
    if ((has[STAGE_CONVERT] || has[STAGE_POWER]) && !plugin.device.launch)
        return REFUSE(STATUS_UNSUPPORTED,
                      "this device cannot run the conversion or the power stage");
    if (has[STAGE_CONVERT] &&
        !(job->input.arrays.source.type & (FC_I16 | FC_I8 | plugin.device.more_sample_types)))
        return REFUSE(STATUS_UNSUPPORTED, "this device cannot convert such samples");
    return !has[STAGE_MULTIPLY] || device_launches(FC_MULTIPLY) ||
           REFUSE(STATUS_UNSUPPORTED, "this device cannot multiply spectra");
}

static void leave_scenario(struct job *job) {
    enter_phase(PHASE_DESTROY);
    for (struct lane *lane = job->lanes; lane < job->lanes + MAX_LANES; lane++) {
        destroy_way_back(lane);
        if (lane->fusion.stages)
            lane_destroy_plan(lane);
        lane->fusion.stages = 0;
        if (lane->convolved != lane->in)
            buffer_release(&lane->convolved);
        lane->convolved = NULL;
        buffer_release(&lane->narrow);
        buffer_release(&lane->pristine);
        buffer_release(&lane->summaries);
        buffer_release(&lane->repacking.gather.out);
        lane->repacking.gather.op = 0;
    }
    job->fused = 0;
    buffer_release(&job->filter);
    buffer_release(&job->evictors[0]);
    buffer_release(&job->evictors[1]);
}

/* A mapping of the right size is kept, since touching its pages again takes longer than a copy. */
static bool map_shared(struct job *job, uint64_t bytes) {
    if (bytes == job->shared_bytes)
        return true;
    if (job->share) { /* a rank has only its own use for it */
        free(job->shared);
        job->shared = bytes ? malloc(bytes) : NULL;
        return (job->shared_bytes = job->shared ? bytes : 0) == bytes;
    }
    if (job->shared)
        munmap(job->shared, job->shared_bytes);
    void *shared = bytes ? mmap(NULL, bytes, PROT_READ | PROT_WRITE, MAP_SHARED, SHARED_DESCRIPTOR,
                                SHARED_OFFSET)
                         : MAP_FAILED;
    job->shared = shared == MAP_FAILED ? NULL : shared;
    job->shared_bytes = job->shared ? bytes : 0;
    return job->shared_bytes == bytes;
}

void job_release(struct job *job) {
    for (struct lane *lane = job->lanes; lane < job->lanes + MAX_LANES; lane++)
        if (lane->has_queue) /* a failure may have left work queued */
            IN_PHASE(PHASE_FINISH, plugin.device.finish(lane->queue));
    leave_scenario(job);
    map_shared(job, 0);
    transfers_release();
    for (struct lane *lane = job->lanes; lane < job->lanes + MAX_LANES; lane++) {
        staging_release(&lane->host_source);
        staging_release(&lane->host_result);
        lane_destroy_plan(lane);
        release_repacking(lane);
        if (lane->out != lane->in)
            buffer_release(&lane->out);
        buffer_release(&lane->in);
        if (lane->has_queue)
            plugin.device.queue_destroy(lane->queue);
    }
    *job = (struct job){.heap_before = heap_bytes_in_use()};
    plugin.threads = plugin.description.threads;
}

static bool enter_scenario(struct job *job, const struct preparation *request) {
    job->input = input_of(&request->problem, &request->scenario, request->seed);
    job->scenario = request->scenario;
    job->all_threads = request->all_threads;
    job->consumes = consumes_input(&request->problem, &request->scenario);
    for (enum stage stage = 0; stage < STAGE_COUNT; stage++)
        job->has_stage[stage] = stage_infos[stage].bytes(&job->input.arrays, &job->scenario) > 0;

    if (peers.group && !share_take(job))
        return false;
    const struct arrays *arrays = &job->input.arrays;
    if (!map_shared(job, job->share
                             ? MAX(arrays->source_bytes, arrays->answer_bytes)
                             : footprint_of(&request->problem, &request->scenario).shared_bytes))
        return REFUSE(STATUS_NO_MEMORY, "cannot map the memory for verification");

    if (job->scenario.cache == CACHE_WARM || plugin.description.on_host)
        return true;
    job->evictor_bytes = evictor_bytes(&plugin.description.device);
    return buffer_alloc(job->evictor_bytes, &job->evictors[0]) &&
           buffer_alloc(job->evictor_bytes, &job->evictors[1]);
}

static bool set_up_lanes(struct job *job, struct planning *planning) {
    struct lane *end = job->lanes + job->scenario.lanes;
    if (!stage_lanes(job))
        return false;
    for (struct lane *lane = job->lanes; lane < end; lane++)
        if (!(lane->has_queue || open_lane(job, lane)) || !equip_lane(job, lane))
            return false;
    if (!load_filter(job) || !offer_stages(job) || !device_does_the_rest(job))
        return false;
    for (struct lane *lane = job->lanes; lane < end; lane++)
        if (!plan_lane(job, lane))
            return false;
    *planning = job->planning;
    job->planning.spared_seconds = 0; /* the plan may serve more scenarios */
    for (struct lane *lane = job->lanes; lane < end; lane++)
        if (!plan_way_back(job, lane, planning))
            return false;
    job->only_transform = true;
    for (enum stage stage = 0; stage < STAGE_COUNT; stage++)
        job->only_transform &= stage == STAGE_EXECUTE || !job->has_stage[stage];
    return true;
}

bool job_prepare(struct job *job, const struct preparation *request, struct planning *planning) {
    if (memcmp(&job->input.problem, &request->problem, sizeof request->problem) == 0)
        leave_scenario(job);
    else
        job_release(job);
    if (!peers_agree(plugin_takes(&request->problem)) || !enter_scenario(job, request) ||
        !set_up_lanes(job, planning)) {
        if (!job->share || peers.failure_agreed) /* else its peers would not join in */
            job_release(job);
        return false;
    }
    if (is_repacked(&job->lanes->repacking) || job->lanes->repacking.gather.op)
        flags_set(&planning->flags, ROW_FLAG_ADAPTED);
    return true;
}

uint64_t heap_of_a_plan(const struct job *job) {
    double plans = 0, results = 0;
    for (const struct lane *lane = job->lanes; lane < job->lanes + MAX_LANES; lane++) {
        void *result = planned_out(lane);
        plans += lane->has_plan;
        if (lane < job->lanes + job->scenario.lanes && plan_output(lane, false, &result) == FC_OK &&
            result != planned_out(lane))
            results += (double)job->input.arrays.out_bytes;
    }
    double bytes = (heap_bytes_in_use() - job->heap_before - results) / plans;
    bytes = peers_most(bytes);
    return plugin.description.on_host && bytes > 0 ? (uint64_t)bytes : 0;
}
