#include "verify/judge.h"

#include "base/memory.h"
#include "base/parallel.h"
#include "sweep/axes.h"
#include "system/resources.h"
#include "verify/diagnose.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

/* Squared magnitudes of bins and of their errors. */
struct norms {
    long double energy; /* the power stage is judged by it, so it must be exact to a double */
    double peak, error_energy, error_peak;
    double error_along; /* the errors' product with the answer: over the energy, the gain less 1 */
};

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
    const struct array *out = &what->reference->input.arrays.answer;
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

/* `output` times `factor` should be the answer. Without one, only the answer's own norms count. */
static struct norms measure_member(const struct reference *reference, const void *expected,
                                   double factor, const void *output, uint64_t member) {
    const struct array *out = &reference->input.arrays.answer;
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

static double worse(double so_far, double error) {
    return isnan(error) ? INFINITY : fmax(so_far, error);
}

static struct accuracy accuracy_of(const struct norms *norms) {
    return (struct accuracy){sqrt(norms->error_energy / (double)norms->energy),
                             sqrt(norms->error_peak / norms->peak), 0};
}

static double summary_error(const struct reference *reference, const void *expected,
                            const struct norms *norms, double factor, const void *summaries,
                            uint64_t member) {
    const struct array *out = &reference->input.arrays.out;
    struct fc_power_f64 got;
    if (out->type == FC_F64) {
        got = ((const struct fc_power_f64 *)summaries)[member];
    } else {
        struct fc_power_f32 narrow = ((const struct fc_power_f32 *)summaries)[member];
        got = (struct fc_power_f64){narrow.sum, narrow.peak, narrow.bin};
    }
    if (got.bin >= out->rows * out->columns / 2)
        return INFINITY;
    /* Rounding may decide between nearly equal bins, so the bin is judged by its true power. */
    double bin[2], unused[2];
    reference->oracle->read(expected, 2 * got.bin, 2, bin, unused);
    double error = worse(0, (double)fabsl(got.sum * factor * factor / norms->energy - 1));
    error = worse(error, fabs(got.peak * factor * factor / norms->peak - 1));
    return worse(error, 1 - (bin[0] * bin[0] + bin[1] * bin[1]) / norms->peak);
}

struct finding {
    struct accuracy accuracy;
    uint64_t wrong_members, first_wrong;
    double gain_error;
};

struct judging {
    struct reference *reference;
    uint64_t first_member;
    const void *output, *summaries;
    double factor, tolerance;
    struct finding *findings; /* one a thread */
};

static void raise_accuracy(struct accuracy *accuracy, struct accuracy found) {
    *accuracy = (struct accuracy){worse(accuracy->l2, found.l2), worse(accuracy->max, found.max),
                                  worse(accuracy->power, found.power)};
}

static void judge_part(void *context, uint64_t first, uint64_t end, unsigned part) {
    const struct judging *judging = context;
    struct finding finding = {0};
    for (uint64_t member = first; member < end; member++) {
        const void *expected =
            reference_member(judging->reference, judging->first_member + member, part);
        struct norms norms =
            measure_member(judging->reference, expected, judging->factor, judging->output, member);
        struct accuracy found = accuracy_of(&norms);
        finding.gain_error =
            worse(finding.gain_error, fabs(norms.error_along / (double)norms.energy));
        if (judging->summaries)
            found.power = summary_error(judging->reference, expected, &norms, judging->factor,
                                        judging->summaries, member);
        raise_accuracy(&finding.accuracy, found);
        bool right = found.l2 <= judging->tolerance && found.max <= judging->tolerance;
        if (!right && finding.wrong_members++ == 0)
            finding.first_wrong = member;
    }
    judging->findings[part] = finding;
}

bool judge_output(struct reference *reference, unsigned lane, double factor, const void *output,
                  const void *summaries, struct accuracy *accuracy, struct error *error) {
    const struct fc_problem *problem = &reference->input.problem;
    struct judging judging = {reference,
                              lane * problem->batch,
                              output,
                              summaries,
                              factor,
                              tolerance_of(problem),
                              allocate(reference->threads, sizeof(struct finding))};
    parallel_for(reference->threads, problem->batch, judge_part, &judging);
    struct finding all = {0};
    for (unsigned part = reference->threads; part-- > 0;) {
        raise_accuracy(&all.accuracy, judging.findings[part].accuracy);
        all.gain_error = worse(all.gain_error, judging.findings[part].gain_error);
        all.wrong_members += judging.findings[part].wrong_members;
        if (judging.findings[part].wrong_members)
            all.first_wrong = judging.findings[part].first_wrong;
    }
    free(judging.findings);
    raise_accuracy(accuracy, all.accuracy);

    if (all.wrong_members) {
        struct phrase mistake =
            diagnose(reference, judging.first_member + all.first_wrong, factor, output);
        return FAIL(error,
                    "%" PRIu64 " of %" PRIu64 " batch members wrong, first number %" PRIu64
                    ", by up to %.2g where %.2g is allowed%s%s",
                    all.wrong_members, problem->batch, all.first_wrong + 1,
                    fmax(all.accuracy.l2, all.accuracy.max), judging.tolerance,
                    mistake.text[0] ? ": " : "", mistake.text);
    }
    if (all.gain_error > GAIN_TOLERANCE)
        return FAIL(error, "its gain is off by %.2g%% where %.2g%% is allowed",
                    100 * all.gain_error, 100 * GAIN_TOLERANCE);
    /* Squaring doubles a relative error, and the peak's bin can lose by that much twice over. */
    if (all.accuracy.power > 4 * judging.tolerance)
        return FAIL(error, "%sa power sum, peak or peak bin is off by %.2g where %.2g is allowed",
                    output ? "the transform is right, but " : "", all.accuracy.power,
                    4 * judging.tolerance);
    return true;
}

bool judge_probe(struct reference *reference, double factor, const void *output,
                 const void *summaries, struct error *error) {
    const void *expected = reference_member(reference, PROBE_MEMBER, 0);
    struct norms norms = measure_member(reference, expected, factor, output, 0);
    struct accuracy found = accuracy_of(&norms);
    double off = worse(worse(0, found.l2), found.max);
    if (!output)
        off = summary_error(reference, expected, &norms, factor, summaries, 0);
    double allowed = probe_tolerance_of(&reference->input.problem);
    return off <= allowed ||
           FAIL(error,
                "right on random input, but off by %.2g where %.2g is allowed on impulses, DC, "
                "Nyquist and a tone",
                off, allowed);
}

struct two_outputs {
    const struct array *array;
    const void *one, *other;
    double ratio;
    double *distances; /* one a thread */
};

static void compare_part(void *context, uint64_t first_member, uint64_t end, unsigned part) {
    const struct two_outputs *pair = context;
    uint64_t scalars = pair->array->rows * pair->array->columns;
    double a[CHUNK], b[CHUNK], worst = 0;
    for (uint64_t member = first_member; member < end; member++) {
        double difference = 0, energy = 0;
        for (uint64_t first = 0; first < scalars; first += CHUNK) {
            size_t count = MIN(CHUNK, scalars - first);
            array_read(pair->array, pair->one, member * scalars + first, count, a);
            array_read(pair->array, pair->other, member * scalars + first, count, b);
            for (size_t i = 0; i < count; i++) {
                b[i] *= pair->ratio;
                difference += (a[i] - b[i]) * (a[i] - b[i]);
                energy += (a[i] * a[i] + b[i] * b[i]) / 2;
            }
        }
        worst = worse(worst, sqrt(difference / energy));
    }
    pair->distances[part] = worst;
}

double output_distance(const struct input *input, const void *one, const void *other,
                       double ratio) {
    unsigned threads = threads_worth(usable_cpus(), input->arrays.answer_bytes);
    struct two_outputs pair = {&input->arrays.answer, one, other, ratio,
                               allocate(threads, sizeof(double))};
    parallel_for(threads, input->problem.batch, compare_part, &pair);
    double worst = 0;
    for (unsigned part = 0; part < threads; part++)
        worst = worse(worst, pair.distances[part]);
    free(pair.distances);
    return worst;
}
