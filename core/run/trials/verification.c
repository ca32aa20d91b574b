#include "run/trials/verification.h"

#include "base/clock.h"
#include "base/memory.h"
#include "base/text.h"
#include "system/system.h"
#include "verify/all_pass.h"
#include "verify/input.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#define MOST_OTHERS_BYTES 0x1p31

static bool is_of(const struct reference *reference, const struct fc_problem *problem) {
    return problem && memcmp(&reference->input.problem, problem, sizeof *problem) == 0;
}

static struct reference *answers_find(const struct answers *answers, const struct input *input) {
    for (size_t i = 0; i < answers->count; i++)
        if (is_of(answers->all[i], &input->problem) && inputs_agree(&answers->all[i]->input, input))
            return answers->all[i];
    return NULL;
}

/* The problems come round again in order, so the oldest are needed soonest. */
static void make_room(struct answers *answers) {
    double bytes = 0;
    for (size_t i = 0; i < answers->count; i++)
        bytes += answers->all[i]->bytes;
    double room = fmin((spare_memory() + bytes) / 4, MOST_OTHERS_BYTES);
    while (answers->count > 0 && bytes > room) {
        bytes -= answers->all[--answers->count]->bytes;
        reference_destroy(answers->all[answers->count]);
    }
}

/* NULL if memory is short. It may drop others. */
static struct reference *answers_add(struct answers *answers, const struct input *input,
                                     unsigned lanes) {
    make_room(answers);
    struct reference *reference =
        reference_create(input, lanes, spare_memory() - reference_least_bytes(input));
    if (!reference)
        return NULL;
    answers->all = must(realloc(answers->all, (answers->count + 1) * sizeof(struct reference *)));
    return answers->all[answers->count++] = reference;
}

void answers_keep_only(struct answers *answers, const struct fc_problem *problem) {
    size_t kept = 0;
    for (size_t i = 0; i < answers->count; i++)
        if (is_of(answers->all[i], problem))
            answers->all[kept++] = answers->all[i];
        else
            reference_destroy(answers->all[i]);
    answers->count = kept;
    if (!kept) {
        free(answers->all);
        answers->all = NULL;
    }
}

void verifier_leave_problem(struct verifier *verifier) {
    memset(verifier->outputs, 0, sizeof verifier->outputs);
}

void verifier_drop_output(struct verifier *verifier, struct entry *entry) {
    verifier->outputs[entry->number].kept = false;
    shared_memory_resize(&entry->connection.memory, 0);
}

double verifier_bytes_needed(const struct verifier *verifier, const struct trial *trial) {
    struct input input = input_of(trial->problem, &trial->scenario, verifier->seed);
    return answers_find(&verifier->answers, &input) ? 0 : reference_least_bytes(&input);
}

static struct reference *find_reference(struct verifier *verifier, struct trial *trial,
                                        enum occasion occasion) {
    struct input input = input_of(trial->problem, &trial->scenario, verifier->seed);
    if (occasion == OTHER_INPUT)
        input = other_input(input);
    struct reference *reference = answers_find(&verifier->answers, &input);
    if (!reference)
        reference = answers_add(&verifier->answers, &input, verifier->most_lanes);
    if (!reference)
        trial_fail(trial, STATUS_NO_MEMORY, "there is no memory left for the oracle");
    return reference;
}

static const char *output_of(const struct trial *trial) {
    return trial_stores_answer(trial) ? trial->entry->connection.memory.output : NULL;
}

static const char *summaries_of(const struct trial *trial) {
    struct arrays arrays = arrays_of(trial->problem, &trial->scenario);
    const char *shared = trial->entry->connection.memory.output;
    return arrays.summary_bytes ? shared + summary_offset(&arrays) : NULL;
}

/* What the library has divided its answer by. */
static double divisor_of(const struct trial *trial) {
    struct fc_problem last = *trial->problem;
    if (trial->scenario.work == WORK_CONVOLVE) {
        if (trial->planning.fused & FC_MULTIPLY || filter_keeps_size(&last))
            return 1;
        last.kind = kind_undoing(last.kind);
    }
    return is_scaled(&last, &trial->planning.flags) ? problem_divisor(&last) : 1;
}

static bool judge_lane(struct verifier *verifier, struct trial *trial, unsigned lane,
                       enum occasion occasion) {
    bool exported = lane + 1 == trial->scenario.lanes || /* by the call that computed it */
                    trial_ask(trial, &(struct request){EXPORT, .export = {lane}});
    struct reference *reference = exported ? find_reference(verifier, trial, occasion) : NULL;
    if (!reference)
        return false;
    struct error error;
    double factor = (occasion == AFTER_TIMING ? -1 : 1) * divisor_of(trial);
    bool right = judge_output(reference, lane, factor, output_of(trial), summaries_of(trial),
                              &trial->accuracy, &error);
    trial->judged = true;
    if (reference->disagrees)
        trial_fail(trial, STATUS_FAILED, "the oracle disagrees with its own direct sums");
    if (!right && trial->scenario.lanes > 1)
        error_set(&error, "lane %u: %s", lane + 1, error.text);
    if (!right)
        trial_fail(trial, STATUS_WRONG, "%s%s",
                   occasion == BEFORE_TIMING ? "" : "right at first, but after timing ",
                   error.text);
    return trial->status == STATUS_OK;
}

