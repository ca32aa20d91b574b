/* A library with a little of FFTW's interface, in single precision: like NVPL, its guru planner
 * makes no plans. */
#include "dft.h"

#define EXPORTED __attribute__((visibility("default")))

struct plan {
    struct fc_problem problem;
    int sign;
    void *in, *out;
};

EXPORTED void *fftwf_plan_guru64_dft(void) {
    return NULL;
}

EXPORTED void *fftwf_plan_many_dft(int rank, const int *n, int batch, void *in, const int *in_n,
                                   int in_step, int in_distance, void *out, const int *out_n,
                                   int out_step, int out_distance, int sign) {
    if (rank != 1 || *in_n != *n || *out_n != *n || in_step != 1 || out_step != 1 ||
        in_distance != *n || out_distance != *n)
        return NULL;
    struct plan *plan = malloc(sizeof *plan);
    *plan = (struct plan){
        {FC_C2C, FC_F32, in == out, (uint64_t)batch, 1, .n = {(uint64_t)*n, 1, 1}}, sign, in, out};
    return plan;
}

EXPORTED void fftwf_execute(const struct plan *plan) {
    dft(&plan->problem, plan->sign, plan->in, plan->out);
}

EXPORTED void fftwf_destroy_plan(struct plan *plan) {
    free(plan);
}
