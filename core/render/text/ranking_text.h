/* Rankings, and what they leave open, as tables and sentences. */
#ifndef RENDER_TEXT_RANKING_TEXT_H
#define RENDER_TEXT_RANKING_TEXT_H

#include "render/text/view.h"
#include "render/text/wording.h"

void describe_rankings(struct view *view);
/* Each series against its own baseline, and each library against itself on other hardware. */
void describe_baselines(struct view *view);
void describe_libraries(struct view *view);
void describe_choices(struct view *view);
void describe_crossovers(struct view *view);

/* Continues a sentence: "a is 2.00x faster than b", and then whatever the noise leaves open. */
void tell_speedup(struct document *document, const char *fast, const char *slow,
                  const struct speedup *speedup);
void tell_doubt(struct document *document, struct ratio ratio);

/* Two cells, under "speed" and "95% interval". */
void add_speed_headings(struct headings *headings);
void add_speed_cells(struct document *document, struct ratio speedup, bool is_baseline);
void start_speed_table(struct document *document, const char *caption,
                       const struct headings *headings);

/* "3 of 9", or "3 of 9, 6 failed". */
struct phrase cases_phrase(size_t cases, size_t of, struct lack lack);
void tell_more(struct document *document, size_t shown, size_t count);

#endif
