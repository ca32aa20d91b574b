/* Layouts that a backend cannot take as they are. It is given the contiguous problem, and the
 * core copies the data to and from that, on the clock. */
#ifndef MEASURE_JOB_REPACK_H
#define MEASURE_JOB_REPACK_H

#include "measure/job/job.h"

/* Whether the backend understands a problem's strides. */
bool takes_layout(const struct fc_problem *problem);

/* Sets job->planned, and plans the lane: with the problem's own strides if the backend takes them,
 * and failing that for the contiguous problem. */
bool plan_in_layout(struct job *job, struct lane *lane);

static inline bool is_repacked(const struct repacking *repacking) {
    return repacking->pack.op || repacking->unpack.op;
}

int execute_repacked(const struct lane *lane, uint64_t count);

/* Submits the transform `count` times, with any copies that it needs. */
static inline int lane_execute(const struct lane *lane, uint64_t count) {
    return is_repacked(&lane->repacking) ? execute_repacked(lane, count)
                                         : plugin.backend.execute(lane->plan, count);
}

/* Replaces a plan's output buffer by the library's own, if that allocates its results. */
int find_result(void *plan, bool on_clock, void **buffer);

/* Where the plan's own latest output is. */
int plan_output(const struct lane *lane, bool on_clock, void **buffer);

/* The later stages need contiguous spectra. This submits the copy that makes them, if one was set
 * up by the next function. */
int contiguous_output(const struct lane *lane, void **buffer);
bool gather_spectra(const struct job *job, struct lane *lane);

void release_repacking(struct lane *lane);

#endif
