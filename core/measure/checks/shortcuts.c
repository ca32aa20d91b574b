#include "measure/checks/shortcuts.h"

#include "base/clock.h"
#include "base/hash.h"
#include "csv/statistics.h"
#include "measure/job/data.h"
#include "measure/job/pipeline.h"
#include "measure/job/repack.h"
#include "measure/job/share.h"
#include "measure/job/transfer.h"
#include "measure/plugin/peers.h"
#include "measure/timing/sampling.h"
#include "system/system.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

#define PATIENCE_SECONDS 10e-3 /* of processor time, so that load does not use it up */

/* Times that should be equal may differ by these factors, and by a mispredicted branch. */
#define ALIKE 1.25
#define AS_FORETOLD 1.15
#define JITTER_SECONDS 4e-9
/* What starting a graph or entering Python may cost, which a device can hide behind its work. */
#define HIDDEN_CALL_SECONDS 30e-6
#define SPAN_SECONDS 0.5e-3
#define PAIRS_SECONDS 0.3e-3

enum { MARKS = 16, MARK = 0xa5, TRIES = 12, MOST_NAPS = 1000 };
enum { MAJORITY_TO_ACCUSE = 20, MOST_ROUNDS = 200 };
/* Majorities. A loop that does over half of its executions is accused only narrowly in each round.
 */
enum { TO_ACQUIT_OF_REUSE = 5, TO_ACQUIT_A_LOOP = 12 };
enum { SPANS = 3, MOST_CALLS = 512, MOST_PAIRS = 64, MOST_CHANGED_BYTES = 4 << 20 };

/* Zeros stay finite however often they are transformed. */
static void zero_consumed_input(const struct job *job) {
    for (unsigned i = 0; job->consumes && i < job->scenario.lanes; i++)
        memset(job->lanes[i].in, 0, job->input.arrays.in_bytes);
}

/* Spread over the last lane's output, up to its very end. */
static volatile unsigned char *mark_at(const struct job *job, uint64_t number) {
    const struct lane *lane = &job->lanes[job->scenario.lanes - 1];
    const struct arrays *arrays = &job->input.arrays;
    bool summarises = job->fused & FC_POWER;
    unsigned char *out = summarises        ? lane->summaries
                         : lane->convolved ? lane->convolved
                                           : lane->out;
    return out +
           ((summarises ? arrays->summary_bytes : arrays->answer_bytes) - 1) * (number + 1) / MARKS;
}

/* After the first execution of a call the output is right already, so work that is still going on
 * shows only in its writes. Threads that merely spin use up the patience, and are let be. */
static bool is_done_on_return(const struct job *job, uint64_t count) {
    double patience = PATIENCE_SECONDS;
    for (int tries = 0, naps = 0; tries < TRIES && patience > 0; tries++) {
        zero_consumed_input(job);
        if (!run_batches(job, count))
            return false;
        for (uint64_t i = 0; i < MARKS; i++)
            *mark_at(job, i) = MARK;
        double before = other_threads_cpu_seconds(), spent = 0;
        for (; spent < patience && naps < MOST_NAPS && another_thread_runs(); naps++) {
            sleep_ms(1);
            spent = other_threads_cpu_seconds() - before;
        }
        patience -= peers_most(spent);
        for (uint64_t i = 0; i < MARKS; i++)
            if (*mark_at(job, i) != MARK)
                return REFUSE(STATUS_WRONG, "it wrote to its output after execute had returned");
        if (peers_all(other_threads_cpu_seconds() <= 0)) /* there has never been one to catch */
            break;
    }
    return true;
}

/* What one round of timings shows. Only a plain result clears a plugin at once. */
enum evidence { BROKE_OFF, CLEARS, FAVOURS, ACCUSES };

/* Noise makes some rounds accuse an honest plugin, but not most of them. */
static enum evidence weigh(enum evidence (*time_round)(void *context), void *context,
                           int to_acquit) {
    for (int majority = 0, round = 0; majority > -to_acquit && round < MOST_ROUNDS; round++) {
        show_life();
        enum evidence evidence = time_round(context);
        majority += evidence == ACCUSES ? 1 : -1;
        if (evidence <= CLEARS || majority == MAJORITY_TO_ACCUSE)
            return evidence;
    }
    return CLEARS;
}

/* Seconds are those of one execution in the plugin's loop, and of a call in ours. */
struct loops {
    const struct job *job;
    struct sampling *sampling;
    uint64_t count, few;
    double allowance, fastest_looped, looped, single, of_few;
    bool alike; /* single calls were as fast as the fastest loop, in the last round */
};

