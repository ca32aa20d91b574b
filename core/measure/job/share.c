#include "measure/job/share.h"

#include "base/hash.h"
#include "measure/job/pipeline.h"
#include "measure/plugin/peers.h"
#include "sweep/layouts.h"
#include "system/system.h"

#include <math.h>
#include <string.h>
#include <sys/param.h>

/* What the checks that compare or alter a buffer look at. */
enum { SAMPLE_BYTES = 4 << 20, SAMPLE_COPIES = 3, LEAST_BYTES = 64 };

static struct {
    struct fc_share given;
    struct input whole;
    struct part {
        struct box box;
        struct array array; /* in the order of the problem's axes */
        struct array rows;  /* in the order of the buffer */
        uint64_t bytes;
    } in, out;
    uint64_t member;
    double gain;
} share;

static struct fc_box whole_box(const struct fc_problem *problem, enum side side) {
    struct fc_box box = {.count = {1, 1, 1}, .order = {0, 1, 2}};
    for (uint64_t d = 0; d < problem->rank; d++)
        box.count[d] = side_length(problem, side, d);
    return box;
}

static bool is_empty(const struct fc_box *box, uint64_t rank) {
    return !box->count[0] || !box->count[1] || (rank == 3 && !box->count[2]);
}

static bool is_sound(const struct fc_problem *problem, enum side side, const struct fc_box *box) {
    const char *name = side == SIDE_IN ? "input" : "output";
    unsigned axes = 0;
    for (uint64_t d = 0; d < problem->rank; d++) {
        uint64_t length = side_length(problem, side, d);
        if (box->count[d] > length || (box->count[d] && box->first[d] > length - box->count[d]))
            return REFUSE(STATUS_FAILED, "its box of the %s reaches outside the array", name);
        axes |= box->order[d] < problem->rank ? 1u << box->order[d] : 0;
    }
    if (axes + 1 != 1u << problem->rank)
        return REFUSE(STATUS_FAILED, "the order of its %s does not have each axis once", name);
    return !box->pitch || box->pitch >= box->count[box->order[problem->rank - 1]] ||
           REFUSE(STATUS_FAILED, "the pitch of its %s is shorter than a row", name);
}

/* The halved axis has other lengths on the two sides. */
static bool is_natural(const struct fc_problem *problem) {
    const struct fc_box *in = &share.given.in, *out = &share.given.out;
    bool natural = true, empty = is_empty(in, problem->rank) && is_empty(out, problem->rank);
    for (uint64_t d = 0; d < problem->rank; d++)
        natural &= in->order[d] == d && out->order[d] == d &&
                   (side_length(problem, SIDE_IN, d) != side_length(problem, SIDE_OUT, d) ||
                    (in->first[d] == out->first[d] && in->count[d] == out->count[d]));
    return natural || empty ||
           REFUSE(STATUS_WRONG, "it leaves the data in another order or division, which only "
                                "--layout transposed allows");
}

/* Each place along an axis has a random weight, and an element the product of its three. This is
 * the sum over a box, modulo 2^64, with each weight the difference of two random numbers. */
static uint64_t weight_of(const struct fc_box *box, uint64_t rank) {
    uint64_t weight = 1;
    for (uint64_t d = 0; d < rank; d++)
        weight *= random_at(d, box->first[d] + box->count[d]) - random_at(d, box->first[d]);
    return weight;
}

/* An element that no box has would never be judged. Doubles add halves of a weight exactly. */
static bool cover_once(const struct fc_problem *problem, enum side side, const struct fc_box *box) {
    struct fc_box whole = whole_box(problem, side);
    uint64_t own = weight_of(box, problem->rank);
    uint64_t all = (uint64_t)peers_sum((double)(own >> 32), false) << 32;
    all += (uint64_t)peers_sum((double)(own & UINT32_MAX), false);
    return all == weight_of(&whole, problem->rank) ||
           REFUSE(STATUS_WRONG, "the ranks' boxes do not cover the %s exactly once",
                  side == SIDE_IN ? "input" : "output");
}

static struct part part_of(const struct fc_problem *problem, enum side side,
                           const struct fc_box *given) {
    uint64_t rank = problem->rank, width = side_is_real(problem, side) ? 1 : 2;
    uint64_t fastest = given->count[given->order[rank - 1]], stride = width, rows = 1;
    uint64_t pitch = width * MAX(given->pitch, fastest);
    struct part part = {.box.count = {1, 1, 1}};
    struct steps steps = {{1, 1, 1, 1, 1}, .imaginary = width - 1};
    bool reordered = false;
    for (uint64_t place = rank; place-- > 0;) {
        uint64_t axis = given->order[place], d = 3 - rank + axis;
        part.box.first[d] = given->first[axis];
        part.box.count[d] = steps.count[STEP_FIRST + d] = given->count[axis];
        steps.stride[STEP_FIRST + d] = stride;
        stride = place + 1 == rank ? pitch : stride * given->count[axis];
        rows *= place + 1 == rank ? 1 : given->count[axis];
        reordered |= axis != place;
    }
    part.rows = (struct array){problem->type, fastest ? rows : 0, width * fastest, .pitch = pitch};
    part.array = part.rows;
    part.array.steps = steps;
    part.array.scattered = reordered;
    part.bytes = MAX(MAX(stride * scalar_bytes(problem->type), given->bytes), LEAST_BYTES);
    return part;
}

