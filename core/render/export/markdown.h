/* Findings as Markdown, short enough for a pull request's comment. */
#ifndef RENDER_EXPORT_MARKDOWN_H
#define RENDER_EXPORT_MARKDOWN_H

#include "compare/findings.h"

void write_markdown(const struct findings *findings, FILE *to);

#endif
