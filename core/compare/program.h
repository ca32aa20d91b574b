/* What each series would do for the whole of a recorded program. docs/recipes.md has the rules.
 */
#ifndef COMPARE_PROGRAM_H
#define COMPARE_PROGRAM_H

#include "compare/totals.h"

/* Below this share of a run, transforms are not worth anyone's trouble. */
#define SMALL_SHARE 0.1

/* What it takes to have the program run as a series does. */
enum change { CHANGE_WISDOM, CHANGE_PRELOAD, CHANGE_PORT };

struct program_choice {
    size_t series;
    enum change change;
    struct ratio gain; /* of the whole run; NAN if it lacks problems */
    size_t lacking;    /* problems that it would have to run, and has no time for */
    bool transfers;    /* it is a device, to which each call copies its data */
};

struct program {
    bool recorded;                     /* if not, the rest is unset */
    struct program_run run;            /* of one rank, if they were recorded apart */
    double fft_share;                  /* of the run, planning included */
    double plan_share, measured_share; /* of the time that went on transforms */
    size_t problems;                   /* that were measured */
    struct usage usage;                /* of the problem that took longest */
    size_t baseline;                   /* the series that runs that one likewise, or NOT_FOUND */
    struct program_choice *choices;    /* the best first; for the caller to free */
    size_t choice_count;
    const struct program_choice *advised; /* the best sure gain without a rebuild, or NULL */
    enum {
        HELD_BY_NOTHING, /* nothing would gain */
        HELD_BY_NOISE,
        HELD_BY_LEFT_OUT               /* another library would, but may lack some transforms */
    } held_back;                       /* why none is advised */
    const struct program_choice *port; /* the best, if it surely gains more than that; or NULL */
};

struct program find_program(const struct results *results, const struct workloads *workloads);

/* Its value in the series' options, or "". */
struct phrase option_of(const struct series *series, const char *key);
/* Whether the program ran it with the library that this backend calls. */
bool uses(const struct usage *usage, const char *library);
/* "estimate" of "estimate+unaligned". */
struct phrase planner_level(const struct usage *usage);
/* Whether a file with FFTW's interface is FFTW itself. */
bool is_fftw_itself(const char *file);

#endif
