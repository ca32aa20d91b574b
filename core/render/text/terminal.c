#include "render/text/terminal.h"

#include "base/memory.h"
#include "base/text.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <sys/param.h>
#include <unistd.h>

enum { INDENT = 2, COLUMN_GAP = 2, TABLE_GAP = 5, WIDEST_PADDED = 72, NARROWEST_FOLDED = 12 };
enum { NARROWEST_SCREEN = 20, MOST_SIDE_BY_SIDE = 16 };

/* Spaces are owed until text follows them, so that no line ends in one. */
struct pen {
    FILE *to;
    size_t owed;
    struct screen screen;
    bool tight;
};

static void put(struct pen *pen, const char *text, size_t bytes) {
    for (; bytes && pen->owed; pen->owed--)
        putc_unlocked(' ', pen->to);
    fwrite(text, 1, bytes, pen->to);
}

static void end_line(struct pen *pen) {
    putc_unlocked('\n', pen->to);
    pen->owed = 0;
}

static size_t width_of(const char *text, size_t bytes) {
    size_t width = 0;
    for (size_t i = 0; i < bytes; i++)
        width += (text[i] & 0xc0) != 0x80;
    return width;
}

static void put_padded(struct pen *pen, const char *text, size_t bytes, size_t width, char align) {
    size_t used = width_of(text, bytes), padding = width - MIN(width, used);
    pen->owed += align == 'r' ? padding : 0;
    put(pen, text, bytes);
    pen->owed += align == 'r' ? 0 : padding;
}

/* Whether the space at this place is within "5.00 us" or "1024 x 64". */
static bool is_within_number(const char *text, size_t place) {
    static const char *const units[] = {"ns", "us", "ms", "s", "x", "GFLOPS", "GB/s", "MHz"};
    const char *next = text + place + 1;
    if (place > 2 && strncmp(next - 3, " x", 2) == 0 && isdigit((unsigned char)*next))
        return true;
    for (size_t i = 0; place && isdigit((unsigned char)next[-2]) && i < COUNT_OF(units); i++)
        if (strncmp(next, units[i], strlen(units[i])) == 0 &&
            !isalnum((unsigned char)next[strlen(units[i])]))
            return true;
    return false;
}

/* The bytes of the whole words that fit. A word that is longer than the room is broken, after a
 * mark of punctuation if it has one. */
static size_t fitting_bytes(const char *text, size_t room) {
    size_t words = 0, part = 0, end = 0;
    for (size_t width = 0; (width += (text[end] & 0xc0) != 0x80) <= room + 1; end++) {
        if (!text[end])
            return end;
        if (text[end] == ' ' && !is_within_number(text, end))
            words = end;
        else if (end && strchr(":,/= ", text[end - 1]))
            part = end;
        if (width == room + 1)
            break;
    }
    return words ? words : part ? part : end;
}

static void print_line(struct pen *pen, size_t indent, const char *colour, const char *text,
                       size_t bytes, const char *end) {
    colour = pen->screen.colour ? colour : "";
    fprintf(pen->to, "%*s%s%.*s%s%s\n", (int)indent, "", colour, (int)bytes, text, end,
            *colour ? "\033[0m" : "");
}

/* Each line but the last ends in a backslash, so that the whole can still be pasted. It is broken
 * before a flag if it can be, and a list after a comma. The rest of a word that is broken has no
 * indent, and quotes are closed and opened again around the break. */
static void print_command(struct pen *pen, const char *text) {
    static const char colour[] = "\033[36m";
    size_t indent = 2 * INDENT;
    for (bool quoted = false; *text;) {
        size_t room = pen->screen.width - indent - quoted, flag = 0, word = 0, comma = 0, end = 0;
        char *line = text_format("%s%s", quoted ? "'" : "", text);
        bool reopened = quoted, fits = text_width(text) <= room;
        for (size_t width = 0; !fits && ((width += (text[end] & 0xc0) != 0x80) < room - 1); end++) {
            if (!quoted && text[end] == '\\')
                end++, width++;
            else if (text[end] == '\'')
                quoted = !quoted;
            else if (!quoted && text[end] == ' ')
                *(text[end + 1] == '-' ? &flag : &word) = end;
            else if (!quoted && text[end] == ',' && text[end + 1] != ' ')
                comma = end + 1;
        }
        end = comma ? comma : end;
        size_t space = flag ? flag : word, bytes = fits ? strlen(text) : space ? space : end;
        quoted &= !space && !comma;
        print_line(pen, indent, colour, line, bytes + reopened,
                   fits     ? ""
                   : space  ? " \\"
                   : quoted ? "'\\"
                            : "\\");
        free(line);
        text += bytes + (space > 0);
        indent = space ? 3 * INDENT : 0;
    }
}

