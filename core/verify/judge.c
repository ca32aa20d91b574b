#include "verify/judge.h"

#include "base/memory.h"
#include "sweep/axes.h"
#include "system/parallel.h"
#include "system/system.h"
#include "verify/diagnose.h"
#include "verify/pairs.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

struct norms norms_join(struct norms one, struct norms other) {
    struct pair energy = pair_tidied(pair_plus((struct pair){{one.energy}, {one.energy_low}},
                                               (struct pair){{other.energy}, {other.energy_low}}));
    return (struct norms){energy.high[0],
                          energy.low[0],
                          MAX(one.peak, other.peak),
                          one.error_energy + other.error_energy,
                          MAX(one.error_peak, other.error_peak),
                          one.error_along + other.error_along};
}

/* The norms of two bins at a time. */
struct sums {
    struct pair energy;
    two_doubles peak, error_energy, error_peak, error_along;
};

/* Scalars, and zeros after them up to a whole step. Their bins are few enough for a sum in doubles
 * to stay exact. */
enum { STEP = 32 };
struct chunk {
    size_t count;
    double got[CHUNK], high[CHUNK], low[CHUNK];
};

static inline two_doubles larger(two_doubles a, two_doubles b) {
    two_words first = a > b;
    return (two_doubles)((first & (two_words)a) | (~first & (two_words)b));
}

static inline two_doubles add_parts(two_doubles one, two_doubles other) {
    return (two_doubles){one[0], other[0]} + (two_doubles){one[1], other[1]};
}

/* `width` is the scalars of a bin. It is inlined for each, which makes the loop much faster. */
static inline __attribute__((always_inline)) void
add_bins(struct sums *all, size_t width, double factor, const struct chunk *chunk) {
    struct sums sums = *all;
    for (size_t step = 0; step < chunk->count; step += STEP) {
        two_doubles energy = {0, 0};
        for (size_t i = step; i < step + STEP; i += 2 * width) {
            two_doubles error[2], power[2];
            for (size_t part = 0; part < width; part++) {
                two_doubles high = load_two(chunk->high + i + 2 * part);
                two_doubles off = factor * load_two(chunk->got + i + 2 * part) - high -
                                  load_two(chunk->low + i + 2 * part);
                error[part] = off * off;
                power[part] = high * high;
                sums.error_along += off * high;
            }
            if (width == 2) {
                error[0] = add_parts(error[0], error[1]);
                power[0] = add_parts(power[0], power[1]);
            }
            energy += power[0];
            sums.error_energy += error[0];
            sums.peak = larger(sums.peak, power[0]);
            sums.error_peak = larger(sums.error_peak, error[0]);
        }
        sums.energy = pair_plus(sums.energy, (struct pair){energy, {0, 0}});
    }
    *all = sums;
}

/* Multiplies by the factor without rounding, which would add to an error in double precision. */
static void undo_scale(struct chunk *chunk, double factor) {
    for (size_t i = 0; i < chunk->count; i += 2) {
        struct pair got = {load_two(chunk->got + i), {0, 0}};
        got = pair_product(got, pair_of(factor, factor));
        store_two(chunk->got + i, got.high);
        store_two(chunk->low + i, load_two(chunk->low + i) - got.low);
    }
}

struct measuring {
    const struct answer *answer;
    double factor;
    const struct box *box;
    const struct array *array;
    const void *data; /* without any, only the answer's own norms count */
    uint64_t skipped; /* scalars of the array that come before */
    struct norms *parts;
};

static void read_chunk(const struct measuring *what, uint64_t first, struct chunk *chunk) {
    const struct array *whole = &what->answer->reference->input.arrays.answer;
    uint64_t place = box_place(what->box, whole, first, &chunk->count);
    answer_read(what->answer, place, chunk->count, chunk->high, chunk->low);
    if (what->data)
        array_read(what->array, what->data, what->skipped + first, chunk->count, chunk->got);
    else
        memcpy(chunk->got, chunk->high, chunk->count * sizeof *chunk->got);
    for (size_t i = chunk->count; i % STEP; i++)
        chunk->got[i] = chunk->high[i] = chunk->low[i] = 0;
}

