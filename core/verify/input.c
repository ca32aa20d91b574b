#include "verify/input.h"

#include "base/hash.h"
#include "base/memory.h"
#include "system/parallel.h"
#include "system/system.h"
#include "verify/scalars.h"

#include <math.h>
#include <sys/param.h>

/* Leaves half precision room for spikes that coincide, and for a library's intermediate sums. */
#define HIGHEST_SPIKE 4096

#define QUARTER_TURN ((uint64_t)1 << 62)

bool can_be_probed(const struct arrays *arrays) {
    struct steps member = arrays->in.steps;
    member.count[STEP_GROUP] = member.count[STEP_MEMBER] = 1;
    return arrays->source.type == arrays->in.type && !steps_collide(&member);
}

/* Close to a sine, from two parabolas. A turn is 2^64, so a phase is exact wherever it starts. */
static double near_sine(uint64_t phase) {
    double x = (double)(int32_t)(phase >> 32) * 0x1p-31;
    return 4 * x * (1 - fabs(x));
}

static uint64_t phase_step(uint64_t key, uint64_t length) {
    return UINT64_MAX / length * (random_at(key, length) % length);
}

/* Without the symmetry that c2r needs. `key` chooses the tone and the third impulse. */
static void probe_values(const struct fc_problem *problem, const struct array *in, uint64_t key,
                         uint64_t first, size_t count, double *values) {
    unsigned complex_in = !kind_info(problem->kind)->real_in;
    uint64_t length = problem->n[problem->rank - 1];
    uint64_t along = phase_step(key, length);
    uint64_t down = problem->rank > 1 ? phase_step(key, problem->n[problem->rank - 2]) : 0;
    uint64_t nyquist = length / 2 << complex_in;
    uint64_t anywhere = random_at(key, 0) % (in->rows * in->columns);
    double points = (double)problem_points(problem), spike = fmin(points, HIGHEST_SPIKE);
    double level = spike / points, impulse = spike / sqrt(points);

    uint64_t row = first / in->columns, column = first % in->columns;
    for (size_t i = 0; i < count; i++) {
        uint64_t index = column >> complex_in, imaginary = column & complex_in;
        double steady =
            0.75 * near_sine(row * down + index * along + (imaginary ? 0 : QUARTER_TURN)) +
            (imaginary   ? 0
             : index % 2 ? 0.25
                         : 1.75);
        values[i] = level * steady;
        if (++column == in->columns) {
            column = 0;
            row++;
        }
    }
    const uint64_t impulses[] = {0, nyquist, anywhere};
    for (size_t i = 0; i < COUNT_OF(impulses); i++)
        if (impulses[i] >= first && impulses[i] - first < count)
            values[impulses[i] - first] += i == 0 ? impulse : 0.75 * impulse;
    for (size_t i = 0; i < count; i++)
        values[i] = rounded_to(problem->type, values[i]);
}

static enum input_form form_for(const struct fc_problem *problem, const struct arrays *arrays) {
    /* The rounding in a shorter member depends on how its few values are distributed. */
    enum { SHORTEST_MEMBER = 16, FEWEST_MEMBERS = 16, FEWEST_POINTS = 1 << 20 };
    if (problem->layout & FC_OVERLAPPING)
        return FORM_PLAIN;
    /* Factors need bits to share out, and a random filter is no product. */
    if (products_pay(problem) && arrays->source.type & (FC_F32 | FC_F64) && !arrays->filter_bytes)
        return FORM_PRODUCTS;
    bool many = problem->batch >= FEWEST_MEMBERS && problem_points(problem) >= SHORTEST_MEMBER &&
                problem->batch * problem_points(problem) >= FEWEST_POINTS;
    return many ? FORM_SUMS : FORM_PLAIN;
}

