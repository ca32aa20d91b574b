/* Headings, sentences and tables, written once and shown on a terminal, in a page or in a sheet. */
#ifndef RENDER_TEXT_DOCUMENT_H
#define RENDER_TEXT_DOCUMENT_H

#include "base/error.h"

#include <stdbool.h>
#include <stddef.h>

enum block_kind {
    BLOCK_TITLE,
    BLOCK_HEADING,
    BLOCK_TEXT,
    BLOCK_WARNING,
    BLOCK_COMMAND,
    BLOCK_TABLE
};

/* Texts hold no control characters. */
struct block {
    enum block_kind kind;
    char *text;   /* a table's caption, which may be empty */
    char *align;  /* 'l' or 'r' for each of a table's columns */
    char **cells; /* row after row, the first being the header */
    size_t cell_count;
    size_t optional; /* a column, from 1, that a narrow terminal may leave out; or 0 */
};

/* Starts zeroed. */
struct document {
    struct block *blocks;
    size_t count;
    char **pages; /* hold the text of the cells, which may number millions */
    size_t page_count, page_left;
    char *next_cell;
    bool tight; /* a terminal shows it without empty lines */
};

void document_add(struct document *document, enum block_kind kind, const char *format, ...)
    PRINTF_LIKE(3);
/* Continues the last block's text. */
void document_extend(struct document *document, const char *format, ...) PRINTF_LIKE(2);

/* Starts a table. `header` is its first cells, each followed by '|' but for the last. */
void document_table(struct document *document, const char *caption, const char *align,
                    const char *header);
/* Of the table that was started last: the column with this heading, if it has one. */
void document_mark_optional(struct document *document, const char *heading);
void document_cell(struct document *document, const char *text);

/* Takes back the last block if it is a title or a heading, which nothing came under. */
void document_drop_empty(struct document *document);
/* Leaves it empty. */
void document_clear(struct document *document);

/* In characters. */
size_t text_width(const char *text);

#endif
