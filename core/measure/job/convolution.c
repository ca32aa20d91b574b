#include "measure/job/convolution.h"

#include "base/clock.h"
#include "measure/job/buffers.h"
#include "measure/job/planner.h"
#include "measure/job/repack.h"
#include "measure/plugin/loader.h"
#include "verify/all_pass.h"

static bool upload_filter(const struct job *job, bool way_back_is_scaled) {
    void *queue = job->lanes->queue;
    filter_fill(&job->input, way_back_is_scaled, job->shared);
    return IN_PHASE(STAGE_UPLOAD, plugin.device.upload(queue, job->filter, 0, job->shared,
                                                       job->input.arrays.filter_bytes)) &&
           succeeded(plugin.device.finish(queue));
}

bool load_filter(struct job *job) {
    uint64_t bytes = job->input.arrays.filter_bytes;
    return !bytes || (buffer_alloc(bytes, &job->filter) && upload_filter(job, false));
}

/* A row's planning is that of both transforms. */
static void add_planning(struct planning *total, struct planning more) {
    total->seconds += more.seconds;
    total->search_seconds += more.search_seconds;
    total->spared_seconds += more.spared_seconds;
    total->bytes += more.bytes;
    total->recalled |= more.recalled;
    flags_join(&total->flags, &more.flags);
}

bool plan_way_back(struct job *job, struct lane *lane, struct planning *total) {
    if (!job->has_stage[STAGE_INVERSE])
        return true;
    const struct fc_problem *problem = &job->input.problem;
    const struct array *out = &job->input.arrays.out;
    job->inverse = dense_problem(problem);
    job->inverse.kind = kind_undoing(problem->kind);
    if (!plugin_takes(&job->inverse))
        return false;
    void *spectra = lane->repacking.gather.op ? lane->repacking.gather.out : planned_out(lane);
    lane->multiply = (struct fc_kernel){.size = sizeof(struct fc_kernel),
                                        .op = FC_MULTIPLY,
                                        .in_type = out->type,
                                        .out_type = out->type,
                                        .rows = problem->batch,
                                        .columns = out->rows * out->columns / 2,
                                        .out = problem->in_place ? lane->convolved : spectra,
                                        .filter = job->filter};
    begin_plan_for(FOR_THE_WAY_BACK, plugin.threads);
    int64_t start = clock_now();
    lane->has_inverse = succeeded(plugin.backend.plan(
        &job->inverse, lane->queue, lane->multiply.out, lane->convolved, &lane->inverse));
    if (!lane->has_inverse || !succeeded(plugin.device.finish(lane->queue)))
        return false;
    if (lane != job->lanes)
        return true;
    add_planning(total, end_plan(start));
    return !is_scaled(&job->inverse, &plugin.planning.flags) || upload_filter(job, true);
}

void destroy_way_back(struct lane *lane) {
    enter_phase(PHASE_DESTROY);
    if (lane->has_inverse)
        plugin.backend.destroy(lane->inverse);
    lane->has_inverse = false;
}

int submit_multiply(const struct arrays *arrays, const struct lane *lane) {
    (void)arrays;
    struct fc_kernel kernel = lane->multiply;
    int status = contiguous_output(lane, &kernel.in);
    return status ? status : plugin.device.launch(lane->queue, &kernel);
}

int submit_inverse(const struct arrays *arrays, const struct lane *lane) {
    (void)arrays;
    return plugin.backend.execute(lane->inverse, 1);
}