static void print_words(struct pen *pen, size_t first_indent, const char *colour,
                        const char *text) {
    for (size_t indent = first_indent; *text; indent = first_indent + INDENT) {
        size_t bytes = fitting_bytes(text, MIN(pen->screen.width - indent, strlen(text)));
        print_line(pen, indent, colour, text, bytes, "");
        text += bytes + strspn(text + bytes, " ");
    }
}

static void print_sentence(struct pen *pen, const struct block *block) {
    static const char *const colours[] = {[BLOCK_TITLE] = "\033[1;4m",
                                          [BLOCK_HEADING] = "\033[1m",
                                          [BLOCK_TEXT] = "",
                                          [BLOCK_WARNING] = "\033[33m"};
    print_words(pen, block->kind <= BLOCK_HEADING ? 0 : INDENT, colours[block->kind], block->text);
    if (block->kind == BLOCK_TITLE && !pen->screen.colour && !pen->tight) {
        for (size_t i = MIN(text_width(block->text), MIN(pen->screen.width, PAGE_COLUMNS)); i > 0;
             i--)
            putc('-', pen->to);
        end_line(pen);
    }
}

struct sized_table {
    const struct block *table;
    size_t *widths, *least; /* by column; a width of 0 leaves it out */
    size_t columns, lines;
    size_t cells_width, width; /* without and with the caption */
};

