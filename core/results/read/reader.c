#include "results/read/reader.h"

#include "base/memory.h"
#include "base/text.h"
#include "results/read/csv.h"
#include "results/read/gearshifft.h"
#include "results/read/tidy.h"

#include <ctype.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>

static const struct importer *const importers[] = {&gearshifft_importer};
enum { IMPORTER_COUNT = sizeof importers / sizeof(const struct importer *) };

/* A place among the importers, or one of these. */
enum { DIALECT_OURS = IMPORTER_COUNT, DIALECT_NONE };

/* Says which cell holds what. */
struct header {
    size_t dialect;
    char delimiter;
    size_t width;
    char *names[MAX_CELLS];     /* as written; NULL for a column without one. No two are alike */
    size_t place[COLUMN_COUNT]; /* of each column of the dialect, or NO_PLACE */
    size_t extra_places[MAX_CELLS], extra_count;
};

static void header_clear(struct header *header) {
    for (size_t i = 0; i < header->width; i++) {
        free(header->names[i]);
        header->names[i] = NULL;
    }
    header->dialect = DIALECT_NONE;
    header->width = header->extra_count = 0;
}

static int fold(char c) {
    return c == ' ' || c == '-' || c == '\n' ? '_' : tolower((unsigned char)c);
}

bool same_heading(const char *a, const char *b) {
    while (*a && fold(*a) == fold(*b))
        a++, b++;
    return !*a && !*b;
}

static size_t find_column(size_t dialect, const char *name) {
    size_t count = dialect == DIALECT_OURS ? (size_t)COLUMN_COUNT : importers[dialect]->field_count;
    for (size_t i = 0; i < count; i++)
        if (same_heading(name,
                         dialect == DIALECT_OURS ? columns[i].name : importers[dialect]->fields[i]))
            return i;
    return NO_PLACE;
}

/* Ours has an outcome and one more column; a title that mentions a column has not. */
static size_t recognise(struct csv *csv) {
    size_t known = 0;
    bool outcome = false;
    for (size_t i = 0; i < csv->cell_count; i++) {
        const char *name = text_trim(csv->cells[i]);
        size_t column = find_column(DIALECT_OURS, name);
        for (size_t dialect = 0; dialect < DIALECT_OURS; dialect++)
            if (same_heading(name, importers[dialect]->fields[importers[dialect]->telling_field]))
                return dialect;
        known += column != NO_PLACE;
        outcome |= column == COLUMN_STATUS || column == COLUMN_TIME_US || column == COLUMN_GFLOPS ||
                   column == COLUMN_TRANSFORMS_PER_S;
    }
    return outcome && known >= 2 ? DIALECT_OURS : DIALECT_NONE;
}

static void add_extra(struct header *header, size_t place) {
    char **name = &header->names[place];
    for (size_t i = 0; *name && i < header->extra_count; i++) {
        const char *other = header->names[header->extra_places[i]];
        if (other && strcasecmp(other, *name) == 0) {
            char *numbered = text_format("%s (column %zu)", *name, place + 1);
            free(*name);
            *name = numbered;
        }
    }
    header->extra_places[header->extra_count++] = place;
}

static bool adopt(struct header *header, struct csv *csv, struct error *error) {
    for (size_t i = 0; i < COLUMN_COUNT; i++)
        header->place[i] = NO_PLACE;
    header->width = csv->cell_count;
    for (size_t i = 0; i < header->width; i++) {
        const char *name = csv_unguard(text_trim(csv->cells[i]));
        size_t column = find_column(header->dialect, name);
        header->names[i] = *name ? must(strdup(name)) : NULL;
        if (column == NO_PLACE) {
            add_extra(header, i);
        } else if (header->place[column] == NO_PLACE) {
            header->place[column] = i;
        } else {
            error_set(error, "column %zu has the same name; remove or rename one",
                      header->place[column] + 1);
            return csv_blame(csv, i, name, error);
        }
    }
    const struct importer *importer =
        header->dialect < DIALECT_OURS ? importers[header->dialect] : NULL;
    for (size_t i = 0; importer && i < importer->required_count; i++)
        if (header->place[i] == NO_PLACE)
            return FAIL(error, "%s:%zu: %s's column '%s' is missing", csv->name, csv->line,
                        importer->name, importer->fields[i]);
    return true;
}

/* If the current row is a header, replaces `header` with it and sets `found`. Fails on a header
 * that cannot be used. Either way the row has to be split again. */
static bool header_read(struct header *header, struct csv *csv, bool *found, struct error *error) {
    *found = false;
    for (const char *delimiter = ",;\t|"; *delimiter; delimiter++) {
        struct error ignored;
        csv_split(csv, *delimiter, false, &ignored);
        size_t dialect = recognise(csv);
        if (dialect == DIALECT_NONE)
            continue;
        *found = true;
        header_clear(header);
        header->dialect = dialect;
        header->delimiter = *delimiter;
        return csv_split(csv, *delimiter, true, error) && adopt(header, csv, error);
    }
    return true;
}

