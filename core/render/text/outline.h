/* Which parts of the findings each output has, and in what order. */
#ifndef RENDER_TEXT_OUTLINE_H
#define RENDER_TEXT_OUTLINE_H

#include "render/text/terminal.h"
#include "render/text/view.h"

/* With room for all that anyone would read. */
struct view view_of(struct document *document, const struct findings *findings, bool shared);

/* For a report, which names no folder: the whole verdict, and then what is not part of it. */
void describe_verdict(struct document *document, const struct findings *findings);
void describe_details(struct document *document, const struct findings *findings);
/* Whether a report may open with its rankings: no total and no missing rows come before them. */
bool rankings_come_first(const struct findings *findings);

/* As much of both, the most important first, as this many lines hold. */
void describe_briefly(struct document *document, const struct findings *findings,
                      struct screen screen, size_t lines, bool shared);

/* Every case and the details, and last the verdict, on one screen. */
void findings_print(const struct findings *findings);
void findings_print_brief(const struct findings *findings);
/* The cases go to standard output, and what is missing and what the gate found to standard error.
 */
void findings_write_csv(const struct findings *findings);

/* What a run shows when it ends: `opening`, its times and the details, and last the verdict, with
 * the command that draws its one file under a name with this extension. */
void findings_print_summary(const struct findings *findings, const char *opening,
                            const char *extension);

#endif
