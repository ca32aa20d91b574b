/* A document as plain text. */
#ifndef RENDER_TEXT_TERMINAL_H
#define RENDER_TEXT_TERMINAL_H

#include "render/text/document.h"

#include <stdio.h>

enum { PAGE_COLUMNS = 100 };

struct screen {
    size_t width; /* SIZE_MAX if nothing is wrapped */
    bool colour;
    bool side_by_side; /* tables with captions may stand so */
};

/* A terminal has its own width, unless COLUMNS gives one. What is `compact` is no wider than
 * PAGE_COLUMNS, wherever it goes, and has tables side by side. */
struct screen screen_of(FILE *to, bool compact);
/* For the caller to free. */
char *document_text(const struct document *document, struct screen screen);
void document_print(const struct document *document, bool compact, FILE *to);

#endif
