#include "sweep/stages.h"

#include <sys/param.h>

static uint64_t upload_bytes(const struct arrays *arrays, const struct scenario *scenario) {
    return scenario->io == IO_RESIDENT ? 0 : arrays->source_bytes;
}

static uint64_t convert_bytes(const struct arrays *arrays, const struct scenario *scenario) {
    return scenario->input_type == INPUT_FLOAT ? 0 : arrays->source_bytes + arrays->in_bytes;
}

static uint64_t execute_bytes(const struct arrays *arrays, const struct scenario *scenario) {
    (void)scenario;
    return arrays->in_used_bytes + arrays->out_used_bytes;
}

static uint64_t power_bytes(const struct arrays *arrays, const struct scenario *scenario) {
    return scenario->work == WORK_POWER ? arrays->out_used_bytes + arrays->summary_bytes : 0;
}

static uint64_t no_bytes(const struct arrays *arrays, const struct scenario *scenario) {
    (void)arrays;
    (void)scenario;
    return 0;
}

static uint64_t multiply_bytes(const struct arrays *arrays, const struct scenario *scenario) {
    return scenario->work == WORK_CONVOLVE ? 2 * arrays->out_used_bytes + arrays->filter_bytes : 0;
}

static uint64_t inverse_bytes(const struct arrays *arrays, const struct scenario *scenario) {
    return scenario->work == WORK_CONVOLVE ? arrays->out_used_bytes + arrays->answer_bytes : 0;
}

static uint64_t download_bytes(const struct arrays *arrays, const struct scenario *scenario) {
    return scenario->io == IO_ROUNDTRIP ? arrays->result_bytes : 0;
}

#define STAGE_INFO(id, time_column, rate_column, ...) {__VA_ARGS__},
const struct stage_info stage_infos[STAGE_COUNT] = {STAGES(STAGE_INFO)};

uint64_t fused_bytes(const struct arrays *arrays, uint64_t fused) {
    uint64_t read = arrays->in_used_bytes;
    if (fused & FC_CONVERT) /* without the gaps, and without the padding that integers lack */
        read = MIN(arrays->source_bytes,
                   read / scalar_bytes(arrays->in.type) * scalar_bytes(arrays->source.type));
    return read + (fused & FC_POWER      ? arrays->summary_bytes
                   : fused & FC_MULTIPLY ? arrays->filter_bytes + arrays->answer_bytes
                                         : arrays->out_used_bytes);
}

void stage_bytes(const struct arrays *arrays, const struct scenario *scenario, uint64_t fused,
                 double bytes[STAGE_COUNT]) {
    for (enum stage stage = 0; stage < STAGE_COUNT; stage++) {
        const struct stage_info *info = &stage_infos[stage];
        bytes[stage] = info->fuses_as & fused ? 0 : (double)info->bytes(arrays, scenario);
    }
    if (fused) {
        bytes[STAGE_EXECUTE] = 0;
        bytes[STAGE_FUSED] = (double)fused_bytes(arrays, fused);
    }
}
