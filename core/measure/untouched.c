#include "measure/untouched.h"

#include "measure/data.h"
#include "measure/pipeline.h"
#include "measure/repack.h"

#include <inttypes.h>
#include <string.h>
#include <sys/param.h>

/* Small, normal numbers in every precision. They differ, so that a gap that is copied shows. */
enum { INPUT_MARK = 0xa5, OUTPUT_MARK = 0x9c };

static bool has_gaps(const struct array *array, uint64_t bytes) {
    return steps_scalars(&array->steps) * scalar_bytes(array->type) < bytes;
}

static bool mark(const struct job *job, void *buffer, uint64_t bytes, int with) {
    const struct lane *lane = job->lanes;
    memset(job->shared, with, bytes);
    return IN_PHASE(STAGE_UPLOAD,
                    plugin.device.upload(lane->queue, buffer, 0, job->shared, bytes)) &&
           wait_for_lane(lane);
}

static void mark_elements(const struct job *job, const struct array *array, int with) {
    uint64_t scalars = job->input.problem.batch * array->rows * array->columns;
    uint64_t size = scalar_bytes(array->type), places[CHUNK];
    for (uint64_t first = 0; first < scalars; first += CHUNK) {
        size_t count = MIN(CHUNK, scalars - first);
        steps_places(&array->steps, first, count, places);
        for (size_t i = 0; i < count; i++)
            memset(job->shared + places[i] * size, with, size);
    }
}

/* In place, `other` is the side that shares the buffer. */
static bool marks_remain(const struct job *job, void *buffer, uint64_t bytes, int with,
                         const struct array *array, const struct array *other, const char *which) {
    if (!has_gaps(array, bytes))
        return true;
    if (!fetch(job->lanes, job->shared, buffer, 0, bytes))
        return false;
    mark_elements(job, array, with);
    if (other)
        mark_elements(job, other, with);
    for (uint64_t at = 0; at < bytes; at++)
        if ((unsigned char)job->shared[at] != with)
            return REFUSE(STATUS_WRONG,
                          "it wrote into a gap between the elements of its %s, first at scalar "
                          "%" PRIu64,
                          which, at / scalar_bytes(array->type));
    return true;
}

bool leaves_gaps_alone(const struct job *job) {
    const struct arrays *arrays = &job->input.arrays;
    const struct lane *lane = job->lanes;
    bool in_place = job->input.problem.in_place;
    if (!has_gaps(&arrays->in, arrays->in_bytes) && !has_gaps(&arrays->out, arrays->out_bytes))
        return true;
    return (in_place || mark(job, lane->in, arrays->in_bytes, INPUT_MARK)) &&
           mark(job, lane->out, arrays->out_bytes, OUTPUT_MARK) &&
           IN_PHASE(STAGE_EXECUTE, lane_execute(lane, 1)) && wait_for_lane(lane) &&
           marks_remain(job, lane->out, arrays->out_bytes, OUTPUT_MARK, &arrays->out,
                        in_place ? &arrays->in : NULL, "output") &&
           (in_place || marks_remain(job, lane->in, arrays->in_bytes, INPUT_MARK, &arrays->in, NULL,
                                     "input")) &&
           load_input(job, 1);
}
