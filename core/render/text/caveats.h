/* What a reader of the rankings must also know, each said once: how sure they are, who is
 * inaccurate, and which processors were not given all their cores. */
#ifndef RENDER_TEXT_CAVEATS_H
#define RENDER_TEXT_CAVEATS_H

#include "compare/matchups.h"
#include "render/text/document.h"

/* Gathered from the figures that were shown. Starts zeroed. */
struct caveats {
    bool rests_on_one_run, taken_as_exact, timing_unknown, best_times, single_executions, disturbed;
    /* The first lead that the noise left open. There is none if `noisy_under` is NULL. */
    struct pair_speedup noisy;
    const struct conditions *noisy_under;
    bool noisy_hardware;
};

void caveats_add(struct caveats *caveats, const struct speedup *speedup);
void caveats_add_lead(struct caveats *caveats, const struct pair_speedup *lead,
                      const struct conditions *conditions, bool of_hardware);

/* Under a heading, unless there is nothing to say. */
void describe_caveats(struct document *document, const struct comparison *comparison,
                      const struct caveats *caveats);

#endif
