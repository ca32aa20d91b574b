/* Which series --baseline names, and which of them each other series is set against. */
#ifndef COMPARE_BASELINE_H
#define COMPARE_BASELINE_H

#include "results/series/results.h"

/* By series. Starts zeroed, which means that no baseline was chosen. */
struct baselines {
    bool *is_baseline;
    size_t *baseline_of; /* or NOT_FOUND */
};

/* Fails if two runs outside the baseline gave one backend a case that the baseline lacks: one of
 * them is probably more of the baseline. */
bool check_baseline_is_whole(const struct baselines *baselines, const struct results *results,
                             struct error *error);

/* The baselines are the series of baseline files, and those that have one of the names. Free them
 * whatever the outcome. */
bool baselines_choose(struct baselines *baselines, const struct results *results,
                      char *const *names, size_t name_count, bool gate, struct error *error);
/* For a gate on one run. */
bool baselines_choose_first_entry(struct baselines *baselines, const struct results *results,
                                  struct error *error);

/* Whether the word is the whole of a name, label, backend or entry. */
bool names_a_series(const struct results *results, const char *word);
void baselines_free(struct baselines *baselines);

#endif
