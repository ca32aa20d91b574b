/* What the gate found, in words. */
#ifndef RENDER_TEXT_GATE_TEXT_H
#define RENDER_TEXT_GATE_TEXT_H

#include "render/text/view.h"

/* Adds nothing without a gate. */
void describe_gate(struct view *view);
/* Each adds a warning; the second only if the baseline had fewer cores. */
void tell_regression(struct view *view, const struct regression *regression);
void tell_changed_threads(struct view *view);

#endif
