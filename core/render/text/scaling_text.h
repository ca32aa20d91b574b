/* The verdict on scaling over ranks. */
#ifndef RENDER_TEXT_SCALING_TEXT_H
#define RENDER_TEXT_SCALING_TEXT_H

#include "render/text/view.h"

/* Adds nothing unless a library has times on two numbers of ranks. */
void describe_scalings(struct view *view);

bool scales_over_ranks(const struct findings *findings);

/* For JSON. */
extern const char *const scaling_cause_words[CAUSE_COUNT];

#endif
