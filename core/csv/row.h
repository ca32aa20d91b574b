/* One row of results as text, and its form in a CSV. */
#ifndef CSV_ROW_H
#define CSV_ROW_H

#include "csv/columns.h"

#include <stdint.h>
#include <stdio.h>

/* Starts zeroed and owns its cells. An empty cell is NULL. */
struct row {
    char *cells[COLUMN_COUNT];
};

void row_set(struct row *row, enum column column, const char *text);
void row_set_integer(struct row *row, enum column column, uint64_t value);
void row_set_unless_zero(struct row *row, enum column column, uint64_t value);
/* Six significant digits. What is not finite leaves the cell empty. */
void row_set_number(struct row *row, enum column column, double value);
void row_clear(struct row *row);

/* Quotes the cell if need be. Text that a spreadsheet would take for a formula gets a leading ',
 * and so does such text behind any number of ', which lets a reader take exactly one off. */
void csv_write_cell(FILE *to, const char *text);
/* The cell without the ' that csv_write_cell added, if it added one. */
const char *csv_unguard(const char *cell);

#define CSV_LINE_END "\n"
void csv_write_header(FILE *to);
void csv_write_row(FILE *to, const struct row *row);

#endif
