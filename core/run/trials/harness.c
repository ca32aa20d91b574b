#include "run/trials/harness.h"

#include "base/clock.h"
#include "run/trials/admission.h"
#include "run/trials/watch.h"

enum { FAILURES_TO_GIVE_UP = 5, TINY_LENGTH = 4 };

void harness_begin(struct harness *harness, uint32_t seed, bool quiet) {
    harness->rates.entries = harness->verifier.entries = &harness->entries;
    harness->rates.quiet = quiet;
    harness->sampler.watch = &harness->watch;
    harness->sampler.shuffle = harness->verifier.seed = seed;
    watch_begin(&harness->watch, &harness->entries);
}

static bool is_worth_trying(const struct harness *harness, struct trial *trial) {
    const struct scenario *scenario = &trial->scenario;
    if (harness->failures[trial->entry->number].problems >= FAILURES_TO_GIVE_UP)
        trial_fail(trial, STATUS_SKIPPED, "given up after it failed %d problems in a row",
                   FAILURES_TO_GIVE_UP);
    else if (trial->entry->on_ranks && objection_of_ranks(trial->problem, scenario))
        trial_fail(trial, STATUS_UNSUPPORTED, "%s", objection_of_ranks(trial->problem, scenario));
    else if (trial->entry->on_ranks && stream_batches(harness->stream, trial->problem))
        trial_fail(trial, STATUS_UNSUPPORTED, "--tail and --rate do not apply to ranks");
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

static bool others_hold_memory(const struct harness *harness, const struct entry *entry) {
    for (size_t i = 0; i < harness->entries.count; i++) {
        const struct entry *other = harness->entries.all[i];
        if (other != entry && (other->held_bytes > 0 || other->connection.memory.output_bytes))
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
    if (trial.status == STATUS_TIMEOUT)
        say("warning: %s hung on a tiny transform that only starts it, %s",
            entry_phrase(entry).text, trial.message);
    entry->has_started = true;
}

static bool prepare(struct harness *harness, struct trial *trial) {
    struct verifier *verifier = &harness->verifier;
    watch_idle_card(&harness->watch, trial->entry);
    int64_t start = clock_now();
    start_library(trial, verifier->seed);
    bool ready = learn_rates(&harness->rates, trial);
    harness->once_seconds += seconds_since(start);
    double once = harness->notes.spared_seconds + verifier->seconds;
    ready = ready &&
            admit(trial, verifier->seed, verifier_bytes_needed(verifier, trial), &harness->notes) &&
            (!trial->planning.fused || learn_rates(&harness->rates, trial)) &&
            verify(verifier, trial, false);
    harness->once_seconds += harness->notes.spared_seconds + verifier->seconds - once;
    return ready;
}

/* Prepares as many trials as fit together. One that may fit alone is left unsettled. */
static size_t gather(struct harness *harness, struct trial *trials, size_t count,
                     struct trial **prepared) {
    size_t gathered = 0;
    for (struct trial *trial = trials; trial < trials + count; trial++) {
        if (trial->settled || !claim_card(&harness->entries, trial->entry, prepared, gathered))
            continue;
        struct trial before = *trial;
        bool crowded =
            harness->verifier.answers.count > 0 || others_hold_memory(harness, trial->entry);
        trial->settled = true;
        if (prepare(harness, trial)) {
            prepared[gathered++] = trial;
            continue;
        }
        verifier_drop_output(&harness->verifier, trial->entry);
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

static void make_room(struct harness *harness, struct trial **prepared, size_t count) {
    for (size_t i = 0; i < count; i++)
        release(prepared[i]->entry, prepared[i]);
    for (size_t i = 0; i < harness->entries.count; i++) {
        release(harness->entries.all[i], NULL);
        verifier_drop_output(&harness->verifier, harness->entries.all[i]);
    }
    answers_keep_only(&harness->verifier.answers, NULL);
}

static void measure_prepared(struct harness *harness, struct trial **prepared, size_t count) {
    if (!count)
        return;
    harness->once_seconds += take_turns(&harness->sampler, prepared, count);
    for (size_t i = 0; i < count; i++) {
        measure_stream(harness->stream, harness->sampler.repeats, &harness->watch,
                       &harness->verifier, prepared[i]);
        int64_t start = clock_now();
        if (harness->energy && in_first_repeat(prepared[i]))
            measure_power(prepared[i]);
        harness->once_seconds += seconds_since(start);
        verify(&harness->verifier, prepared[i], true);
    }
    if (in_first_repeat(*prepared))
        cross_check(&harness->verifier, prepared, count);
}

static void count_failure(struct harness *harness, const struct trial *trial) {
    struct failures *failures = &harness->failures[trial->entry->number];
    enum status status = trial->status;
    if (status == STATUS_OK)
        failures->problems = 0;
    failures->now |=
        status == STATUS_FAILED || status == STATUS_CRASHED || status == STATUS_TIMEOUT;
}

void measure_case(struct harness *harness, struct trial *trials, size_t count, unsigned repeat) {
    for (struct trial *trial = trials; trial < trials + count; trial++) {
        trial->present_repeat = repeat;
        trial->settled =
            in_first_repeat(trial) ? !is_worth_trying(harness, trial) : trial->status != STATUS_OK;
    }
    for (bool done = false; !done;) {
        struct trial *prepared[MAX_WORKERS];
        size_t gathered = gather(harness, trials, count, prepared);
        measure_prepared(harness, prepared, gathered);
        done = all_settled(trials, count);
        if (!done)
            make_room(harness, prepared, gathered);
    }
    for (size_t i = 0; i < count && in_first_repeat(&trials[i]); i++)
        count_failure(harness, &trials[i]);
}

void leave_problem(struct harness *harness) {
    for (size_t i = 0; i < harness->entries.count; i++) {
        struct failures *failures = &harness->failures[harness->entries.all[i]->number];
        failures->problems += failures->now;
        failures->now = false;
    }
    verifier_leave_problem(&harness->verifier);
}

void harness_keep_only(struct harness *harness, const struct fc_problem *problem) {
    answers_keep_only(&harness->verifier.answers, problem);
    notes_keep_only(&harness->notes, problem);
}
