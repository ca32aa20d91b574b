/* The verdict on --rate and --tail. */
#ifndef RENDER_TEXT_STREAM_TEXT_H
#define RENDER_TEXT_STREAM_TEXT_H

#include "render/text/view.h"

/* Adds nothing if no row has a tail. */
void describe_streams(struct view *view);

extern const char *const tail_mark_names[TAIL_MARKS];

extern const char *const keeping_words[KEEPING_NOT_ASKED];

#endif
