#include "measure/timing/limits.h"

#include "base/clock.h"
#include "measure/job/buffers.h"
#include "measure/plugin/peers.h"
#include "system/system.h"

#include <math.h>
#include <string.h>
#include <sys/param.h>

#define MIB ((uint64_t)1 << 20)

enum { FEWEST_RUNS = 3, MOST_RUNS = 25 };
enum direction { UP = 1, DOWN = 2, WITHIN = 4 };

struct copier {
    uint64_t bytes;
    unsigned repeats; /* copies between waits */
    double enough_seconds;
    bool has_queue[2];
    void *queues[2], *buffers[2];
    struct staging hosts[2];
};

static bool move(const struct copier *copier, unsigned directions) {
    const struct fc_device *device = &plugin.device;
    int result = FC_OK;
    for (unsigned i = 0; i < copier->repeats && !result; i++) {
        if (directions & WITHIN)
            result = device->copy(copier->queues[0], copier->buffers[i % 2],
                                  copier->buffers[1 - i % 2], copier->bytes);
        if (directions & UP)
            result = device->upload(copier->queues[0], copier->buffers[0], 0,
                                    copier->hosts[0].start, copier->bytes);
        if (directions & DOWN && !result)
            result = device->download(copier->queues[1], copier->hosts[1].start, copier->buffers[1],
                                      0, copier->bytes);
        for (size_t q = 0; q < 2 && device->flush && !result; q++)
            result = device->flush(copier->queues[q]);
    }
    return succeeded(result) && succeeded(device->finish(copier->queues[0])) &&
           succeeded(device->finish(copier->queues[1]));
}

/* A limit is the best that the hardware does, so it is the fastest run. */
static bool measure_rate(const struct copier *copier, unsigned directions, double *rate) {
    double fastest = INFINITY, total = 0;
    enter_phase(PHASE_LIMITS);
    if (!move(copier, directions))
        return false;
    for (int runs = 0; runs < FEWEST_RUNS || (runs < MOST_RUNS && total < copier->enough_seconds);
         runs++) {
        int64_t start = clock_now();
        if (!move(copier, directions))
            return false;
        double seconds = seconds_since(start);
        fastest = fmin(fastest, seconds);
        total += seconds;
    }
    double ways = directions == UP || directions == DOWN ? 1 : 2;
    *rate = ways * (double)copier->bytes * copier->repeats / fastest;
    return true;
}

/* Memory that was never written is not really read, so write all of it. */
static bool fill_buffer(const struct copier *copier, void *buffer) {
    static uint64_t pattern[MIB / 8];
    for (size_t i = 0; i < MIB / 8; i++)
        pattern[i] = i * 0x9e3779b97f4a7c15;
    for (uint64_t at = 0; at < copier->bytes; at += MIB)
        if (!succeeded(plugin.device.upload(copier->queues[0], buffer, at, pattern,
                                            MIN(MIB, copier->bytes - at))))
            return false;
    return succeeded(plugin.device.finish(copier->queues[0]));
}

static struct copier large_copier(bool link, uint64_t host_bytes) {
    const struct fc_device_info *info = &plugin.description.device;
    uint64_t wanted = link                     ? 64 * MIB
                      : info->uses_host_memory ? MAX(info->cache_bytes, 32 * MIB)
                                               : 1024 * MIB;
    uint64_t room = info->memory_bytes ? info->memory_bytes / 16 : wanted;
    if (link || info->uses_host_memory)
        room = MIN(room, host_bytes / 4);
    return (struct copier){MAX(MIN(MIN(wanted, room), 1024 * MIB) / MIB, 1) * MIB,
                           .repeats = info->uses_host_memory ? 1 : 4,
                           .enough_seconds = link ? 0.08 : 0.02}; /* a link is the less steady */
}

/* Copies are repeated to hide the clock, and on a device the wait. */
static struct copier small_copier(uint64_t footprint) {
    uint64_t bytes = MAX(footprint / 128, 1) * 64;
    uint64_t repeats = plugin.description.on_host ? MIN(MAX(4 * MIB / bytes, 2), 4096) : 16;
    return (struct copier){bytes, .repeats = (unsigned)repeats, .enough_seconds = 0.002};
}

bool measure_limits(const struct scenario *scenario, uint64_t host_bytes, uint64_t footprint,
                    struct rates *rates) {
    bool link = scenario->io != IO_RESIDENT, ready = true;
    struct copier copier = footprint ? small_copier(footprint) : large_copier(link, host_bytes);
    uint64_t threads_of_plan = plugin.threads; /* an earlier case's plan may still be there */
    plugin.threads = plugin.description.threads;
    for (size_t i = 0; ready && i < 2; i++) {
        copier.has_queue[i] = IN_PHASE(PHASE_LIMITS, plugin.device.queue_create(&copier.queues[i]));
        ready = copier.has_queue[i] &&
                succeeded(plugin.device.alloc(copier.bytes, &copier.buffers[i])) &&
                (!link || staging_alloc(scenario->host_memory, copier.bytes, &copier.hosts[i]));
        if (ready && link)
            memset(copier.hosts[i].start, 1, copier.bytes);
    }
    ready = ready && fill_buffer(&copier, copier.buffers[1]) &&
            (link ? measure_rate(&copier, UP, &rates->up) &&
                        measure_rate(&copier, DOWN, &rates->down) &&
                        measure_rate(&copier, UP | DOWN, &rates->both)
                  : measure_rate(&copier, WITHIN, &rates->copy));
    for (size_t i = 0; i < 2; i++) {
        staging_release(&copier.hosts[i]);
        buffer_release(&copier.buffers[i]);
        if (copier.has_queue[i])
            plugin.device.queue_destroy(copier.queues[i]);
    }
    plugin.threads = threads_of_plan;
    return ready;
}

/* Two whole buffers would be twice what a large transform in place takes, so that goes in halves.
 */
bool measure_exchange(uint64_t bytes, bool in_place, double *rate) {
    enum { ENOUGH_RUNS = 12 }; /* on a slow link, the two directions overlap only in some */
    uint64_t ranks = peers.place.processes, own = bytes / ranks;
    uint64_t rounds = MAX(in_place && own > 48 * MIB ? 2 : 1, own / ranks / (4096 * MIB) + 1);
    uint64_t each = MAX(own / ranks / rounds / 8, 1) * 8;
    void *from = NULL, *to = NULL;
    double spare = spare_memory(), fastest = INFINITY, total = 0;
    if (!peers_all(peers_sum(2 * (double)(each * ranks), true) <= spare))
        return true;
    if (!buffer_alloc(each * ranks, &from) || !buffer_alloc(each * ranks, &to))
        return false;
    enter_phase(PHASE_LIMITS);
    for (int runs = 0; runs < 2 || (runs < MOST_RUNS && total < (runs < ENOUGH_RUNS ? 2 : 0.05));
         runs++) {
        show_life();
        int64_t start = start_together();
        for (uint64_t round = 0; round < rounds; round++)
            peers.group->all_to_all(from, to, each);
        double seconds = agreed_seconds_since(start);
        fastest = fmin(fastest, seconds);
        total += seconds;
    }
    buffer_release(&from);
    buffer_release(&to);
    *rate = (double)bytes / fastest;
    return true;
}
