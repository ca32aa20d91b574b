#include "sweep/shapes.h"

#include "base/memory.h"
#include "base/text.h"
#include "sweep/sizes.h"

#include <ctype.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

/* The real-to-real kinds of a bench string, as in ik64e10x32e10. */
enum { NAME_BYTES = 3 };

/* 0 if it is none. */
static uint64_t kind_named(const char *name) {
    for (uint64_t kind = FC_DCT1; kind <= FC_DST4; kind <<= 1)
        if (strncmp(name, kind_info(kind)->cosine.bench_name, NAME_BYTES) == 0)
            return kind;
    return 0;
}

/* `text` is what follows the letters. Cuts the kind off each dimension, and gives it to the
 * problem. */
static bool take_bench_kinds(char *text, struct fc_problem *problem, struct error *error) {
    for (uint64_t before = 0;; before = problem->kind) {
        size_t length = strcspn(text, "x*v");
        problem->kind = length > NAME_BYTES ? kind_named(text + length - NAME_BYTES) : 0;
        if (!problem->kind)
            return FAIL(error,
                        "after a k, dimension '%.*s' should end with a cosine or sine kind: e00, "
                        "e10, e01, e11, o00, o10, o01 or o11",
                        (int)length, text);
        if (before && before != problem->kind)
            return FAIL(error, "all dimensions need the same kind, but these have %s and %s",
                        kind_name(before), kind_name(problem->kind));
        text += length - NAME_BYTES;
        memmove(text, text + NAME_BYTES, strlen(text + NAME_BYTES) + 1);
        if (*text++ != 'x')
            return true;
    }
}

/* What follows the letters of a bench string is dimensions, and after * or v the batch. Each is N,
 * N:STRIDE or N:IN:OUT, and several are joined by x. */
struct tensor {
    struct fc_problem lengths;
    uint64_t in[3], out[3];
    bool has_strides;
};

static bool parse_strided(char *text, struct tensor *tensor, struct error *error) {
    struct phrase lengths = {""};
    for (size_t d = 0; text; d++) {
        char *out = strsep(&text, "x"), *length = strsep(&out, ":"), *in = strsep(&out, ":");
        text_append(lengths.text, sizeof lengths.text, "%s%s", d ? "x" : "", length);
        if (in && d < 3 &&
            !(parse_count(in, "stride", &tensor->in[d], error) &&
              parse_count(out ? out : in, "stride", &tensor->out[d], error)))
            return false;
    }
    tensor->has_strides = true;
    return parse_size(lengths.text, &tensor->lengths, error);
}

static bool parse_batch(char *text, struct tensor *batch, struct error *error) {
    batch->lengths = (struct fc_problem){.rank = 1, .n = {1, 1, 1}};
    if (!strpbrk(text, ":x"))
        return parse_count(text, "batch", &batch->lengths.n[0], error);
    return parse_strided(text, batch, error) &&
           (batch->lengths.rank < 3 || FAIL(error, "a batch has at most two dimensions"));
}

/* Sets the size, and the batch if the text has one. The spec stays contiguous unless the text, or
 * `planar`, says otherwise. The text is in lower case, and is cut up. */
static bool parse_tensors(char *text, bool planar, struct fc_problem *problem,
                          struct layout_spec *spec, struct error *error) {
    struct tensor size = {0}, batch = {0};
    char *mark = isdigit((unsigned char)*text) ? strpbrk(text, "*v") : NULL;
    bool inside = mark && *mark == 'v';
    if (mark) {
        *mark = '\0';
        if (!parse_batch(mark + 1, &batch, error))
            return false;
        problem->batch = problem_points(&batch.lengths);
    }
    if (!(strchr(text, ':') ? parse_strided(text, &size, error)
                            : parse_size(text, &size.lengths, error)))
        return false;
    problem->rank = size.lengths.rank;
    memcpy(problem->n, size.lengths.n, sizeof problem->n);

    memset(spec, 0, sizeof *spec);
    if (!size.has_strides && !batch.has_strides && !(planar && inside)) {
        spec->name = planar ? LAYOUT_PLANAR : inside ? LAYOUT_CHANNELS : LAYOUT_CONTIGUOUS;
        return true;
    }
    spec->name = LAYOUT_STRIDES;
    spec->planar = planar;
    spec->batch_inside = inside;
    spec->rank = problem->rank;
    memcpy(spec->in.stride, size.in, sizeof size.in);
    memcpy(spec->out.stride, size.out, sizeof size.out);
    bool grouped = batch.lengths.rank == 2;
    spec->in.distance = batch.in[grouped];
    spec->out.distance = batch.out[grouped];
    if (grouped) {
        spec->group = batch.lengths.n[1];
        spec->in.group_distance = batch.in[0];
        spec->out.group_distance = batch.out[0];
    }
    return true;
}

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
    struct phrase before = spec_phrase(&shape->layout);
    if (!parse_layout(text, &shape->layout, error))
        return false;
    if (shape->fixed[AXIS_LAYOUT] && strcmp(before.text, spec_phrase(&shape->layout).text) != 0)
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

