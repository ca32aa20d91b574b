#include "sweep/footprint.h"

#include "sweep/stages.h"

#include <sys/param.h>

/* Some drivers report a cache nearer the cores than the last, so there is a floor. Others report
 * none, and a GPU's may have 256 MiB. */
uint64_t bytes_beyond_caches(const struct fc_device_info *device) {
    return MAX(2 * device->cache_bytes, (uint64_t)(device->cache_bytes ? 64 : 512) << 20);
}

uint64_t evictor_bytes(const struct fc_device_info *device) {
    uint64_t wanted = MAX(bytes_beyond_caches(device), (uint64_t)128 << 20);
    return MAX(2 * device->cache_bytes, MIN(wanted, device->memory_bytes / 32));
}

uint64_t summary_offset(const struct arrays *arrays) {
    return (MAX(arrays->in_bytes, arrays->out_bytes) + 63) / 64 * 64;
}

struct footprint footprint_of(const struct fc_problem *problem, const struct scenario *scenario) {
    struct arrays arrays = arrays_of(problem, scenario);
    uint64_t device = arrays.in_bytes + arrays.summary_bytes;
    if (!problem->in_place)
        device += arrays.out_bytes;
    if (scenario->work == WORK_CONVOLVE && !convolves_in_place(problem))
        device += arrays.answer_bytes;
    if (scenario->input_type != INPUT_FLOAT || consumes_input(problem, scenario))
        device += arrays.source_bytes;
    uint64_t staging = stage_infos[STAGE_UPLOAD].bytes(&arrays, scenario) +
                       stage_infos[STAGE_DOWNLOAD].bytes(&arrays, scenario);
    struct fc_problem dense = dense_problem(problem);
    struct arrays copies = arrays_of(&dense, scenario);
    uint64_t repacking = !problem->layout    ? 0
                         : problem->in_place ? copies.in_bytes
                                             : arrays.in.scattered * copies.in_bytes +
                                                   arrays.out.scattered * copies.out_bytes;
    return (struct footprint){(double)device * scenario->lanes + (double)arrays.filter_bytes,
                              (double)staging * scenario->lanes,
                              (double)repacking * scenario->lanes,
                              summary_offset(&arrays) + arrays.summary_bytes};
}
