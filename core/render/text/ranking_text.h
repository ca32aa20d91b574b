/* Rankings and crossovers, as tables and sentences. */
#ifndef RENDER_TEXT_RANKING_TEXT_H
#define RENDER_TEXT_RANKING_TEXT_H

#include "render/text/caveats.h"

/* If `abridged`, and there are several kinds of hardware, only each one's best library is shown,
 * with the claims and the baseline. Adds to `caveats`. */
void describe_ranking(struct document *document, const struct comparison *comparison,
                      const struct ranking *ranking, bool abridged, struct caveats *caveats);

/* These continue a sentence: "a is 2.00x faster than b", and then whatever the noise leaves open.
 */
void tell_lead(struct document *document, const char *fast, const char *slow,
               const struct speedup *speedup);
void tell_doubt(struct document *document, struct ratio ratio);

/* Adds nothing if there are none. */
void describe_crossovers(struct document *document, const struct comparison *comparison);

#endif
