/* Rows kept in memory: each is one allocation that holds the cells that are wanted and not empty.
 * Columns that we do not know are numbered on from COLUMN_COUNT. */
#ifndef RESULTS_READ_CELLS_H
#define RESULTS_READ_CELLS_H

#include "base/index.h"
#include "results/read/csv.h"
#include "results/read/reader.h"

/* Starts zeroed, which keeps nothing. */
struct packer {
    bool known[COLUMN_COUNT], extras; /* what to keep */
    struct index extra_keys;
    char *extra_names[MAX_CELLS];
    struct key buffer;
};

void packer_keep_all(struct packer *packer);
size_t packer_width(const struct packer *packer);
const char *packer_column_name(const struct packer *packer, size_t column);
/* Of a column that is known or has been seen, in any letter case. */
bool packer_find_column(const struct packer *packer, const char *name, size_t *column,
                        struct error *error);
void packer_free(struct packer *packer);

/* For the caller to free. NULL if the files have too many columns between them. */
char *cells_pack(struct packer *packer, const struct file_row *read, struct error *error);

/* Adds the cells of the columns that we do not know, each with its name. */
void key_add_extras(struct key *key, const struct file_row *read);

/* An empty cell is "". */
const char *cell_text(const char *cells, size_t column);
/* What is not a number is NAN. */
double cell_number(const char *cells, size_t column);
void cells_unpack(const char *cells, const char **texts, size_t width);

/* Writes a cell and what follows it. Text is guarded against spreadsheets, and on a terminal made
 * harmless to that; in a column of numbers, a negative one stays a number. */
struct csv_writer {
    FILE *to;
    bool terminal;
};
void csv_put(const struct csv_writer *writer, const char *text, bool numbers, bool last);

#endif
