/* Text and documents, made safe for HTML and XML. */
#ifndef RENDER_PAGE_MARKUP_H
#define RENDER_PAGE_MARKUP_H

#include "render/text/document.h"

#include <stdio.h>

/* Replaces control characters and what is not UTF-8, in place. */
char *text_fit_for_xml(char *text);

/* Prints the result as text, in an element, a quoted attribute or a string of the page's script. */
void put_text(FILE *to, const char *format, ...) PRINTF_LIKE(2);

void put_document(FILE *to, const struct document *document);

#endif
