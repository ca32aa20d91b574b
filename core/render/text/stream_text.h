/* The verdict on --rate and --tail. */
#ifndef RENDER_TEXT_STREAM_TEXT_H
#define RENDER_TEXT_STREAM_TEXT_H

#include "render/text/document.h"
#include "results/series/results.h"

/* Adds nothing if no row has a tail. */
void describe_streams(struct document *document, const struct results *results, bool abridged);

/* "30.72M", as --rate takes it. */
struct phrase rate_phrase(double rate);

extern const char *const tail_mark_names[TAIL_MARKS];

#endif
