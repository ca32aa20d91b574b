#include "render/text/machines.h"

#include "render/text/wording.h"

#include <string.h>

enum { MOST_MACHINES = 200 };

static void tell_peak(struct document *document, const struct series *series) {
    const struct result *peak = NULL;
    for (const struct result *row = series->rows; row < series->rows + series->row_count; row++)
        if (row->gflops > (peak ? peak->gflops : 0))
            peak = row;
    if (peak)
        document_extend(document, ", at best %s GFLOPS (%s, %s)", figure_phrase(peak->gflops).text,
                        case_phrase(peak->size, peak->batch).text,
                        io_phrase(peak->conditions).text);
}

void describe_machines(struct document *document, const struct results *results) {
    static const struct {
        enum column column;
        const char *before, *after;
    } facts[] = {{COLUMN_DEVICE, "", ""},
                 {COLUMN_COMPUTE_CAPABILITY, "", ""},
                 {COLUMN_DEVICE_CLOCK_MHZ, "", " MHz"},
                 {COLUMN_COPY_GB_PER_S, "copies ", " GB/s"},
                 {COLUMN_LINK, "", ""},
                 {COLUMN_LIBRARY, "", ""},
                 {COLUMN_OPTIONS, "", ""},
                 {COLUMN_DRIVER, "", ""},
                 {COLUMN_CPU, "with ", ""},
                 {COLUMN_BOARD, "board ", ""},
                 {COLUMN_OS, "", ""},
                 {COLUMN_LABEL, "label ", ""},
                 {COLUMN_SOURCE, "", ""},
                 {COLUMN_DATE, "", ""},
                 {COLUMN_COUNT, NULL, NULL}};
    document_add(document, BLOCK_TITLE, "Machines");
    for (size_t i = 0; i < results->series_count && i < MOST_MACHINES; i++) {
        const struct series *series = &results->series[i];
        const char *device = cell_text(series->about, COLUMN_DEVICE);
        document_add(document, BLOCK_TEXT, "%s: %zu row%s", series->title, series->row_count,
                     plural(series->row_count));
        tell_peak(document, series);
        for (size_t f = 0; facts[f].before; f++) {
            const char *value = cell_text(series->about, facts[f].column);
            if (!*value || (facts[f].column == COLUMN_CPU && strcmp(value, device) == 0))
                continue;
            struct phrase figure = figure_phrase(cell_number(series->about, facts[f].column));
            bool has_unit = *facts[f].after && *figure.text;
            document_extend(document, "; %s%s%s", facts[f].before, has_unit ? figure.text : value,
                            facts[f].after);
        }
    }
    if (results->series_count > MOST_MACHINES)
        document_add(document, BLOCK_TEXT, "And %zu more.", results->series_count - MOST_MACHINES);
}
