#include "verify/reference.h"

#include "base/memory.h"
#include "base/parallel.h"
#include "system/resources.h"
#include "verify/oracle_double.h"
#include "verify/oracle_long.h"

#include <math.h>
#include <stdlib.h>
#include <sys/mman.h>

/* Past this, mapping fresh memory takes longer than computing the answers again. */
#define MOST_KEPT_BYTES 0x1p32

const struct oracle *oracle_for(uint64_t type) {
    return type == FC_F64 ? &oracle_in_long_double : &oracle_in_double;
}

double reference_least_bytes(const struct fc_problem *problem) {
    double numbers = (double)problem_points(problem) + 2 * (double)oracle_scratch(problem);
    return numbers * (double)oracle_for(problem->type)->complex_bytes + 0x1p20;
}

/* Faulting in small pages would take a third as long as the transforms. */
static void *allocate_slots(uint64_t bytes) {
    enum { HUGE_PAGE = 2 << 20 };
    void *slots;
    if (posix_memalign(&slots, bytes < HUGE_PAGE ? 64 : HUGE_PAGE, bytes) != 0)
        return NULL;
    madvise(slots, bytes / HUGE_PAGE * HUGE_PAGE, MADV_HUGEPAGE);
    return slots;
}

struct reference *reference_create(const struct input *input, unsigned lanes, double spare_bytes) {
    struct reference *reference = allocate(1, sizeof *reference);
    const struct oracle *oracle = oracle_for(input->problem.type);
    uint64_t members = lanes * input->problem.batch;
    reference->input = *input;
    reference->oracle = oracle;
    reference->slot_bytes = problem_points(&input->problem) * oracle->complex_bytes;
    reference->scratch_bytes = oracle_scratch(&input->problem) * oracle->complex_bytes;

    double share = fmax(spare_bytes, 0) / 2;
    double affordable = 1 + share / (double)(reference->slot_bytes + reference->scratch_bytes);
    unsigned useful = threads_worth(usable_cpus(), input->problem.batch * reference->slot_bytes);
    reference->threads = (unsigned)fmin(fmin(useful, (double)input->problem.batch), affordable);
    double spare_slots = fmin(share, MOST_KEPT_BYTES) / (double)(reference->slot_bytes + 1);
    if ((double)(members - 1) <= spare_slots)
        reference->known = allocate(members + 1, sizeof *reference->known);
    bool probe_fits = (double)members <= spare_slots;
    reference->probe_slot = probe_fits ? members : 0;

    uint64_t slots = reference->known ? members + probe_fits : reference->threads;
    reference->bytes = (double)slots * (double)reference->slot_bytes +
                       (reference->threads + 1) * (double)reference->scratch_bytes + 0x1p20;
    reference->slots = allocate_slots(slots * reference->slot_bytes);
    reference->scratch = calloc(reference->threads, reference->scratch_bytes + 1);
    reference->tables = oracle->create(input);
    if (reference->slots && reference->scratch && reference->tables)
        return reference;
    reference_destroy(reference);
    return NULL;
}

void reference_destroy(struct reference *reference) {
    if (!reference)
        return;
    reference->oracle->destroy(reference->tables);
    free(reference->slots);
    free(reference->scratch);
    free(reference->known);
    free(reference);
}

const void *reference_member(struct reference *reference, uint64_t member, unsigned thread) {
    uint64_t place = !reference->known        ? thread
                     : member == PROBE_MEMBER ? reference->probe_slot
                                              : member;
    bool borrowed = member == PROBE_MEMBER && !reference->probe_slot;
    char *slot = reference->slots + place * reference->slot_bytes;
    if (reference->known && reference->known[place] && !borrowed)
        return slot;
    char *scratch = reference->scratch + thread * reference->scratch_bytes;
    if (!reference->oracle->compute(reference->tables, member, slot, scratch, member == 0))
        reference->disagrees = true;
    if (reference->known)
        reference->known[place] = !borrowed;
    return slot;
}
