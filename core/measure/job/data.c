#include "measure/job/data.h"

#include "measure/job/pipeline.h"
#include "measure/job/repack.h"
#include "measure/job/share.h"
#include "measure/plugin/host_device.h"

#include <string.h>
#include <sys/param.h>

/* All ones is a NaN in every precision. */
enum { POISON = 0xff };

#define EACH_LANE(lane, job)                                                                       \
    for (const struct lane *(lane) = (job)->lanes; (lane) < (job)->lanes + (job)->scenario.lanes;  \
         (lane)++)

static bool copy(const struct lane *lane, void *to, void *from, uint64_t bytes) {
    return IN_PHASE(STAGE_UPLOAD, plugin.device.copy(lane->queue, to, from, bytes)) &&
           wait_for_lane(lane);
}

void *start_of(const struct lane *lane) {
    return lane->narrow ? lane->narrow : lane->pristine ? lane->pristine : lane->in;
}

/* The input, if it can be reached without a transfer. */
static void *source_on_host(const struct lane *lane) {
    return lane->host_source.start      ? lane->host_source.start
           : plugin.description.on_host ? start_of(lane)
                                        : NULL;
}

static bool load_members(const struct job *job, const struct lane *lane, uint64_t first,
                         uint64_t count, double gain) {
    if (job->share) {
        share_fill(job, first, gain);
        return true;
    }
    uint64_t bytes = job->input.arrays.source_bytes / job->input.problem.batch * count;
    void *direct = source_on_host(lane);
    if (job->input.problem.layout) { /* its members are mingled, so they all go together */
        bytes = job->input.arrays.source_bytes;
        if (count < job->input.problem.batch)
            input_fill(&job->input, 0, job->input.problem.batch, 1, direct ? direct : job->shared);
    }
    input_fill(&job->input, first, count, gain, direct ? direct : job->shared);
    return direct || put(lane, start_of(lane), 0, job->shared, bytes);
}

bool load_input(const struct job *job, double gain) {
    uint64_t batch = job->input.problem.batch;
    EACH_LANE(lane, job) {
        if (!load_members(job, lane, (uint64_t)(lane - job->lanes) * batch, batch, gain))
            return false;
    }
    return job->share || restore_input(job);
}

bool load_first_member(const struct job *job, uint64_t member) {
    return load_members(job, job->lanes, member, 1, 1) && (job->share || restore_input(job));
}

bool negate_input(const struct job *job, bool keep_harm) {
    if (job->share) {
        uint64_t type = job->input.problem.type;
        scalars_negate(type, job->lanes->in, 0, job->input.arrays.in_bytes / scalar_bytes(type));
        return true;
    }
    if (!keep_harm && !source_on_host(job->lanes))
        return load_input(job, -1);
    uint64_t bytes = job->input.arrays.source_bytes;
    EACH_LANE(lane, job) {
        void *direct = source_on_host(lane);
        if (!direct && !fetch(lane, job->shared, start_of(lane), 0, bytes))
            return false;
        input_negate(&job->input, direct ? direct : job->shared);
        if (!direct && !put(lane, start_of(lane), 0, job->shared, bytes))
            return false;
    }
    return true;
}

bool restore_input(const struct job *job) {
    if (job->share && job->consumes)
        share_refill(job);
    EACH_LANE(lane, job) {
        if (lane->pristine && !copy(lane, lane->in, lane->pristine, job->input.arrays.in_bytes))
            return false;
    }
    return true;
}

bool evict_data(const struct job *job) {
    const struct arrays *arrays = &job->input.arrays;
    bool host = plugin.description.on_host, evicted = true;
    EACH_LANE(lane, job) {
        /* A library's next result will most likely lie where its last did. */
        void *out = NULL, *spectra = NULL;
        if (host && (!succeeded(lane_output(lane, false, &out)) ||
                     (lane->has_inverse && !succeeded(plan_output(lane, false, &spectra)))))
            return false;
        const struct {
            const void *start;
            uint64_t bytes;
        } spans[] = {{lane->host_source.start, arrays->source_bytes},
                     {lane->host_result.start, arrays->result_bytes},
                     {host ? lane->in : NULL, arrays->in_bytes},
                     {out != lane->in ? out : NULL, arrays->answer_bytes},
                     {spectra != planned_out(lane) ? spectra : NULL, lane->repacking.out_bytes},
                     {host && lane->has_inverse ? lane->out : NULL, arrays->out_bytes},
                     {host ? job->filter : NULL, arrays->filter_bytes},
                     {host ? lane->repacking.pack.out : NULL, lane->repacking.in_bytes},
                     {host ? lane->repacking.unpack.in : NULL, lane->repacking.out_bytes},
                     {host ? lane->repacking.gather.out : NULL, lane->repacking.out_bytes},
                     {host ? lane->narrow : NULL, arrays->source_bytes},
                     {host ? lane->summaries : NULL, arrays->summary_bytes}};
        for (size_t i = 0; i < sizeof spans / sizeof *spans; i++)
            evicted &= !spans[i].start || host_evict(spans[i].start, spans[i].bytes);
    }
    if (!evicted)
        return REFUSE(STATUS_UNSUPPORTED, "this processor's caches cannot be flushed");
    return host || copy(job->lanes, job->evictors[0], job->evictors[1], job->evictor_bytes);
}

