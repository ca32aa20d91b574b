#include "verify/norms.h"

#include "base/parallel.h"
#include "system/resources.h"

#include <math.h>
#include <string.h>
#include <sys/param.h>

/* Few enough bins for a sum in doubles to stay exact. */
enum { BLOCK = 16 };

/* The product is not rounded, so undoing a scale adds nothing to the error. */
static inline double difference(double factor, double got, double high, double low) {
    return (fabs(factor) == 1 ? factor * got - high : fma(factor, got, -high)) - low;
}

/* `width` is the scalars of a bin. It is inlined for each, which makes the loop much faster. */
static inline __attribute__((always_inline)) void add_bins(struct norms *norms, size_t width,
                                                           double factor, size_t count,
                                                           const double *got, const double *high,
                                                           const double *low) {
    struct norms sums = *norms;
    for (size_t block = 0; block < count; block += BLOCK * width) {
        double energy = 0;
        for (size_t i = block; i < MIN(count, block + BLOCK * width); i += width) {
            double re = difference(factor, got[i], high[i], low[i]);
            double error = re * re, power = high[i] * high[i], along = re * high[i];
            if (width == 2) {
                double im = difference(factor, got[i + 1], high[i + 1], low[i + 1]);
                error += im * im;
                power += high[i + 1] * high[i + 1];
                along += im * high[i + 1];
            }
            energy += power;
            sums.error_energy += error;
            sums.error_along += along;
            sums.peak = MAX(sums.peak, power);
            sums.error_peak = MAX(sums.error_peak, error);
        }
        sums.energy += energy;
    }
    *norms = sums;
}

struct measuring {
    const struct reference *reference;
    const void *expected, *output;
    double factor;
    uint64_t member;
    struct norms *parts;
};

static void measure_chunks(void *context, uint64_t chunk, uint64_t end, unsigned part) {
    const struct measuring *what = context;
    const struct array *out = &what->reference->input.layout.answer;
    uint64_t scalars = out->rows * out->columns;
    double read[CHUNK], high[CHUNK], low[CHUNK], factor = what->output ? what->factor : 1;
    const double *got = what->output ? read : high;
    struct norms norms = {0};
    for (uint64_t first = chunk * CHUNK; first < end * CHUNK; first += CHUNK) {
        size_t count = MIN(CHUNK, scalars - first);
        what->reference->oracle->read(what->expected, first, count, high, low);
        if (what->output)
            array_read(out, what->output, what->member * scalars + first, count, read);
        if (!out->steps.imaginary)
            add_bins(&norms, 1, factor, count, got, high, low);
        else
            add_bins(&norms, 2, factor, count, got, high, low);
    }
    what->parts[part] = norms;
}

struct norms measure_member(const struct reference *reference, const void *expected, double factor,
                            const void *output, uint64_t member) {
    const struct array *out = &reference->input.layout.answer;
    unsigned threads = MIN(threads_worth(usable_cpus(), reference->slot_bytes), MAX_THREADS);
    struct norms parts[MAX_THREADS], all = {0};
    memset(parts, 0, threads * sizeof *parts);
    parallel_for(threads, howmany(out->rows * out->columns, CHUNK), measure_chunks,
                 &(struct measuring){reference, expected, output, factor, member, parts});
    for (const struct norms *part = parts; part < parts + threads; part++)
        all = (struct norms){all.energy + part->energy, MAX(all.peak, part->peak),
                             all.error_energy + part->error_energy,
                             MAX(all.error_peak, part->error_peak),
                             all.error_along + part->error_along};
    return all;
}