/* Words may be folded, and so may a heading, but no figure. */
static struct sized_table measure(const struct block *table, size_t widest) {
    struct sized_table sized = {.table = table, .columns = strlen(table->align)};
    sized.widths = allocate(2 * sized.columns, sizeof(size_t));
    sized.least = sized.widths + sized.columns;
    for (size_t i = 0, column = 0; i < table->cell_count; i++) {
        size_t width = MIN(text_width(table->cells[i]), widest);
        bool folds = !sized.lines || table->align[column] == 'l';
        sized.widths[column] = MAX(sized.widths[column], MAX(width, 1));
        sized.least[column] =
            MAX(sized.least[column], folds ? MIN(MAX(width, 1), NARROWEST_FOLDED) : width);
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

static void put_row(struct pen *pen, const struct sized_table *sized, size_t line) {
    for (size_t i = 0; i < sized->columns; i++) {
        const char *cell =
            line < sized->lines ? sized->table->cells[line * sized->columns + i] : "";
        pen->owed += i ? COLUMN_GAP : 0;
        put_padded(pen, cell, strlen(cell), sized->widths[i], sized->table->align[i]);
    }
    pen->owed += sized->width - sized->cells_width + TABLE_GAP;
}

/* It gives up its optional column, and then the widest gives way. */
static bool fold_to_fit(struct sized_table *sized, size_t room) {
    size_t optional = sized->table->optional;
    if (optional) {
        sized->cells_width -= sized->widths[optional - 1] + COLUMN_GAP;
        sized->widths[optional - 1] = 0;
    }
    for (; sized->cells_width > room; sized->cells_width--) {
        size_t *widest = NULL;
        for (size_t i = 0; i < sized->columns; i++)
            if (sized->widths[i] > sized->least[i] && (!widest || sized->widths[i] > *widest))
                widest = &sized->widths[i];
        if (!widest)
            return false;
        --*widest;
    }
    return true;
}

static void print_folded(struct pen *pen, const struct sized_table *sized, size_t line) {
    const char **rests = allocate(sized->columns, sizeof *rests);
    memcpy(rests, sized->table->cells + line * sized->columns, sized->columns * sizeof *rests);
    for (size_t indent = 0, left = 1; left; indent = 1) {
        pen->owed = INDENT;
        left = 0;
        for (size_t i = 0; i < sized->columns; i++) {
            if (!sized->widths[i])
                continue;
            size_t bytes = *rests[i] ? fitting_bytes(rests[i], sized->widths[i] - indent) : 0;
            pen->owed += indent;
            put_padded(pen, rests[i], bytes, sized->widths[i] - indent, sized->table->align[i]);
            pen->owed += COLUMN_GAP;
            rests[i] += bytes + strspn(rests[i] + bytes, " ");
            left += *rests[i] != '\0';
        }
        end_line(pen);
    }
    free(rests);
}

/* The last resort for a table: each cell after its heading. */
static void print_as_words(struct pen *pen, const struct sized_table *sized, size_t line) {
    char *const *headings = sized->table->cells, *const *cells = headings + line * sized->columns;
    char *words = must(strdup(""));
    for (size_t i = 0; i < sized->columns; i++)
        if (*cells[i]) {
            char *start = words;
            words = text_format("%s%s%s%s%s", start, *start ? "; " : "", headings[i],
                                *headings[i] ? ": " : "", cells[i]);
            free(start);
        }
    print_words(pen, INDENT, "", words);
    free(words);
}

static void print_wide_table(struct pen *pen, struct sized_table *sized) {
    bool folded = fold_to_fit(sized, pen->screen.width - INDENT);
    for (size_t line = !folded; line < sized->lines; line++)
        (folded ? print_folded : print_as_words)(pen, sized, line);
}

/* Prints as many of the blocks, which start with a table, as fit side by side; returns how many. */
static size_t print_tables(struct pen *pen, const struct block *blocks, size_t count) {
    size_t width = pen->screen.width, widest = width == SIZE_MAX ? WIDEST_PADDED : width;
    struct sized_table tables[MOST_SIDE_BY_SIDE];
    tables[0] = measure(blocks, widest);
    size_t taken = 1, used = INDENT + tables[0].width, lines = tables[0].lines;
    for (; taken < MIN(count, MOST_SIDE_BY_SIDE) && blocks[taken].kind == BLOCK_TABLE &&
           *blocks->text;
         taken++) {
        tables[taken] = measure(&blocks[taken], widest);
        used += TABLE_GAP + tables[taken].width;
        if (used > width) {
            free(tables[taken].widths);
            break;
        }
        lines = MAX(lines, tables[taken].lines);
    }
    if (taken == 1) {
        print_words(pen, INDENT, "", blocks->text);
    } else {
        pen->owed = INDENT;
        for (size_t i = 0; i < taken; i++)
            put_padded(pen, blocks[i].text, strlen(blocks[i].text), tables[i].width + TABLE_GAP,
                       'l');
        end_line(pen);
    }
    bool wide = INDENT + tables->cells_width > width;
    if (wide)
        print_wide_table(pen, tables);
    for (size_t line = 0; !wide && line < lines; line++) {
        pen->owed = INDENT;
        for (size_t i = 0; i < taken; i++)
            put_row(pen, &tables[i], line);
        end_line(pen);
    }
    for (size_t i = 0; i < taken; i++)
        free(tables[i].widths);
    return taken;
}

static void print_blocks(const struct document *document, struct screen screen, FILE *to) {
    struct pen pen = {.to = to, .screen = screen, .tight = document->tight};
    for (size_t i = 0; i < document->count;) {
        const struct block *block = &document->blocks[i];
        bool stands_apart =
            block->kind <= BLOCK_HEADING ||
            (i && block->kind == BLOCK_TABLE && block[-1].kind != BLOCK_HEADING && *block->text);
        if (i && stands_apart && block[-1].kind != BLOCK_TITLE && !pen.tight)
            end_line(&pen);
        if (block->kind == BLOCK_TABLE) {
            i += print_tables(&pen, block, screen.side_by_side ? document->count - i : 1);
            continue;
        }
        if (block->kind == BLOCK_COMMAND)
            print_command(&pen, block->text);
        else
            print_sentence(&pen, block);
        i++;
    }
}

struct screen screen_of(FILE *to, bool compact) {
    const char *no_colour = getenv("NO_COLOR"), *columns_given = getenv("COLUMNS");
    bool terminal = isatty(fileno(to));
    struct winsize size;
    uint64_t width;
    if (!terminal)
        width = SIZE_MAX;
    else if (!columns_given || !text_to_integer(columns_given, &width) || !width)
        width =
            ioctl(fileno(to), TIOCGWINSZ, &size) == 0 && size.ws_col ? size.ws_col : PAGE_COLUMNS;
    return (struct screen){MAX(MIN(width, compact ? PAGE_COLUMNS : SIZE_MAX), NARROWEST_SCREEN),
                           terminal && !(no_colour && *no_colour), compact};
}

char *document_text(const struct document *document, struct screen screen) {
    char *text;
    size_t bytes;
    FILE *to = must(open_memstream(&text, &bytes));
    print_blocks(document, screen, to);
    fclose(to);
    return text;
}

void document_print(const struct document *document, bool compact, FILE *to) {
    print_blocks(document, screen_of(to, compact), to);
}
