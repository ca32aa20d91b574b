/* Remembers what each plan computes, and counts and times its executions in the tally. */
#ifndef RECORDER_COUNTING_H
#define RECORDER_COUNTING_H

#include "workload/tally.h"

#include <stdbool.h>

extern struct tally *tally; /* NULL if it is out of reach; calls are then only passed on */

void note_path(int which, const char *path);

/* Its number in the tally. */
uint32_t number_transform(const struct seen_transform *transform);

/* A library's handle, and one of the things that are known of it. */
struct plan_key {
    uintptr_t handle, way;
};
enum { WAY_OF_FFTW = 0, WAY_OF_CUFFT = 8, WAY_OF_MKL = 16 }; /* the first that each may use */

void remember(struct plan_key plan, uintptr_t value);
/* 0, which is also UNKNOWN_PLAN, unless something else was remembered. */
uintptr_t recall(struct plan_key plan);

/* Whether a call that is no execution is the program's own, and not a library's to itself or to
 * another. If so, leave when it returns. */
bool enter_library(void);
void leave_library(void);

/* Gives the nanoseconds, which count_planning then puts down to a transform. */
int64_t end_planning(int64_t start);
void count_planning(uint32_t number, int64_t ns);
/* A plan that can run in several ways remembers those nanoseconds for whichever is run first. Gives
 * the number back. */
uint32_t claim_planning(struct plan_key unclaimed, uint32_t number);

/* An interface may be built on a lower one, as cuFFTW is, and only the program's own call counts.
 * Unlike a depth, a level is not left wrong by a jump out of an execution. */
enum level { LEVEL_NONE, LEVEL_VENDOR, LEVEL_FFTW, LEVEL_FORTRAN, LEVEL_PYTHON };

struct execution {
    struct executions *counts; /* NULL unless it is the program's own */
    int64_t start;             /* 0 unless it is timed */
};

/* Of executions at one level that lie within each other, the innermost counts. */
struct execution begin_execution(enum level level, uint32_t number);
void end_execution(struct execution execution, bool succeeded);

/* For an execution that its caller times, and can describe only afterwards. */
void set_running(enum level level);
void count_execution(uint32_t number, int64_t ns);

#endif
