#include "run/trials/trial.h"

#include "base/memory.h"
#include "system/system.h"

#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

struct trial trial_of(struct entry *entry, const struct fc_problem *problem,
                      struct scenario scenario) {
    return (struct trial){.entry = entry,
                          .problem = problem,
                          .scenario = scenario,
                          .first_seconds = NAN,
                          .cross_error = NAN,
                          .watts = NAN};
}

void trial_fail(struct trial *trial, enum status status, const char *format, ...) {
    if (trial->status != STATUS_OK &&
        (status_is_finding(trial->status) || !status_is_finding(status)))
        return;
    trial->status = status;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(trial->message, sizeof trial->message, format, arguments);
    va_end(arguments);
}

bool trial_heed(struct trial *trial, bool answered) {
    if (!answered)
        trial_fail(trial, trial->entry->failure.status, "%s", trial->entry->failure.message);
    return answered;
}

bool trial_call(struct trial *trial, const struct request *request, struct reply *reply) {
    if (trial->status != STATUS_OK || !trial_heed(trial, entry_call(trial->entry, request, reply)))
        return false;
    flags_join(&trial->flags, &reply->flags);
    return true;
}

bool trial_ask(struct trial *trial, const struct request *request) {
    struct reply unwanted;
    return trial_call(trial, request, &unwanted);
}

double trial_median(const struct trial *trial, size_t offset) {
    double *values = allocate(trial->turn_count, sizeof *values);
    size_t count = 0;
    for (const struct turn *turn = trial->turns; turn < trial->turns + trial->turn_count; turn++) {
        memcpy(&values[count], (const char *)turn + offset, sizeof *values);
        count += isnan(turn->latency) || isnan(values[count]) ? 0u : 1u;
    }
    double median = median_of(values, count);
    free(values);
    return median;
}

const char *objection_of_ranks(const struct fc_problem *problem, const struct scenario *scenario) {
    if (problem->rank == 1 || problem->type == FC_F16)
        return "ranks share a 2D or 3D transform in single or double precision";
    if (problem->batch > 1)
        return "ranks share one transform, so give --batch 1";
    if (problem->layout)
        return "the layout of ranks is contiguous or transposed";
    return scenario->work != WORK_FFT || scenario->input_type != INPUT_FLOAT
               ? "ranks do the transform alone, without other stages"
               : NULL;
}

void trial_free(struct trial *trial) {
    free(trial->turns);
    free(trial->repeats);
    free(trial->stream);
}

/* Bytes a second, several times what first-level caches deliver. */
#define CPU_CEILING 2e12 /* for each CPU that the run may use */
#define DEVICE_CEILING 5e14

bool is_reachable(const struct fc_problem *problem, const struct entry *entry, double seconds,
                  struct error *error) {
    struct scenario plain = {.lanes = 1};
    struct arrays arrays = arrays_of(problem, &plain);
    double rate = (double)stage_infos[STAGE_EXECUTE].bytes(&arrays, &plain) / seconds;
    double cpus = fmax(usable_cpus(), (double)(entry->settings.ranks * entry->description.threads));
    double ceiling = entry->description.device.type == FC_CPU ? CPU_CEILING * cpus : DEVICE_CEILING;
    return rate <= ceiling || problem_points(problem) == 1 || /* which may take no work at all */
           FAIL(error, "it would be moving %.3g TB/s, and this hardware cannot pass %.3g",
                rate * 1e-12, ceiling * 1e-12);
}
