/* Published figures against ours: bounds where a claim leaves conditions unstated. */
#ifndef RENDER_TEXT_CLAIMS_TEXT_H
#define RENDER_TEXT_CLAIMS_TEXT_H

#include "render/text/view.h"

void describe_claims(struct view *view);

#endif
