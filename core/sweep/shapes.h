/* The items of a size list: sizes, ranges of lengths, and FFTW bench strings. Each may go on to fix
 * other axes of its problem, as in 1024:batch=16:kind=r2c, and say how often it runs. */
#ifndef SWEEP_SHAPES_H
#define SWEEP_SHAPES_H

#include "sweep/axes.h"
#include "sweep/guru.h"
#include "sweep/layouts.h"
#include "sweep/sizes.h"

enum { MAX_ITEM_BYTES = 512 }; /* holds any that is valid */

struct shape {
    struct fc_problem problem;    /* a batch of 0 is left to the sweep's lists */
    bool fixed[AXIS_COUNT];       /* so is any other axis that the item does not fix */
    struct range first_dimension; /* one value, unless the item was a range */
    struct layout_spec layout;
    struct array_shape array; /* if it has axes= or order=, which fix the batch and the layout */
    uint64_t ranks;           /* that it is to run on, or 0 if it leaves that to --ranks */
    uint64_t calls;           /* its weight in a total, or 0 */
};

enum { MAX_RANKS = 1 << 21 };
bool parse_ranks(const char *text, uint64_t *ranks, struct error *error);

bool parse_shape(const char *text, struct shape *shape, struct error *error);

/* Some items of a list are valid, but may not mean what was meant. For the first of each sort, says
 * what it does mean, and how to write the other thing. */
void note_likely_mistakes(enum axis axis, const char *list);

#endif
