/* What goes on around one of FFTW's planners: the plan is noted, and under `apply` it is taken from
 * the file of wisdom if that has it. */
#ifndef RECORDER_FFTW_PLANNING_H
#define RECORDER_FFTW_PLANNING_H

#include "counting.h"

struct planning {
    struct seen_transform transform; /* described by the caller */
    const void *planner;             /* the real function */
    unsigned flags;                  /* for the next attempt */
    unsigned given_flags;
    uint32_t number;
    int64_t start;
    bool own, asks_wisdom, refused;
};

/* `planning` has its transform and its planner. Make the plan with its flags, and again for as long
 * as planning_goes_on says so. */
void begin_planning(struct planning *planning, unsigned flags, const void *in, const void *out);
bool planning_goes_on(struct planning *planning, const void *plan);

uint32_t number_of_plan(const void *plan);
void note_copy(const void *copy, const void *plan);
void note_destruction(const void *plan);

/* `function` is the real one that set them up. A count of 0 leaves the count as it is. */
void note_threads(enum seen_precision precision, const void *function, int count);
void note_threads_gone(enum seen_precision precision);
/* The library has dropped its wisdom, or may take another part of the file now. */
void note_new_planner(void);

#endif