static void measure_chunks(void *context, uint64_t first, uint64_t end, unsigned part) {
    const struct measuring *what = context;
    const struct array *whole = &what->answer->reference->input.arrays.answer;
    double factor = what->data ? what->factor : 1;
    bool scaled = whole->type == FC_F64 && fabs(factor) != 1;
    struct sums sums = {0};
    struct chunk chunk;
    end = MIN(end * CHUNK, box_scalars(what->box, whole));
    for (first *= CHUNK; first < end; first += chunk.count) {
        chunk.count = MIN(CHUNK, end - first);
        read_chunk(what, first, &chunk);
        if (scaled)
            undo_scale(&chunk, factor);
        if (whole->steps.imaginary)
            add_bins(&sums, 2, scaled ? 1 : factor, &chunk);
        else
            add_bins(&sums, 1, scaled ? 1 : factor, &chunk);
    }
    struct norms halves[2];
    for (size_t i = 0; i < 2; i++)
        halves[i] = (struct norms){sums.energy.high[i],  sums.energy.low[i], sums.peak[i],
                                   sums.error_energy[i], sums.error_peak[i], sums.error_along[i]};
    what->parts[part] = norms_join(halves[0], halves[1]);
}

static struct norms measure(struct measuring what) {
    uint64_t scalars = box_scalars(what.box, &what.answer->reference->input.arrays.answer);
    unsigned threads = MIN(threads_worth(usable_cpus(), scalars * sizeof(double)), MAX_THREADS);
    struct norms parts[MAX_THREADS];
    what.parts = memset(parts, 0, threads * sizeof *parts);
    parallel_for(threads, howmany(scalars, CHUNK), measure_chunks, &what);
    for (unsigned part = 1; part < threads; part++)
        parts[0] = norms_join(parts[0], parts[part]);
    return parts[0];
}

struct norms measure_box(const struct answer *answer, double factor, const struct box *box,
                         const struct array *array, const void *data) {
    return measure((struct measuring){answer, factor, box, array, data, 0, NULL});
}

static struct norms measure_member(const struct answer *answer, double factor, const void *output,
                                   uint64_t member) {
    const struct array *out = &answer->reference->input.arrays.answer;
    return measure((struct measuring){answer, factor, NULL, out, output,
                                      member * box_scalars(NULL, out), NULL});
}

static double worse(double so_far, double error) {
    return isnan(error) ? INFINITY : fmax(so_far, error);
}

struct accuracy accuracy_of(const struct norms *norms) {
    return (struct accuracy){sqrt(norms->error_energy / norms->energy),
                             sqrt(norms->error_peak / norms->peak), 0};
}

static double summary_error(const struct answer *answer, const struct norms *norms, double factor,
                            const void *summaries, uint64_t member) {
    const struct array *out = &answer->reference->input.arrays.out;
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
    answer_read(answer, 2 * got.bin, 2, bin, unused);
    double error = worse(0, fabs(got.sum * factor * factor / norms->energy - 1));
    error = worse(error, fabs(got.peak * factor * factor / norms->peak - 1));
    return worse(error, 1 - (bin[0] * bin[0] + bin[1] * bin[1]) / norms->peak);
}

/* A sum of products has a largest bin of up to this many times a plain input's. */
#define PRODUCTS_PEAK 1.5

