#include "render/workbook/workbook.h"

#include "base/memory.h"
#include "render/text/outline.h"
#include "render/workbook/workbook_charts.h"
#include "render/workbook/workbook_rankings.h"
#include "system/system.h"

#include <errno.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

const bool has_workbooks = true;

enum { MOST_ROWS_IN_MEMORY = 10000, FITTED_COLUMNS = 12, SENTENCE_WIDTH = 120 };

/* Fits them to the tables. Returns the last of those that a sentence needs. */
static lxw_col_t fit_columns(lxw_worksheet *sheet, const struct document *document) {
    double widths[FITTED_COLUMNS] = {0};
    for (const struct block *at = document->blocks; at < document->blocks + document->count; at++)
        for (size_t c = 0; c < at->cell_count; c++) {
            size_t column = c % strlen(at->align);
            if (column < FITTED_COLUMNS)
                widths[column] = fmax(widths[column], (double)text_width(at->cells[c]));
        }
    lxw_col_t last = 0;
    double total = 0;
    for (size_t c = 0; c < FITTED_COLUMNS; c++) {
        double width = fmin(60, fmax(10, widths[c] + 3));
        worksheet_set_column(sheet, (lxw_col_t)c, (lxw_col_t)c, width, NULL);
        total += width;
        if (total < SENTENCE_WIDTH)
            last++;
    }
    return last;
}

/* A spreadsheet does not fit a row to merged cells, so its height is estimated. */
static void put_paragraph(struct book *book, lxw_worksheet *sheet, lxw_row_t row, lxw_col_t last,
                          const char *text) {
    double lines = ceil((double)text_width(text) / (0.9 * SENTENCE_WIDTH));
    worksheet_set_row(sheet, row, LXW_DEF_ROW_HEIGHT * fmax(1, lines), NULL);
    put_sentence(book, sheet, row, 0, last, text, book->wrapped);
}

/* Returns the row after them. */
static size_t put_cells(struct book *book, lxw_worksheet *sheet, size_t row,
                        const struct block *table) {
    lxw_format *formats[2][2] = {{NULL, book->right}, {book->bold, book->header}};
    size_t width = strlen(table->align);
    for (size_t c = 0; c < table->cell_count; c++)
        put_string(book, sheet, row + c / width, c % width, table->cells[c],
                   formats[c < width][table->align[c % width] == 'r']);
    return row + table->cell_count / width;
}

static void fill_verdict(struct book *book) {
    lxw_worksheet *sheet = must(workbook_add_worksheet(book->file, "Verdict"));
    struct document document = {0};
    describe_verdict(&document, book->drawing->findings);
    describe_details(&document, book->drawing->findings);
    lxw_col_t last = fit_columns(sheet, &document);
    for (size_t i = 0, row = 0; i < document.count; i++) {
        const struct block *block = &document.blocks[i];
        bool heading = block->kind <= BLOCK_HEADING, table = block->kind == BLOCK_TABLE;
        row += i && (heading || table) && block[-1].kind > BLOCK_HEADING;
        if (!heading && !table)
            put_paragraph(book, sheet, (lxw_row_t)row++, last, block->text);
        else if (*block->text)
            put_string(book, sheet, row++, 0, block->text, book->bold);
        if (table)
            row = put_cells(book, sheet, row, block);
    }
    document_clear(&document);
    worksheet_set_landscape(sheet);
    worksheet_fit_to_pages(sheet, 1, 0);
}

static int by_line(const void *a, const void *b) {
    return ORDER((*(const struct result *const *)a)->line,
                 (*(const struct result *const *)b)->line);
}

static void fill_data(struct book *book) {
    const struct results *results = book->results;
    lxw_worksheet *sheet = must(workbook_add_worksheet(book->file, "Data"));
    size_t width = packer_width(&results->packer);
    for (size_t c = 0; c < width; c++) {
        const char *name = packer_column_name(&results->packer, c);
        worksheet_set_column(sheet, (lxw_col_t)c, (lxw_col_t)c,
                             fmin(40, fmax(12, 4 + (double)strlen(name))), NULL);
        put_string(book, sheet, 0, c, name, book->bold);
    }
    const struct result **rows = allocate(results->count, sizeof(struct result *));
    for (size_t i = 0; i < results->count; i++)
        rows[i] = &results->rows[i];
    qsort(rows, results->count, sizeof(struct result *), by_line);
    for (size_t i = 0; i < results->count; i++) {
        const char *texts[MAX_CELLS];
        cells_unpack(rows[i]->cells, texts, width);
        for (size_t c = 0; c < width; c++)
            put_value(book, sheet, i + 1, c, texts[c],
                      c >= COLUMN_COUNT || c == COLUMN_SIZE || columns[c].type != CELL_TEXT);
    }
    free(rows);
    add_filters(book, sheet, results->count, width);
}

static void add_formats(struct book *book) {
    lxw_format **formats[] = {&book->bold,  &book->header, &book->right, &book->wrapped,
                              &book->small, &book->shrunk, &book->figure};
    for (size_t i = 0; i < COUNT_OF(formats); i++)
        *formats[i] = must(workbook_add_format(book->file));
    format_set_bold(book->bold);
    format_set_bold(book->header);
    format_set_text_wrap(book->header);
    format_set_align(book->header, LXW_ALIGN_RIGHT);
    format_set_align(book->right, LXW_ALIGN_RIGHT);
    format_set_text_wrap(book->wrapped);
    format_set_align(book->wrapped, LXW_ALIGN_VERTICAL_TOP);
    format_set_text_wrap(book->small);
    format_set_align(book->small, LXW_ALIGN_VERTICAL_TOP);
    format_set_font_size(book->small, 8);
    format_set_shrink(book->shrunk);
    format_set_num_format(book->figure, FIGURE_FORMAT);
}

static bool fill_book(const char *path, const struct drawing *drawing, struct error *error) {
    lxw_workbook_options options = {.constant_memory =
                                        drawing->results->count > MOST_ROWS_IN_MEMORY};
    struct book book = {.file = must(workbook_new_opt(path, &options)),
                        .results = drawing->results,
                        .drawing = drawing};
    add_formats(&book);
    if (!rankings_come_first(drawing->findings))
        fill_verdict(&book);
    lxw_worksheet *charts = must(workbook_add_worksheet(book.file, "Charts"));
    if (rankings_come_first(drawing->findings))
        fill_verdict(&book);
    add_rankings(&book);
    bool drawn = add_charts(&book, charts) || drawing->measure->id == MEASURE_GFLOPS;
    fill_data(&book);
    book_check(&book, workbook_close(book.file));
    if (book.fault)
        return FAIL(error, "cannot make the workbook: %s", lxw_strerror(book.fault));
    return drawn || nothing_to_draw(drawing->measure, error);
}

/* The library writes only to a path, so it is given that of a temporary file. */
bool write_workbook(const struct drawing *drawing, FILE *to, struct error *error) {
    FILE *scratch = tmpfile();
    if (!scratch)
        return FAIL(error, "cannot make a temporary file: %s", strerror(errno));
    char *path = path_of_descriptor(fileno(scratch)), block[BUFSIZ];
    bool filled = fill_book(path, drawing, error);
    free(path);
    rewind(scratch);
    for (size_t bytes; (bytes = fread(block, 1, sizeof block, scratch));)
        fwrite(block, 1, bytes, to);
    fclose(scratch);
    return filled;
}
