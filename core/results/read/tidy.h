/* Checks a row that was read, and brings it into the form that we write. */
#ifndef RESULTS_READ_TIDY_H
#define RESULTS_READ_TIDY_H

#include "csv/row.h"
#include "results/read/spelling.h"

/* Starts zeroed, but for what the header tells. */
struct tidier {
    struct marks marks, column_marks[COLUMN_COUNT]; /* of the file, and of each column */
    bool has_statuses, has_format;                  /* the file has these columns */
    bool doubtful; /* the row contradicts itself, as the error says, but the file may be ours */
    enum column blamed; /* after a failure */
    char scratch[COLUMN_COUNT][64];
    struct phrase layout;
};

/* The row does not own its cells. They are changed in place or pointed into the tidier, where they
 * last until the next call. A row without a status is a claim. Speed cells are emptied unless the
 * row is `ok` or `published`, and those that follow from others are filled. */
bool tidy_row(struct tidier *tidier, struct row *row, struct error *error);

/* 48x48x1 is 48x48. The last dimension of a real transform is the one that is halved, but a 1
 * there is a table's filler far more often than it is meant. */
void drop_unit_dimensions(struct fc_problem *problem);
/* What we measured keeps such dimensions: a sweep may set 48x48x1 against 48x48. */
bool size_is_as_planned(const struct row *row);

/* AXIS_COUNT if it has none. */
enum axis axis_of_column(enum column column);

/* Such a row may have words and columns that we do not know. */
bool row_is_of_later_format(const struct row *row);

/* The words that a column may hold, ending with NULL; or NULL if it is not that kind of column. */
const char *const *column_choices(enum column column);

/* Of one transform; NAN if the row does not tell. */
double row_flops(const struct row *row);

#endif
