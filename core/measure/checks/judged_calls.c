#include "measure/checks/judged_calls.h"

#include "measure/checks/rules.h"
#include "measure/job/data.h"
#include "measure/job/pipeline.h"
#include "measure/job/share.h"

#include <math.h>
#include <sys/param.h>

static bool run_and_export(const struct job *job, uint64_t count) {
    return run_batches(job, count) && export_output(job, job->scenario.lanes - 1);
}

static bool compute_first(struct job *job) {
    if (!set_guards(job) || !poison_outputs(job, false) || !load_input(job, 1))
        return false;
    if (!isnan(job->first_seconds))
        return run_and_export(job, job->scenario.lanes);
    double seconds[STAGE_COUNT];
    if (!time_stages(job, seconds))
        return false;
    job->first_seconds = seconds[STAGE_EXECUTE];
    return job->scenario.lanes > 1 ? compute_first(job) : export_output(job, 0);
}

static bool compute_probe(const struct job *job) {
    uint64_t bytes =
        job->input.arrays.answer_bytes / (job->input.problem.layout ? 1 : job->input.problem.batch);
    return load_first_member(job, PROBE_MEMBER) && run_batches(job, 1) &&
           (job->fused & FC_POWER ? export_output(job, 0)
                                  : fetch_output(job->lanes, job->shared, bytes));
}

static bool compute_other_input(struct job *job, const struct sampling *sampling) {
    struct input own = job->input;
    job->input = other_input(own);
    bool done = poison_outputs(job, true) && load_input(job, 1) &&
                run_and_export(job, job->consumes ? job->scenario.lanes
                                                  : sampling->short_count + sampling->count);
    job->input = own;
    return done;
}

/* An execution that feeds on the last one's output has no answer in the oracle. So there a call
 * with the timed count is held against single calls, and a single call against the oracle.
 * An output that is left over has the wrong sign, so poison only helps to name that mistake. But
 * the power summaries have no sign, and always need it. */
static bool compute_after_timing(const struct job *job, struct sampling *sampling, bool thorough) {
    uint64_t timed = sampling->short_count + sampling->count, lanes = job->scenario.lanes;
    if (!job->consumes) {
        /* Where the loop is the core's own, the library sees the same calls in every round. */
        if (!thorough && job->has_stage[STAGE_UPLOAD])
            timed = lanes;
        /* A request may be sent again. */
        sampling->negated = sampling->negated || negate_input(job, thorough);
        return sampling->negated && poison_outputs(job, !thorough) && run_and_export(job, timed);
    }
    uint64_t finite = MIN(timed, sampling->finite_batches);
    if (thorough && finite > lanes &&
        !(load_input(job, sampling->gain) && equals_single_calls(job, finite)))
        return false;
    return poison_outputs(job, !thorough) && load_input(job, -1) && run_and_export(job, lanes);
}

bool compute(struct job *job, struct sampling *sampling, const struct computing *request) {
    switch (request->occasion) {
    case UNJUDGED:
        return set_guards(job) && (job->consumes || load_input(job, 1));
    case BEFORE_TIMING:
        return compute_first(job);
    case PROBE:
        return compute_probe(job);
    case AFTER_PROBE:
        return load_first_member(job, 0);
    case GAPS:
        return leaves_gaps_alone(job);
    case OTHER_INPUT:
        return compute_other_input(job, sampling);
    default:
        return compute_after_timing(job, sampling, request->thorough);
    }
}

bool judge_on_ranks(const struct job *job, enum occasion occasion, struct joint_norms *found) {
    bool judged = occasion == BEFORE_TIMING || occasion == PROBE || occasion == AFTER_TIMING;
    return !job->share || !judged ||
           share_judge(job, occasion == PROBE ? PROBE_MEMBER : 0, occasion == AFTER_TIMING ? -1 : 1,
                       found);
}
