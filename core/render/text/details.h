/* Notes on rows and machines. */
#ifndef RENDER_TEXT_DETAILS_H
#define RENDER_TEXT_DETAILS_H

#include "render/text/view.h"

/* Flagged rows, rows that the bus holds back, sources' remarks, and rows that were left out. */
void describe_notes(struct view *view);
void describe_failures(struct view *view);
void describe_machines(struct view *view);

#endif
