#include "render/text/terminal.h"

#include "base/memory.h"

#include <stdlib.h>
#include <string.h>
#include <sys/param.h>
#include <unistd.h>

enum { INDENT = 2, COLUMN_GAP = 2, TABLE_GAP = 5, WIDEST_PADDED = 72, NARROWEST_FOLDED = 12 };

/* Spaces are owed until text follows them, so that no line ends in one. */
struct pen {
    FILE *to;
    size_t owed;
    bool colour, wrap;
};

static void put(struct pen *pen, const char *text, size_t bytes) {
    for (; bytes && pen->owed; pen->owed--)
        putc_unlocked(' ', pen->to);
    fwrite_unlocked(text, 1, bytes, pen->to);
}

static void end_line(struct pen *pen) {
    putc_unlocked('\n', pen->to);
    pen->owed = 0;
}

static void put_padded(struct pen *pen, const char *text, size_t width, char align) {
    size_t padding = width - MIN(width, text_width(text));
    pen->owed += align == 'r' ? padding : 0;
    put(pen, text, strlen(text));
    pen->owed += align == 'r' ? 0 : padding;
}

/* The bytes of the whole words that fit. A word longer than the room is not broken. */
static size_t fitting_bytes(const char *text, size_t room) {
    size_t fitting = 0, width = 0;
    for (size_t i = 0; width <= room || !fitting; i++) {
        if (!text[i])
            return i;
        if (text[i] == ' ')
            fitting = i;
        width += (text[i] & 0xc0) != 0x80;
    }
    return fitting;
}

static void print_sentence(struct pen *pen, const struct block *block) {
    static const struct {
        size_t indent;
        const char *colour;
    } styles[] = {[BLOCK_TITLE] = {0, "\033[1;4m"},
                  [BLOCK_HEADING] = {0, "\033[1m"},
                  [BLOCK_TEXT] = {INDENT, ""},
                  [BLOCK_WARNING] = {INDENT, "\033[33m"},
                  [BLOCK_COMMAND] = {2 * INDENT, "\033[36m"}};
    size_t indent = styles[block->kind].indent;
    const char *colour = pen->colour ? styles[block->kind].colour : "";
    bool wrap = pen->wrap && block->kind != BLOCK_COMMAND;
    for (const char *text = block->text; *text; indent = styles[block->kind].indent + INDENT) {
        size_t bytes = wrap ? fitting_bytes(text, PAGE_COLUMNS - indent) : strlen(text);
        fprintf(pen->to, "%*s%s%.*s%s\n", (int)indent, "", colour, (int)bytes, text,
                *colour ? "\033[0m" : "");
        text += bytes + strspn(text + bytes, " ");
    }
    if (block->kind == BLOCK_TITLE && !pen->colour) {
        for (size_t i = MIN(text_width(block->text), PAGE_COLUMNS); i > 0; i--)
            putc('-', pen->to);
        end_line(pen);
    }
}

struct table_widths {
    const struct block *table;
    size_t *widths, columns, lines;
    size_t cells_width, width; /* without and with the caption */
};

static struct table_widths measure(const struct block *table) {
    struct table_widths sized = {.table = table, .columns = strlen(table->align)};
    sized.widths = allocate(sized.columns, sizeof(size_t));
    for (size_t i = 0, column = 0; i < table->cell_count; i++) {
        size_t width = MIN(text_width(table->cells[i]), WIDEST_PADDED);
        sized.widths[column] = MAX(sized.widths[column], width);
        if (++column == sized.columns) {
            column = 0;
            sized.lines++;
        }
    }
    for (size_t i = 0; i < sized.columns; i++)
        sized.cells_width += sized.widths[i] + (i ? COLUMN_GAP : 0);
    sized.width = MAX(sized.cells_width, text_width(table->text));
    return sized;
}

