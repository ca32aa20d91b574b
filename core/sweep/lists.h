/* A list of values for each axis, as text, and the presets that are such lists. */
#ifndef SWEEP_LISTS_H
#define SWEEP_LISTS_H

#include "base/error.h"
#include "sweep/axes.h"

/* Starts zeroed and owns its lists. */
struct axes {
    char *lists[AXIS_COUNT];
};

/* Takes the lists that are still unset from text such as "size=8..64 batch=1,4". `batch` and
 * `total-points` are two ways to say one thing, so either keeps the other out. */
void axes_read(struct axes *axes, const char *text);
void axes_add_defaults(struct axes *axes);

/* The same form, for the caller to free. */
char *axes_write(const struct axes *axes);
void axes_free(struct axes *axes);

/* A named sweep. A flag that is given beside it replaces that one list. */
struct preset {
    const char *name;
    const char *axes; /* as axes_read takes them */
};

/* Ends with a NULL name. */
extern const struct preset presets[];

const struct preset *find_preset(const char *name, struct error *error);

#endif