struct input input_of(const struct fc_problem *problem, const struct scenario *scenario,
                      uint32_t seed) {
    struct input input = {*problem, arrays_of(problem, scenario), .key = random_at(seed, 0)};
    input.form = form_for(problem, &input.arrays);
    uint64_t type = input.arrays.source.type;
    input.bits = type == FC_F64   ? 53
                 : type == FC_F32 ? 24
                 : type == FC_F16 ? 11
                 : type == FC_U8  ? 9 /* it counts in halves */
                                  : 8 * (int)scalar_bytes(type);
    /* A transform multiplies the amplitude by the root of N. Half precision has little range, so
     * there the input starts as far below 1 as the output ends above it. */
    int headroom = problem->type == FC_F16 ? MIN(ilogb((double)problem_points(problem)) / 4, 9) : 0;
    input.unit = ldexp(1, 1 - input.bits - headroom);
    return input;
}

struct input other_input(struct input input) {
    input.key = random_at(input.key, PROBE_MEMBER - 1);
    return input;
}

bool inputs_agree(const struct input *one, const struct input *other) {
    return one->key == other->key && one->arrays.source.type == other->arrays.source.type &&
           one->arrays.filter_bytes == other->arrays.filter_bytes;
}

bool is_scaled(const struct fc_problem *planned, const struct row_flags *flags) {
    char words[512];
    flags_write(flags, words, sizeof words);
    bool flagged = false;
    for (char *rest = words, *word; (word = strsep(&rest, " "));)
        flagged |= strcmp(word, "scaled") == 0;
    return flagged && !(planned->kind & (FC_C2C | FC_R2C));
}

double sample_scale(const struct input *input) {
    return input->arrays.source.type == FC_U8 ? 2 * input->unit : input->unit;
}

static double random_value(const struct input *input, uint64_t key, uint64_t place) {
    int64_t drawn = (int64_t)(random_at(key, place) >> (64 - input->bits) | 1);
    return (double)(drawn - ((int64_t)1 << (input->bits - 1))) * input->unit;
}

/* Members that share elements must agree on them, so there a value goes by its place. */
static void shared_values(const struct input *input, uint64_t member, uint64_t first, size_t count,
                          double *values) {
    const struct array *in = &input->arrays.in;
    uint64_t key = random_at(input->key, member / input->problem.batch), places[CHUNK];
    first += member % input->problem.batch * in->rows * in->columns;
    for (size_t run; (run = MIN(count, CHUNK)) > 0; first += run, count -= run) {
        steps_places(&in->steps, first, run, places);
        for (size_t i = 0; i < run; i++)
            *values++ = random_value(input, key, places[i]);
    }
}

/* The members fill ever larger squares of even and odd addends, each with both signs. */
struct addends addends_of(uint64_t member) {
    uint64_t place = member / 2, side = (uint64_t)sqrt((double)place), past = place - side * side;
    return (struct addends){2 * MIN(past, side), 2 * MIN(2 * side - past, side) + 1,
                            member % 2 ? -1 : 1};
}

uint64_t addend_count(uint64_t members) {
    struct addends last = addends_of(members - 1);
    return MAX(last.one + 2, last.other + 1);
}

/* An even-numbered addend has odd integers and the others twice such, so a member is odd as a plain
 * one is. In floating point it has a plain one's power too, and so meets as much rounding. */
static void add_addend(const struct input *input, uint64_t addend, double sign, uint64_t first,
                       size_t count, double *restrict values) {
    bool integers = input->arrays.source.type != input->arrays.in.type;
    int64_t step = addend % 2 ? 2 : 1;
    int64_t choices = (((int64_t)1 << (input->bits - 1)) * (integers ? 128 : 181) >> 9) / step * 2;
    double unit = sign * input->unit * (double)step;
    uint64_t key = random_at(input->key, addend);
    if (input->bits > 32) {
        for (size_t i = 0; i < count; i++) {
            int64_t drawn = (int64_t)((double)(int64_t)(random_at(key, first + i) >> 11) * 0x1p-53 *
                                      (double)choices);
            values[i] += (double)(2 * MIN(drawn, choices - 1) + 1 - choices) * unit;
        }
        return;
    }
    for (uint64_t place = first & ~(uint64_t)1; place < first + count; place += 2) {
        uint64_t both = random_at(key, place);
        int64_t one = (int64_t)(both >> 32) * choices >> 32;
        int64_t other = (int64_t)(both & UINT32_MAX) * choices >> 32;
        if (place >= first)
            values[place - first] += (double)(2 * one + 1 - choices) * unit;
        if (place + 1 < first + count)
            values[place + 1 - first] += (double)(2 * other + 1 - choices) * unit;
    }
}

