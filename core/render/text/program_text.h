/* What the choices would do for a recorded program as a whole. */
#ifndef RENDER_TEXT_PROGRAM_TEXT_H
#define RENDER_TEXT_PROGRAM_TEXT_H

#include "render/text/view.h"

#include <stdio.h>

void describe_program(struct view *view);

/* The same on a screen of its own. `commands` has a line for each choice that needs no rebuild, by
 * its place among the choices. The program ran `all_problems`. */
void program_advice_print(const struct findings *findings, char *const *commands,
                          size_t all_problems, FILE *to);

#endif
