#include "sweep/sweep.h"

#include "base/hash.h"
#include "base/index.h"
#include "base/memory.h"
#include "base/text.h"
#include "sweep/layouts.h"
#include "sweep/shapes.h"
#include "sweep/strides.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

/* The parsed lists: numbers, or places among an axis's choices. Sizes are places in `shapes`, and
 * layouts in `layouts`. */
struct lists {
    uint64_t *values[AXIS_COUNT];
    size_t counts[AXIS_COUNT];
    struct shape *shapes;
    struct layout_spec *layouts;
    struct rank_counts own_ranks;
};

#define ON_LISTED_RANKS ((uint64_t)1 << MAX_RANK_COUNTS)

size_t rank_count_place(const struct rank_counts *counts, uint64_t ranks) {
    size_t place = 0;
    while (place < counts->count && counts->all[place] != ranks)
        place++;
    return place;
}

static bool add_rank_count(struct rank_counts *counts, uint64_t ranks, struct error *error) {
    if (rank_count_place(counts, ranks) < counts->count)
        return true;
    if (counts->count == MAX_RANK_COUNTS)
        return FAIL(error, "there are more than %d different numbers of ranks", MAX_RANK_COUNTS);
    counts->all[counts->count++] = ranks;
    return true;
}

bool parse_rank_counts(const char *text, struct rank_counts *counts, struct error *error) {
    char *copy = must(strdup(text)), *rest = copy;
    bool parsed = true;
    for (char *item; parsed && (item = strsep(&rest, ","));) {
        struct range range;
        item = text_trim(item);
        parsed = (*item || FAIL(error, "--ranks '%s' has an empty item", text)) &&
                 parse_range(item, "ranks", &range, error) &&
                 (range.last <= MAX_RANKS ||
                  FAIL(error, "ranks '%s' is too large; the most is 2^21", item));
        for (uint64_t i = 0; parsed && i < range_length(&range); i++)
            parsed = add_rank_count(counts, range_at(&range, i), error);
    }
    free(copy);
    return parsed;
}

static bool too_many(struct error *error) {
    return FAIL(error, "the sweep has more than %d cases; shorten its lists", MAX_CASES);
}

static void add_value(struct lists *lists, enum axis axis, uint64_t value) {
    size_t count = lists->counts[axis];
    if (axis_infos[axis].role != ROLE_SHAPE)
        for (size_t i = 0; i < count; i++)
            if (lists->values[axis][i] == value)
                return;
    lists->values[axis] = grow(lists->values[axis], count, sizeof value);
    lists->values[axis][lists->counts[axis]++] = value;
}

static bool add_item(struct lists *lists, enum axis axis, const char *item, struct error *error) {
    const struct axis_info *info = &axis_infos[axis];
    if (axis == AXIS_LAYOUT) {
        size_t place = lists->counts[axis];
        lists->layouts = grow(lists->layouts, place, sizeof *lists->layouts);
        add_value(lists, axis, place);
        return parse_layout(item, &lists->layouts[place], error);
    }
    if (info->choices) {
        int place = text_choose(item, info->choices, info->name, error);
        if (place >= 0)
            add_value(lists, axis, (uint64_t)place);
        return place >= 0;
    }
    struct shape shape;
    struct range *range = &shape.first_dimension;
    if (!(axis == AXIS_SIZE ? parse_shape(item, &shape, error)
                            : parse_range(item, info->name, range, error)))
        return false;
    if (axis == AXIS_SIZE && shape.ranks && !add_rank_count(&lists->own_ranks, shape.ranks, error))
        return false;
    if (info->most && range->last > info->most)
        return FAIL(error, "%s '%s' is too large; the most is %" PRIu64, info->name, item,
                    info->most);
    uint64_t length = range_length(range);
    if (lists->counts[axis] + length > MAX_CASES)
        return too_many(error);
    for (uint64_t i = 0; i < length; i++) {
        size_t place = lists->counts[axis];
        if (axis == AXIS_SIZE) {
            shape.problem.n[0] = range_at(range, i);
            lists->shapes = grow(lists->shapes, place, sizeof shape);
            lists->shapes[place] = shape;
        }
        add_value(lists, axis, axis == AXIS_SIZE ? place : range_at(range, i));
    }
    return true;
}

