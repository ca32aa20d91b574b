/* How the reader takes in the files of another benchmark. */
#ifndef RESULTS_READ_IMPORTER_H
#define RESULTS_READ_IMPORTER_H

#include "csv/row.h"
#include "results/read/spelling.h"

typedef bool imported_row_visitor(const struct row *row, void *context);

/* Each function gets the importer's own state, which starts zeroed. */
struct importer {
    const char *name;
    const char *const *fields; /* its headings, the required ones first; at most COLUMN_COUNT */
    size_t field_count, required_count;
    size_t telling_field; /* a header that has it is this importer's */
    size_t state_bytes;
    /* Whether the line starts a further file, where several were joined. */
    bool (*starts_file)(const char *line);
    /* Gets each line above a header. */
    void (*read_title)(void *state, const char *line);
    /* A field that the file lacks is NULL. A failure sets `blamed` to one. */
    bool (*add)(void *state, char **fields, struct marks *marks, size_t *blamed,
                struct error *error);
    /* Turns what was added into our rows, until `visit` fails. */
    bool (*emit)(void *state, imported_row_visitor *visit, void *context);
    /* Leaves the state zeroed. */
    void (*clear)(void *state);
};

#endif
