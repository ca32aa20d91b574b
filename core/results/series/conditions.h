/* What a row says about its case, apart from the batch. Equal ones are shared, and then ranked. */
#ifndef RESULTS_SERIES_CONDITIONS_H
#define RESULTS_SERIES_CONDITIONS_H

#include "base/index.h"
#include "csv/row.h"

/* The conditions are the axes that are not of the shape. These step through them by role, so the
 * I/O case comes last, and end at AXIS_COUNT. */
enum axis first_condition(void);
enum axis next_condition(enum axis axis);

struct conditions {
    const char
        *value[AXIS_COUNT];  /* "" if it is not stated or does not apply; NULL for the shape */
    size_t order, operation; /* ranks; an operation is all but the I/O case */
    bool stated;             /* nothing is missing */
    bool resident, transfers;
};

struct size {
    const char *text; /* "" if it is not stated; then the numbers are 0 */
    uint64_t points, rank, n[3];
    size_t order;
};

/* Starts zeroed. */
struct catalogue {
    struct index condition_keys, size_keys;
    struct conditions **conditions;
    struct size **sizes;
    struct key key;
};

const struct conditions *catalogue_conditions(struct catalogue *catalogue, const struct row *row);
const struct size *catalogue_size(struct catalogue *catalogue, const struct row *row);
/* Gives the ranks, after the last row. */
void catalogue_rank(struct catalogue *catalogue);
void catalogue_free(struct catalogue *catalogue);

bool is_transposed(const struct conditions *conditions);
/* Whether the value goes without saying. */
bool condition_is_usual(const struct conditions *conditions, enum axis condition);
/* Whether the condition applies, and the row does not give it. */
bool condition_is_missing(const struct conditions *conditions, enum axis condition);

/* Whether the transform worked in the host's memory, so that it needs no transfers. */
bool row_is_on_host(const struct row *row);

#endif
