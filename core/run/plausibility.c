#include "run/plausibility.h"

#include "system/resources.h"

/* Bytes a second, several times what first-level caches deliver. */
#define CPU_CEILING 2e12 /* for each CPU that the run may use */
#define DEVICE_CEILING 5e14

bool is_reachable(const struct fc_problem *problem, uint64_t device_type, double seconds,
                  struct error *error) {
    struct scenario plain = {.lanes = 1};
    struct arrays arrays = arrays_of(problem, &plain);
    double rate = (double)stage_infos[STAGE_EXECUTE].bytes(&arrays, &plain) / seconds;
    double ceiling = device_type == FC_CPU ? CPU_CEILING * usable_cpus() : DEVICE_CEILING;
    return rate <= ceiling || problem_points(problem) == 1 || /* which may take no work at all */
           FAIL(error, "it would be moving %.3g TB/s, and this hardware cannot pass %.3g",
                rate * 1e-12, ceiling * 1e-12);
}
