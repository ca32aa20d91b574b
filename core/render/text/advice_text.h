/* What `advise` says. */
#ifndef RENDER_TEXT_ADVICE_TEXT_H
#define RENDER_TEXT_ADVICE_TEXT_H

#include "compare/advice.h"

/* Those without candidates are passed over. */
void advice_print(const struct advice *all, size_t count, const struct scenario *scenario,
                  FILE *to);

#endif
