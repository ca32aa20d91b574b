#include "sweep/shapes.h"

#include "base/text.h"
#include "sweep/bench_kinds.h"
#include "sweep/bench_tensors.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

/* The letters that lead a bench string: in or out of place, real or complex, backward or forward.
 * They may come in any order, and the second of each pair is the default. A k, for real to real,
 * leaves the kind to the dimensions. */
static bool parse_letters(const char *letters, size_t count, struct fc_problem *problem) {
    static const char pairs[] = "iorcbfk";
    unsigned seen = 0;
    for (size_t i = 0; i < count; i++) {
        const char *found = strchr(pairs, letters[i]);
        if (!found || seen & 3u << ((found - pairs) & ~1))
            return false;
        seen |= 1u << (found - pairs);
    }
    bool real = seen & 4, backward = seen & 16;
    problem->in_place = seen & 1;
    problem->kind = real ? (backward ? FC_C2R : FC_R2C) : (backward ? FC_C2C_INVERSE : FC_C2C);
    problem->batch = 1;
    return !(seen & 64) || !(seen & (4 | 8 | 16));
}

static bool misplaced_colon(const char *text, struct error *error) {
    return FAIL(error,
                "':%s' cannot follow a size; a range is written 64..1024, a setting "
                "1024:batch=16, and strides 1024:IN:OUT",
                text);
}

/* A bench string has a / among its letters for planar data. */
static bool take_slash(char *size) {
    char *slash = size + strspn(size, "abcdefghijklmnopqrstuvwxyz");
    if (*slash != '/')
        return false;
    memmove(slash, slash + 1, strlen(slash));
    return true;
}

static bool parse_dimensions(char *size, struct shape *shape, struct error *error) {
    const char *colon = strchr(size, ':');
    if (colon && (strstr(size, "..") || (isdigit((unsigned char)*size) && !strpbrk(size, "*vx") &&
                                         !strchr(colon + 1, ':'))))
        return misplaced_colon(colon + 1, error);
    if (strstr(size, ".."))
        return parse_range(size, "size", &shape->first_dimension, error);
    bool planar = take_slash(size);
    size_t letters = strspn(size, "abcdefghijklmnopqrstuvwxyz");
    if (letters > 0 && isdigit((unsigned char)size[letters])) {
        if (!parse_letters(size, letters, &shape->problem))
            return FAIL(error,
                        "size '%s' should start with i or o, c or r, and f or b, once each; or "
                        "with i or o, and k",
                        size);
        if (memchr(size, 'k', letters) && !take_bench_kinds(size + letters, &shape->problem, error))
            return false;
        shape->fixed[AXIS_KIND] = shape->fixed[AXIS_PLACEMENT] = true;
        size += letters;
    }
    shape->fixed[AXIS_BATCH] = strpbrk(size, "*v");
    if (!parse_tensors(size, planar, &shape->problem, &shape->layout, error))
        return false;
    shape->fixed[AXIS_LAYOUT] = shape->layout.name != LAYOUT_CONTIGUOUS;
    shape->first_dimension = (struct range){shape->problem.n[0], shape->problem.n[0], 0};
    return true;
}

static bool fix_layout(const char *text, struct shape *shape, struct error *error) {
    struct phrase before = wish_phrase(&shape->layout);
    if (!parse_layout(text, &shape->layout, error))
        return false;
    if (shape->fixed[AXIS_LAYOUT] && strcmp(before.text, wish_phrase(&shape->layout).text) != 0)
        return FAIL(error, "layout '%s' contradicts the size, which already has one", text);
    shape->fixed[AXIS_LAYOUT] = true;
    return true;
}

static bool fix_value(enum axis axis, const char *text, struct shape *shape, struct error *error) {
    const struct axis_info *info = &axis_infos[axis];
    struct fc_problem before = shape->problem;
    if (axis == AXIS_LAYOUT)
        return fix_layout(text, shape, error);
    if (axis == AXIS_BATCH) {
        if (!parse_count(text, info->name, &shape->problem.batch, error))
            return false;
    } else {
        int place = text_choose(text, info->choices, info->name, error);
        if (place < 0)
            return false;
        axis_set(axis, &shape->problem, (uint64_t)place);
    }
    if (shape->fixed[axis] && memcmp(&before, &shape->problem, sizeof before) != 0)
        return FAIL(error, "%s '%s' contradicts the size, which already says %s", info->name, text,
                    axis_text(axis, &before, NULL).text);
    shape->fixed[axis] = true;
    return true;
}

/* Negative ones count from the end, as in NumPy. */
static bool parse_axes(char *text, struct array_shape *array, struct error *error) {
    long count = (long)array->dimensions;
    unsigned seen = 0;
    for (array->rank = 0; text; array->rank++) {
        char *item = text_trim(strsep(&text, "+")), *end;
        long axis = strtol(item, &end, 10);
        if (end == item || *end)
            return FAIL(error, "axis '%s' is not a number; write axes=1 or axes=0+1", item);
        if (axis < -count || axis >= count)
            return FAIL(error, "the array has no axis %s; its axes are 0 to %ld", item, count - 1);
        axis += axis < 0 ? count : 0;
        if (seen >> axis & 1)
            return FAIL(error, "axis %ld is given twice", axis);
        if (array->rank == 3)
            return FAIL(error, "at most three axes can be transformed");
        seen |= 1u << axis;
        array->axes[array->rank] = (size_t)axis;
    }
    return true;
}

