/* fftcompare run: measure a sweep of sizes and batches on each backend. */
#ifndef CLI_RUN_H
#define CLI_RUN_H

#include "cli/contest.h"
#include "cli/flags.h"

/* Runs with those of another command's flags that `run` has too. Returns the exit status. */
int run_contest(const struct flag *own_flags, const struct arguments *arguments,
                const struct contest *contest);

#endif
