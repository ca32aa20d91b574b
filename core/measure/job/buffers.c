#include "measure/job/buffers.h"

#include "measure/plugin/plugin.h"
#include "system/system.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>

void buffer_release(void **buffer) {
    if (*buffer)
        plugin.device.release(*buffer);
    *buffer = NULL;
}

bool buffer_alloc(uint64_t bytes, void **buffer) {
    void *fresh;
    bool got = IN_PHASE(PHASE_ALLOCATE, plugin.device.alloc(bytes, &fresh));
    *buffer = got ? fresh : NULL;
    return got;
}

bool staging_alloc(enum host_memory kind, uint64_t bytes, struct staging *staging) {
    void *start;
    if (kind == HOST_PAGEABLE) {
        if (posix_memalign(&start, 64, bytes) != 0)
            return REFUSE(STATUS_NO_MEMORY, "cannot allocate %" PRIu64 " bytes on the host", bytes);
    } else if (!plugin.device.pinned_alloc) {
        return REFUSE(STATUS_UNSUPPORTED, "this device cannot pin host memory");
    } else if (!IN_PHASE(PHASE_ALLOCATE, plugin.device.pinned_alloc(bytes, &start))) {
        return false;
    }
    *staging = (struct staging){start, start, bytes, kind};
    return true;
}

void staging_release(struct staging *staging) {
    if (staging->kind == HOST_PAGEABLE)
        free(staging->memory);
    else if (staging->memory)
        plugin.device.pinned_release(staging->memory);
    *staging = (struct staging){0};
}

bool stage_lanes(struct job *job) {
    struct need {
        struct staging *staging;
        uint64_t bytes;
    } needs[2 * MAX_LANES], *end = needs;
    enum host_memory kind = job->scenario.host_memory;
    for (unsigned i = 0; i < MAX_LANES; i++) {
        bool used = i < job->scenario.lanes;
        *end++ = (struct need){&job->lanes[i].host_source, used * job->has_stage[STAGE_UPLOAD] *
                                                               job->input.arrays.source_bytes};
        *end++ = (struct need){&job->lanes[i].host_result, used * job->has_stage[STAGE_DOWNLOAD] *
                                                               job->input.arrays.result_bytes};
    }
    double unused = 0;
    for (const struct need *need = needs; need < end; need++) {
        if (need->staging->kind != kind || need->staging->bytes < need->bytes)
            staging_release(need->staging);
        unused += fmax((double)need->staging->bytes - (double)need->bytes, 0);
    }
    /* The case was admitted for what it needs, so more is kept only where memory is plentiful. */
    bool keeps = unused == 0 || unused < spare_memory() / 16;
    for (const struct need *need = needs; need < end; need++) {
        if (!keeps && need->staging->bytes > need->bytes)
            staging_release(need->staging);
        need->staging->start = need->bytes ? need->staging->memory : NULL;
    }
    for (const struct need *need = needs; need < end; need++)
        if (need->bytes && !need->staging->start &&
            !staging_alloc(kind, need->bytes, need->staging))
            return false;
    return true;
}
