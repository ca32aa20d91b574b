#include "sweep/axes.h"

#include "base/text.h"
#include "sweep/layouts.h"

#include <inttypes.h>
#include <string.h>

#define AXIS_INFO(id, column, text, list, help, ...) {.name = text, .fallback = list, __VA_ARGS__},
const struct axis_info axis_infos[AXIS_COUNT] = {AXES(AXIS_INFO)};

bool axis_is_of_scenario(enum axis axis) {
    return axis_infos[axis].role == ROLE_WORK || axis_infos[axis].role == ROLE_TRANSFER;
}

void axis_set(enum axis axis, void *owner, uint64_t value) {
    char *member = (char *)owner + axis_infos[axis].offset;
    if (axis_infos[axis].is_bit)
        value = (uint64_t)1 << value;
    if (axis_is_of_scenario(axis))
        memcpy(member, &(unsigned){(unsigned)value}, sizeof(unsigned));
    else
        memcpy(member, &value, sizeof value);
}

uint64_t axis_value(enum axis axis, const struct fc_problem *problem,
                    const struct scenario *scenario) {
    unsigned narrow;
    uint64_t value;
    if (axis_is_of_scenario(axis)) {
        memcpy(&narrow, (const char *)scenario + axis_infos[axis].offset, sizeof narrow);
        return narrow;
    }
    memcpy(&value, (const char *)problem + axis_infos[axis].offset, sizeof value);
    return axis_infos[axis].is_bit ? (uint64_t)__builtin_ctzll(value) : value;
}

struct phrase axis_text(enum axis axis, const struct fc_problem *problem,
                        const struct scenario *scenario) {
    const struct axis_info *info = &axis_infos[axis];
    struct phrase phrase = {""};
    if (axis == AXIS_SIZE)
        return size_phrase(problem);
    if (axis == AXIS_LAYOUT)
        return layout_phrase(problem);
    if (axis == AXIS_TOTAL_POINTS || (info->needs_transfers && scenario->io == IO_RESIDENT))
        return phrase;
    uint64_t value = axis == AXIS_BATCH ? problem->batch : axis_value(axis, problem, scenario);
    if (info->choices)
        APPEND("%s", info->choices[value]);
    else
        APPEND("%" PRIu64, value);
    return phrase;
}

/* What is not usual in the problem, or else in the scenario, apart from the shape. */
static struct phrase list_values(const struct fc_problem *problem, const struct scenario *scenario,
                                 bool of_scenario) {
    struct phrase phrase = {""};
    for (enum axis axis = 0; axis < AXIS_COUNT; axis++) {
        const struct axis_info *info = &axis_infos[axis];
        if (info->role == ROLE_SHAPE || axis_is_of_scenario(axis) != of_scenario)
            continue;
        struct phrase value = axis_text(axis, problem, scenario);
        if (*value.text && !(info->usual && strcmp(value.text, info->usual) == 0))
            APPEND("%s%s%s%s", *phrase.text ? " " : "", value.text, info->unit ? " " : "",
                   info->unit ? info->unit : "");
    }
    return phrase;
}

struct phrase problem_phrase(const struct fc_problem *problem) {
    struct phrase phrase = list_values(problem, &(struct scenario){0}, false);
    APPEND(" %s batch %" PRIu64, size_phrase(problem).text, problem->batch);
    return phrase;
}

struct phrase scenario_phrase(const struct scenario *scenario) {
    return list_values(&(struct fc_problem){0}, scenario, true);
}
