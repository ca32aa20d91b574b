/* Rows that get no ratio, beside the nearest that we have: what differs, and how to measure it. */
#ifndef RENDER_TEXT_UNLIKE_H
#define RENDER_TEXT_UNLIKE_H

#include "render/text/view.h"

void describe_gaps(struct view *view);
/* The problems that the reference results lack. */
void describe_unmeasured(struct view *view);

#endif