struct addend_piece {
    uint64_t addend, first;
    size_t count;
    double values[CHUNK];
};

/* Neighbouring members have at least one addend in common. */
static const double *recent_addend(const struct member *member, uint64_t addend, uint64_t first,
                                   size_t count) {
    struct addend_piece *piece = &member->recent[addend % 2];
    if (piece->addend != addend || piece->first != first || piece->count != count) {
        piece->addend = addend;
        piece->first = first;
        piece->count = count;
        memset(piece->values, 0, count * sizeof *piece->values);
        add_addend(member->input, addend, 1, first, count, piece->values);
    }
    return piece->values;
}

static void free_values(const struct member *member, uint64_t first, size_t count,
                        double *restrict values) {
    const struct input *input = member->input;
    if (member->number == PROBE_MEMBER) {
        probe_values(&input->problem, &input->arrays.in, input->key, first, count, values);
    } else if (input->form == FORM_SUMS && member->recent && count > 1) {
        struct addends addends = addends_of(member->number);
        add_doubles(recent_addend(member, addends.one, first, count),
                    recent_addend(member, addends.other, first, count), addends.sign, count,
                    values);
    } else if (input->form == FORM_SUMS) {
        struct addends addends = addends_of(member->number);
        memset(values, 0, count * sizeof *values);
        add_addend(input, member->is_addend ? member->number : addends.one, 1, first, count,
                   values);
        if (!member->is_addend)
            add_addend(input, addends.other, addends.sign, first, count, values);
    } else if (input->problem.layout & FC_OVERLAPPING) {
        shared_values(input, member->number, first, count, values);
    } else {
        uint64_t key = random_at(input->key, member->number);
        for (size_t i = 0; i < count; i++)
            values[i] = random_value(input, key, first + i);
    }
}

/* The half spectrum of a real signal is free, except in the bins that are their own mirror image
 * along a row: there, one row is the conjugate of another. */
static void make_hermitian(const struct member *member, uint64_t first, size_t count,
                           double *values) {
    const struct input *input = member->input;
    uint64_t columns = input->arrays.in.columns, length = input->problem.n[input->problem.rank - 1];
    const uint64_t tied[] = {0, 1, length, length + 1};
    for (uint64_t row = first / columns; row * columns < first + count; row++) {
        uint64_t mirror = mirror_row(&input->problem, row);
        for (size_t i = 0; mirror <= row && i < (length % 2 ? 2 : 4); i++) {
            uint64_t place = row * columns + tied[i];
            if (place < first || place >= first + count)
                continue;
            double value;
            free_values(member, mirror * columns + tied[i], 1, &value);
            values[place - first] = i % 2 == 0 ? value : mirror == row ? 0 : -value;
        }
    }
}

struct member member_open(const struct input *input, uint64_t number) {
    struct member member = {input, number, false, NULL, NULL};
    if (input->form == FORM_PRODUCTS)
        member.products = number == PROBE_MEMBER
                              ? probe_products(&input->problem, input->key)
                              : random_products(&input->problem, random_at(input->key, number));
    return member;
}

void member_close(struct member *member) {
    products_free(member->products);
}

void member_values(const struct member *member, uint64_t first, size_t count, double *values) {
    if (member->products) {
        products_read(member->products, first, count, values, NULL);
        return;
    }
    free_values(member, first, count, values);
    if (member->input->problem.kind == FC_C2R)
        make_hermitian(member, first, count, values);
}

void input_values(const struct input *input, uint64_t number, uint64_t first, size_t count,
                  double *values) {
    struct member member = member_open(input, number);
    member_values(&member, first, count, values);
    member_close(&member);
}