/* The comma of axes=0,1 would make a size of the 1. */
static bool is_stray_axis(const struct lists *lists, enum axis axis, const char *item) {
    size_t count = lists->counts[AXIS_SIZE];
    if (axis != AXIS_SIZE || !lists->shapes)
        return false;
    char *end;
    long number = strtol(item, &end, 10);
    return end != item && (!*end || *end == ':') &&
           labs(number) < (long)lists->shapes[count - 1].array.dimensions;
}

static bool parse_list(struct lists *lists, enum axis axis, const char *text, struct error *error) {
    char *copy = must(strdup(text)), *rest = copy;
    bool parsed = true;
    for (char *item; parsed && (item = strsep(&rest, ","));) {
        item = text_trim(item);
        if (!*item)
            parsed = FAIL(error, "--%s '%s' has an empty item", axis_infos[axis].name, text);
        else if (is_stray_axis(lists, axis, item))
            parsed = FAIL(error, "a comma separates sizes; join axes with +, as in axes=0+1");
        else
            parsed = add_item(lists, axis, item, error);
    }
    free(copy);
    return parsed;
}

/* The axes of the problem, or those of the scenario, from the one that changes slowest. */
struct nest {
    enum axis axes[AXIS_COUNT];
    size_t count;
    double combinations;
};

static struct nest nest_of(const struct lists *lists, bool of_scenario) {
    struct nest nest = {.combinations = 1};
    for (enum axis axis = 0; axis < AXIS_COUNT; axis++) {
        if (!lists->counts[axis] || axis_is_of_scenario(axis) != of_scenario)
            continue;
        size_t at = nest.count++;
        for (; at > 0 && axis_infos[nest.axes[at - 1]].depth > axis_infos[axis].depth; at--)
            nest.axes[at] = nest.axes[at - 1];
        nest.axes[at] = axis;
        nest.combinations *= (double)lists->counts[axis];
    }
    return nest;
}

/* Puts combination number `place` into `chosen`, and into a problem or a scenario. */
static void combine(const struct lists *lists, const struct nest *nest, size_t place,
                    uint64_t chosen[AXIS_COUNT], void *owner) {
    for (size_t at = nest->count; at-- > 0;) {
        enum axis axis = nest->axes[at];
        chosen[axis] = lists->values[axis][place % lists->counts[axis]];
        place /= lists->counts[axis];
        if (axis_infos[axis].role != ROLE_SHAPE)
            axis_set(axis, owner, chosen[axis]);
    }
}

static void set_plain(enum axis axis, struct scenario *scenario) {
    axis_set(axis, scenario, axis_infos[axis].choices ? 0 : 1);
}

/* Of scenarios that differ only in axes that do not apply, the first stands for all. */
static bool collapse(const struct lists *lists, const uint64_t chosen[AXIS_COUNT],
                     struct scenario *scenario) {
    bool first = true;
    for (enum axis axis = 0; axis < AXIS_COUNT; axis++)
        if (axis_infos[axis].needs_transfers && scenario->io == IO_RESIDENT) {
            first &= chosen[axis] == lists->values[axis][0];
            set_plain(axis, scenario);
        }
    return first;
}

static void expand_scenarios(const struct lists *lists, struct sweep *sweep) {
    struct nest nest = nest_of(lists, true);
    sweep->scenarios = allocate((size_t)nest.combinations, sizeof *sweep->scenarios);
    for (size_t place = 0; place < (size_t)nest.combinations; place++) {
        uint64_t chosen[AXIS_COUNT] = {0};
        struct scenario *scenario = &sweep->scenarios[sweep->scenario_count];
        combine(lists, &nest, place, chosen, scenario);
        sweep->scenario_count += collapse(lists, chosen, scenario);
    }
    sweep->transfer_variants = sweep->scenario_count;
    for (enum axis axis = 0; axis < AXIS_COUNT; axis++)
        if (axis_infos[axis].role == ROLE_WORK)
            sweep->transfer_variants /= lists->counts[axis];
}