/* Whether it is that of --samples or of `compare --csv`, which share some columns with results. */
static bool header_is_derived(const struct header *header) {
    for (size_t i = 0; i < header->extra_count; i++) {
        const char *name = header->names[header->extra_places[i]];
        if (name && (same_heading(name, "turn") || same_heading(name, "baseline_time_us")))
            return true;
    }
    return false;
}

enum { MAX_TITLE_LINES = 100, MAX_WARNINGS = 10 };

struct reader {
    struct csv csv;
    struct header header;
    struct tidier tidier;
    void *imports[IMPORTER_COUNT]; /* their states */
    size_t title_lines, warnings;
    const char *extra_names[MAX_CELLS], *extra_cells[MAX_CELLS];
    char invented_names[MAX_CELLS][16];
    row_visitor *visit;
    void *context;
    struct error *error;
};

static bool emit_imported(const struct row *row, void *context) {
    struct reader *reader = context;
    struct tidier tidier = {.marks.point = true};
    struct file_row read = {.row = *row};
    if (!tidy_row(&tidier, &read.row, reader->error))
        return FAIL(reader->error, "%s: %s", reader->csv.name, reader->error->text);
    return reader->visit(&read, reader->context, reader->error);
}

static bool finish_import(struct reader *reader) {
    bool emitted = true;
    for (size_t i = 0; i < IMPORTER_COUNT; i++) {
        emitted = emitted && importers[i]->emit(reader->imports[i], emit_imported, reader);
        importers[i]->clear(reader->imports[i]);
    }
    return emitted;
}

static bool blame(const struct reader *reader, size_t column) {
    size_t place = reader->header.place[column];
    if (place != NO_PLACE)
        return csv_blame(&reader->csv, place, reader->header.names[place], reader->error);
    return FAIL(reader->error, "%s:%zu: %s", reader->csv.name, reader->csv.line,
                reader->error->text);
}

static bool import_line(struct reader *reader) {
    size_t dialect = reader->header.dialect, blamed;
    char *fields[COLUMN_COUNT];
    for (size_t i = 0; i < importers[dialect]->field_count; i++) {
        size_t place = reader->header.place[i];
        fields[i] = place == NO_PLACE ? NULL : text_trim(reader->csv.cells[place]);
    }
    return importers[dialect]->add(reader->imports[dialect], fields, &reader->tidier.marks, &blamed,
                                   reader->error) ||
           blame(reader, blamed);
}

static bool make_row(struct reader *reader, struct file_row *read) {
    const struct header *header = &reader->header;
    char **cells = reader->csv.cells;
    for (size_t i = 0; i < COLUMN_COUNT; i++) {
        char *cell = header->place[i] == NO_PLACE ? "" : cells[header->place[i]];
        read->row.cells[i] = !*cell ? NULL : *cell == '\'' ? (char *)csv_unguard(cell) : cell;
    }
    read->extra_names = reader->extra_names;
    read->extra_cells = reader->extra_cells;
    read->extra_count = 0;
    for (size_t i = 0; i < header->extra_count; i++) {
        size_t place = header->extra_places[i];
        const char *name = header->names[place];
        if (!name && !*cells[place])
            continue;
        if (!name)
            snprintf(reader->invented_names[i], sizeof *reader->invented_names, "column %zu",
                     place + 1);
        reader->extra_names[read->extra_count] = name ? name : reader->invented_names[i];
        reader->extra_cells[read->extra_count++] = csv_unguard(cells[place]);
    }
    if (!tidy_row(&reader->tidier, &read->row, reader->error))
        return blame(reader, reader->tidier.blamed);
    if (reader->tidier.doubtful && reader->warnings++ < MAX_WARNINGS) {
        blame(reader, reader->tidier.blamed);
        say("warning: %s", reader->error->text);
    }
    return true;
}

/* A cell too few or too many shifts the rest into the wrong columns, so neither is let through. */
static bool check_width(const struct reader *reader, size_t filled) {
    const struct csv *csv = &reader->csv;
    size_t width = reader->header.width;
    if (csv->cell_count >= width && filled <= width)
        return true;
    error_set(reader->error, "the header has %zu cells and this row %zu; %s", width,
              csv->cell_count,
              csv->cell_count < width ? "it is cut short, or is not a result"
                                      : "quote a cell that holds the separator");
    size_t place = csv->cell_count < width ? csv->cell_count : width;
    return csv_blame(csv, place, place < width ? reader->header.names[place] : NULL, reader->error);
}

/* Without a status to tell, a spreadsheet's line of sums would pass for one more claim. */
static bool is_total(const struct reader *reader) {
    static const char *const words[] = {"total", "totals", "sum", "average", "mean"};
    size_t first = 0;
    while (!*reader->csv.cells[first])
        first++;
    for (size_t i = 0; !reader->tidier.has_statuses && i < COUNT_OF(words); i++)
        if (strcasecmp(reader->csv.cells[first], words[i]) == 0) {
            error_set(reader->error, "this is a line of totals, not a result; remove it");
            return !csv_blame(&reader->csv, first, NULL, reader->error);
        }
    return false;
}

