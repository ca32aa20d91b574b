#include "run/bench.h"

#include "base/clock.h"
#include "run/admission.h"
#include "run/energy.h"
#include "run/exclusive.h"

enum { FAILURES_TO_GIVE_UP = 5, TINY_LENGTH = 4 };

void bench_begin(struct bench *bench, uint32_t seed, bool quiet) {
    bench->rates.entries = bench->verifier.entries = &bench->entries;
    bench->rates.quiet = quiet;
    bench->sampler.watch = &bench->watch;
    bench->sampler.shuffle = bench->verifier.seed = seed;
    watch_begin(&bench->watch, &bench->entries);
}

static bool is_worth_trying(const struct bench *bench, struct trial *trial) {
    const struct scenario *scenario = &trial->scenario;
    if (bench->failures[trial->entry->number].problems >= FAILURES_TO_GIVE_UP)
        trial_fail(trial, STATUS_SKIPPED, "given up after it failed %d problems in a row",
                   FAILURES_TO_GIVE_UP);
    else if (kind_is_inverse(trial->problem->kind) &&
             (scenario->work == WORK_POWER || scenario->input_type != INPUT_FLOAT))
        trial_fail(trial, STATUS_UNSUPPORTED,
                   "the power stage and integer input are for forward transforms");
    else if (kind_is_inverse(trial->problem->kind) && scenario->work == WORK_CONVOLVE)
        trial_fail(trial, STATUS_UNSUPPORTED, "a convolution starts with c2c or r2c");
    else if (kind_is_real_to_real(trial->problem->kind) && scenario->work != WORK_FFT)
        trial_fail(trial, STATUS_UNSUPPORTED, "the later stages are for complex spectra");
    return trial->status == STATUS_OK;
}

static bool others_hold_memory(const struct bench *bench, const struct entry *entry) {
    for (size_t i = 0; i < bench->entries.count; i++) {
        const struct entry *other = bench->entries.all[i];
        if (other != entry && (other->process.held_bytes > 0 || other->process.shared_bytes))
            return true;
    }
    return false;
}

/* A library's first plan and first execution also start the library. So they are of a tiny problem,
 * which gets no row, whatever becomes of it. */
static void start_library(const struct trial *first, uint32_t seed) {
    struct entry *entry = first->entry;
    const struct fc_problem *like = first->problem;
    entry->has_started |= entry->fault_pending;
    if (entry->has_started)
        return;
    struct fc_problem tiny = {like->kind, like->type, like->in_place,
                              1,          like->rank, .n = {1, 1, 1}};
    for (uint64_t d = 0; d < tiny.rank; d++)
        tiny.n[d] = like->n[0] == TINY_LENGTH ? 2 * TINY_LENGTH : TINY_LENGTH;
    struct trial trial = trial_of(entry, &tiny, (struct scenario){.lanes = 1});
    if (admit(&trial, seed, 0, &(struct kept_notes){.replan = true}))
        trial_ask(&trial, &(struct request){COMPUTE, .compute = {BEFORE_TIMING, false}});
    release(entry, &trial);
    entry->has_started = true;
}

static bool prepare(struct bench *bench, struct trial *trial) {
    struct verifier *verifier = &bench->verifier;
    watch_idle_card(&bench->watch, trial->entry);
    int64_t start = clock_now();
    start_library(trial, verifier->seed);
    bool ready = learn_rates(&bench->rates, trial);
    bench->once_seconds += seconds_since(start);
    double once = bench->notes.spared_seconds + verifier->seconds;
    ready = ready &&
            admit(trial, verifier->seed, verifier_bytes_needed(verifier, trial), &bench->notes) &&
            (!trial->planning.fused || learn_rates(&bench->rates, trial)) &&
            verify(verifier, trial, false);
    bench->once_seconds += bench->notes.spared_seconds + verifier->seconds - once;
    return ready;
}

/* Prepares as many trials as fit together. One that may fit alone is left unsettled. */
static size_t gather(struct bench *bench, struct trial *trials, size_t count, struct trial **wave) {
    size_t gathered = 0;
    for (struct trial *trial = trials; trial < trials + count; trial++) {
        if (trial->settled || !claim_card(&bench->entries, trial->entry, wave, gathered))
            continue;
        struct trial before = *trial;
        bool crowded = bench->verifier.answers.count > 0 || others_hold_memory(bench, trial->entry);
        trial->settled = true;
        if (prepare(bench, trial)) {
            wave[gathered++] = trial;
            continue;
        }
        verifier_drop_output(&bench->verifier, trial->entry);
        if (trial->status == STATUS_NO_MEMORY && crowded)
            *trial = before;
    }
    return gathered;
}

static bool all_settled(const struct trial *trials, size_t count) {
    for (size_t i = 0; i < count; i++)
        if (!trials[i].settled)
            return false;
    return true;
}

static void make_room(struct bench *bench, struct trial **wave, size_t count) {
    for (size_t i = 0; i < count; i++)
        release(wave[i]->entry, wave[i]);
    for (size_t i = 0; i < bench->entries.count; i++) {
        release(bench->entries.all[i], NULL);
        verifier_drop_output(&bench->verifier, bench->entries.all[i]);
    }
    answers_forget(&bench->verifier.answers, NULL);
}

static void measure_wave(struct bench *bench, struct trial **wave, size_t count,
                         bool first_repeat) {
    if (count)
        take_turns(&bench->sampler, wave, count);
    for (size_t i = 0; i < count; i++) {
        measure_stream(bench->stream, bench->sampler.repeats, &bench->watch, &bench->verifier,
                       wave[i]);
        int64_t start = clock_now();
        if (bench->energy && first_repeat)
            measure_power(wave[i]);
        bench->once_seconds += seconds_since(start);
        verify(&bench->verifier, wave[i], true);
    }
    if (first_repeat)
        cross_check(&bench->verifier, wave, count);
}

static void count_failure(struct bench *bench, const struct trial *trial) {
    struct failures *failures = &bench->failures[trial->entry->number];
    enum status status = trial->status;
    if (status == STATUS_OK)
        failures->problems = 0;
    failures->now |=
        status == STATUS_FAILED || status == STATUS_CRASHED || status == STATUS_TIMEOUT;
}

void measure_case(struct bench *bench, struct trial *trials, size_t count, bool first_repeat) {
    for (struct trial *trial = trials; trial < trials + count; trial++)
        trial->settled = first_repeat ? !is_worth_trying(bench, trial) : trial->status != STATUS_OK;
    for (bool done = false; !done;) {
        struct trial *wave[MAX_WORKERS];
        size_t gathered = gather(bench, trials, count, wave);
        measure_wave(bench, wave, gathered, first_repeat);
        done = all_settled(trials, count);
        if (!done)
            make_room(bench, wave, gathered);
    }
    for (size_t i = 0; first_repeat && i < count; i++)
        count_failure(bench, &trials[i]);
}

void leave_problem(struct bench *bench) {
    for (size_t i = 0; i < bench->entries.count; i++) {
        struct failures *failures = &bench->failures[bench->entries.all[i]->number];
        failures->problems += failures->now;
        failures->now = false;
    }
    verifier_leave_problem(&bench->verifier);
}

void bench_forget(struct bench *bench, const struct fc_problem *problem) {
    answers_forget(&bench->verifier.answers, problem);
    notes_forget(&bench->notes, problem);
}