static void narrow_arrays(const struct fc_problem *problem, struct arrays *arrays) {
    uint64_t most = SAMPLE_BYTES / scalar_bytes(problem->type);
    if (problem->in_place)
        share.in.bytes = share.out.bytes = MAX(share.in.bytes, share.out.bytes);
    arrays->in = arrays->source = share.in.rows;
    arrays->out = arrays->answer = share.out.rows;
    arrays->in_bytes = arrays->in_used_bytes = share.in.bytes;
    arrays->out_bytes = arrays->out_used_bytes = share.out.bytes;
    arrays->source_bytes = MIN(share.in.bytes, SAMPLE_BYTES);
    struct array *answer = &arrays->answer;
    answer->columns = answer->rows ? MIN(answer->columns, most) : 0;
    answer->pitch = MAX(MIN(answer->pitch, most), 1);
    answer->rows = MIN(answer->rows, most / answer->pitch);
    arrays->answer_bytes = arrays->result_bytes =
        MAX(answer->rows * answer->pitch * scalar_bytes(problem->type), LEAST_BYTES);
}

static bool fits_on_node(const struct job *job) {
    const struct arrays *arrays = &job->input.arrays;
    double spare = spare_memory(), own = reference_least_bytes(&share.whole);
    own += (double)(arrays->in_bytes + (job->input.problem.in_place ? 0 : arrays->out_bytes) +
                    SAMPLE_COPIES * MAX(arrays->source_bytes, arrays->answer_bytes));
    double needed = peers_sum(own, true);
    return job->lanes->in || needed <= spare ||
           REFUSE(STATUS_NO_MEMORY, "the ranks on its node need %.3g GB, and %.3g is free",
                  needed * 1e-9, fmax(spare, 0) * 1e-9);
}

bool share_take(struct job *job) {
    const struct fc_problem *problem = &job->input.problem;
    struct fc_problem planned = problem_for_plugin(problem);
    struct fc_share *given = job->share = &share.given;
    job->input.form = FORM_PRODUCTS;
    share.whole = job->input;
    *given = peers.place;
    given->in = whole_box(problem, SIDE_IN);
    given->out = whole_box(problem, SIDE_OUT);
    if (!peers_agree(IN_PHASE(PHASE_PLAN, plugin.backend.distribute(&planned, given)) &&
                     is_sound(problem, SIDE_IN, &given->in) &&
                     is_sound(problem, SIDE_OUT, &given->out) &&
                     (planned.transposed || is_natural(problem))) ||
        !peers_agree(cover_once(problem, SIDE_IN, &given->in) &&
                     cover_once(problem, SIDE_OUT, &given->out)))
        return false;
    share.in = part_of(problem, SIDE_IN, &given->in);
    share.out = part_of(problem, SIDE_OUT, &given->out);
    narrow_arrays(problem, &job->input.arrays);
    return peers_agree(fits_on_node(job));
}

void share_fill(const struct job *job, uint64_t member, double gain) {
    share.member = member;
    share.gain = gain;
    share_refill(job);
}

void share_negate_refills(void) {
    share.gain = -share.gain;
}

/* The padding may hold poison, and in place it becomes data. */
void share_refill(const struct job *job) {
    const struct array *rows = &share.in.rows;
    uint64_t size = scalar_bytes(rows->type), used = rows->rows * rows->pitch * size;
    char *in = job->lanes->in;
    for (uint64_t row = 0; rows->pitch > rows->columns && row < rows->rows; row++)
        memset(in + (row * rows->pitch + rows->columns) * size, 0,
               (rows->pitch - rows->columns) * size);
    memset(in + used, 0, share.in.bytes - used);
    if (rows->rows)
        input_fill_box(&share.whole, share.member, share.gain, &share.in.box, &share.in.array, in);
}

/* What is not a number would be lost in a maximum. */
static double or_infinity(double value) {
    return isnan(value) ? INFINITY : value;
}

static struct joint_norms join_all(struct norms own) {
    double sums[] = {own.energy, or_infinity(own.error_energy), own.error_along};
    double error = isfinite(own.error_energy) ? own.error_peak : INFINITY;
    double peaks[] = {own.peak, error};
    peers.group->combine(FC_SUM, sums, 3);
    peers.group->combine(FC_MAX, peaks, 2);
    double worst = -peers_most(error == peaks[1] ? -(double)peers.place.process : -INFINITY);
    return (struct joint_norms){{sums[0], 0, peaks[0], sums[1], peaks[1], sums[2]},
                                (uint64_t)worst};
}

bool share_judge(const struct job *job, uint64_t member, double sign, struct joint_norms *found) {
    const struct fc_problem *problem = &share.whole.problem;
    double divisor = is_scaled(problem, &job->planning.flags) ? problem_divisor(problem) : 1;
    void *output;
    if (!IN_PHASE(STAGE_DOWNLOAD, lane_output(job->lanes, false, &output)))
        return false;
    struct reference *reference = reference_create(&share.whole, 1, 0);
    struct answer answer = reference_answer(reference, member, 0);
    struct norms own = share.out.rows.rows ? measure_box(&answer, sign * divisor, &share.out.box,
                                                         &share.out.array, output)
                                           : (struct norms){0};
    bool sound = !reference->disagrees;
    reference_destroy(reference);
    *found = join_all(own);
    return sound || REFUSE(STATUS_FAILED, "the oracle disagrees with its own direct sums");
}