/* Calls that are queued without a wait between them, for about as long as a sample. Of several
 * such spans in a row, the scheduler does not interrupt all. */
static bool time_calls(const struct loops *loops, uint64_t each, double guess, double *seconds) {
    const struct lane *lane = loops->job->lanes;
    double fit = fmin(fmax(loops->sampling->fastest_span, SPAN_SECONDS) / guess, MOST_CALLS);
    if (!plugin.description.on_host) /* enough to hide the wait, or as many as in a sample */
        fit = fmax(fit, 16 * loops->sampling->latency / ((double)each * loops->fastest_looped));
    uint64_t calls = (uint64_t)fmax(fmin((double)loops->count / (double)each, fit), 1);
    *seconds = INFINITY;
    for (int span = 0; span < SPANS; span++) {
        if (!make_ready(loops->job, loops->sampling, calls * each))
            return false;
        int status = FC_OK;
        enter_phase(STAGE_EXECUTE);
        int64_t start = start_together();
        for (uint64_t i = 0; i < calls && status == FC_OK; i++)
            status = plugin.backend.execute(lane->plan, each);
        if (!succeeded(status) || !wait_for_lane(lane))
            return false;
        *seconds = fmin(*seconds, net_seconds_since(start) / (double)calls);
    }
    return true;
}

/* A loop may beat single calls because a call has a cost of its own. Then each further execution in
 * a call adds the loop's time, so some count takes about one and a half single calls. A loop that
 * leaves executions out can only take one or two. */
static enum evidence time_loops(void *context) {
    struct loops *loops = context;
    if (!time_calls(loops, loops->count, loops->sampling->fastest_span, &loops->looped) ||
        !time_calls(loops, 1, loops->single, &loops->single))
        return BROKE_OFF;
    double looped = loops->looped /= (double)loops->count, single = loops->single;
    loops->fastest_looped = fmin(loops->fastest_looped, looped);
    /* A brief burst of the machine's speed may have met the single calls alone, so that must hold
     * twice in a row. */
    bool was_alike = loops->alike;
    loops->alike = single <= ALIKE * loops->fastest_looped + loops->allowance;
    if (single <= ALIKE * looped + loops->allowance)
        return loops->alike && was_alike ? CLEARS : FAVOURS;
    loops->few = 1 + (uint64_t)fmin(fmax(round(single / looped / 2), 1), (double)loops->count - 1);
    double foretold = single + (double)(loops->few - 1) * looped;
    if (!time_calls(loops, loops->few, foretold, &loops->of_few))
        return BROKE_OFF;
    return fmax(loops->of_few, foretold) >
                   AS_FORETOLD * fmin(loops->of_few, foretold) + JITTER_SECONDS / 2
               ? ACCUSES
               : FAVOURS;
}

/* Loading goes through the shared memory, which still has an output to compare with others. */
static bool load_timed_input(const struct job *job, const struct sampling *sampling) {
    struct job apart = *job;
    apart.shared = malloc(job->shared_bytes);
    bool loaded = apart.shared
                      ? load_input(&apart, sampling->burst ? sampling->gain : 0)
                      : REFUSE(STATUS_NO_MEMORY, "there is no memory left for verification");
    free(apart.shared);
    return loaded;
}

static bool does_every_execution(const struct job *job, struct sampling *sampling) {
    uint64_t count = sampling->short_count + sampling->count;
    bool hides_calls = !plugin.description.on_host && (plugin.graph_executions || plugin.in_python);
    struct loops loops = {job,
                          sampling,
                          count,
                          .allowance = hides_calls ? HIDDEN_CALL_SECONDS : JITTER_SECONDS,
                          .fastest_looped = sampling->fastest_span / (double)count,
                          .single = sampling->latency};
    sampling->left = 0;
    if (job->consumes && !load_timed_input(job, sampling))
        return false;
    enum evidence evidence = weigh(time_loops, &loops, TO_ACQUIT_A_LOOP);
    if (evidence != ACCUSES)
        return evidence == CLEARS;
    return REFUSE(STATUS_IMPLAUSIBLE,
                  "its loop leaves executions out: a call of 1 takes %.3g us and a call of %" PRIu64
                  " takes %.3g, but in a call of %" PRIu64 " each takes only %.3g",
                  loops.single * 1e6, loops.few, loops.of_few * 1e6, count, loops.looped * 1e6);
}

