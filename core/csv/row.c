#include "csv/row.h"

#include "base/memory.h"

#include <inttypes.h>
#include <math.h>
#include <stdbool.h>
#include <stdlib.h>
#include <string.h>

void row_set(struct row *row, enum column column, const char *text) {
    char *copy = text && *text ? must(strdup(text)) : NULL;
    free(row->cells[column]);
    row->cells[column] = copy;
}

void row_set_integer(struct row *row, enum column column, uint64_t value) {
    char text[24];
    snprintf(text, sizeof text, "%" PRIu64, value);
    row_set(row, column, text);
}

void row_set_unless_zero(struct row *row, enum column column, uint64_t value) {
    if (value)
        row_set_integer(row, column, value);
}

void row_set_number(struct row *row, enum column column, double value) {
    char text[24];
    snprintf(text, sizeof text, "%.6g", value);
    row_set(row, column, isfinite(value) ? text : NULL);
}

void row_clear(struct row *row) {
    for (enum column column = 0; column < COLUMN_COUNT; column++)
        row_set(row, column, NULL);
}

static bool needs_guard(const char *text) {
    text += strspn(text, "'");
    return *text && strchr("=+-@\t\r", *text);
}

void csv_write_cell(FILE *to, const char *text) {
    if (!text || !*text)
        return;
    /* Spreadsheets also split at semicolons and tabs, and readers trim what is not quoted. */
    bool quoted = strpbrk(text, ",\";\t\r\n") || *text == ' ' || text[strlen(text) - 1] == ' ';
    if (quoted)
        putc('"', to);
    if (needs_guard(text))
        putc('\'', to);
    for (; *text; text++) {
        if (*text == '"')
            putc('"', to);
        putc(*text, to);
    }
    if (quoted)
        putc('"', to);
}

const char *csv_unguard(const char *cell) {
    return cell + (*cell == '\'' && needs_guard(cell));
}

void csv_write_header(FILE *to) {
    for (size_t i = 0; i < COLUMN_COUNT; i++)
        fprintf(to, "%s%s", columns[i].name, i + 1 < COLUMN_COUNT ? "," : CSV_LINE_END);
}

void csv_write_row(FILE *to, const struct row *row) {
    for (size_t i = 0; i < COLUMN_COUNT; i++) {
        csv_write_cell(to, row->cells[i]);
        fputs(i + 1 < COLUMN_COUNT ? "," : CSV_LINE_END, to);
    }
}
