#include "sweep/layouts.h"

#include "base/text.h"
#include "sweep/sizes.h"
#include "sweep/strides.h"

#include <inttypes.h>
#include <math.h>
#include <string.h>
#include <sys/param.h>

enum { PLANAR_STRIDES = LAYOUT_OVERLAP + 1 };
static const char *const words[] = {"contiguous", "channels", "planar",         "transposed",
                                    "strides",    "overlap",  "planar-strides", NULL};

static bool parse_overlap(char *value, struct layout_spec *spec, struct error *error) {
    double percent = -1;
    size_t digits = value ? strspn(value, "0123456789.") : 0;
    if (digits && value[digits] == '%' && !value[digits + 1])
        value[digits] = '\0';
    if (!digits || value[digits] || !text_to_number(value, &percent) || percent >= 100)
        return FAIL(error, "overlap takes a percentage from 0 to below 100, as in overlap=50");
    double share = percent * WHOLE_OVERLAP / 100;
    if (fabs(share - round(share)) > 1e-6 || round(share) == WHOLE_OVERLAP)
        return FAIL(error, "overlap=%s has more than three decimals", value);
    spec->name = round(share) > 0 ? LAYOUT_OVERLAP + (uint64_t)round(share) : LAYOUT_CONTIGUOUS;
    return true;
}

static bool parse_side(char *text, struct fc_strides *strides, uint64_t *rank,
                       struct error *error) {
    char *dimensions = strsep(&text, "+"), *distance = strsep(&text, "+");
    for (*rank = 0; dimensions; ++*rank) {
        if (*rank == 3)
            return FAIL(error, "there are strides for more than three dimensions");
        if (!parse_count(strsep(&dimensions, "x"), "stride", &strides->stride[*rank], error))
            return false;
    }
    return (!distance || parse_count(distance, "distance", &strides->distance, error)) &&
           (!text || parse_count(text, "distance", &strides->group_distance, error));
}

static bool parse_strides(char *value, struct layout_spec *spec, struct error *error) {
    char *in = strsep(&value, "/"), *out = strsep(&value, "/");
    uint64_t out_rank;
    spec->name = LAYOUT_STRIDES;
    if (!out)
        return FAIL(error, "give the input's strides and the output's, as in strides=2/1");
    if (!parse_side(in, &spec->in, &spec->rank, error) ||
        !parse_side(out, &spec->out, &out_rank, error) ||
        (value && !parse_count(value, "group", &spec->group, error)))
        return false;
    if (out_rank != spec->rank)
        return FAIL(error, "the input and the output need one stride each for every dimension");
    return spec->group || !(spec->in.group_distance || spec->out.group_distance) ||
           FAIL(error, "a distance between groups needs their members at the end, as in /16");
}

bool parse_layout(const char *text, struct layout_spec *spec, struct error *error) {
    struct phrase copy;
    memset(spec, 0, sizeof *spec);
    if (strlen(text) >= sizeof copy.text)
        return FAIL(error, "layout '%.20s...' is too long", text);
    TEXT_COPY(copy.text, text);
    char *value = text_lower(copy.text);
    int word = text_choose(text_trim(strsep(&value, "=")), words, "layout", error);
    if (word < 0)
        return false;
    spec->name = (uint64_t)word;
    spec->planar = word == PLANAR_STRIDES;
    bool parsed = word == LAYOUT_OVERLAP
                      ? parse_overlap(value ? text_trim(value) : NULL, spec, error)
                  : word >= LAYOUT_STRIDES ? parse_strides(value, spec, error)
                                           : !value || FAIL(error, "it takes no value");
    return parsed || FAIL(error, "layout '%.60s': %s", text, error->text);
}

