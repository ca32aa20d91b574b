/* What `advise` says of a size. */
#ifndef RENDER_TEXT_ADVICE_TEXT_H
#define RENDER_TEXT_ADVICE_TEXT_H

#include "compare/advice.h"

/* The results are those of one run of these problems, of which the first was given. */
void advice_print(const struct results *results, const struct fc_problem *problems, size_t count,
                  const struct scenario *scenario, FILE *to);

#endif
