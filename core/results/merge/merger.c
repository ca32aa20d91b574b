#include "results/merge/merger.h"

#include "base/memory.h"
#include "results/read/identity.h"
#include "results/read/tidy.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { ROWS_AT_ONCE = 1000 };

struct kept_row {
    char *cells;
    size_t origin;  /* its sharded sweep, or else its run; by first appearance */
    uint64_t place; /* sweep_row, or 0 */
    size_t line;
    bool picked; /* from the reference results, so the rest of its sweep is not missed */
};

static void add_cells(struct key *key, const struct file_row *read, enum column_group first,
                      enum column_group last) {
    for (size_t i = 0; i < COLUMN_COUNT; i++)
        if (columns[i].group >= first && columns[i].group <= last)
            key_add_text(key, i == COLUMN_LAYOUT && !read->row.cells[i]
                                  ? axis_infos[AXIS_LAYOUT].usual
                                  : read->row.cells[i]);
}

/* A row without a run repeats another only if every cell does. A later format may have scenario
 * columns that we do not know, so its rows are also told apart by those, and by their place in the
 * sweep. */
static bool is_new(struct merger *merger, const struct file_row *read, size_t *number) {
    char *const *cells = read->row.cells;
    struct key *key = &merger->key;
    if (cells[COLUMN_RUN]) {
        key_add_text(key, cells[COLUMN_RUN]);
        key_add_text(key, cells[COLUMN_MACHINE]);
        key_add_text(key, cells[COLUMN_ENTRY] ? cells[COLUMN_ENTRY] : cells[COLUMN_BACKEND]);
        add_cells(key, read, GROUP_PROBLEM, GROUP_SCENARIO);
        if (row_is_of_later_format(&read->row)) {
            key_add_text(key, cells[COLUMN_SWEEP_ROW]);
            key_add_extras(key, read);
        }
    } else {
        add_cells(key, read, GROUP_WHO, GROUP_IDENTITY);
        key_add_extras(key, read);
    }
    return index_add_key(&merger->cases, key, number);
}

static bool same_cell(const char *a, const char *b, enum column column) {
    return strcmp(cell_text(a, column), cell_text(b, column)) == 0;
}

static bool add_row(const struct file_row *read, size_t file, void *context, struct error *error) {
    struct merger *merger = context;
    char *const *cells = read->row.cells;
    size_t earlier;
    if (merger->count == MAX_ROWS)
        return FAIL(error, "more than %d rows; choose some with --where", MAX_ROWS);
    struct kept_row row = {
        .cells = cells_pack(&merger->packer, read, error),
        .place = cells[COLUMN_SWEEP_ROW] ? strtoull(cells[COLUMN_SWEEP_ROW], NULL, 10) : 0,
        .line = merger->count,
        .picked = merger->files.all[file].reference};
    bool sharded = row_is_sharded(&read->row);
    if (!row.cells)
        return false;
    if (!is_new(merger, read, &earlier)) {
        const char *kept = merger->rows[earlier].cells;
        merger->duplicates++;
        merger->differing += !same_cell(kept, row.cells, COLUMN_STATUS) ||
                             !same_cell(kept, row.cells, COLUMN_TIME_US);
        free(row.cells);
        return true;
    }
    key_add_text(&merger->key, cells[COLUMN_SWEEP]);
    key_add_text(&merger->key, sharded ? NULL : cells[COLUMN_RUN]);
    if (!sharded && !cells[COLUMN_RUN])
        key_add(&merger->key, &file, sizeof file);
    index_add_key(&merger->origins, &merger->key, &row.origin);
    attempts_add(&merger->attempts, &read->row, row.line, false);
    merger->rows = grow(merger->rows, merger->count, sizeof row);
    merger->rows[merger->count++] = row;
    return true;
}

static int compare_cells(const struct kept_row *a, const struct kept_row *b, enum column column) {
    return strcmp(cell_text(a->cells, column), cell_text(b->cells, column));
}

static int by_place(const void *left, const void *right) {
    const struct kept_row *a = left, *b = right;
    int order = a->origin != b->origin ? ORDER(a->origin, b->origin) : ORDER(a->place, b->place);
    if (!order && a->place)
        order = compare_cells(a, b, COLUMN_LABEL);
    if (!order && a->place)
        order = compare_cells(a, b, COLUMN_RUN);
    return order ? order : ORDER(a->line, b->line);
}

bool merger_read(struct merger *merger, const struct sources *sources, struct error *error) {
    packer_keep_all(&merger->packer);
    merger->where = sources->where;
    bool read = sources_list(sources, &merger->files, error) &&
                sources_scan(sources, &merger->files, &merger->coverage, add_row, merger, error);
    if (!read || !merger->count)
        return read;
    bool *displaced = allocate(merger->count, sizeof *displaced);
    size_t kept = 0;
    attempts_settle(&merger->attempts, sources->where, displaced);
    for (size_t i = 0; i < merger->count; i++)
        if (displaced[i])
            free(merger->rows[i].cells);
        else
            merger->rows[kept++] = merger->rows[i];
    merger->reruns = merger->count - kept;
    merger->count = kept;
    qsort(merger->rows, merger->count, sizeof *merger->rows, by_place);
    free(displaced);
    return true;
}

/* The rows of a run that was incomplete before they were chosen must go on showing that. */
static const char *chosen_by(const struct merger *merger, const struct kept_row *row,
                             const char *const *texts) {
    if (*texts[COLUMN_CHOSEN_BY] || !row->place ||
        coverage_lacks(&merger->coverage, texts[COLUMN_RUN], texts[COLUMN_SWEEP], false))
        return texts[COLUMN_CHOSEN_BY];
    return merger->where ? merger->where : row->picked ? "reference" : "";
}

bool merger_write(const struct merger *merger, struct output *output, struct error *error) {
    struct csv_writer writer = {output->lines, isatty(output->descriptor)};
    size_t width = packer_width(&merger->packer);
    const char *texts[MAX_CELLS];
    for (size_t c = 0; c < width; c++)
        csv_put(&writer, packer_column_name(&merger->packer, c), false, c + 1 == width);
    for (size_t i = 0; i < merger->count; i++) {
        cells_unpack(merger->rows[i].cells, texts, width);
        texts[COLUMN_CHOSEN_BY] = chosen_by(merger, &merger->rows[i], texts);
        for (size_t c = 0; c < width; c++)
            csv_put(&writer, texts[c], c >= COLUMN_COUNT, c + 1 == width);
        if (i % ROWS_AT_ONCE == 0 && !output_commit(output, error))
            return false;
    }
    return output_commit(output, error);
}

void merger_free(struct merger *merger) {
    for (size_t i = 0; i < merger->count; i++)
        free(merger->rows[i].cells);
    free(merger->rows);
    files_free(&merger->files);
    coverage_free(&merger->coverage);
    free(merger->key.text);
    packer_free(&merger->packer);
    index_free(&merger->cases);
    index_free(&merger->origins);
    attempts_free(&merger->attempts);
}
