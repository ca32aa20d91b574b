/* The right answers for one problem. What the oracle computes is kept for all backends if it fits,
 * and otherwise computed afresh, member by member. */
#ifndef VERIFY_REFERENCE_H
#define VERIFY_REFERENCE_H

#include "verify/input.h"
#include "verify/oracle.h"

#include <stdatomic.h>

struct reference {
    struct input input;
    const struct oracle *oracle;
    void *tables;
    unsigned threads; /* that may ask for answers at once */
    uint64_t slot_bytes, scratch_bytes;
    double bytes; /* about all that it takes */
    char *slots, *scratch;
    bool *known;      /* by slot; NULL if answers are not kept, and then each thread has one slot */
    bool has_addends; /* it is their answers that are kept, and not the members' */
    uint64_t probe_slot;       /* the one past the others, or 0 if it has to borrow the first */
    struct products *products; /* in FORM_PRODUCTS the latest answer, and there are no slots */
    atomic_bool disagrees;     /* with its own direct sums */
};

/* The least memory that a reference can work in. */
double reference_least_bytes(const struct input *input);

/* Takes up to `spare_bytes` more than that. NULL if memory is short. */
struct reference *reference_create(const struct input *input, unsigned lanes, double spare_bytes);
void reference_destroy(struct reference *reference);

/* Call before several threads ask for members below this number. */
void reference_prepare(struct reference *reference, uint64_t members);

/* One member's right output. It lasts until the same thread asks for another. */
struct answer {
    const struct reference *reference;
    const void *slot, *other_slot; /* the second is added, if there is one */
    double other_sign;
};
struct answer reference_answer(struct reference *reference, uint64_t member, unsigned thread);

/* Scalars without padding, each as the sum of two doubles. Complex numbers must be asked for whole.
 */
void answer_read(const struct answer *answer, uint64_t first, size_t count, double *high,
                 double *low);

#endif
