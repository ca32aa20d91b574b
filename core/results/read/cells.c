#include "results/read/cells.h"

#include "base/memory.h"
#include "base/text.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* A packed cell is its column and its text with the NUL. The column END follows the last. */
enum { END = UINT16_MAX };

void packer_keep_all(struct packer *packer) {
    for (size_t i = 0; i < COLUMN_COUNT; i++)
        packer->known[i] = true;
    packer->extras = true;
}

size_t packer_width(const struct packer *packer) {
    return COLUMN_COUNT + packer->extra_keys.count;
}

const char *packer_column_name(const struct packer *packer, size_t column) {
    return column < COLUMN_COUNT ? columns[column].name
                                 : packer->extra_names[column - COLUMN_COUNT];
}

bool packer_find_column(const struct packer *packer, const char *name, size_t *column,
                        struct error *error) {
    struct suggestion suggestion = {.typed = name};
    for (*column = 0; *column < packer_width(packer); ++*column) {
        if (same_heading(name, packer_column_name(packer, *column)))
            return true;
        suggestion_offer(&suggestion, packer_column_name(packer, *column));
    }
    return FAIL(error, "unknown column '%s'%s", name, suggestion.hint);
}

void packer_free(struct packer *packer) {
    for (size_t i = 0; i < packer->extra_keys.count; i++)
        free(packer->extra_names[i]);
    index_free(&packer->extra_keys);
    free(packer->buffer.text);
}

static void pack_cell(struct key *buffer, size_t column, const char *text) {
    if (text && *text) {
        key_add(buffer, &(uint16_t){(uint16_t)column}, sizeof(uint16_t));
        key_add_text(buffer, text);
    }
}

static size_t extra_column(struct packer *packer, const char *name) {
    char *key = text_lower(must(strdup(name)));
    size_t extra = index_find(&packer->extra_keys, key, strlen(key));
    if (extra == NOT_FOUND && packer_width(packer) < MAX_CELLS) {
        extra = index_add(&packer->extra_keys, key, strlen(key));
        packer->extra_names[extra] = must(strdup(name));
    }
    free(key);
    return extra == NOT_FOUND ? NOT_FOUND : COLUMN_COUNT + extra;
}

char *cells_pack(struct packer *packer, const struct file_row *read, struct error *error) {
    struct key *buffer = &packer->buffer;
    buffer->bytes = 0;
    for (size_t i = 0; i < COLUMN_COUNT; i++)
        if (packer->known[i])
            pack_cell(buffer, i, read->row.cells[i]);
    for (size_t i = 0; packer->extras && i < read->extra_count; i++) {
        size_t column = extra_column(packer, read->extra_names[i]);
        if (column == NOT_FOUND) {
            error_set(error, "the files have more than %d columns between them", MAX_CELLS);
            return NULL;
        }
        pack_cell(buffer, column, read->extra_cells[i]);
    }
    key_add(buffer, &(uint16_t){END}, sizeof(uint16_t));
    return memcpy(must(malloc(buffer->bytes)), buffer->text, buffer->bytes);
}

void key_add_extras(struct key *key, const struct file_row *read) {
    for (size_t i = 0; i < read->extra_count; i++)
        if (*read->extra_cells[i]) {
            size_t name_at = key->bytes;
            key_add_text(key, read->extra_names[i]);
            text_lower(key->text + name_at);
            key_add_text(key, read->extra_cells[i]);
        }
}

/* Steps over the column of the cell at `*at`, and returns it. */
static size_t take_column(const char **at) {
    uint16_t column;
    memcpy(&column, *at, sizeof column);
    *at += sizeof column;
    return column;
}

const char *cell_text(const char *cells, size_t column) {
    for (size_t found; (found = take_column(&cells)) != END; cells += strlen(cells) + 1)
        if (found == column)
            return cells;
    return "";
}

double cell_number(const char *cells, size_t column) {
    double value;
    return text_to_number(cell_text(cells, column), &value) ? value : NAN;
}

void cells_unpack(const char *cells, const char **texts, size_t width) {
    for (size_t i = 0; i < width; i++)
        texts[i] = "";
    for (size_t found; (found = take_column(&cells)) != END; cells += strlen(cells) + 1)
        if (found < width)
            texts[found] = cells;
}

void csv_put(const struct csv_writer *writer, const char *text, bool numbers, bool last) {
    double value;
    if (numbers && *text == '-' && text_to_number(text, &value)) {
        fputs(text, writer->to);
    } else if (writer->terminal) {
        char *harmless = text_make_printable(must(strdup(text)));
        csv_write_cell(writer->to, harmless);
        free(harmless);
    } else {
        csv_write_cell(writer->to, text);
    }
    fputs(last ? CSV_LINE_END : ",", writer->to);
}
