/* What is done to a job's buffers off the clock. */
#ifndef MEASURE_JOB_DATA_H
#define MEASURE_JOB_DATA_H

#include "measure/job/lanes.h"
#include "measure/job/transfer.h"

/* Where a scenario without an upload starts from. */
void *start_of(const struct lane *lane);

/* Puts each lane's input, times `gain`, where the scenario starts from. */
bool load_input(const struct job *job, double gain);

/* Gives the first lane's first member the values of this one. */
bool load_first_member(const struct job *job, uint64_t member);

/* Negates an input that is not consumed. That is done where it lies, so any harm done to it stays.
 * Without `keep_harm`, a device gets it afresh instead, which saves a download. */
bool negate_input(const struct job *job, bool keep_harm);

/* Renews a consumed input from the copy that load_input made. */
bool restore_input(const struct job *job);

/* Leaves none of the job's data in a cache. */
bool evict_data(const struct job *job);

/* Fills all that a batch should write with NaN, which in place is the input too. */
bool poison_outputs(const struct job *job, bool only_summaries);

/* Puts a pattern after each buffer, for export_output to check. */
bool set_guards(const struct job *job);

/* Copies a lane's output and summaries to the shared memory, and checks its guards. */
bool export_output(const struct job *job, unsigned lane);

#endif