static bool poison(const struct job *job, const struct lane *lane, void *buffer, uint64_t bytes) {
    return !buffer || set_bytes(lane, buffer, POISON, bytes, job->shared);
}

static const unsigned char *guard(void) {
    static unsigned char pattern[GUARD_BYTES];
    return memset(pattern, 0xa5, sizeof pattern);
}

static bool poison_summaries_of(const struct job *job, const struct lane *lane) {
    uint64_t bytes = job->input.arrays.summary_bytes;
    if (lane->host_result.start)
        memset(lane->host_result.start, POISON, bytes);
    return poison(job, lane, lane->summaries, bytes);
}

static bool poison_lane(const struct job *job, const struct lane *lane) {
    const struct arrays *arrays = &job->input.arrays;
    bool in_is_written = lane->host_source.start || lane->narrow;
    if (lane->host_result.start)
        set_on_all_cores(lane->host_result.start, POISON, arrays->result_bytes);
    bool out_is_written = !(job->fused & (FC_POWER | FC_MULTIPLY));
    return (!out_is_written || poison(job, lane, lane->out, arrays->out_bytes)) &&
           poison(job, lane, lane->convolved, arrays->answer_bytes) &&
           poison(job, lane, lane->summaries, arrays->summary_bytes) &&
           (!in_is_written || poison(job, lane, lane->in, arrays->in_bytes)) &&
           (!lane->host_source.start || poison(job, lane, lane->narrow, arrays->source_bytes));
}

bool poison_outputs(const struct job *job, bool only_summaries) {
    EACH_LANE(lane, job) {
        if (!(only_summaries ? poison_summaries_of(job, lane) : poison_lane(job, lane)))
            return false;
    }
    return true;
}

/* The buffers that a plan may write to. Those that a scenario lacks are NULL. */
enum { GUARDED = 4 };
static struct guarded {
    void *buffer;
    uint64_t bytes;
    const char *name;
} guarded(const struct job *job, const struct lane *lane, size_t number) {
    struct arrays planned =
        job->share ? job->input.arrays : arrays_of(&job->planned, &job->scenario);
    const struct guarded all[GUARDED] = {{planned_out(lane), planned.out_bytes, "output"},
                                         {planned_in(lane), planned.in_bytes, "input"},
                                         {lane->convolved, planned.answer_bytes, "result"},
                                         {lane->summaries, planned.summary_bytes, "power"}};
    return all[number];
}

static bool guards_hold(const struct job *job, const struct lane *lane) {
    for (size_t i = 0; i < GUARDED; i++) {
        unsigned char found[GUARD_BYTES];
        struct guarded one = guarded(job, lane, i);
        if (one.buffer && !fetch(lane, found, one.buffer, one.bytes, GUARD_BYTES))
            return false;
        if (one.buffer && memcmp(found, guard(), GUARD_BYTES) != 0)
            return REFUSE(STATUS_WRONG, "it wrote past the end of the %s buffer", one.name);
    }
    return true;
}

bool set_guards(const struct job *job) {
    EACH_LANE(lane, job) {
        for (size_t i = 0; i < GUARDED; i++) {
            struct guarded one = guarded(job, lane, i);
            if (one.buffer && !put(lane, one.buffer, one.bytes, guard(), GUARD_BYTES))
                return false;
        }
    }
    return true;
}

bool export_output(const struct job *job, unsigned number) {
    const struct arrays *arrays = &job->input.arrays;
    const struct lane *lane = &job->lanes[number];
    char *summaries = job->shared + summary_offset(arrays);
    /* What a round trip brought back is judged as it arrived. */
    if (lane->host_result.start)
        copy_on_all_cores(lane->summaries ? summaries : job->shared, lane->host_result.start,
                          arrays->result_bytes);
    else if (lane->summaries && !fetch(lane, summaries, lane->summaries, 0, arrays->summary_bytes))
        return false;
    bool output_is_back = lane->host_result.start && !lane->summaries;
    return (output_is_back || job->fused & FC_POWER ||
            fetch_output(lane, job->shared, arrays->answer_bytes)) &&
           guards_hold(job, lane);
}
