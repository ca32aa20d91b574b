#include "measure/job/transfer.h"

#include "measure/job/buffers.h"
#include "measure/job/pipeline.h"
#include "measure/plugin/host_device.h"
#include "system/parallel.h"
#include "system/system.h"

#include <string.h>
#include <sys/param.h>

/* A driver moves ordinary memory at the speed of one core. So a large transfer goes piece by piece
 * through this pinned buffer, of which all cores fill or empty one half while the other is under
 * way. Longer pieces take fewer waits, but longer to allocate. */
enum { LARGE_BYTES = 8 << 20, LONGEST_PIECE_BYTES = 32 << 20, PIECES = 32 };
static struct staging relay;
static uint64_t piece_bytes;

static bool has_relay_for(uint64_t bytes) {
    if (bytes < LARGE_BYTES || plugin.description.device.uses_host_memory)
        return false;
    if (relay.start)
        return true;
    piece_bytes = MIN(MAX(bytes / PIECES >> 20 << 20, LARGE_BYTES / 2), LONGEST_PIECE_BYTES);
    if (!staging_alloc(HOST_PINNED, 2 * piece_bytes, &relay))
        withdraw_refusal();
    return relay.start;
}

static char *half_for(uint64_t at) {
    return (char *)relay.start + at / piece_bytes % 2 * piece_bytes;
}

void transfers_release(void) {
    staging_release(&relay);
}

void copy_on_all_cores(void *to, const void *from, uint64_t bytes) {
    parallel_for(threads_worth(usable_cpus(), bytes), bytes, copy_part,
                 &(struct copying){to, from});
}

static bool start_work(const struct lane *lane) {
    return !plugin.device.flush || succeeded(plugin.device.flush(lane->queue));
}

static bool upload(const struct lane *lane, void *buffer, uint64_t offset, const void *from,
                   uint64_t bytes) {
    return IN_PHASE(STAGE_UPLOAD, plugin.device.upload(lane->queue, buffer, offset, from, bytes));
}

static bool download(const struct lane *lane, void *to, void *buffer, uint64_t offset,
                     uint64_t bytes) {
    return IN_PHASE(STAGE_DOWNLOAD, plugin.device.download(lane->queue, to, buffer, offset, bytes));
}

bool put(const struct lane *lane, void *buffer, uint64_t offset, const void *from, uint64_t bytes) {
    if (!has_relay_for(bytes))
        return upload(lane, buffer, offset, from, bytes) && wait_for_lane(lane);
    for (uint64_t at = 0; at < bytes; at += piece_bytes) {
        uint64_t piece = MIN(piece_bytes, bytes - at);
        copy_on_all_cores(half_for(at), (const char *)from + at, piece);
        if (!wait_for_lane(lane) || !upload(lane, buffer, offset + at, half_for(at), piece) ||
            !start_work(lane))
            return false;
    }
    return wait_for_lane(lane);
}

struct filling {
    char *to;
    int byte;
};

static void set_part(void *context, uint64_t first, uint64_t end, unsigned part) {
    (void)part;
    const struct filling *filling = context;
    memset(filling->to + first, filling->byte, end - first);
}

void set_on_all_cores(void *to, int byte, uint64_t bytes) {
    parallel_for(threads_worth(usable_cpus(), bytes), bytes, set_part, &(struct filling){to, byte});
}

bool set_bytes(const struct lane *lane, void *buffer, int byte, uint64_t bytes, void *room) {
    if (plugin.description.on_host) {
        set_on_all_cores(buffer, byte, bytes);
        return true;
    }
    bool relayed = has_relay_for(bytes);
    uint64_t piece = MIN(bytes, relayed ? 2 * piece_bytes : LARGE_BYTES);
    void *from = relayed ? relay.start : room;
    set_on_all_cores(from, byte, piece);
    for (uint64_t at = 0; at < bytes; at += piece)
        if (!upload(lane, buffer, at, from, MIN(piece, bytes - at)) || !wait_for_lane(lane))
            return false;
    return true;
}

bool fetch(const struct lane *lane, void *to, void *buffer, uint64_t offset, uint64_t bytes) {
    if (plugin.description.on_host) {
        enter_phase(STAGE_DOWNLOAD);
        copy_on_all_cores(to, (const char *)buffer + offset, bytes);
        return true;
    }
    if (!has_relay_for(bytes))
        return download(lane, to, buffer, offset, bytes) && wait_for_lane(lane);
    if (!download(lane, half_for(0), buffer, offset, MIN(piece_bytes, bytes)))
        return false;
    for (uint64_t at = 0, next = piece_bytes; at < bytes; at = next, next += piece_bytes) {
        if (!wait_for_lane(lane))
            return false;
        if (next < bytes && !(download(lane, half_for(next), buffer, offset + next,
                                       MIN(piece_bytes, bytes - next)) &&
                              start_work(lane)))
            return false;
        copy_on_all_cores((char *)to + at, half_for(at), MIN(piece_bytes, bytes - at));
    }
    return true;
}

bool fetch_output(const struct lane *lane, void *to, uint64_t bytes) {
    void *output;
    return IN_PHASE(STAGE_DOWNLOAD, lane_output(lane, false, &output)) &&
           fetch(lane, to, output, 0, bytes);
}