/* The same box of one member after another, which only in FORM_PRODUCTS have to be opened. */
struct filling {
    struct member member; /* the first */
    double gain;
    const struct box *box;
    const struct array *array;
    void *data;
    uint64_t skipped, members; /* the members of the array that come before, and those to fill */
};

/* An item is the same chunk of this many members. */
enum { GROUP_MEMBERS = 16 };

/* The member's scalars from `place` on go to the array from `to` on. */
static void fill_run(const struct filling *filling, const struct member *member, uint64_t place,
                     size_t count, uint64_t to) {
    double values[CHUNK], gain = filling->gain;
    member_values(member, place, count, values);
    for (size_t i = 0; gain != 1 && i < count; i++)
        values[i] *= gain;
    array_write(filling->array, filling->data, to, count, values);
}

static void fill_part(void *context, uint64_t first, uint64_t end, unsigned part) {
    (void)part;
    const struct filling *filling = context;
    struct addend_piece recent[2] = {0};
    struct member member = filling->member;
    member.recent = recent;
    const struct arrays *arrays = &member.input->arrays;
    uint64_t each = box_scalars(filling->box, &arrays->in), chunks = howmany(each, CHUNK);
    for (uint64_t item = first; item < end; item++) {
        uint64_t group = item / chunks * GROUP_MEMBERS, at = item % chunks * CHUNK;
        uint64_t chunk_end = MIN(at + CHUNK, each);
        for (size_t count; (count = chunk_end - at) > 0; at += count) {
            uint64_t place = box_place(filling->box, &arrays->in, at, &count);
            for (uint64_t m = group; m < MIN(group + GROUP_MEMBERS, filling->members); m++) {
                member.number = filling->member.number + m;
                fill_run(filling, &member, place, count, (filling->skipped + m) * each + at);
            }
        }
    }
}

static void fill(struct filling filling) {
    const struct input *input = filling.member.input;
    uint64_t each = box_scalars(filling.box, &input->arrays.in);
    if (input->arrays.source.type != input->arrays.in.type)
        filling.gain = copysign(1 / input->unit, filling.gain);
    parallel_for(threads_worth(usable_cpus(), filling.members * each * sizeof(double)),
                 howmany(filling.members, GROUP_MEMBERS) * howmany(each, CHUNK), fill_part,
                 &filling);
    member_close(&filling.member);
}

void input_fill_box(const struct input *input, uint64_t member, double gain, const struct box *box,
                    const struct array *array, void *data) {
    fill((struct filling){member_open(input, member), gain, box, array, data, 0, 1});
}

static void clear_gaps(const struct input *input, uint64_t members, char *source) {
    const struct array *array = &input->arrays.source;
    uint64_t size = scalar_bytes(array->type);
    if (!input->problem.layout)
        for (uint64_t row = 0; array->pitch > array->columns && row < members * array->rows; row++)
            memset(source + (row * array->pitch + array->columns) * size, 0,
                   (array->pitch - array->columns) * size);
    else if (members == input->problem.batch &&
             (input->problem.layout & FC_OVERLAPPING ||
              steps_scalars(&array->steps) * size < input->arrays.source_bytes))
        memset(source, 0, input->arrays.source_bytes);
}

void input_fill(const struct input *input, uint64_t first_member, uint64_t members, double gain,
                void *source) {
    const struct array *array = &input->arrays.source;
    uint64_t together = input->form == FORM_PRODUCTS ? 1 : members;
    clear_gaps(input, members, source);
    for (uint64_t done = 0; done < members; done += together)
        fill((struct filling){member_open(input, first_member + done), gain, NULL, array, source,
                              done, together});
}

struct negating {
    uint64_t type;
    void *source;
};

static void negate_part(void *context, uint64_t first, uint64_t end, unsigned part) {
    (void)part;
    const struct negating *negating = context;
    scalars_negate(negating->type, negating->source, first, end);
}

void input_negate(const struct input *input, void *source) {
    const struct arrays *arrays = &input->arrays;
    parallel_for(threads_worth(usable_cpus(), arrays->source_bytes),
                 arrays->source_bytes / scalar_bytes(arrays->source.type), negate_part,
                 &(struct negating){arrays->source.type, source});
}