static bool parse_order(const char *text, struct array_shape *array, struct error *error) {
    static const char *const orders[] = {"c", "f", "fortran", NULL};
    int place = text_choose(text, orders, "order", error);
    array->fortran = place > 0;
    return place >= 0;
}

static bool is_of_array(const char *settings) {
    for (const char *at = settings; at; at = strchr(at, ':')) {
        at += strspn(at, ": \t");
        if (strncasecmp(at, "axes", 4) == 0 || strncasecmp(at, "order", 5) == 0)
            return true;
    }
    return false;
}

static bool parse_array(const char *text, struct array_shape *array, struct error *error) {
    if (!isdigit((unsigned char)*text) || strpbrk(text, ".:*v"))
        return FAIL(error, "axes and order follow an array's shape, such as 64x32, not '%s'", text);
    return parse_lengths(text, MAX_ARRAY_AXES, array->length, &array->dimensions, error);
}

/* The strides depend on the kind and the placement, and are left to the sweep. */
static bool finish_array(struct shape *shape, struct error *error) {
    struct array_shape *array = &shape->array;
    if (!array->rank && array->dimensions > 3)
        return FAIL(error, "at most three axes can be transformed; choose them, as in axes=1+2");
    if (!array->rank)
        for (; array->rank < array->dimensions; array->rank++)
            array->axes[array->rank] = array->rank;
    struct fc_problem plain = {.kind = FC_C2C};
    if (!problem_from_array(&plain, array, error))
        return FAIL(error, "these axes cannot be measured: %s", error->text);
    if (shape->fixed[AXIS_LAYOUT] ||
        (shape->fixed[AXIS_BATCH] && shape->problem.batch != plain.batch))
        return FAIL(error, "an array with axes or an order has its own layout and batch; give the "
                           "batch as one more axis, as in 16x64x32:axes=1+2");
    shape->problem.rank = plain.rank;
    shape->problem.batch = plain.batch;
    memcpy(shape->problem.n, plain.n, sizeof plain.n);
    shape->first_dimension = (struct range){plain.n[0], plain.n[0], 0};
    shape->fixed[AXIS_BATCH] = shape->fixed[AXIS_LAYOUT] = true;
    return true;
}

static bool fix_axis(char *setting, struct shape *shape, struct error *error) {
    const char *names[AXIS_COUNT + 4] = {0}, *name = text_trim(strsep(&setting, "="));
    enum axis axes[AXIS_COUNT];
    size_t count = 0;
    for (enum axis axis = 0; axis < AXIS_COUNT; axis++)
        if (axis == AXIS_BATCH || axis_infos[axis].role == ROLE_PROBLEM) {
            axes[count] = axis;
            names[count++] = axis_infos[axis].name;
        }
    if (!setting)
        return misplaced_colon(name, error);
    enum { CALLS, ARRAY_AXES, ORDER };
    names[count + CALLS] = "calls";
    names[count + ARRAY_AXES] = "axes";
    names[count + ORDER] = "order";
    int place = text_choose(name, names, "setting of a size", error);
    if (place == (int)count + CALLS)
        return parse_count(text_trim(setting), "calls", &shape->calls, error);
    if (place == (int)count + ARRAY_AXES)
        return parse_axes(setting, &shape->array, error);
    if (place == (int)count + ORDER)
        return parse_order(text_trim(setting), &shape->array, error);
    return place >= 0 && fix_value(axes[place], text_trim(setting), shape, error);
}

/* Cuts the text at the first colon that leads no stride, and gives what follows, or NULL. */
static char *cut_settings(char *text) {
    char *colon = strchr(text, ':');
    while (colon && colon[1] && strchr("0123456789-", colon[1]))
        colon = strchr(colon + 1, ':');
    if (colon)
        *colon++ = '\0';
    return colon;
}

bool parse_shape(const char *text, struct shape *shape, struct error *error) {
    *shape = (struct shape){.problem = {.rank = 1, .n = {1, 1, 1}}};
    char copy[MAX_ITEM_BYTES / 2];
    if (strlen(text) >= sizeof copy)
        return FAIL(error, "size '%.20s...' is too long", text);
    TEXT_COPY(copy, text);
    char *rest = cut_settings(copy);
    char *size = text_lower(text_trim(copy));
    bool of_array = is_of_array(rest);
    bool parsed =
        of_array ? parse_array(size, &shape->array, error) : parse_dimensions(size, shape, error);
    while (parsed && rest)
        parsed = fix_axis(strsep(&rest, ":"), shape, error);
    return parsed && (!of_array || finish_array(shape, error));
}
