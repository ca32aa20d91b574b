/* Reads results: ours, a hand-written claim or gearshifft's, also as a spreadsheet saved them. */
#ifndef RESULTS_READ_READER_H
#define RESULTS_READ_READER_H

#include "base/error.h"
#include "csv/row.h"

#define NO_PLACE ((size_t)-1)

/* Whether two names differ only in letter case, and in spaces or hyphens for underscores. */
bool same_heading(const char *a, const char *b);

/* A row with the cells of the columns that we do not know. */
struct file_row {
    struct row row;
    size_t extra_count;
    const char **extra_names, **extra_cells;
};
typedef bool row_visitor(const struct file_row *read, void *context, struct error *error);

/* Visits each row until `visit` fails. Rows are in the form that we write, without guards, and last
 * only for the visit. A header with no rows is fine; an empty file is not. The path "-" is standard
 * input. */
bool rows_scan(const char *path, row_visitor *visit, void *context, struct error *error);
bool rows_read(FILE *from, const char *name, row_visitor *visit, void *context,
               struct error *error);

/* False for another kind of table, such as a list of problems. A file that cannot be read may hold
 * results, and reading it tells what is wrong. */
bool holds_results(const char *path);

#endif
