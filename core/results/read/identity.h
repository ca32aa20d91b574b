/* What a row says about who measured it, and when. */
#ifndef RESULTS_READ_IDENTITY_H
#define RESULTS_READ_IDENTITY_H

#include "base/index.h"
#include "csv/row.h"

/* The cell `options` without the one that has this key, for the caller to free. */
char *options_without(const char *options, const char *key);

/* Adds the label, the software and the kind of hardware. A change in them makes another series. */
void key_add_identity(struct key *key, const struct row *row);

/* Whether someone else gave the figure, or failed to. */
bool row_is_claim(const struct row *row);
bool row_is_sharded(const struct row *row);
/* A worker that died before it opened its device could not say what it was. */
bool row_is_anonymous(const struct row *row);

/* Puts rows in the order in which they were measured, as far as they tell. */
struct moment {
    char date[24];
    uint64_t sweep_row;
};
struct moment moment_of(const struct row *row);
int compare_moments(const struct moment *a, const struct moment *b);
/* Returns whether `other` was the earlier. */
bool keep_earlier(struct moment *kept, struct moment other);

#endif
