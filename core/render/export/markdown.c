#include "render/export/markdown.h"

#include "render/text/outline.h"

#include <ctype.h>
#include <string.h>

enum { MOST_LINES_IN_A_COMMENT = 80, WIDTH_OF_A_COMMENT = 140 };

/* Text comes from files, so none of it may count as markup. An underscore within a word does not.
 */
static void put_escaped(FILE *to, const char *text) {
    for (const char *at = text; *at; at++) {
        bool within_word = *at == '_' && at > text && isalnum((unsigned char)at[-1]) &&
                           isalnum((unsigned char)at[1]);
        if ((strchr("\\`*_[]<>|#&~$@", *at) && !within_word) || (at == text && strchr("+-=", *at)))
            putc('\\', to);
        putc(*at, to);
    }
}

static void put_markdown_table(FILE *to, const struct block *table) {
    size_t width = strlen(table->align);
    if (*table->text) {
        put_escaped(to, table->text);
        fputs("\n\n", to);
    }
    for (size_t first = 0; first < table->cell_count; first += width) {
        for (size_t i = 0; i < width; i++) {
            fputs(i ? " | " : "| ", to);
            put_escaped(to, table->cells[first + i]);
        }
        fputs(" |\n", to);
        for (size_t i = 0; !first && i < width; i++)
            fprintf(to, "|%s%s", table->align[i] == 'r' ? "--:" : ":--",
                    i + 1 < width ? "" : "|\n");
    }
}

void write_markdown(const struct findings *findings, FILE *to) {
    static const char *const starts[] = {
        [BLOCK_TITLE] = "## ", [BLOCK_HEADING] = "### ", [BLOCK_TEXT] = "", [BLOCK_WARNING] = "> "};
    struct document document = {0};
    describe_briefly(&document, findings, (struct screen){.width = WIDTH_OF_A_COMMENT},
                     MOST_LINES_IN_A_COMMENT, true);
    for (size_t i = 0; i < document.count; i++) {
        const struct block *block = &document.blocks[i];
        if (i)
            putc('\n', to);
        if (block->kind == BLOCK_TABLE) {
            put_markdown_table(to, block);
        } else if (block->kind == BLOCK_COMMAND) {
            fprintf(to, "    %s\n", block->text);
        } else {
            fputs(starts[block->kind], to);
            put_escaped(to, block->text);
            putc('\n', to);
        }
    }
    document_clear(&document);
}
