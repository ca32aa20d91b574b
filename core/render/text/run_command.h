/* A command line to paste. */
#ifndef RENDER_TEXT_RUN_COMMAND_H
#define RENDER_TEXT_RUN_COMMAND_H

#include "render/text/document.h"
#include "results/series/results.h"

/* The command that measures these rows' cases. They share their conditions, and are in order of
 * size. `with` is the series whose backend should run, or NULL for all. */
void tell_command(struct document *document, const struct result *const *rows, size_t count,
                  const struct series *with);

/* Only a command: for the series' cases under these conditions, or under their like on a host.
 * `backends` may be NULL. */
void tell_rerun(struct document *document, const struct results *results,
                const struct series *series, const struct conditions *conditions,
                const char *backends);

/* "fftw:threads=all", for the caller to free. */
char *spec_of(const struct series *series);

#endif
