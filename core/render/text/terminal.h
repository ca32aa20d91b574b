/* A document as plain text. */
#ifndef RENDER_TEXT_TERMINAL_H
#define RENDER_TEXT_TERMINAL_H

#include "render/text/document.h"

#include <stdio.h>

enum { PAGE_COLUMNS = 100 };

/* If `compact`, or on a terminal, sentences and the first column of a wide table are wrapped at
 * PAGE_COLUMNS. If `compact`, tables with captions also stand side by side. */
void document_print(const struct document *document, bool compact, FILE *to);

#endif