struct finding {
    struct accuracy accuracy;
    uint64_t wrong_members, first_wrong;
    double off, gain_error; /* the first is what is held to the tolerance */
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
    double bin_weight = judging->reference->input.form == FORM_PRODUCTS ? PRODUCTS_PEAK : 1;
    for (uint64_t member = first; member < end; member++) {
        struct answer answer =
            reference_answer(judging->reference, judging->first_member + member, part);
        struct norms norms = measure_member(&answer, judging->factor, judging->output, member);
        struct accuracy found = accuracy_of(&norms);
        finding.gain_error = worse(finding.gain_error, fabs(norms.error_along / norms.energy));
        if (judging->summaries)
            found.power =
                summary_error(&answer, &norms, judging->factor, judging->summaries, member);
        raise_accuracy(&finding.accuracy, found);
        double off = worse(worse(0, found.l2), bin_weight * found.max);
        finding.off = worse(finding.off, off);
        if (off > judging->tolerance && finding.wrong_members++ == 0)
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
    reference_prepare(reference, judging.first_member + problem->batch);
    parallel_for(reference->threads, problem->batch, judge_part, &judging);
    struct finding all = {0};
    for (unsigned part = reference->threads; part-- > 0;) {
        raise_accuracy(&all.accuracy, judging.findings[part].accuracy);
        all.off = worse(all.off, judging.findings[part].off);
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
                    all.wrong_members, problem->batch, all.first_wrong + 1, all.off,
                    judging.tolerance, mistake.text[0] ? ": " : "", mistake.text);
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
    struct answer answer = reference_answer(reference, PROBE_MEMBER, 0);
    struct norms norms = measure_member(&answer, factor, output, 0);
    struct accuracy found = accuracy_of(&norms);
    double off = worse(worse(0, found.l2), found.max);
    if (!output)
        off = summary_error(&answer, &norms, factor, summaries, 0);
    double allowed = probe_tolerance_of(&reference->input.problem);
    return off <= allowed ||
           FAIL(error,
                "right on random input, but off by %.2g where %.2g is allowed on impulses, DC, "
                "Nyquist and a tone",
                off, allowed);
}

bool judge_joint(const struct fc_problem *problem, const struct joint_norms *norms, bool is_probe,
                 struct accuracy *accuracy, struct error *error) {
    struct accuracy found = accuracy_of(&norms->all);
    double off = worse(worse(0, found.l2), (is_probe ? 1 : PRODUCTS_PEAK) * found.max);
    double allowed = is_probe ? probe_tolerance_of(problem) : tolerance_of(problem);
    if (!is_probe)
        raise_accuracy(accuracy, found);
    return off <= allowed ||
           FAIL(error,
                "%s by up to %.2g where %.2g is allowed%s; the worst bin is on rank %" PRIu64,
                is_probe ? "right on random input, but off" : "wrong", off, allowed,
                is_probe ? " on impulses, DC, Nyquist and a tone" : "", norms->worst_rank);
}

struct two_outputs {
    const struct array *array;
    const void *one, *other;
    double ratio;
    uint64_t skipped;   /* for the chunks of one member: the scalars before it */
    two_doubles *found; /* by thread: the energy of the difference, and the mean of their own */
};

static void compare_chunks(void *context, uint64_t first, uint64_t end, unsigned part) {
    const struct two_outputs *both = context;
    double a[CHUNK], b[CHUNK];
    two_doubles sums = {0, 0};
    end = MIN(end * CHUNK, box_scalars(NULL, both->array));
    for (first *= CHUNK; first < end; first += CHUNK) {
        size_t count = MIN(CHUNK, end - first);
        array_read(both->array, both->one, both->skipped + first, count, a);
        array_read(both->array, both->other, both->skipped + first, count, b);
        for (size_t i = 0; i < count; i++) {
            double x = a[i], y = b[i] * both->ratio;
            sums += (two_doubles){(x - y) * (x - y), (x * x + y * y) / 2};
        }
    }
    both->found[part] = sums;
}

static two_doubles further(two_doubles one, two_doubles other) {
    return worse(0, other[0] / other[1]) > worse(0, one[0] / one[1]) ? other : one;
}

static void compare_members(void *context, uint64_t first, uint64_t end, unsigned part) {
    const struct two_outputs *all = context;
    uint64_t scalars = box_scalars(NULL, all->array);
    unsigned threads = MIN(threads_worth(usable_cpus(), scalars * sizeof(double)), MAX_THREADS);
    two_doubles parts[MAX_THREADS], worst = {0, 1};
    struct two_outputs both = *all;
    for (uint64_t member = first; member < end; member++) {
        both.skipped = member * scalars;
        both.found = memset(parts, 0, threads * sizeof *parts);
        parallel_for(threads, howmany(scalars, CHUNK), compare_chunks, &both);
        for (unsigned i = 1; i < threads; i++)
            parts[0] += parts[i];
        worst = further(worst, parts[0]);
    }
    all->found[part] = worst;
}

/* Threads share out the members if there are enough of those, and otherwise each member. */
double output_distance(const struct input *input, const void *one, const void *other,
                       double ratio) {
    unsigned threads = MIN(threads_worth(usable_cpus(), input->arrays.answer_bytes), MAX_THREADS);
    threads = input->problem.batch < threads ? 1 : threads;
    two_doubles parts[MAX_THREADS];
    for (unsigned i = 0; i < threads; i++)
        parts[i] = (two_doubles){0, 1};
    parallel_for(threads, input->problem.batch, compare_members,
                 &(struct two_outputs){&input->arrays.answer, one, other, ratio, 0, parts});
    for (unsigned i = 1; i < threads; i++)
        parts[0] = further(parts[0], parts[i]);
    return worse(0, sqrt(parts[0][0] / parts[0][1]));
}