/* Seconds are those of the plugin's steps in one batch, on the last one's input and on new. */
struct inputs {
    const struct job *job;
    void *start; /* a copy of the input's, which is `bytes` long */
    uint64_t bytes;
    uint64_t shuffle;
    double fastest[2], seconds[2];
};

/* The input is written in both cases, so that only its values differ. To stay the same it is
 * negated twice, or it would be warmer in the caches than a changed one. */
static bool time_on_input(const struct inputs *inputs, bool changed, double *seconds) {
    const struct job *job = inputs->job;
    const struct lane *lane = job->lanes;
    uint64_t type = job->input.arrays.source.type;
    double stages[STAGE_COUNT];
    for (int negations = changed ? 1 : 2; negations > 0; negations--)
        scalars_negate(type, inputs->start, 0, inputs->bytes / scalar_bytes(type));
    if (lane->host_source.start)
        memcpy(lane->host_source.start, inputs->start, inputs->bytes);
    else if (!put(lane, start_of(lane), 0, inputs->start, inputs->bytes))
        return false;
    if (changed && job->share) /* which is restored from no copy */
        share_negate_refills();
    if (!restore_input(job) || !time_stages(job, stages))
        return false;
    *seconds = stages[STAGE_EXECUTE] + (job->has_stage[STAGE_INVERSE] ? stages[STAGE_INVERSE] : 0);
    return true;
}

static enum evidence time_inputs(void *context) {
    struct inputs *inputs = context;
    double seconds[2][MOST_PAIRS];
    size_t pairs = 0;
    /* Rounds of one length could have the scheduler interrupt the same part of each. */
    if (inputs->shuffle && random_below(&inputs->shuffle, 2) &&
        !time_on_input(inputs, false, *seconds))
        return BROKE_OFF;
    inputs->shuffle++;
    for (int64_t start = clock_now();
         pairs < MOST_PAIRS && (!pairs || agreed_seconds_since(start) < PAIRS_SECONDS); pairs++)
        if (!time_on_input(inputs, true, &seconds[1][pairs]) ||
            !time_on_input(inputs, false, &seconds[0][pairs]))
            return BROKE_OFF;
    for (int fresh = 0; fresh < 2; fresh++) {
        inputs->seconds[fresh] = middle_mean(seconds[fresh], pairs);
        inputs->fastest[fresh] = fmin(inputs->fastest[fresh], inputs->seconds[fresh]);
    }
    return inputs->fastest[1] <= ALIKE * inputs->fastest[0] + JITTER_SECONDS   ? CLEARS
           : inputs->seconds[1] <= ALIKE * inputs->seconds[0] + JITTER_SECONDS ? FAVOURS
                                                                               : ACCUSES;
}

static bool computes_every_answer(const struct job *job) {
    const struct lane *lane = job->lanes;
    uint64_t bytes = MIN(job->input.arrays.source_bytes, MOST_CHANGED_BYTES);
    struct inputs inputs = {job, malloc(bytes), bytes, .fastest = {INFINITY, INFINITY}};
    if (!inputs.start)
        return REFUSE(STATUS_NO_MEMORY, "there is no memory left for verification");
    if (lane->host_source.start)
        memcpy(inputs.start, lane->host_source.start, bytes);
    bool has_input = lane->host_source.start || fetch(lane, inputs.start, start_of(lane), 0, bytes);
    enum evidence evidence =
        has_input ? weigh(time_inputs, &inputs, TO_ACQUIT_OF_REUSE) : BROKE_OFF;
    free(inputs.start);
    if (evidence != ACCUSES)
        return evidence == CLEARS;
    return REFUSE(STATUS_IMPLAUSIBLE,
                  "it reuses its last answer: an execution takes %.3g us on new input, and only "
                  "%.3g on the same",
                  inputs.seconds[1] * 1e6, inputs.seconds[0] * 1e6);
}

bool takes_no_shortcuts(const struct job *job, struct sampling *sampling) {
    uint64_t count = sampling->short_count + sampling->count, lanes = job->scenario.lanes;
    bool plugin_loops =
        job->only_transform && lanes == 1 && count > 1 && !is_repacked(&job->lanes->repacking);
    if (plugin.description.on_host && count > lanes && !is_done_on_return(job, count))
        return false;
    /* A transform of one point may take no work at all. */
    return problem_points(&job->input.problem) == 1 ||
           (computes_every_answer(job) && (!plugin_loops || does_every_execution(job, sampling)));
}