struct phrase spec_phrase(const struct layout_spec *spec) {
    struct phrase phrase = {""};
    if (spec->name >= LAYOUT_OVERLAP) {
        APPEND("overlap=%g", (double)(spec->name - LAYOUT_OVERLAP) * 100 / WHOLE_OVERLAP);
        return phrase;
    }
    APPEND("%s", words[spec->planar ? PLANAR_STRIDES : spec->name]);
    for (int side = 0; spec->name == LAYOUT_STRIDES && side < 2; side++) {
        const struct fc_strides *strides = side ? &spec->out : &spec->in;
        for (uint64_t d = 0; d < spec->rank; d++)
            APPEND("%s%" PRIu64, d ? "x" : side ? "/" : "=", strides->stride[d]);
        if (strides->distance)
            APPEND("+%" PRIu64, strides->distance);
        if (strides->group_distance)
            APPEND("+%" PRIu64, strides->group_distance);
    }
    if (spec->group)
        APPEND("/%" PRIu64, spec->group);
    return phrase;
}

struct phrase layout_phrase(const struct fc_problem *problem) {
    struct layout_spec spec = {.name = problem->layout_name};
    if (spec.name != LAYOUT_STRIDES)
        return spec_phrase(&spec);
    spec = (struct layout_spec){LAYOUT_STRIDES, problem->layout & FC_PLANAR,
                                false,          problem->rank,
                                problem->group, problem->in,
                                problem->out};
    if (problem->batch == 1)
        spec.in.distance = spec.out.distance = 0;
    return spec_phrase(&spec);
}

struct fc_problem problem_for_plugin(const struct fc_problem *problem) {
    struct fc_problem given = *problem;
    given.transposed = problem->layout_name == LAYOUT_TRANSPOSED;
    given.layout_name = 0;
    return given;
}

/* In scalars. A plane starts on such a boundary, as it would in an allocation of its own. */
enum { PLANE_ALIGNMENT = 128 };

static struct fc_strides *strides_of(struct fc_problem *problem, enum side side) {
    return side == SIDE_IN ? &problem->in : &problem->out;
}

static const char *planar_objection(const struct fc_problem *problem) {
    bool in = side_is_real(problem, SIDE_IN), out = side_is_real(problem, SIDE_OUT);
    return in && out                        ? "a transform without complex numbers has no planes"
           : in != out && problem->in_place ? "real samples cannot share memory with two planes"
                                            : NULL;
}

static const char *overlap_objection(const struct fc_problem *problem) {
    return problem->in_place ? "windows that overlap cannot be transformed in place"
           : kind_info(problem->kind)->destroys_input ? "half spectra cannot overlap"
                                                      : NULL;
}

const char *layout_objection(const struct fc_problem *problem, uint64_t name) {
    if (name >= LAYOUT_OVERLAP)
        return problem->rank > 1 ? "overlap is for windows of one dimension"
                                 : overlap_objection(problem);
    if (name == LAYOUT_TRANSPOSED && problem->rank == 1)
        return "only a spectrum of several dimensions can be transposed";
    return name == LAYOUT_PLANAR ? planar_objection(problem) : NULL;
}

static uint64_t times(uint64_t a, uint64_t b) {
    uint64_t product;
    return __builtin_mul_overflow(a, b, &product) ? UINT64_MAX : product;
}

/* `inside` is what the loop within this one covers. */
static void close_stride(uint64_t *stride, uint64_t count, uint64_t *inside) {
    if (!*stride)
        *stride = *inside;
    *inside = times(*stride, count);
}

/* Fills in the strides that were left open, from the inside out, as FFTW's bench does. Members
 * that are left open keep clear of each other whatever the order of their dimensions. */
