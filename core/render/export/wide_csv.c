#include "render/export/wide_csv.h"

#include "render/text/wording.h"

#include <stdlib.h>
#include <unistd.h>

enum { MOST_CURVES = 16383, MOST_WIDE_CELLS = 100000000 }; /* the first is a spreadsheet's limit */

static void write_wide_rows(const struct csv_writer *writer, struct panel panel,
                            const struct size **sizes, size_t size_count, size_t column) {
    for (size_t s = 0; s < size_count; s++) {
        csv_put(writer, sizes[s]->text, false, false);
        for (size_t i = 0; i < panel.count; i++) {
            const struct result *row = curve_at(&panel.curves[i], sizes[s]);
            csv_put(writer, row ? cell_text(row->cells, column) : "", column >= COLUMN_COUNT,
                    i + 1 == panel.count);
        }
    }
}

bool write_wide_csv(const struct results *results, size_t column, FILE *to, struct error *error) {
    struct csv_writer writer = {to, to == stdout && isatty(STDOUT_FILENO)};
    struct curves curves;
    curves_build(&curves, results);
    struct panel panel = {curves.all, curves.count};
    size_t size_count;
    const struct size **sizes = panel_sizes(panel, &size_count);
    bool fits = panel.count <= MOST_CURVES && panel.count * size_count <= MOST_WIDE_CELLS;
    if (fits) {
        char **names = panel_names(panel, results);
        csv_put(&writer, "size", false, panel.count == 0);
        for (size_t i = 0; i < panel.count; i++)
            csv_put(&writer, names[i], false, i + 1 == panel.count);
        panel_free_names(panel, names);
        write_wide_rows(&writer, panel, sizes, size_count, column);
    }
    free(sizes);
    curves_free(&curves);
    return fits || FAIL(error, "%zu sizes by %zu columns is too large; choose rows with --where",
                        size_count, panel.count);
}
