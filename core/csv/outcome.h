/* A row's status and flags. These tables drive the CSV, the notes and docs/columns.md. */
#ifndef CSV_OUTCOME_H
#define CSV_OUTCOME_H

#include <stdbool.h>
#include <stddef.h>

/* The status, its word, whether it makes the program exit with 1, and its meaning. */
/* clang-format off */
#define STATUSES(X) \
X(OK, "ok", false, "Verified before and after timing") \
X(WRONG, "wrong", true, "The output failed verification, or the library wrote past a buffer") \
X(IMPLAUSIBLE, "implausible", true, "The time cannot be true") \
X(UNSUPPORTED, "unsupported", false, "The library or the device cannot do this") \
X(NO_MEMORY, "no-memory", false, "It does not fit") \
X(FAILED, "failed", true, "The library reported an error") \
X(CRASHED, "crashed", true, "The worker died") \
X(TIMEOUT, "timeout", true, "The worker gave no answer within `--timeout`") \
X(SKIPPED, "skipped", false, "It would take unreasonably long, or the backend was given up") \
X(PUBLISHED, "published", false, "Someone else's figure")

/* The flag, its word, its meaning, and what a reader of the time should beware of, or NULL. */
#define ROW_FLAGS(X) \
X(PLAN_LIMITED, "plan-limited", "A time limit cut planning short", \
  "the planner was stopped early, so a faster plan may exist") \
X(WISDOM, "wisdom", "The plan came from a file", \
  "the plan came from a file, so plan_us leaves out the search") \
X(PLAN_SHARED, "plan-shared", "The search built on that for another batch of this size, so `plan_us` is only what it added", \
  NULL) \
X(ADAPTED, "adapted", "The data is copied or repacked on the clock, because the library cannot take this layout", \
  "the time includes repacking for the library") \
X(PROMOTED, "promoted", "The library computes in a higher precision than was asked", \
  "the library computed in a higher precision than was asked") \
X(ZEROS, "zeros", "Timed on zeros, because random data would not stay finite", \
  "the timed data was zeros, which may be faster than real data") \
X(ONE_ROUND, "one-round", "A cold row with several lanes that is one batch on each, not a steady state", \
  "the time is one batch on each lane, not a steady state") \
X(FELL_BEHIND, "fell-behind", "The stream was cut short, because it was still behind well after the last batch fell due", \
  "it fell so far behind --rate that its stream was cut short") \
X(BUSY, "busy", "Something else was using the CPU or the card", \
  "other programs were using the machine, so the time may be too long") \
X(THROTTLED, "throttled", "Clocks were lowered, or a quota was met", \
  "the clocks were lowered, so the time may be too long") \
X(NOISY, "noisy", "Its interval is unusually wide, or is too wide to tell it from a rival", \
  "the time varied unusually, or too much to tell it from a rival's") \
X(FUSED, "fused", "The plugin did the transform and other stages in one step", \
  "the transform and other stages ran as one step, so they have no times of their own") \
X(STALLS, "stalls", "Stalls of its own recur, so a program gets `time_mean_us` and not `time_us`", \
  "it stalls again and again, so its mean time counts and not its median") \
X(SCALED, "scaled", "The library divides its result by the size of the transform, and the time includes that", \
  NULL) \
X(REORDERED, "reordered", "The library left its result in another order in memory than the layout says, which is not timed as a copy", \
  "the library left its result in another order in memory") \
X(OVERSUBSCRIBED, "oversubscribed", "Its ranks had too few cores, or one card stood for several", \
  "ranks shared cores, or one card stood for several, so the time means nothing")
/* clang-format on */

#define STATUS_ID(id, ...) STATUS_##id,
enum status { STATUSES(STATUS_ID) STATUS_COUNT };
extern const char *const status_names[STATUS_COUNT + 1]; /* ends with NULL */

/* STATUS_COUNT if it is no word of ours. */
enum status status_named(const char *word);

bool status_has_time(enum status status);

/* Whether a status makes the program exit with 1. */
bool status_is_finding(enum status status);

#define ROW_FLAG_ID(id, ...) ROW_FLAG_##id,
enum row_flag { ROW_FLAGS(ROW_FLAG_ID) ROW_FLAG_COUNT };

struct row_flag_info {
    const char *name, *caution;
};
extern const struct row_flag_info row_flag_infos[ROW_FLAG_COUNT];

/* ROW_FLAG_COUNT if these bytes are no word of ours. */
enum row_flag row_flag_named(const char *word, size_t bytes);

/* Starts zeroed. */
struct row_flags {
    unsigned known;   /* a bit for each */
    char others[128]; /* a plugin's own words, separated by spaces */
};

void flags_set(struct row_flags *flags, enum row_flag flag);
/* Takes words that are separated by spaces. */
void flags_add_words(struct row_flags *flags, const char *words);
void flags_join(struct row_flags *flags, const struct row_flags *more);
void flags_write(const struct row_flags *flags, char *to, size_t capacity);

#endif
