#include "verify/reference.h"

#include "base/memory.h"
#include "system/parallel.h"
#include "system/system.h"
#include "verify/all_pass.h"
#include "verify/oracle_double.h"
#include "verify/oracle_pairs.h"
#include "verify/pairs.h"

#include <math.h>
#include <stdlib.h>
#include <sys/param.h>

/* Past this, mapping fresh memory takes longer than computing the answers again. */
#define MOST_KEPT_BYTES 0x1p32

static const struct oracle *oracle_for(uint64_t type) {
    return type == FC_F64 ? &oracle_in_pairs : &oracle_in_double;
}

double reference_least_bytes(const struct input *input) {
    const struct fc_problem *problem = &input->problem;
    if (input->form == FORM_PRODUCTS)
        return 1024 * (double)(problem->n[0] + problem->n[1] + problem->n[2]);
    double numbers = (double)problem_points(problem) + 2 * (double)oracle_scratch(problem);
    return numbers * (double)oracle_for(problem->type)->complex_bytes + 0x1p20;
}

/* Faulting in small pages would take a third as long as the transforms. */
static void *allocate_slots(uint64_t bytes) {
    enum { HUGE_PAGE = 2 << 20 };
    void *slots;
    if (posix_memalign(&slots, bytes < HUGE_PAGE ? 64 : HUGE_PAGE, bytes) != 0)
        return NULL;
    prefer_huge_pages(slots, bytes / HUGE_PAGE * HUGE_PAGE);
    return slots;
}

static bool make_slots(struct reference *reference, unsigned lanes, double spare_bytes) {
    const struct fc_problem *problem = &reference->input.problem;
    const struct oracle *oracle = reference->oracle;
    reference->slot_bytes = problem_points(problem) * oracle->complex_bytes;
    reference->scratch_bytes = oracle_scratch(problem) * oracle->complex_bytes;

    double share = fmax(spare_bytes, 0) / 2;
    double affordable = 1 + share / (double)(reference->slot_bytes + reference->scratch_bytes);
    unsigned useful = threads_worth(usable_cpus(), problem->batch * reference->slot_bytes);
    reference->threads = (unsigned)fmin(fmin(useful, (double)problem->batch), affordable);
    bool sums = reference->input.form == FORM_SUMS;
    uint64_t kept = sums ? addend_count(lanes * problem->batch) : lanes * problem->batch;
    double spare_slots = fmin(share, MOST_KEPT_BYTES) / (double)(reference->slot_bytes + 1);
    if ((double)(kept - 1) <= spare_slots)
        reference->known = allocate(kept + 1, sizeof *reference->known);
    reference->has_addends = sums && reference->known;
    bool probe_fits = (double)kept <= spare_slots;
    reference->probe_slot = probe_fits ? kept : 0;

    uint64_t slots = reference->known ? kept + probe_fits : reference->threads;
    reference->bytes = (double)slots * (double)reference->slot_bytes +
                       (reference->threads + 1) * (double)reference->scratch_bytes + 0x1p20;
    reference->slots = allocate_slots(slots * reference->slot_bytes);
    reference->scratch = calloc(reference->threads, reference->scratch_bytes + 1);
    reference->tables = oracle->create(problem);
    return reference->slots && reference->scratch && reference->tables;
}

struct reference *reference_create(const struct input *input, unsigned lanes, double spare_bytes) {
    struct reference *reference = allocate(1, sizeof *reference);
    reference->input = *input;
    reference->oracle = oracle_for(input->problem.type);
    reference->threads = 1;
    reference->bytes = reference_least_bytes(input);
    if (input->form == FORM_PRODUCTS || make_slots(reference, lanes, spare_bytes))
        return reference;
    reference_destroy(reference);
    return NULL;
}

void reference_destroy(struct reference *reference) {
    if (!reference)
        return;
    reference->oracle->destroy(reference->tables);
    products_free(reference->products);
    free(reference->slots);
    free(reference->scratch);
    free(reference->known);
    free(reference);
}

