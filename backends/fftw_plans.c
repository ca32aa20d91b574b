#include "fftw_plans.h"

#include <limits.h>

#define CALL(name, ...) (library->name ? library->name(__VA_ARGS__, flags) : NULL)

static fftw_r2r_kind r2r_kind(const struct layout *layout) {
    static const fftw_r2r_kind cosines[] = {FFTW_REDFT00, FFTW_REDFT10, FFTW_REDFT01, FFTW_REDFT11};
    static const fftw_r2r_kind sines[] = {FFTW_RODFT00, FFTW_RODFT10, FFTW_RODFT01, FFTW_RODFT11};
    return layout->cosine ? cosines[layout->cosine - 1] : sines[layout->sine - 1];
}

#define R2R_KINDS(layout) ((fftw_r2r_kind[]){r2r_kind(layout), r2r_kind(layout), r2r_kind(layout)})

/* FFTW's default is the interface's rule: out of place, only c2r may destroy its input. */
static void *plan_guru(const struct library *library, const struct layout *layout, void *in,
                       void *out, unsigned flags) {
    ptrdiff_t group = (ptrdiff_t)(layout->group ? layout->group : layout->batch);
    fftw_iodim64 dims[3];
    fftw_iodim64 batch[] = {
        {group, (ptrdiff_t)layout->in.distance, (ptrdiff_t)layout->out.distance},
        {(ptrdiff_t)layout->batch / group,
         (ptrdiff_t)(layout->in.group_bytes / layout->in.element_bytes),
         (ptrdiff_t)(layout->out.group_bytes / layout->out.element_bytes)}};
    for (unsigned d = 0; d < layout->rank; d++)
        dims[d] = (fftw_iodim64){(ptrdiff_t)layout->n[d], (ptrdiff_t)layout->in.stride[d],
                                 (ptrdiff_t)layout->out.stride[d]};
    void *in_im = (char *)in + layout->in.imaginary_bytes;
    void *out_im = (char *)out + layout->out.imaginary_bytes;
#define PLAN(kind, ...)                                                                            \
    CALL(plan_guru64_##kind, (int)layout->rank, dims, layout->group ? 2 : 1, batch, __VA_ARGS__)
    if (layout->cosine || layout->sine)
        return PLAN(r2r, in, out, R2R_KINDS(layout));
    if (!(layout->bits & FC_PLANAR))
        return !layout->real ? PLAN(dft, in, out, layout->inverse ? FFTW_BACKWARD : FFTW_FORWARD)
               : layout->inverse ? PLAN(dft_c2r, in, out)
                                 : PLAN(dft_r2c, in, out);
    /* A split transform has no sign: exchanging the planes makes it the inverse. */
    return layout->real && layout->inverse ? PLAN(split_dft_c2r, in, in_im, out)
           : layout->real                  ? PLAN(split_dft_r2c, in, out, out_im)
           : layout->inverse               ? PLAN(split_dft, in_im, in, out_im, out)
                                           : PLAN(split_dft, in, in_im, out, out_im);
#undef PLAN
}

/* The advanced interface, for a contiguous problem. */
static void *plan_many(const struct library *library, const struct layout *layout, void *in,
                       void *out, unsigned flags) {
    if (layout->bits || layout->batch > INT_MAX || layout->in.distance > INT_MAX ||
        layout->out.distance > INT_MAX)
        return NULL;
    int n[3], in_n[3], out_n[3];
    for (unsigned d = 0; d < layout->rank; d++) {
        bool last = d + 1 == layout->rank;
        n[d] = (int)layout->n[d];
        in_n[d] = last ? (int)layout->in.pitch : n[d];
        out_n[d] = last ? (int)layout->out.pitch : n[d];
    }
#define SHAPE                                                                                      \
    (int)layout->rank, n, (int)layout->batch, in, in_n, 1, (int)layout->in.distance, out, out_n,   \
        1, (int)layout->out.distance
    if (layout->cosine || layout->sine)
        return CALL(plan_many_r2r, SHAPE, R2R_KINDS(layout));
    if (layout->real)
        return layout->inverse ? CALL(plan_many_dft_c2r, SHAPE) : CALL(plan_many_dft_r2c, SHAPE);
    return CALL(plan_many_dft, SHAPE, layout->inverse ? FFTW_BACKWARD : FFTW_FORWARD);
}

/* Some libraries, such as NVPL, have the guru's functions but make no plans with them. */
void *try_plan(const struct library *library, const struct layout *layout, void *in, void *out,
               unsigned flags) {
    void *plan = plan_guru(library, layout, in, out, flags);
    return plan ? plan : plan_many(library, layout, in, out, flags);
}