enum line_reading { TAKEN, NOT_A_ROW, STOPPED };

static enum line_reading read_row(struct reader *reader) {
    struct csv *csv = &reader->csv;
    if (*csv->raw == '#' && (!csv_split(csv, reader->header.delimiter, false, reader->error) ||
                             csv->cell_count < reader->header.width))
        return TAKEN;
    if (!csv_split(csv, reader->header.delimiter, true, reader->error))
        return NOT_A_ROW;
    size_t filled = csv->cell_count;
    while (filled > 0 && !*csv->cells[filled - 1])
        filled--;
    if (filled == 0 || (filled == 1 && *csv->cells[0] == '#'))
        return TAKEN;
    if (!check_width(reader, filled))
        return NOT_A_ROW;
    if (reader->header.dialect != DIALECT_OURS)
        return import_line(reader) ? TAKEN : NOT_A_ROW;
    struct file_row read;
    if (is_total(reader) || !make_row(reader, &read))
        return NOT_A_ROW;
    return reader->visit(&read, reader->context, reader->error) ? TAKEN : STOPPED;
}

static bool no_header(const struct reader *reader) {
    return FAIL(reader->error,
                "%s:%zu: no header found: results need a line that names their columns, among "
                "them status, time_us, transforms_per_s or gflops",
                reader->csv.name, reader->csv.line - reader->title_lines);
}

/* A line is tried as a row first, so that no text in a row can pass for a header. */
static bool read_line(struct reader *reader) {
    struct csv *csv = &reader->csv;
    bool in_rows = reader->header.dialect != DIALECT_NONE, found;
    enum line_reading outcome = in_rows ? read_row(reader) : NOT_A_ROW;
    if (outcome != NOT_A_ROW)
        return outcome == TAKEN;
    if (!header_read(&reader->header, csv, &found, reader->error))
        return false;
    if (found) {
        reader->title_lines = 0;
        reader->tidier =
            (struct tidier){.marks.comma_separated = reader->header.delimiter == ',',
                            .has_statuses = reader->header.place[COLUMN_STATUS] != NO_PLACE,
                            .has_format = reader->header.place[COLUMN_FORMAT] != NO_PLACE};
        return !in_rows || finish_import(reader);
    }
    bool next_file = false;
    for (size_t i = 0; i < IMPORTER_COUNT; i++)
        next_file |= importers[i]->starts_file(csv->raw);
    if (in_rows && !(next_file && finish_import(reader)))
        return false;
    header_clear(&reader->header);
    for (size_t i = 0; i < IMPORTER_COUNT; i++)
        importers[i]->read_title(reader->imports[i], csv->raw);
    if (reader->title_lines == MAX_TITLE_LINES)
        return no_header(reader);
    reader->title_lines++;
    return true;
}

static bool read_all(struct reader *reader) {
    for (;;) {
        if (!csv_next(&reader->csv, reader->error))
            return false;
        if (!*reader->csv.raw)
            break;
        if (!read_line(reader))
            return false;
    }
    if (reader->csv.line == 1)
        return FAIL(reader->error, "%s is empty", reader->csv.name);
    return reader->header.dialect == DIALECT_NONE ? no_header(reader) : finish_import(reader);
}

bool rows_read(FILE *from, const char *name, row_visitor *visit, void *context,
               struct error *error) {
    struct reader *reader = allocate(1, sizeof *reader);
    reader->visit = visit;
    reader->context = context;
    reader->error = error;
    reader->header.dialect = DIALECT_NONE;
    for (size_t i = 0; i < IMPORTER_COUNT; i++)
        reader->imports[i] = allocate(1, importers[i]->state_bytes);
    bool read = csv_open(&reader->csv, from, name, error) && read_all(reader);
    for (size_t i = 0; i < IMPORTER_COUNT; i++) {
        importers[i]->clear(reader->imports[i]);
        free(reader->imports[i]);
    }
    header_clear(&reader->header);
    csv_close(&reader->csv);
    free(reader);
    return read;
}

bool rows_scan(const char *path, row_visitor *visit, void *context, struct error *error) {
    if (strcmp(path, "-") == 0)
        return rows_read(stdin, "standard input", visit, context, error);
    FILE *from = fopen(path, "re");
    if (!from)
        return FAIL(error, "cannot read %s: %s", path, strerror(errno));
    bool read = rows_read(from, path, visit, context, error);
    fclose(from);
    return read;
}

bool holds_results(const char *path) {
    struct error ignored;
    struct reader *reader = allocate(1, sizeof *reader);
    struct csv *csv = &reader->csv;
    FILE *from = fopen(path, "re");
    bool readable = from && csv_open(csv, from, path, &ignored), found = false;
    for (size_t i = 0; readable && !found && i <= MAX_TITLE_LINES; i++)
        readable = csv_next(csv, &ignored) &&
                   (!*csv->raw || header_read(&reader->header, csv, &found, &ignored));
    bool holds = !readable || (found && !header_is_derived(&reader->header));
    header_clear(&reader->header);
    csv_close(csv);
    free(reader);
    if (from)
        fclose(from);
    return holds;
}
