#include "measure/job/race.h"

#include "base/clock.h"
#include "csv/statistics.h"
#include "measure/plugin/plugin.h"
#include "system/system.h"

#include <stdlib.h>

enum { FEWEST_ROUNDS = 3, MOST_ROUNDS = 9, MOST_COUNT = 1 << 20 };
#define SAMPLE_SECONDS 0.5e-3
#define RACE_SECONDS 0.05
/* Two rounds with a win by this factor settle it. */
#define PLAIN_WIN 1.5

static bool run(const struct runner *runner, uint64_t count, double *seconds) {
    int64_t start = clock_now();
    bool ran = IN_PHASE(STAGE_EXECUTE, plugin.backend.execute(runner->plan, count));
    *seconds = seconds_since(start) / (double)count;
    return ran;
}

bool runner_warm_up(struct runner *runner) {
    if (!run(runner, 1, &runner->first_seconds))
        return false;
    threads_spread();
    for (runner->count = 1; run(runner, runner->count, &runner->seconds); runner->count *= 2)
        if (runner->seconds * (double)runner->count >= SAMPLE_SECONDS ||
            runner->count == MOST_COUNT)
            return true;
    return false;
}

/* The rival has left the data in other cores' caches, and this plan's threads may be asleep. */
static bool sample(const struct runner *runner, double *seconds) {
    if (!run(runner, 1, seconds))
        return false;
    threads_spread();
    return (runner->count < 2 || run(runner, runner->count / 2, seconds)) &&
           run(runner, runner->count, seconds);
}

bool race(struct runner *one, struct runner *other) {
    double seconds[2][MOST_ROUNDS];
    size_t rounds = 0;
    int wins = 0;
    for (int64_t start = clock_now();
         abs(wins) < 2 &&
         rounds < (seconds_since(start) < RACE_SECONDS ? MOST_ROUNDS : FEWEST_ROUNDS);
         rounds++) {
        if (!sample(one, &seconds[0][rounds]) || !sample(other, &seconds[1][rounds]))
            return false;
        double ratio = seconds[0][rounds] / seconds[1][rounds];
        wins += (ratio > PLAIN_WIN) - (ratio < 1 / PLAIN_WIN);
    }
    one->seconds = median_of(seconds[0], rounds);
    other->seconds = median_of(seconds[1], rounds);
    return true;
}