/* What an item of the size list says outweighs the lists. */
static bool give_shape(const struct lists *lists, const uint64_t chosen[AXIS_COUNT],
                       struct fc_problem *problem, struct error *error) {
    const struct shape *item = &lists->shapes[chosen[AXIS_SIZE]];
    const struct fc_problem *shape = &item->problem;
    uint64_t points = problem_points(shape);
    problem->rank = shape->rank;
    problem->batch = shape->batch;
    memcpy(problem->n, shape->n, sizeof problem->n);
    for (enum axis axis = 0; axis < AXIS_COUNT; axis++)
        if (item->fixed[axis] && axis_infos[axis].role == ROLE_PROBLEM)
            axis_set(axis, problem, axis_value(axis, shape, NULL));
    if (!problem->batch)
        problem->batch =
            chosen[AXIS_BATCH] ? chosen[AXIS_BATCH] : chosen[AXIS_TOTAL_POINTS] / points;
    if (!problem->batch)
        return FAIL(error, "size %s has more points than --total-points %" PRIu64,
                    size_phrase(problem).text, chosen[AXIS_TOTAL_POINTS]);
    if (problem->batch > MAX_POINTS / points)
        return FAIL(error, "size %s times batch %" PRIu64 " is too large; the most is 2^48 points",
                    size_phrase(problem).text, problem->batch);
    return true;
}

/* A layout from the list may have no meaning for a problem: then `objection` says why. */
static bool give_layout(const struct lists *lists, const uint64_t chosen[AXIS_COUNT],
                        struct fc_problem *problem, const char **objection, struct error *error) {
    const struct shape *item = &lists->shapes[chosen[AXIS_SIZE]];
    const struct layout_spec *spec =
        item->fixed[AXIS_LAYOUT] ? &item->layout : &lists->layouts[chosen[AXIS_LAYOUT]];
    *objection = item->fixed[AXIS_LAYOUT] ? NULL : layout_objection(problem, spec->name);
    struct fc_problem plain = dense_problem(problem);
    return *objection ||
           (item->array.rank ? problem_from_array(problem, &item->array, error)
                             : arrange(problem, spec, error)) ||
           FAIL(error, "the layout does not suit %s: %s", problem_phrase(&plain).text, error->text);
}

/* Starts zeroed. An item may come to one problem many times, and its calls count once. */
struct weighing {
    struct index pairs, items;
};

static void weigh(struct weighing *weighing, struct sweep *sweep, size_t problem, size_t item,
                  uint64_t calls) {
    size_t pair[] = {problem, item}, known = weighing->pairs.count;
    if (!calls || index_add(&weighing->pairs, pair, sizeof pair) < known)
        return;
    index_add(&weighing->items, &item, sizeof item);
    sweep->calls_multiplied = weighing->items.count < weighing->pairs.count;
    sweep->calls[problem] = MIN(sweep->calls[problem] + calls, MAX_POINTS);
}

static void leave_out(struct sweep *sweep, const char *objection) {
    for (size_t i = 0; i < MAX_OBJECTIONS; i++)
        if (!sweep->left_out[i] || strcmp(sweep->left_out[i], objection) == 0) {
            sweep->left_out[i] = objection;
            return;
        }
}

