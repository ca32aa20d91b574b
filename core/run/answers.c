#include "run/answers.h"

#include "base/memory.h"
#include "system/resources.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#define MOST_OTHERS_BYTES 0x1p31

static bool is_of(const struct reference *reference, const struct fc_problem *problem) {
    return problem && memcmp(&reference->input.problem, problem, sizeof *problem) == 0;
}

struct reference *answers_find(const struct answers *answers, const struct input *input) {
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

struct reference *answers_add(struct answers *answers, const struct input *input, unsigned lanes) {
    make_room(answers);
    struct reference *reference =
        reference_create(input, lanes, spare_memory() - reference_least_bytes(input));
    if (!reference)
        return NULL;
    answers->all = must(reallocarray(answers->all, answers->count + 1, sizeof(struct reference *)));
    return answers->all[answers->count++] = reference;
}

void answers_forget(struct answers *answers, const struct fc_problem *problem) {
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
