#include "measure/rules.h"

#include "base/clock.h"
#include "base/memory.h"
#include "measure/data.h"
#include "measure/feedback.h"
#include "measure/fusion.h"
#include "measure/pipeline.h"
#include "measure/planner.h"
#include "system/sysfile.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static bool keeps_input(const struct job *job) {
    uint64_t bytes = job->input.arrays.source_bytes;
    void *source = job->lanes->narrow ? job->lanes->narrow : job->lanes->in;
    char *after = allocate(bytes, 1);
    bool kept = load_input(job, 1) && fetch(job->lanes, job->shared, source, 0, bytes) &&
                run_batches(job, 1) && fetch(job->lanes, after, source, 0, bytes) &&
                (memcmp(after, job->shared, bytes) == 0 ||
                 REFUSE(STATUS_WRONG, "it altered its input, which only c2r and in-place "
                                      "transforms may do"));
    free(after);
    return kept;
}

static double bytes_in_use(void) {
    uint64_t device_free = 0;
    if (plugin.device.free_bytes && plugin.device.free_bytes(&device_free) != FC_OK)
        device_free = 0;
    return 1024 * sysline_number(sysfile_text("VmData", "/proc/self/status")) - (double)device_free;
}

/* Caches and allocators grow and then stop. A leak grows in every round. */
static bool frees_plans(struct job *job) {
    enum { ROUNDS = 4, MOST_PLANS = 64, LEAK_BYTES_A_PLAN = 32 << 10 };
    double least = INFINITY;
    for (int round = 0; round < ROUNDS && least > LEAK_BYTES_A_PLAN; round++) {
        double before = bytes_in_use();
        int plans = 0;
        for (int64_t start = clock_now();
             plans < 2 || (plans < MOST_PLANS && seconds_since(start) < 1); plans++) {
            lane_destroy_plan(job->lanes);
            plugin.control->notes.bytes = 0;
            if (!(job->fused ? plan_fused_lane : lane_plan)(job, job->lanes) ||
                !load_input(job, 1) || !run_batches(job, 1))
                return false;
        }
        least = fmin(least, (bytes_in_use() - before) / plans);
    }
    return least <= LEAK_BYTES_A_PLAN ||
           REFUSE(STATUS_WRONG,
                  "memory grows by %.0f KiB with every plan: destroy does not free all "
                  "that plan takes",
                  least / 1024);
}

bool check_rules(struct job *job, bool with_leaks) {
    return (job->consumes ? load_input(job, 0x1p-4) && equals_single_calls(job, 2)
                          : keeps_input(job)) &&
           (!with_leaks || frees_plans(job));
}
