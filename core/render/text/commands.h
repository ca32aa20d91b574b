/* Command lines to paste. One that would not work is not given. */
#ifndef RENDER_TEXT_COMMANDS_H
#define RENDER_TEXT_COMMANDS_H

#include "render/text/view.h"

/* Quoted if need be, for the caller to free. */
char *shell_word(const char *word);

/* A sentence and the command that measures these rows' cases, which are of one series. `with` is
 * the series whose backend should run, or NULL for all. */
void tell_command(struct view *view, const char *sentence, const struct result *const *rows,
                  size_t count, const struct series *with);

/* Adds the command that measures the first series' cases again with all of them, in which
 * `all_cores`, if it is one of them, gets those. False, and adds nothing, if the rows do not tell
 * enough. */
bool tell_rerun(struct view *view, const struct series *const *series, size_t count,
                const struct series *all_cores);

/* "fftw:threads=all", with the `threads` given, or else its own if that is NULL. For the caller to
 * free. */
char *spec_of(const struct series *series, const char *threads);

/* The command that shows only the ranking under these conditions. It adds nothing if the input
 * cannot be read again. */
void tell_narrower(struct view *view, const struct conditions *conditions);

/* The commands that make of a file of results a report with this extension, and a CSV to chart. */
void tell_charts(struct view *view, const char *path, const char *extension);

#endif
