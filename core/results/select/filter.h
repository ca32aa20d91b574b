/* Which rows --where and --claims let through. */
#ifndef RESULTS_SELECT_FILTER_H
#define RESULTS_SELECT_FILTER_H

#include "base/error.h"
#include "csv/row.h"

/* Starts zeroed. Free it whatever the outcome. */
struct filter {
    struct demand *demands;
    size_t count, passed;
};

/* Either list may be NULL. */
bool filter_read(struct filter *filter, const char *where, const char *claims, struct error *error);
bool filter_passes(struct filter *filter, const struct row *row);
/* For a row that has only some of its cells: whether those allow it. */
bool filter_could_pass(struct filter *filter, const struct row *row);
/* After the last row: fails if rows were asked for that were not there. */
bool filter_was_met(const struct filter *filter, struct error *error);
void filter_free(struct filter *filter);

#endif