static void put_row(struct pen *pen, const struct table_widths *sized, size_t line) {
    for (size_t i = 0; i < sized->columns; i++) {
        pen->owed += i ? COLUMN_GAP : 0;
        put_padded(pen, line < sized->lines ? sized->table->cells[line * sized->columns + i] : "",
                   sized->widths[i], sized->table->align[i]);
    }
    pen->owed += sized->width - sized->cells_width + TABLE_GAP;
}

/* A table that is too wide for the page gives way in its first column, if that holds words. */
static bool fold_to_fit(struct table_widths *sized) {
    size_t width = INDENT + sized->cells_width, excess = width - MIN(width, PAGE_COLUMNS);
    if (!excess || sized->table->align[0] != 'l' || sized->widths[0] < NARROWEST_FOLDED + excess)
        return false;
    sized->widths[0] -= excess;
    return true;
}

static void print_folded(struct pen *pen, const struct table_widths *sized) {
    for (size_t line = 0; line < sized->lines; line++) {
        char *const *cells = sized->table->cells + line * sized->columns;
        const char *rest = cells[0];
        for (size_t indent = 0; !indent || *rest; indent = INDENT) {
            char *part = must(strndup(rest, fitting_bytes(rest, sized->widths[0] - indent)));
            pen->owed = INDENT + indent;
            put_padded(pen, part, sized->widths[0], 'l');
            for (size_t i = 1; !indent && i < sized->columns; i++) {
                pen->owed += COLUMN_GAP;
                put_padded(pen, cells[i], sized->widths[i], sized->table->align[i]);
            }
            end_line(pen);
            rest += strlen(part);
            rest += strspn(rest, " ");
            free(part);
        }
    }
}

/* Prints as many of the blocks, which start with a table, as fit side by side; returns how many. */
static size_t print_tables(struct pen *pen, const struct block *blocks, size_t count) {
    struct table_widths tables[PAGE_COLUMNS / TABLE_GAP + 1] = {measure(blocks)};
    size_t taken = 1, used = INDENT + tables[0].width, lines = tables[0].lines;
    for (; taken < count && blocks[taken].kind == BLOCK_TABLE && *blocks->text; taken++) {
        tables[taken] = measure(&blocks[taken]);
        used += TABLE_GAP + tables[taken].width;
        if (used > PAGE_COLUMNS) {
            free(tables[taken].widths);
            break;
        }
        lines = MAX(lines, tables[taken].lines);
    }
    if (*blocks->text) {
        pen->owed = INDENT;
        for (size_t i = 0; i < taken; i++)
            put_padded(pen, blocks[i].text, tables[i].width + TABLE_GAP, 'l');
        end_line(pen);
    }
    bool folded = pen->wrap && taken == 1 && fold_to_fit(tables);
    if (folded)
        print_folded(pen, tables);
    for (size_t line = 0; !folded && line < lines; line++) {
        pen->owed = INDENT;
        for (size_t i = 0; i < taken; i++)
            put_row(pen, &tables[i], line);
        end_line(pen);
    }
    for (size_t i = 0; i < taken; i++)
        free(tables[i].widths);
    return taken;
}

void document_print(const struct document *document, bool compact, FILE *to) {
    const char *no_colour = getenv("NO_COLOR");
    bool terminal = isatty(fileno(to));
    struct pen pen = {
        .to = to, .colour = terminal && !(no_colour && *no_colour), .wrap = terminal || compact};
    for (size_t i = 0; i < document->count;) {
        const struct block *block = &document->blocks[i];
        bool stands_apart = block->kind <= BLOCK_HEADING ||
                            (i && block->kind == BLOCK_TABLE && block[-1].kind != BLOCK_HEADING);
        if (i && stands_apart && block[-1].kind != BLOCK_TITLE)
            end_line(&pen);
        if (block->kind == BLOCK_TABLE) {
            i += print_tables(&pen, block, compact ? document->count - i : 1);
        } else {
            print_sentence(&pen, block);
            i++;
        }
    }
}
