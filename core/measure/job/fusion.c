#include "measure/job/fusion.h"

#include "base/clock.h"
#include "base/hash.h"
#include "base/memory.h"
#include "measure/job/planner.h"
#include "measure/job/repack.h"

#include <math.h>

static int ask(const struct job *job, struct lane *lane, uint64_t stages, void **plan) {
    bool converts = stages & FC_CONVERT;
    lane->fusion = (struct fc_fusion){.size = sizeof lane->fusion,
                                      .stages = stages,
                                      .sample_type = converts ? lane->convert.in_type : 0,
                                      .scale = converts ? lane->convert.scale : 1,
                                      .in = converts ? lane->narrow : lane->in,
                                      .out = stages & FC_POWER      ? lane->summaries
                                             : stages & FC_MULTIPLY ? lane->convolved
                                                                    : lane->out,
                                      .filter = stages & FC_MULTIPLY ? job->filter : NULL};
    begin_plan_for(random_at(random_at(FOR_FUSED_STAGES, stages), lane->fusion.sample_type),
                   plugin.description.threads);
    int status = plugin.backend.plan_fused(&job->offered, &lane->fusion, lane->queue, plan);
    if (status != FC_OK)
        lane->fusion.stages = 0;
    return status;
}

static bool adopt(struct job *job, void *plan, int64_t start) {
    struct lane *first = job->lanes;
    bool planned = succeeded(plugin.device.finish(first->queue));
    job->planning = end_plan(start);
    job->planning.fused = job->fused = first->fusion.stages;
    flags_set(&job->planning.flags, ROW_FLAG_FUSED);
    for (struct lane *lane = first; lane < first + MAX_LANES; lane++) {
        lane_destroy_plan(lane);
        release_repacking(lane);
    }
    first->plan = plan;
    first->has_plan = true;
    job->planned = job->offered;
    job->first_seconds = NAN;
    plugin.threads = plugin.description.threads;
    for (enum stage stage = 0; stage < STAGE_COUNT; stage++)
        job->has_stage[stage] &= !(stage_infos[stage].fuses_as & job->fused);
    return planned;
}

bool offer_stages(struct job *job) {
    const struct fc_problem *problem = &job->input.problem;
    if (!plugin.backend.plan_fused || !(problem->kind & (FC_C2C | FC_R2C)) ||
        (problem->layout && !takes_layout(problem)))
        return true;
    job->offered = *problem;
    job->offered.layout_name = 0;
    uint64_t all = 0;
    for (enum stage stage = 0; stage < STAGE_COUNT; stage++)
        all |= job->has_stage[stage] ? stage_infos[stage].fuses_as : 0;
    const uint64_t offers[] = {all, all & ~(uint64_t)FC_CONVERT, all & FC_CONVERT};
    for (size_t i = 0; i < COUNT_OF(offers); i++) {
        if (!offers[i] || (i > 0 && offers[i] == all))
            continue;
        void *plan;
        int64_t start = clock_now();
        int status = ask(job, job->lanes, offers[i], &plan);
        if (status != FC_DECLINED)
            return succeeded(status) && adopt(job, plan, start);
    }
    return true;
}

bool plan_fused_lane(const struct job *job, struct lane *lane) {
    int status = ask(job, lane, job->fused, &lane->plan);
    if (status == FC_DECLINED)
        return REFUSE(STATUS_FAILED,
                      "it took these stages for the first lane, but not for another");
    lane->has_plan = succeeded(status);
    return lane->has_plan && succeeded(plugin.device.finish(lane->queue));
}
