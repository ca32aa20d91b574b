/* What a slow search for a plan leaves for the workers of later repeats. A problem has notes for
 * each of its plans: the transform, a convolution's way back, and each set of fused stages. */
#ifndef MEASURE_PLUGIN_NOTES_H
#define MEASURE_PLUGIN_NOTES_H

#include "protocol/messages.h"

/* Any other purpose is a fused plan's. */
enum { FOR_THE_TRANSFORM, FOR_THE_WAY_BACK, FOR_FUSED_STAGES };

/* The search that was kept for this purpose in `all`, or NULL. It lasts until more are kept. */
const struct planning *notes_search(struct notes all, uint64_t purpose);

/* What the plugin left in that search, which may be nothing. */
struct notes notes_text(struct notes all, uint64_t purpose);

/* Keeps what was slow about a search: the plugin's `text`, or only the choice of threads. If it was
 * itself made from notes, `search` becomes the original. */
void notes_keep(struct notes *all, uint64_t purpose, struct planning *search, struct notes text);

#endif