static void close_strides(struct fc_problem *problem, enum side side, bool batch_inside) {
    struct fc_strides *strides = strides_of(problem, side);
    struct fc_problem row = {problem->kind,
                             problem->type,
                             problem->in_place,
                             1,
                             1,
                             .n = {problem->n[problem->rank - 1]}};
    uint64_t group = problem->group ? problem->group : problem->batch, inside = 1, widest = 1;
    for (int part = 0; part < 2; part++)
        if (part == !batch_inside) {
            inside = widest;
            close_stride(&strides->distance, group, &inside);
            close_stride(&strides->group_distance, problem->batch / group, &inside);
        } else {
            for (uint64_t d = problem->rank; d-- > 0; widest = MAX(widest, inside))
                close_stride(&strides->stride[d],
                             d + 1 < problem->rank ? problem->n[d]
                                                   : dense_strides(&row, side).distance,
                             &inside);
        }
}

/* Groups that follow each other evenly are no groups, and the inner loop has the shorter step. */
static void simplify_groups(struct fc_problem *problem) {
    struct fc_strides *in = &problem->in, *out = &problem->out;
    uint64_t group = problem->group ? problem->group : problem->batch;
    if (group < problem->batch && (group == 1 || out->group_distance < out->distance)) {
        group = problem->batch / group;
        for (enum side side = SIDE_IN; side <= SIDE_OUT; side++) {
            struct fc_strides *strides = strides_of(problem, side), old = *strides;
            strides->distance = old.group_distance;
            strides->group_distance = old.distance;
        }
    }
    bool even = group == problem->batch || (in->group_distance == times(in->distance, group) &&
                                            out->group_distance == times(out->distance, group));
    problem->group = even ? 0 : group;
    if (even)
        in->group_distance = out->group_distance = 0;
}

/* A stride that is never taken gets the value that a library would expect, and planes their place.
 * False if the strides reach too far. */
static bool settle_side(struct fc_problem *problem, enum side side, bool planar) {
    struct fc_strides *strides = strides_of(problem, side);
    uint64_t group = problem->group ? problem->group : problem->batch, inside = 1, widest = 1;
    uint64_t groups = problem->batch / group;
    double reach = (double)(group - 1) * (double)strides->distance +
                   (double)(groups - 1) * (double)strides->group_distance;
    for (uint64_t d = problem->rank; d-- > 0; widest = MAX(widest, inside)) {
        uint64_t length = side_length(problem, side, d);
        if (length == 1)
            strides->stride[d] = 0;
        close_stride(&strides->stride[d], length, &inside);
        reach += (double)(length - 1) * (double)strides->stride[d];
    }
    if (problem->batch == 1)
        strides->distance = MAX(widest, dense_strides(problem, side).distance);
    if (reach >= (double)MAX_REACH)
        return false;
    strides->imaginary = planar && !side_is_real(problem, side)
                             ? ((uint64_t)reach / PLANE_ALIGNMENT + 1) * PLANE_ALIGNMENT
                             : 0;
    return true;
}

/* In place: whether each row of the result starts where that of the input did, and steps alike. */
static bool stays_put(const struct steps *in, const struct steps *out) {
    bool mixed = !in->imaginary != !out->imaginary;
    for (int s = 0; s < STEP_COUNT - mixed; s++)
        if (in->count[s] != out->count[s] || (in->count[s] > 1 && in->stride[s] != out->stride[s]))
            return false;
    if (!mixed)
        return in->imaginary == out->imaginary;
    const struct steps *real = in->imaginary ? out : in, *bins = in->imaginary ? in : out;
    return real->stride[STEP_LAST] == 1 && bins->stride[STEP_LAST] == 2;
}

static bool classify(struct fc_problem *problem, bool planar, struct error *error) {
    struct fc_problem dense = dense_problem(problem);
    problem->layout = FC_STRIDED;
    struct steps in = steps_of(problem, SIDE_IN), out = steps_of(problem, SIDE_OUT);
    struct steps dense_in = steps_of(&dense, SIDE_IN), dense_out = steps_of(&dense, SIDE_OUT);
    if (steps_agree(&in, &dense_in) && steps_agree(&out, &dense_out)) {
        *problem = dense;
        return true;
    }
    if (steps_collide(&out))
        return FAIL(error, "its outputs would overlap; lengthen the output's strides");
    bool overlapping = steps_collide(&in);
    if (overlapping && overlap_objection(problem))
        return FAIL(error, "%s", overlap_objection(problem));
    problem->layout |= (planar ? FC_PLANAR : 0) | (overlapping ? FC_OVERLAPPING : 0) |
                       (problem->group ? FC_GROUPED : 0) |
                       (problem->in_place && !stays_put(&in, &out) ? FC_REARRANGED : 0);
    return true;
}

