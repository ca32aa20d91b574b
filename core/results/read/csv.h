/* Splits UTF-8 text into lines and cells. It knows nothing of columns. */
#ifndef RESULTS_READ_CSV_H
#define RESULTS_READ_CSV_H

#include "base/error.h"

#include <stdint.h>
#include <stdio.h>

enum { MAX_ROW_BYTES = 1 << 20, MAX_CELLS = 1024, CSV_BLOCK_BYTES = 1 << 16 };

struct csv {
    const char *name;
    size_t line;            /* where the current row starts, from 1 */
    char *raw;              /* that row as it was written; empty at the end of the file */
    char *cells[MAX_CELLS]; /* after csv_split: unquoted, and free to be changed in place */
    size_t cell_count;

    FILE *from;
    char *block, *text;
    size_t block_at, block_bytes, raw_bytes, lines_read;
    uint64_t bytes_read;
};

/* Close it whatever the outcome. `from` stays the caller's. */
bool csv_open(struct csv *csv, FILE *from, const char *name, struct error *error);
void csv_close(struct csv *csv);

/* Starts a row with the next line, which may end in LF, CRLF or CR. */
bool csv_next(struct csv *csv, struct error *error);

/* Splits the row, and may be called again with another delimiter. A quoted cell takes in further
 * lines only if `extend`. After a failure, `cells` holds those that came before the fault. */
bool csv_split(struct csv *csv, char delimiter, bool extend, struct error *error);

/* Puts the file, the line and the column in front of the error, and is false. `cell` counts from 0,
 * and `heading` may be NULL. */
bool csv_blame(const struct csv *csv, size_t cell, const char *heading, struct error *error);

#endif