static void signal_values(const void *member, uint64_t first, size_t count, double *values) {
    member_values(member, first, count, values);
}

static void signal_filter(const void *member, uint64_t row, uint64_t column, double bin[2]) {
    filter_bin(((const struct member *)member)->input, row, column, bin);
}

/* `number` is that of an addend, if those are what is kept. */
static const void *slot_of(struct reference *reference, uint64_t number, unsigned thread) {
    bool is_probe = number == PROBE_MEMBER, borrowed = is_probe && !reference->probe_slot;
    uint64_t place = !reference->known ? thread : is_probe ? reference->probe_slot : number;
    char *slot = reference->slots + place * reference->slot_bytes;
    if (reference->known && reference->known[place] && !borrowed)
        return slot;
    struct member member = {&reference->input, number, reference->has_addends, NULL, NULL};
    struct signal signal = {&member, signal_values,
                            reference->input.arrays.filter_bytes ? signal_filter : NULL};
    char *scratch = reference->scratch + thread * reference->scratch_bytes;
    if (!reference->oracle->compute(reference->tables, &signal, slot, scratch, number == 0))
        reference->disagrees = true;
    if (reference->known)
        reference->known[place] = !borrowed;
    return slot;
}

static void compute_addends(void *reference, uint64_t first, uint64_t end, unsigned part) {
    for (uint64_t addend = first; addend < end; addend++)
        slot_of(reference, addend, part);
}

void reference_prepare(struct reference *reference, uint64_t members) {
    if (reference->has_addends)
        parallel_for(reference->threads, addend_count(members), compute_addends, reference);
}

struct answer reference_answer(struct reference *reference, uint64_t member, unsigned thread) {
    struct answer answer = {.reference = reference};
    if (reference->input.form == FORM_PRODUCTS) {
        products_free(reference->products);
        reference->products = member_open(&reference->input, member).products;
        if (!products_transform(reference->products))
            reference->disagrees = true;
    } else if (reference->has_addends && member != PROBE_MEMBER) {
        struct addends addends = addends_of(member);
        answer.slot = slot_of(reference, addends.one, thread);
        answer.other_slot = slot_of(reference, addends.other, thread);
        answer.other_sign = addends.sign;
    } else {
        answer.slot = slot_of(reference, member, thread);
    }
    return answer;
}

/* Each scalar of a slot is its high part and then its low. */
static struct pair two_scalars(const double *slot, size_t first, size_t second) {
    return (struct pair){{slot[2 * first], slot[2 * second]},
                         {slot[2 * first + 1], slot[2 * second + 1]}};
}

static void add_pairs(const double *one, const double *other, double sign, size_t count,
                      double *high, double *low) {
    for (size_t i = 0; i < count; i += 2) {
        size_t next = MIN(i + 1, count - 1);
        struct pair a = two_scalars(one, i, next), b = two_scalars(other, i, next);
        struct pair sum = pair_plus(a, (struct pair){sign * b.high, sign * b.low});
        high[i] = sum.high[0];
        low[i] = sum.low[0];
        high[next] = sum.high[1];
        low[next] = sum.low[1];
    }
}

void answer_read(const struct answer *answer, uint64_t first, size_t count, double *high,
                 double *low) {
    const struct reference *reference = answer->reference;
    const double *one = answer->slot, *other = answer->other_slot;
    bool in_pairs = reference->oracle == &oracle_in_pairs;
    if (one && !other) {
        oracle_read(reference->oracle, one, first, count, high, low);
        return;
    }
    if (!in_pairs)
        memset(low, 0, count * sizeof *low);
    if (!one)
        products_read(reference->products, first, count, high, in_pairs ? low : NULL);
    else if (in_pairs)
        add_pairs(one + 2 * first, other + 2 * first, answer->other_sign, count, high, low);
    else
        add_doubles(one + first, other + first, answer->other_sign, count, high);
}
