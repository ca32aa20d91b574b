#include "measure/transfer.h"

#include "base/parallel.h"
#include "measure/pipeline.h"
#include "measure/staging.h"
#include "system/resources.h"

#include <string.h>
#include <sys/param.h>

/* A driver moves ordinary memory at the pace of one core. So a large transfer goes piece by piece
 * through this pinned buffer, which all cores fill or empty. */
enum { RELAY_BYTES = 8 << 20 };
static struct staging relay;

static bool has_relay_for(uint64_t bytes) {
    if (bytes < RELAY_BYTES || plugin.description.device.uses_host_memory)
        return false;
    if (!relay.start && !staging_alloc(HOST_PINNED, RELAY_BYTES, &relay))
        withdraw_refusal();
    return relay.start;
}

void transfers_release(void) {
    staging_release(&relay);
}

struct copying {
    char *to;
    const char *from;
};

static void copy_part(void *context, uint64_t first, uint64_t end, unsigned part) {
    (void)part;
    const struct copying *copying = context;
    memcpy(copying->to + first, copying->from + first, end - first);
}

void copy_on_all_cores(void *to, const void *from, uint64_t bytes) {
    parallel_for(threads_worth(usable_cpus(), bytes), bytes, copy_part,
                 &(struct copying){to, from});
}

static bool upload(const struct lane *lane, void *buffer, uint64_t offset, const void *from,
                   uint64_t bytes) {
    return IN_PHASE(STAGE_UPLOAD, plugin.device.upload(lane->queue, buffer, offset, from, bytes)) &&
           wait_for_lane(lane);
}

static bool download(const struct lane *lane, void *to, void *buffer, uint64_t offset,
                     uint64_t bytes) {
    return IN_PHASE(STAGE_DOWNLOAD,
                    plugin.device.download(lane->queue, to, buffer, offset, bytes)) &&
           wait_for_lane(lane);
}

bool put(const struct lane *lane, void *buffer, uint64_t offset, const void *from, uint64_t bytes) {
    if (!has_relay_for(bytes))
        return upload(lane, buffer, offset, from, bytes);
    for (uint64_t at = 0; at < bytes; at += RELAY_BYTES) {
        uint64_t piece = MIN(RELAY_BYTES, bytes - at);
        copy_on_all_cores(relay.start, (const char *)from + at, piece);
        if (!upload(lane, buffer, offset + at, relay.start, piece))
            return false;
    }
    return true;
}

bool fetch(const struct lane *lane, void *to, void *buffer, uint64_t offset, uint64_t bytes) {
    if (plugin.description.on_host) {
        enter_phase(STAGE_DOWNLOAD);
        copy_on_all_cores(to, (const char *)buffer + offset, bytes);
        return true;
    }
    if (!has_relay_for(bytes))
        return download(lane, to, buffer, offset, bytes);
    for (uint64_t at = 0; at < bytes; at += RELAY_BYTES) {
        uint64_t piece = MIN(RELAY_BYTES, bytes - at);
        if (!download(lane, relay.start, buffer, offset + at, piece))
            return false;
        copy_on_all_cores((char *)to + at, relay.start, piece);
    }
    return true;
}

bool fetch_output(const struct lane *lane, void *to, uint64_t bytes) {
    void *output;
    return IN_PHASE(STAGE_DOWNLOAD, lane_output(lane, false, &output)) &&
           fetch(lane, to, output, 0, bytes);
}
