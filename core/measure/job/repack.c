#include "measure/job/repack.h"

#include "measure/job/buffers.h"
#include "measure/job/planner.h"
#include "sweep/layouts.h"

struct loop {
    uint64_t count, in, out;
};

/* Puts the loops into the order that FC_REPACK promises, and joins those that continue another. */
static struct fc_loops loops_between(const struct steps *from, const struct steps *to) {
    struct loop all[STEP_COUNT];
    int count = 0, kept = 0;
    for (int s = 0; s < STEP_COUNT; s++) {
        if (from->count[s] == 1)
            continue;
        int at = count++;
        for (; at > 0 && all[at - 1].out > to->stride[s]; at--)
            all[at] = all[at - 1];
        all[at] = (struct loop){from->count[s], from->stride[s], to->stride[s]};
    }
    for (int i = 0; i < count; i++) {
        struct loop *inner = kept ? &all[kept - 1] : NULL;
        if (inner && all[i].in == inner->count * inner->in &&
            all[i].out == inner->count * inner->out)
            inner->count *= all[i].count;
        else
            all[kept++] = all[i];
    }
    for (int i = 2; i < kept; i++)
        if (all[i].in < all[1].in) {
            struct loop shorter = all[i];
            all[i] = all[1];
            all[1] = shorter;
        }
    struct fc_loops loops = {.in_imaginary = from->imaginary, .out_imaginary = to->imaginary};
    for (int i = 0; i < FC_LOOPS; i++) {
        struct loop loop = i < kept ? all[i] : (struct loop){1, 0, 0};
        loops.count[FC_LOOPS - 1 - i] = loop.count;
        loops.in_step[FC_LOOPS - 1 - i] = loop.in;
        loops.out_step[FC_LOOPS - 1 - i] = loop.out;
    }
    return loops;
}

/* Cuts an even batch into the other side's groups. */
static struct steps grouped_like(struct steps steps, const struct steps *other) {
    if (other->count[STEP_GROUP] > 1) {
        steps.count[STEP_GROUP] = other->count[STEP_GROUP];
        steps.count[STEP_MEMBER] = other->count[STEP_MEMBER];
        steps.stride[STEP_GROUP] = steps.count[STEP_MEMBER] * steps.stride[STEP_MEMBER];
    }
    return steps;
}

/* One of the two arrays is contiguous. */
static struct fc_kernel copy_of(const struct array *from, void *in, const struct array *to,
                                void *out) {
    struct steps source = grouped_like(from->steps, &to->steps);
    struct steps target = grouped_like(to->steps, &from->steps);
    return (struct fc_kernel){.size = sizeof(struct fc_kernel),
                              .op = FC_REPACK,
                              .in_type = from->type,
                              .out_type = from->type,
                              .in = in,
                              .out = out,
                              .loops = loops_between(&source, &target)};
}

static struct arrays dense_layout(const struct job *job) {
    struct fc_problem dense = dense_problem(&job->input.problem);
    return arrays_of(&dense, &(struct scenario){0});
}

static bool contiguous_alloc(uint64_t bytes, void **buffer) {
    if (!device_launches(FC_REPACK))
        return REFUSE(STATUS_UNSUPPORTED, "%s has no such layout, and its device cannot repack",
                      plugin.backend.name);
    return buffer_alloc(bytes + GUARD_BYTES, buffer);
}

/* A device may compile it now, or say that it cannot. */
static bool try_copy(const struct lane *lane, const struct fc_kernel *copy) {
    return !copy->op || (IN_PHASE(PHASE_PLAN, plugin.device.launch(lane->queue, copy)) &&
                         succeeded(plugin.device.finish(lane->queue)));
}

