#include "render/text/document.h"

#include "base/memory.h"
#include "base/text.h"

#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

static char *format_text(const char *format, va_list arguments) {
    return text_make_printable(text_vformat(format, arguments));
}

void document_add(struct document *document, enum block_kind kind, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    document->blocks = grow(document->blocks, document->count, sizeof *document->blocks);
    document->blocks[document->count++] =
        (struct block){.kind = kind, .text = format_text(format, arguments)};
    va_end(arguments);
}

void document_extend(struct document *document, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    char **text = &document->blocks[document->count - 1].text, *start = *text;
    char *more = format_text(format, arguments);
    va_end(arguments);
    *text = text_format("%s%s", start, more);
    free(start);
    free(more);
}

static char *keep(struct document *document, const char *text, size_t bytes) {
    if (bytes >= document->page_left) {
        document->page_left = bytes + (1 << 16);
        document->next_cell = must(malloc(document->page_left));
        document->pages = grow(document->pages, document->page_count, sizeof *document->pages);
        document->pages[document->page_count++] = document->next_cell;
    }
    char *kept = memcpy(document->next_cell, text, bytes);
    kept[bytes] = '\0';
    document->next_cell += bytes + 1;
    document->page_left -= bytes + 1;
    return kept;
}

static void add_cell(struct document *document, const char *text, size_t bytes) {
    struct block *table = &document->blocks[document->count - 1];
    table->cells = grow(table->cells, table->cell_count, sizeof *table->cells);
    table->cells[table->cell_count++] = text_make_printable(keep(document, text, bytes));
}

void document_table(struct document *document, const char *caption, const char *align,
                    const char *header) {
    document_add(document, BLOCK_TABLE, "%s", caption);
    document->blocks[document->count - 1].align = must(strdup(align));
    do {
        size_t bytes = strcspn(header, "|");
        add_cell(document, header, bytes);
        header += bytes;
    } while (*header++);
}

void document_mark_optional(struct document *document, const char *heading) {
    struct block *table = &document->blocks[document->count - 1];
    for (size_t i = 0; i < table->cell_count && table->align[i]; i++)
        if (strcmp(table->cells[i], heading) == 0)
            table->optional = i + 1;
}

void document_cell(struct document *document, const char *text) {
    add_cell(document, text, strlen(text));
}

void document_drop_empty(struct document *document) {
    if (document->count && document->blocks[document->count - 1].kind <= BLOCK_HEADING)
        free(document->blocks[--document->count].text);
}

void document_clear(struct document *document) {
    for (size_t i = 0; i < document->count; i++) {
        struct block *block = &document->blocks[i];
        free(block->cells);
        free(block->align);
        free(block->text);
    }
    for (size_t i = 0; i < document->page_count; i++)
        free(document->pages[i]);
    free(document->pages);
    free(document->blocks);
    *document = (struct document){0};
}

size_t text_width(const char *text) {
    size_t width = 0;
    for (; *text; text++)
        width += (*text & 0xc0) != 0x80;
    return width;
}