/* Ranks have measured their output by the time they reply. */
static bool compute(struct trial *trial, enum occasion occasion) {
    struct reply reply;
    struct error error;
    if (!trial_call(trial,
                    &(struct request){COMPUTE, .compute = {occasion, in_first_repeat(trial)}},
                    &reply))
        return false;
    if (occasion == BEFORE_TIMING)
        trial->first_seconds = reply.first_seconds;
    if (!trial->entry->on_ranks || occasion == UNJUDGED || occasion == AFTER_PROBE)
        return true;
    trial->judged = true;
    if (!judge_joint(trial->problem, &reply.norms, occasion == PROBE, &trial->accuracy, &error))
        trial_fail(trial, STATUS_WRONG, "%s%s",
                   occasion == AFTER_TIMING ? "right at first, but after timing " : "", error.text);
    return trial->status == STATUS_OK;
}

/* The first lane goes last, and stays for the cross-check. */
static bool judge_lanes(struct verifier *verifier, struct trial *trial, enum occasion occasion) {
    for (unsigned lane = trial->entry->on_ranks ? 0 : trial->scenario.lanes; lane-- > 0;)
        if (!judge_lane(verifier, trial, lane, occasion))
            return false;
    return true;
}

static bool passes_probe(struct verifier *verifier, struct trial *trial) {
    struct arrays arrays = arrays_of(trial->problem, &trial->scenario);
    if (!can_be_probed(&arrays))
        return true;
    struct reference *reference = compute(trial, PROBE) && !trial->entry->on_ranks
                                      ? find_reference(verifier, trial, PROBE)
                                      : NULL;
    struct error error;
    if (reference &&
        !judge_probe(reference, divisor_of(trial), output_of(trial), summaries_of(trial), &error))
        trial_fail(trial, STATUS_WRONG, "%s", error.text);
    return compute(trial, AFTER_PROBE);
}

static bool verify_before(struct verifier *verifier, struct trial *trial) {
    if (!in_first_repeat(trial))
        return compute(trial, UNJUDGED);
    if (!compute(trial, BEFORE_TIMING))
        return false;
    return judge_lanes(verifier, trial, BEFORE_TIMING) && passes_probe(verifier, trial) &&
           (!trial->problem->layout || compute(trial, GAPS));
}

/* Summaries have no sign, so by themselves they cannot show that the negated input was read. */
static bool follows_its_input(struct verifier *verifier, struct trial *trial) {
    return trial_stores_answer(trial) || !in_first_repeat(trial) ||
           (compute(trial, OTHER_INPUT) && judge_lanes(verifier, trial, OTHER_INPUT));
}

static bool verify_after(struct verifier *verifier, struct trial *trial) {
    return compute(trial, AFTER_TIMING) && judge_lanes(verifier, trial, AFTER_TIMING) &&
           follows_its_input(verifier, trial) &&
           (!in_first_repeat(trial) || trial_ask(trial, &(struct request){.verb = SHORTCUTS}));
}

bool verify(struct verifier *verifier, struct trial *trial, bool after_timing) {
    if (verifier->judges_nothing)
        return after_timing || compute(trial, UNJUDGED);
    int64_t start = clock_now();
    struct entry *entry = trial->entry;
    bool right = after_timing ? verify_after(verifier, trial) : verify_before(verifier, trial);
    verifier->outputs[entry->number] = (struct kept_output){
        right && after_timing && trial_stores_answer(trial) && !entry->on_ranks,
        input_of(trial->problem, &trial->scenario, verifier->seed), divisor_of(trial)};
    verifier->seconds += seconds_since(start);
    return right;
}

void verify_stream(struct verifier *verifier, struct trial *trial) {
    int64_t start = clock_now();
    if (!consumes_input(trial->problem, &trial->scenario) &&
        !judge_lanes(verifier, trial, BEFORE_TIMING)) {
        struct error error;
        error_set(&error, "at the end of the stream, %s", trial->message);
        TEXT_COPY(trial->message, error.text);
    }
    verifier->seconds += seconds_since(start);
}

static struct trial *trial_with(const struct entry *entry, struct trial **trials, size_t count) {
    for (size_t i = 0; i < count; i++)
        if (trials[i]->entry == entry)
            return trials[i];
    return NULL;
}

void cross_check(struct verifier *verifier, struct trial **trials, size_t count) {
    int64_t start = clock_now();
    for (size_t i = 0; i < count; i++) {
        struct trial *trial = trials[i];
        const struct entry *own = trial->entry;
        struct input input = input_of(trial->problem, &trial->scenario, verifier->seed);
        bool has_output =
            trial->status == STATUS_OK && trial_stores_answer(trial) && !own->on_ranks;
        for (size_t j = 0; has_output && j < verifier->entries->count; j++) {
            const struct entry *other = verifier->entries->all[j];
            struct trial *twin = trial_with(other, trials, count);
            const struct kept_output *output = &verifier->outputs[other->number];
            if (!output->kept || !inputs_agree(&output->input, &input) ||
                (twin && other->number >= own->number))
                continue;
            double distance = output_distance(&input, own->connection.memory.output,
                                              other->connection.memory.output,
                                              output->divisor / divisor_of(trial));
            trial->cross_error = fmax(trial->cross_error, distance);
            if (twin)
                twin->cross_error = fmax(twin->cross_error, distance);
        }
    }
    verifier->seconds += seconds_since(start);
}
