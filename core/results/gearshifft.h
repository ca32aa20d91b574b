/* Turns gearshifft's rows, one for each execution, into ours, one for each case. */
#ifndef RESULTS_GEARSHIFFT_H
#define RESULTS_GEARSHIFFT_H

#include "csv/row.h"
#include "results/spelling.h"

enum gearshifft_field {
    GEARSHIFFT_LIBRARY,
    GEARSHIFFT_INPLACE,
    GEARSHIFFT_COMPLEX,
    GEARSHIFFT_PRECISION,
    GEARSHIFFT_NX,
    GEARSHIFFT_NY,
    GEARSHIFFT_NZ,
    GEARSHIFFT_TIME_FFT,
    GEARSHIFFT_SUCCESS,       /* files of 2016 lack it */
    GEARSHIFFT_TIME_OLD_PLAN, /* and have this */
    GEARSHIFFT_TIME_TOTAL,
    GEARSHIFFT_TIME_PLAN, /* from here on, the steps that make up the total with the FFT */
    GEARSHIFFT_FIELDS = GEARSHIFFT_TIME_PLAN + 7,
    GEARSHIFFT_REQUIRED = GEARSHIFFT_SUCCESS
};
extern const char *const gearshifft_fields[GEARSHIFFT_FIELDS];

/* Starts zeroed. */
struct gearshifft {
    struct row machine; /* what the lines above the header said */
    struct execution *executions;
    size_t count, timed, flushed;
    enum gearshifft_field blamed; /* after a failure */
};

/* A field that the file lacks is NULL. */
bool gearshifft_add(struct gearshifft *import, char *fields[GEARSHIFFT_FIELDS], struct marks *marks,
                    struct error *error);

/* Emits a row for each case that was added, until `emit` fails. */
bool gearshifft_emit(struct gearshifft *import, bool (*emit)(const struct row *row, void *context),
                     void *context);
void gearshifft_clear(struct gearshifft *import);

#endif
