/* What the runs lack, and what else could change the choice, in words. */
#ifndef RENDER_TEXT_WARNINGS_TEXT_H
#define RENDER_TEXT_WARNINGS_TEXT_H

#include "render/text/view.h"

void describe_missing(struct view *view);
/* On standard error, with the problems that the rows are of. */
void say_missing_rows(const struct missing_rows *missing);

void describe_warnings(struct view *view);
/* Adds a sentence, and perhaps a command. */
void tell_warning(struct view *view, const struct warning *warning);

#endif
