/* What the gate found, in words. */
#ifndef RENDER_TEXT_GATE_TEXT_H
#define RENDER_TEXT_GATE_TEXT_H

#include "compare/gate.h"
#include "render/text/document.h"

void describe_regressions(struct document *document, const struct results *results,
                          const struct gate *gate);

#endif