static uint64_t window_hop(uint64_t n, uint64_t overlap_name) {
    uint64_t share = overlap_name - LAYOUT_OVERLAP;
    return n - n / WHOLE_OVERLAP * share - n % WHOLE_OVERLAP * share / WHOLE_OVERLAP;
}

double new_samples_of_member(const struct fc_problem *problem) {
    double all = (double)problem_points(problem);
    if (problem->layout_name >= LAYOUT_OVERLAP)
        return (double)window_hop(problem->n[0], problem->layout_name);
    if (problem->layout & FC_OVERLAPPING && problem->rank == 1)
        return MIN(all, (double)problem->in.distance / (double)problem->in.stride[0]);
    return all;
}

static bool apply(struct fc_problem *problem, const struct layout_spec *spec, struct error *error) {
    bool planar = spec->planar || spec->name == LAYOUT_PLANAR;
    const char *objection = layout_objection(problem, planar ? LAYOUT_PLANAR : spec->name);
    *problem = dense_problem(problem);
    if (objection || spec->name == LAYOUT_CONTIGUOUS || spec->name == LAYOUT_TRANSPOSED)
        return !objection || FAIL(error, "%s", objection);
    if (spec->name == LAYOUT_STRIDES && spec->rank != problem->rank)
        return FAIL(error, "it has strides for %" PRIu64 "D", spec->rank);
    if (spec->group && problem->batch % spec->group)
        return FAIL(error, "the batch is no multiple of its groups of %" PRIu64, spec->group);
    problem->group = spec->group;
    problem->in = spec->in;
    problem->out = spec->out;
    if (spec->name >= LAYOUT_OVERLAP)
        problem->in.distance = window_hop(problem->n[0], spec->name);
    for (enum side side = SIDE_IN; side <= SIDE_OUT; side++)
        close_strides(problem, side, spec->batch_inside || spec->name == LAYOUT_CHANNELS);
    simplify_groups(problem);
    if (!settle_side(problem, SIDE_IN, planar) || !settle_side(problem, SIDE_OUT, planar))
        return FAIL(error, "its strides reach too far; the most is 2^40 elements");
    return classify(problem, planar, error);
}

static uint64_t name_for(const struct fc_problem *problem) {
    /* Windows are named only by a share that needs no rounding. */
    uint64_t n = problem->n[0], shared = n - MIN(n, problem->in.distance);
    uint64_t share = (uint64_t)((double)shared / (double)n * WHOLE_OVERLAP + 0.5);
    bool exact = share < WHOLE_OVERLAP && times(share, n) == times(shared, WHOLE_OVERLAP);
    const uint64_t names[] = {LAYOUT_CONTIGUOUS, LAYOUT_CHANNELS, LAYOUT_PLANAR,
                              exact ? LAYOUT_OVERLAP + share : LAYOUT_CONTIGUOUS};
    for (size_t i = 0; i < sizeof names / sizeof *names; i++) {
        struct fc_problem named = *problem;
        struct error ignored;
        if (apply(&named, &(struct layout_spec){.name = names[i]}, &ignored) &&
            memcmp(&named, problem, sizeof named) == 0)
            return names[i];
    }
    return LAYOUT_STRIDES;
}

bool arrange(struct fc_problem *problem, const struct layout_spec *spec, struct error *error) {
    if (!apply(problem, spec, error))
        return false;
    problem->layout_name = spec->name == LAYOUT_STRIDES ? name_for(problem) : spec->name;
    return true;
}
