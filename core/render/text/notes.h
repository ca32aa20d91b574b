/* Notes on rows and machines. Each describe_ function adds a titled part to a document, or nothing.
 */
#ifndef RENDER_TEXT_NOTES_H
#define RENDER_TEXT_NOTES_H

#include "render/text/document.h"
#include "results/series/results.h"
#include "results/sweeps/missing.h"

/* Flagged rows, rows that the bus holds back, sources' remarks, and rows that were left out. */
void describe_cautions(struct document *document, const struct results *results);
void describe_failures(struct document *document, const struct results *results);

void describe_machines(struct document *document, const struct results *results);

/* On standard error. */
void say_missing_rows(const struct missing_rows *missing);

#endif
