#include "results/read/csv.h"

#include "base/memory.h"
#include "base/text.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

static bool too_large(const struct csv *csv, struct error *error) {
    return FAIL(error, "%s is larger than 4 GiB, the most that is read; split it", csv->name);
}

#define MAX_FILE_BYTES ((uint64_t)4 << 30)

bool csv_open(struct csv *csv, FILE *from, const char *name, struct error *error) {
    *csv = (struct csv){.name = name,
                        .from = from,
                        .raw = must(malloc(MAX_ROW_BYTES + 1)),
                        .text = must(malloc(MAX_ROW_BYTES + 1)),
                        .block = must(malloc(CSV_BLOCK_BYTES + 1))};
    struct stat about;
    if (fstat(fileno(from), &about) == 0 && (uint64_t)about.st_size > MAX_FILE_BYTES)
        return too_large(csv, error);
    return true;
}

void csv_close(struct csv *csv) {
    free(csv->raw);
    free(csv->text);
    free(csv->block);
}

bool csv_blame(const struct csv *csv, size_t cell, const char *heading, struct error *error) {
    if (heading)
        return FAIL(error, "%s:%zu: column %zu (%.60s): %s", csv->name, csv->line, cell + 1,
                    heading, error->text);
    return FAIL(error, "%s:%zu: column %zu: %s", csv->name, csv->line, cell + 1, error->text);
}

static bool not_text(const struct csv *csv, size_t byte, struct error *error) {
    return FAIL(error, "%s:%zu: byte %zu is not UTF-8 text; save the file as \"CSV UTF-8\"",
                csv->name, csv->lines_read, byte + 1);
}

/* Leaves the block empty only at the end of the file. */
static bool refill(struct csv *csv, struct error *error) {
    if (csv->block_at < csv->block_bytes)
        return true;
    csv->block_at = 0;
    csv->block_bytes = fread(csv->block, 1, CSV_BLOCK_BYTES, csv->from);
    csv->block[csv->block_bytes] = '\0';
    csv->bytes_read += csv->block_bytes;
    if (ferror(csv->from))
        return FAIL(error, "cannot read %s: %s", csv->name, strerror(errno));
    return csv->bytes_read <= MAX_FILE_BYTES || too_large(csv, error);
}

static bool take(struct csv *csv, size_t bytes, struct error *error) {
    if (csv->raw_bytes + bytes > MAX_ROW_BYTES)
        return FAIL(error, "%s:%zu: the row is longer than 1 MiB, the most that is read%s",
                    csv->name, csv->line,
                    csv->lines_read > csv->line ? "; is a closing quote missing?" : "");
    memcpy(csv->raw + csv->raw_bytes, csv->block + csv->block_at, bytes);
    csv->block_at += bytes;
    csv->raw_bytes += bytes;
    csv->raw[csv->raw_bytes] = '\0';
    return refill(csv, error);
}

static bool append_line(struct csv *csv, struct error *error) {
    size_t start = csv->raw_bytes;
    csv->lines_read++;
    if (!take(csv, 0, error))
        return false;
    while (csv->block_bytes) {
        char next = csv->block[csv->block_at];
        if (!next)
            return not_text(csv, csv->raw_bytes - start, error);
        bool ends = next == '\r' || next == '\n';
        if (!take(csv, ends ? 1 : strcspn(csv->block + csv->block_at, "\r\n"), error))
            return false;
        if (next == '\r' && csv->block[csv->block_at] == '\n' && !take(csv, 1, error))
            return false;
        if (ends)
            break;
    }
    size_t valid = text_utf8_bytes(csv->raw + start, csv->raw_bytes - start);
    return start + valid == csv->raw_bytes || not_text(csv, valid, error);
}

bool csv_next(struct csv *csv, struct error *error) {
    csv->raw_bytes = 0;
    csv->line = csv->lines_read + 1;
    return append_line(csv, error);
}

struct cursor {
    const char *from;
    char *to;
};

static bool is_padding(char c, char delimiter) {
    return c == ' ' || (c == '\t' && delimiter != '\t');
}

static bool ends_cell(char c, char delimiter) {
    return c == delimiter || ((unsigned char)c <= '\r' && (c == '\n' || c == '\r' || !c));
}

static bool copy_quoted(struct csv *csv, struct cursor *at, bool extend, struct error *error) {
    for (at->from++;; *at->to++ = *at->from++) {
        if (!*at->from && extend && !append_line(csv, error))
            return false;
        if (!*at->from) {
            error_set(error, "a quote is opened and never closed");
            return csv_blame(csv, csv->cell_count, NULL, error);
        }
        if (*at->from == '"' && *++at->from != '"')
            return true;
    }
}

bool csv_split(struct csv *csv, char delimiter, bool extend, struct error *error) {
    static const char byte_order_mark[] = "\xef\xbb\xbf"; /* after `cat`, any line may have one */
    struct cursor at = {csv->raw, csv->text};
    if (strncmp(at.from, byte_order_mark, 3) == 0)
        at.from += 3;
    csv->cell_count = 0;
    do {
        if (csv->cell_count == MAX_CELLS)
            return FAIL(error, "%s:%zu: more than %d columns, the most that are read", csv->name,
                        csv->line, MAX_CELLS);
        char *cell = at.to;
        while (is_padding(*at.from, delimiter))
            at.from++;
        if (*at.from == '"') {
            if (!copy_quoted(csv, &at, extend, error))
                return false;
            while (is_padding(*at.from, delimiter))
                at.from++;
            if (!ends_cell(*at.from, delimiter)) {
                error_set(error, "text follows a closing quote; write a quote in a cell as \"\"");
                return csv_blame(csv, csv->cell_count, NULL, error);
            }
        } else {
            const char *from = at.from;
            char *to = at.to;
            while (!ends_cell(*from, delimiter))
                *to++ = *from++;
            while (to > cell && is_padding(to[-1], delimiter))
                to--;
            at = (struct cursor){from, to};
        }
        *at.to++ = '\0';
        csv->cells[csv->cell_count++] = cell;
    } while (*at.from++ == delimiter);
    return true;
}