static bool expand_problems(const struct lists *lists, struct sweep *sweep, struct error *error) {
    struct nest nest = nest_of(lists, false);
    double count = nest.combinations;
    if (count * (double)sweep->scenario_count > MAX_CASES)
        return too_many(error);
    sweep->problems = allocate((size_t)count, sizeof *sweep->problems);
    sweep->calls = allocate((size_t)count, sizeof *sweep->calls);
    sweep->rank_masks = allocate((size_t)count, sizeof *sweep->rank_masks);
    sweep->own_ranks = lists->own_ranks;
    struct weighing weighing = {0};
    struct index seen = {0};
    bool made = true;
    for (size_t place = 0; made && place < (size_t)count; place++) {
        uint64_t chosen[AXIS_COUNT] = {0};
        struct fc_problem *problem = &sweep->problems[sweep->problem_count];
        combine(lists, &nest, place, chosen, problem);
        const char *objection = NULL;
        made = give_shape(lists, chosen, problem, error) &&
               give_layout(lists, chosen, problem, &objection, error);
        if (objection)
            leave_out(sweep, objection);
        if (objection || !made)
            continue;
        size_t first = index_add(&seen, problem, sizeof *problem);
        sweep->problem_count = seen.count;
        weigh(&weighing, sweep, first, chosen[AXIS_SIZE], lists->shapes[chosen[AXIS_SIZE]].calls);
        uint64_t ranks = lists->shapes[chosen[AXIS_SIZE]].ranks;
        sweep->rank_masks[first] |=
            ranks ? (uint64_t)1 << rank_count_place(&sweep->own_ranks, ranks) : ON_LISTED_RANKS;
    }
    index_free(&weighing.pairs);
    index_free(&weighing.items);
    index_free(&seen);
    return made && (sweep->problem_count || FAIL(error, "%s", sweep->left_out[0]));
}

bool sweep_expand(const struct axes *axes, struct sweep *sweep, struct error *error) {
    struct lists lists = {0};
    *sweep = (struct sweep){0};
    bool valid = !(axes->lists[AXIS_BATCH] && axes->lists[AXIS_TOTAL_POINTS]) ||
                 FAIL(error, "--total-points sets the batch; give it or --batch, not both");
    for (enum axis axis = 0; valid && axis < AXIS_COUNT; axis++)
        valid = !axes->lists[axis] || parse_list(&lists, axis, axes->lists[axis], error);
    if (valid) {
        expand_scenarios(&lists, sweep);
        valid = expand_problems(&lists, sweep, error);
    }
    for (enum axis axis = 0; axis < AXIS_COUNT; axis++)
        free(lists.values[axis]);
    free(lists.shapes);
    free(lists.layouts);
    return valid;
}

void sweep_free(struct sweep *sweep) {
    free(sweep->problems);
    free(sweep->calls);
    free(sweep->rank_masks);
    free(sweep->scenarios);
}

bool sweep_scenario(const struct sweep *sweep, size_t place, bool on_host,
                    struct scenario *scenario) {
    *scenario = sweep->scenarios[place];
    if (!on_host)
        return true;
    for (enum axis axis = 0; axis < AXIS_COUNT; axis++)
        if (axis_infos[axis].role == ROLE_TRANSFER)
            set_plain(axis, scenario);
    return place % sweep->transfer_variants == 0;
}

bool sweep_runs_on(const struct sweep *sweep, size_t problem, uint64_t ranks, bool listed) {
    size_t place = rank_count_place(&sweep->own_ranks, ranks);
    uint64_t mask = sweep->rank_masks[problem];
    return (listed && mask & ON_LISTED_RANKS) ||
           (place < sweep->own_ranks.count && mask >> place & 1);
}

uint64_t sweep_digest(const struct sweep *sweep) {
    uint64_t digest = 0;
    for (size_t i = 0; i < sweep->problem_count; i++) {
        struct phrase phrase = problem_phrase(&sweep->problems[i]);
        if (sweep->calls[i])
            text_append(phrase.text, sizeof phrase.text, " calls %" PRIu64, sweep->calls[i]);
        digest = digest_text(digest, phrase.text);
        if (sweep->own_ranks.count)
            digest = random_at(digest, sweep->rank_masks[i]);
    }
    for (size_t i = 0; i < sweep->scenario_count; i++)
        digest = digest_text(digest, scenario_phrase(&sweep->scenarios[i]).text);
    return digest;
}
