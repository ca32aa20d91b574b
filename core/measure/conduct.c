#include "measure/conduct.h"

#include "base/clock.h"
#include "csv/statistics.h"
#include "measure/pipeline.h"
#include "system/sysfile.h"

#include <dirent.h>
#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/param.h>
#include <time.h>
#include <unistd.h>

/* Below this, the clock and the call itself are too much of one execution. */
#define TIMED_ALONE_SECONDS 2e-6
#define SLOW_SECONDS 20e-3
#define PATIENCE_SECONDS 10e-3 /* of processor time, so that load does not use it up */

enum { MARKS = 16, MARK = 0xa5, TRIES = 12, MOST_NAPS = 1000 };
enum { ROUNDS = 9, SLOW_ROUNDS = 3, SINGLES_A_ROUND = 4, SHORTEST_LOOP = 16 };

/* Zeros stay finite however often they are transformed. */
static void zero_consumed_input(const struct job *job) {
    for (unsigned i = 0; job->consumes && i < job->scenario.lanes; i++)
        memset(job->lanes[i].in, 0, job->input.arrays.in_bytes);
}

static bool another_thread_runs(void) {
    DIR *threads = opendir("/proc/self/task");
    bool runs = false;
    for (const struct dirent *thread; threads && !runs && (thread = readdir(threads));) {
        long id = strtol(thread->d_name, NULL, 10);
        runs = id > 0 && id != getpid() &&
               *sysfile_text("State", "/proc/self/task/%ld/status", id).text == 'R';
    }
    if (threads)
        closedir(threads);
    return runs;
}

static double seconds_of_other_threads(void) {
    struct timespec all, own;
    clock_gettime(CLOCK_PROCESS_CPUTIME_ID, &all);
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &own);
    return (double)(all.tv_sec - own.tv_sec) + 1e-9 * (double)(all.tv_nsec - own.tv_nsec);
}

/* Spread over the last lane's output, up to its very end. */
static volatile unsigned char *mark_at(const struct job *job, uint64_t number) {
    const struct lane *lane = &job->lanes[job->scenario.lanes - 1];
    const struct arrays *arrays = &job->input.arrays;
    bool summarises = job->fused & FC_POWER;
    unsigned char *out = summarises        ? lane->summaries
                         : lane->convolved ? lane->convolved
                                           : lane->out;
    return out +
           ((summarises ? arrays->summary_bytes : arrays->answer_bytes) - 1) * (number + 1) / MARKS;
}

/* After the first execution of a call the output is right already, so work that is still going on
 * shows only in its writes. Threads that merely spin use up the patience, and are let be. */
static bool is_done_on_return(const struct job *job, uint64_t count) {
    double patience = PATIENCE_SECONDS;
    for (int tries = 0, naps = 0; tries < TRIES && patience > 0; tries++) {
        zero_consumed_input(job);
        if (!run_batches(job, count))
            return false;
        for (uint64_t i = 0; i < MARKS; i++)
            *mark_at(job, i) = MARK;
        double before = seconds_of_other_threads(), spent = 0;
        for (; spent < patience && naps < MOST_NAPS && another_thread_runs(); naps++) {
            sleep_ms(1);
            spent = seconds_of_other_threads() - before;
        }
        patience -= spent;
        for (uint64_t i = 0; i < MARKS; i++)
            if (*mark_at(job, i) != MARK)
                return REFUSE(STATUS_WRONG, "it wrote to its output after execute had returned");
        if (seconds_of_other_threads() <= 0) /* there has never been one to catch */
            break;
    }
    return true;
}

/* The input changes first, so that a remembered output is of no use. */
static bool time_alone(const struct job *job, double *fastest) {
    double seconds;
    scalars_negate(job->input.arrays.source.type,
                   job->lanes->narrow ? job->lanes->narrow : job->lanes->in, 0, 1);
    bool done = time_batches(job, 1, &seconds);
    *fastest = fmin(*fastest, seconds);
    return done;
}

/* One execution that bears out the turns settles it. An accusation rests on new measurements only,
 * in which load can only help the accused: the fastest single against the median loop. */
static bool does_every_execution(const struct job *job, uint64_t count, double timed_seconds) {
    double alone = INFINITY, looped[ROUNDS];
    uint64_t loop = count > 1 ? MAX(count, SHORTEST_LOOP) : 1;
    size_t rounds = timed_seconds < SLOW_SECONDS ? ROUNDS : SLOW_ROUNDS;
    zero_consumed_input(job);
    for (size_t round = 0; round < rounds; round++) {
        for (int i = 0; i < SINGLES_A_ROUND; i++) {
            if (!time_alone(job, &alone))
                return false;
            if (alone < fmax(1.5 * timed_seconds, TIMED_ALONE_SECONDS))
                return true;
        }
        if (!time_batches(job, loop, &looped[round]))
            return false;
    }
    double each = median_of(looped, rounds) / (double)loop;
    return each >= alone / 2 ||
           REFUSE(STATUS_IMPLAUSIBLE,
                  "one execution on new input takes %.3g us, but in a call of %" PRIu64
                  " each takes only %.3g us",
                  alone * 1e6, loop, each * 1e6);
}

bool check_conduct(const struct job *job, const struct pace *pace) {
    uint64_t count = pace->lead + pace->count, lanes = job->scenario.lanes;
    bool plugin_loops = job->only_transform && lanes == 1;
    return (count == lanes || is_done_on_return(job, count)) &&
           (!plugin_loops || does_every_execution(job, count, pace->fastest_span / (double)count));
}