/* Out of place, a side that is contiguous already is left where it is. */
static bool add_copies(const struct job *job, struct lane *lane) {
    const struct arrays *own = &job->input.arrays, dense = dense_layout(job);
    bool in_place = job->input.problem.in_place;
    void *buffer = NULL;
    if (in_place || own->in.scattered) {
        if (!contiguous_alloc(dense.in_bytes, &buffer))
            return false;
        lane->repacking.pack = copy_of(&own->in, lane->in, &dense.in, buffer);
    }
    if (in_place || own->out.scattered) {
        if (!in_place && !contiguous_alloc(dense.out_bytes, &buffer))
            return false;
        lane->repacking.unpack = copy_of(&dense.out, buffer, &own->out, lane->out);
    }
    lane->repacking.in_bytes = dense.in_bytes;
    lane->repacking.out_bytes = dense.out_bytes;
    return try_copy(lane, &lane->repacking.unpack) && try_copy(lane, &lane->repacking.pack);
}

bool takes_layout(const struct fc_problem *problem) {
    return plugin.backend.problem_size >= offsetof(struct fc_problem, layout_name) &&
           !(problem->layout & ~plugin.backend.layouts);
}

static bool plan(struct job *job, struct lane *lane) {
    return lane == job->lanes ? plan_first_lane(job) : lane_plan(job, lane);
}

bool plan_in_layout(struct job *job, struct lane *lane) {
    const struct fc_problem *problem = &job->input.problem;
    if (lane == job->lanes) {
        job->planned = problem_for_plugin(problem);
        if (!problem->layout)
            return plan(job, lane);
        if (takes_layout(problem)) {
            if (plan(job, lane))
                return true;
            if (plugin.failure.status != STATUS_UNSUPPORTED || lane->has_plan)
                return false;
            withdraw_refusal();
        }
        job->planned = dense_problem(problem);
    }
    return (job->planned.layout == problem->layout || add_copies(job, lane)) && plan(job, lane);
}

int find_result(void *plan, bool on_clock, void **buffer) {
    uint64_t repacked = 0;
    int status = plugin.backend.result ? plugin.backend.result(plan, buffer, &repacked) : FC_OK;
    plugin.repacked_on_clock |= repacked && on_clock;
    return status;
}

int plan_output(const struct lane *lane, bool on_clock, void **buffer) {
    *buffer = planned_out(lane);
    return lane->fusion.stages ? FC_OK : find_result(lane->plan, on_clock, buffer);
}

static int copy_output(const struct lane *lane, struct fc_kernel copy) {
    int status = plan_output(lane, true, &copy.in);
    return status ? status : plugin.device.launch(lane->queue, &copy);
}

int contiguous_output(const struct lane *lane, void **buffer) {
    const struct fc_kernel *gather = &lane->repacking.gather;
    *buffer = gather->out;
    return gather->op ? copy_output(lane, *gather) : plan_output(lane, true, buffer);
}

int execute_repacked(const struct lane *lane, uint64_t count) {
    const struct repacking *copies = &lane->repacking;
    int status = FC_OK;
    while (count-- && status == FC_OK) {
        if (copies->pack.op)
            status = plugin.device.launch(lane->queue, &copies->pack);
        if (status == FC_OK)
            status = plugin.backend.execute(lane->plan, 1);
        if (status == FC_OK && copies->unpack.op)
            status = copy_output(lane, copies->unpack);
    }
    return status;
}

bool gather_spectra(const struct job *job, struct lane *lane) {
    const struct arrays *own = &job->input.arrays, dense = dense_layout(job);
    void *buffer;
    lane->repacking.out_bytes = dense.out_bytes;
    bool read_later = job->has_stage[STAGE_POWER] || job->has_stage[STAGE_MULTIPLY];
    if (!read_later || !own->out.scattered || lane->repacking.unpack.op)
        return true;
    if (!contiguous_alloc(dense.out_bytes, &buffer))
        return false;
    lane->repacking.gather = copy_of(&own->out, lane->out, &dense.out, buffer);
    return true;
}

void release_repacking(struct lane *lane) {
    struct repacking *copies = &lane->repacking;
    if (copies->unpack.in != copies->pack.out)
        buffer_release(&copies->unpack.in);
    buffer_release(&copies->pack.out);
    *copies = (struct repacking){0};
}
