/* They go through MKL's own FFTW interface, which gives its trigonometric transforms FFTW's
 * definitions. It takes one dimension, without strides or a batch. */
#include "mkl_cosine.h"

#include <fftw/fftw3.h>
#include <stdlib.h>

/* By type. Their errors grow as fast as the length, or faster: at 256 points, the worst bin
 * of MKL 2025.3 is out by up to 24, 49, 265 and 5,165 eps, where the tolerance is about 25. */
static const uint64_t longest_accurate[] = {65, 32, 16, 4};

struct cosine_plan {
    struct layout layout;
    char *in, *out;
    fftwf_plan f32; /* one of the two is set */
    fftw_plan f64;
};

int cosine_plan_make(const struct layout *layout, void *in, void *out, struct cosine_plan **made) {
    static const fftw_r2r_kind cosines[] = {FFTW_REDFT00, FFTW_REDFT10, FFTW_REDFT01, FFTW_REDFT11};
    static const fftw_r2r_kind sines[] = {FFTW_RODFT00, FFTW_RODFT10, FFTW_RODFT01, FFTW_RODFT11};
    if (layout->rank > 1)
        return core->fail(FC_UNSUPPORTED, "MKL's cosine and sine transforms have one dimension");
    /* It would print an error about those that are too short. */
    if (layout->length < (layout->cosine == 1 ? 3 : 2))
        return core->fail(FC_UNSUPPORTED, "MKL has no such transform of this length");
    uint64_t longest = longest_accurate[layout->cosine + layout->sine - 1];
    if (layout->length > longest)
        return core->fail(
            FC_UNSUPPORTED,
            "past %d points, MKL's error in this transform grows beyond the tolerance",
            (int)longest);
    if (!layout->in.packed || !layout->out.packed)
        return lacks_strides();
    fftw_r2r_kind kind = layout->cosine ? cosines[layout->cosine - 1] : sines[layout->sine - 1];
    struct cosine_plan *plan = *made = malloc(sizeof *plan);
    if (!plan)
        return no_host_memory("a plan");
    *plan = (struct cosine_plan){.layout = *layout, .in = in, .out = out};
    if (layout->scalar_bytes == sizeof(float))
        plan->f32 = fftwf_plan_r2r_1d((int)layout->length, in, out, kind, FFTW_MEASURE);
    else
        plan->f64 = fftw_plan_r2r_1d((int)layout->length, in, out, kind, FFTW_MEASURE);
    return plan->f32 || plan->f64
               ? FC_OK
               : core->fail(FC_UNSUPPORTED, "MKL found no plan for this problem");
}

void cosine_plan_execute(const struct cosine_plan *plan, uint64_t count) {
    const struct layout *layout = &plan->layout;
    while (count--)
        for (uint64_t member = 0; member < layout->batch; member++) {
            void *in = member_at(layout, &layout->in, plan->in, member);
            void *out = member_at(layout, &layout->out, plan->out, member);
            if (plan->f32)
                fftwf_execute_r2r(plan->f32, in, out);
            else
                fftw_execute_r2r(plan->f64, in, out);
        }
}

void cosine_plan_destroy(struct cosine_plan *plan) {
    if (plan->f32)
        fftwf_destroy_plan(plan->f32);
    if (plan->f64)
        fftw_destroy_plan(plan->f64);
    free(plan);
}
