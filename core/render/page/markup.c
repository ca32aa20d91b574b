#include "render/page/markup.h"

#include "base/text.h"

#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

char *text_fit_for_xml(char *text) {
    text_mend(text);
    for (char *at = text; (at = strstr(at, "\xef\xbf")); at++)
        if (at[2] == '\xbe' || at[2] == '\xbf')
            at[2] = '\xbd'; /* XML has no U+FFFE and U+FFFF */
    return text_make_printable(text);
}

void put_text(FILE *to, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    char *text = text_vformat(format, arguments);
    va_end(arguments);
    for (const char *at = text_fit_for_xml(text); *at; at++) {
        if (strchr("<>&\"'\\", *at))
            fprintf(to, "&#%d;", *at);
        else
            putc(*at, to);
    }
    free(text);
}

static void put_table(FILE *to, const struct block *table) {
    size_t width = strlen(table->align);
    fputs("<div class=\"scroll\"><table><caption>", to);
    put_text(to, "%s", table->text);
    fputs("</caption>", to);
    for (size_t first = 0; first < table->cell_count; first += width) {
        const char *tag = first ? "td" : "th";
        fputs("<tr>", to);
        for (size_t i = 0; i < width; i++) {
            fprintf(to, "<%s class=\"%c\">", tag, table->align[i]);
            put_text(to, "%s", table->cells[first + i]);
            fprintf(to, "</%s>", tag);
        }
        fputs("</tr>\n", to);
    }
    fputs("</table></div>\n", to);
}

static void put_block(FILE *to, const struct block *block) {
    static const char *const tags[][2] = {[BLOCK_TITLE] = {"h2", "h2"},
                                          [BLOCK_HEADING] = {"h3", "h3"},
                                          [BLOCK_TEXT] = {"p", "p"},
                                          [BLOCK_WARNING] = {"p class=\"warning\"", "p"},
                                          [BLOCK_COMMAND] = {"pre", "pre"}};
    if (block->kind == BLOCK_TABLE) {
        put_table(to, block);
        return;
    }
    fprintf(to, "<%s>", tags[block->kind][0]);
    put_text(to, "%s", block->text);
    fprintf(to, "</%s>\n", tags[block->kind][1]);
}

void put_document(FILE *to, const struct document *document) {
    for (size_t i = 0; i < document->count; i++)
        put_block(to, &document->blocks[i]);
}