bool parse_ranks(const char *text, uint64_t *ranks, struct error *error) {
    return parse_count(text, "ranks", ranks, error) &&
           (*ranks <= MAX_RANKS || FAIL(error, "ranks '%s' is too large; the most is 2^21", text));
}

static bool fix_axis(char **list, struct shape *shape, struct error *error) {
    char *setting;
    const char *names[AXIS_COUNT + 5] = {0}, *name = setting_cut(list, &setting);
    enum axis axes[AXIS_COUNT];
    size_t count = 0;
    for (enum axis axis = 0; axis < AXIS_COUNT; axis++)
        if (axis == AXIS_BATCH || axis_infos[axis].role == ROLE_PROBLEM) {
            axes[count] = axis;
            names[count++] = axis_infos[axis].name;
        }
    if (!setting)
        return misplaced_colon(name, error);
    enum { CALLS, ARRAY_AXES, ORDER, RANKS };
    names[count + CALLS] = "calls";
    names[count + ARRAY_AXES] = "axes";
    names[count + ORDER] = "order";
    names[count + RANKS] = "ranks";
    int place = text_choose(name, names, "setting of a size", error);
    if (place == (int)count + RANKS)
        return parse_ranks(text_trim(setting), &shape->ranks, error);
    if (place == (int)count + CALLS)
        return parse_count(setting, "calls", &shape->calls, error);
    if (place == (int)count + ARRAY_AXES)
        return parse_axes(setting, &shape->array, error);
    if (place == (int)count + ORDER)
        return parse_order(setting, &shape->array, error);
    return place >= 0 && fix_value(axes[place], setting, shape, error);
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
        parsed = fix_axis(&rest, shape, error);
    return parsed && (!of_array || finish_array(shape, error));
}

/* 211^3 is how a cube is usually written. 2^3 is not. */
static bool note_power(const char *item) {
    struct shape shape;
    struct error ignored;
    const char *caret = strchr(item, '^');
    if (!caret || strstr(item, "..") || !parse_shape(item, &shape, &ignored) ||
        shape.problem.rank > 1)
        return false;
    uint64_t base = strtoull(item + strcspn(item, "0123456789"), NULL, 10);
    uint64_t exponent = strtoull(caret + 1, NULL, 10);
    if (base <= 2 || exponent < 2 || exponent > 3 || caret > item + strcspn(item, "*vV"))
        return false;
    struct fc_problem other = {.rank = exponent, .n = {base, base, base}};
    say("size '%s' is one dimension of %" PRIu64 " points; a %s is %s", item, shape.problem.n[0],
        exponent == 2 ? "square" : "cube", size_phrase(&other).text);
    return true;
}

static bool note_range(enum axis axis, const char *item) {
    struct range range;
    struct error ignored;
    if (!parse_range(item, "", &range, &ignored) || range.step)
        return false;
    uint64_t reached = range_at(&range, range_length(&range) - 1);
    if (reached != range.last)
        say("ranges double, so %s '%s' %s %" PRIu64 "; %s+1 has them all", axis_infos[axis].name,
            item, reached == range.first ? "is only" : "stops at", reached, item);
    return reached != range.last;
}

void note_likely_mistakes(enum axis axis, const char *list) {
    char *copy = must(strdup(list)), *rest = copy;
    bool of_power = axis != AXIS_SIZE, of_range = false;
    for (char *item; (item = strsep(&rest, ","));) {
        const char *values = text_trim(strsep(&item, ":"));
        of_power = of_power || note_power(values);
        of_range = of_range || note_range(axis, values);
    }
    free(copy);
}
