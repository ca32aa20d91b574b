#include "cli/problems_file.h"

#include "base/memory.h"
#include "base/text.h"
#include "results/read/csv.h"
#include "results/read/reader.h"
#include "results/read/spelling.h"
#include "sweep/shapes.h"
#include "sweep/sweep.h"
#include "workload/workload.h"

#include <ctype.h>
#include <errno.h>
#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

/* A problems file without a header. A line is an item of a size list, or gearshifft's extents:
 * dimensions in cells of their own, as a spreadsheet may have saved them. */

enum { MAX_LINE_BYTES = 4096 };

/* 16,384 may be extents or a number with a thousands separator. Gives its end, or else NULL. */
static const char *past_thousands(const char *cell) {
    static const char digits[] = "0123456789";
    size_t leading = strspn(cell, digits);
    const char *end = cell + leading;
    while (*end == ',' && strspn(end + 1, digits) == 3)
        end += 4;
    return leading >= 1 && leading <= 3 && end > cell + leading ? end : NULL;
}

/* 1024.0 and 1.024e+03 are a spreadsheet's 1024. But 1.000 may be a thousand, and 1.05e+06 has lost
 * digits, so those are left for the parser to refuse. */
static void respell_whole(char *cell) {
    double value;
    const char *point = strchr(cell, '.');
    if (!point || !text_to_number(cell, &value) || value < 1 || value != floor(value))
        return;
    if (strpbrk(cell, "eE") ? !text_lost_digits(cell, value) : strlen(point) != 4)
        snprintf(cell, strlen(cell) + 1, "%.0f", value);
}

/* Joins the line's cells with x, and returns how many there are. */
static size_t join_cells(char *line, char *item, size_t capacity) {
    size_t count = 0;
    *item = '\0';
    for (char *cell; (cell = strsep(&line, ",;\t\""));) {
        respell_whole(cell = text_trim(cell));
        if (*cell)
            text_append(item, capacity, "%s%s", count++ ? "x" : "", cell);
    }
    return count;
}

/* Words where the first problem should be: a title, or the names of columns. */
static bool is_heading(const char *item) {
    size_t letters = strcspn(item, "0123456789 ");
    return isalpha((unsigned char)*item) && (letters > 3 || !item[letters] || item[letters] == ' ');
}

/* Starts zeroed. */
struct problem_lines {
    bool noted_thousands;
    char heading[64];   /* the last before the first problem */
    bool other_columns; /* it names several, and not as dimensions */
};

static bool names_other_columns(const char *heading) {
    static const char dimension[] = "(n|dim|dimension|extent|size|length)?[ _]?[0-9xyz]|"
                                    "width|height|depth|rows|col(umn)?s|[lmn]";
    char cells[MAX_LINE_BYTES + 1], *rest = cells;
    size_t filled = 0, dimensions = 0;
    TEXT_COPY(cells, heading);
    for (char *cell; (cell = strsep(&rest, ",;\t\""));) {
        filled += *(cell = text_trim(cell)) != '\0';
        dimensions += text_matches(cell, dimension);
    }
    return filled > 1 && dimensions < filled;
}

static bool unknown_headings(const struct problem_lines *lines, struct error *error) {
    char known[256] = "";
    for (enum axis axis = 0; axis < AXIS_COUNT; axis++)
        if (problem_heading(axis))
            text_append(known, sizeof known, "%s, ", problem_heading(axis));
    return FAIL(error, "the headings '%s' are unknown; use %s%s, or nx, ny and nz for dimensions",
                lines->heading, known, columns[COLUMN_CALLS].name);
}

static void note_thousands(const struct csv *csv, const char *line, const char *item) {
    char number[MAX_ITEM_BYTES] = "", *to = number;
    for (const char *from = item; *from; from++)
        if (*from != 'x')
            *to++ = *from;
    say("%s:%zu: taking '%s' for gearshifft's extents, %s; one length is written %s", csv->name,
        csv->line, line, item, number);
}

static bool read_line(struct problem_lines *lines, const struct csv *csv, char *line, bool first,
                      char *item, struct error *error) {
    char cells[MAX_LINE_BYTES + 1];
    struct shape shape;
    const char *end = past_thousands(line + (*line == '"'));
    if (end && *line == '"' && *end == '"')
        return FAIL(error, "%s may be one length or several; write it as 16384 or 16x384", line);
    TEXT_COPY(cells, line);
    size_t cell_count = join_cells(cells, item, MAX_ITEM_BYTES);
    if (first && is_heading(item)) {
        TEXT_COPY(lines->heading, line);
        lines->other_columns = names_other_columns(line);
        *item = '\0';
    }
    if (*item && !parse_shape(item, &shape, error))
        return false;
    if (*item && lines->other_columns && cell_count > 1)
        return unknown_headings(lines, error);
    if (*item && first && *lines->heading)
        say("%s: taking a line that starts with '%.12s' for a heading", csv->name, lines->heading);
    if (end && !end[strspn(end, ",;\t ")] && !lines->noted_thousands) {
        note_thousands(csv, line, item);
        lines->noted_thousands = true;
    }
    return true;
}

/* Gives the current line as an item, or leaves that empty. The `first` may be a heading. */
static bool problem_line_read(struct problem_lines *lines, const struct csv *csv, bool first,
                              char item[MAX_ITEM_BYTES], struct error *error) {
    const char *raw = csv->raw + (strncmp(csv->raw, "\ufeff", 3) == 0 ? 3 : 0);
    char line[MAX_LINE_BYTES + 1];
    TEXT_COPY(line, raw);
    line[strcspn(line, "#")] = '\0';
    bool read = strcspn(raw, "\r\n") > MAX_LINE_BYTES
                    ? FAIL(error, "the line is longer than %d bytes", MAX_LINE_BYTES)
                    : read_line(lines, csv, text_trim(line), first, item, error);
    return read ||
           FAIL(error, "%s:%zu:%zu: %s", csv->name, csv->line, strspn(raw, " \t") + 1, error->text);
}

/* A problems file with a header. Its columns are the axes of a problem and its calls, under the
 * names that they have in results; any others are ignored. */

static size_t find_cell(const struct csv *csv, const char *heading, size_t from) {
    for (size_t i = from; heading && i < csv->cell_count; i++)
        if (same_heading(text_trim(csv->cells[i]), heading))
            return i;
    return NO_PLACE;
}

/* A lone word is only a heading, above lines that may have extents. */
static bool is_header(const struct csv *csv) {
    size_t filled = 0, known = 0;
    for (size_t i = 0; i < csv->cell_count; i++)
        filled += *csv->cells[i] != '\0';
    for (enum axis axis = 0; axis < AXIS_COUNT; axis++)
        known += find_cell(csv, problem_heading(axis), 0) != NO_PLACE;
    return filled > 1 && known > 0;
}

static bool place_column(const struct csv *csv, const char *heading, size_t *place,
                         struct error *error) {
    *place = find_cell(csv, heading, 0);
    size_t again = *place == NO_PLACE ? NO_PLACE : find_cell(csv, heading, *place + 1);
    if (again != NO_PLACE) {
        error_set(error, "column %zu has the same name; remove or rename one", *place + 1);
        return csv_blame(csv, again, heading, error);
    }
    for (size_t i = 0; heading && *place == NO_PLACE && i < csv->cell_count; i++) {
        struct suggestion suggestion = {.typed = csv->cells[i]};
        suggestion_offer(&suggestion, heading);
        if (strcasestr(csv->cells[i], heading) || (*suggestion.hint && suggestion.distance <= 2))
            say("%s:%zu: ignoring the column '%.60s' (did you mean '%s'?)", csv->name, csv->line,
                csv->cells[i], heading);
    }
    return true;
}

/* Starts zeroed but for the axes. */
struct problem_table {
    const struct axes *axes;    /* the lists, which an item need not repeat */
    bool outweighs[AXIS_COUNT]; /* a cell has differed from its list */
    size_t width;               /* 0 until there is a header */
    size_t places[AXIS_COUNT], calls_place, usage_places[USAGE_COLUMNS];
    /* Results tell of their recording in these. */
    size_t workload_place, recorded_place, program_place;
    uint64_t workload_calls;
    struct program_run run;
    char delimiter;
    struct marks marks;
    bool holds_results, starts_with_label, noted_thousands;
};

static bool adopt(struct problem_table *table, const struct csv *csv, struct error *error) {
    table->width = csv->cell_count;
    table->workload_place = find_cell(csv, columns[COLUMN_WORKLOAD_CALLS].name, 0);
    table->starts_with_label = find_cell(csv, columns[COLUMN_LABEL].name, 0) == 0;
    table->holds_results = find_cell(csv, columns[COLUMN_BACKEND].name, 0) != NO_PLACE &&
                           find_cell(csv, columns[COLUMN_STATUS].name, 0) != NO_PLACE;
    table->recorded_place = find_cell(csv, columns[COLUMN_RECORDED].name, 0);
    table->program_place = find_cell(csv, columns[COLUMN_PROGRAM].name, 0);
    /* In any other table, a column such as `threads` is the user's own. */
    bool is_recording = find_cell(csv, usage_headings[USAGE_EXECUTE_NS], 0) != NO_PLACE;
    for (size_t i = 0; i < USAGE_COLUMNS; i++)
        table->usage_places[i] = is_recording ? find_cell(csv, usage_headings[i], 0) : NO_PLACE;
    table->marks = (struct marks){.comma_separated = table->delimiter == ','};
    if (find_cell(csv, problem_heading(AXIS_SIZE), 0) == NO_PLACE)
        return FAIL(error, "%s:%zu: the header has no column 'size'; give one that name", csv->name,
                    csv->line);
    for (enum axis axis = 0; axis < AXIS_COUNT; axis++)
        if (!place_column(csv, problem_heading(axis), &table->places[axis], error))
            return false;
    return place_column(csv, columns[COLUMN_CALLS].name, &table->calls_place, error);
}

static bool starts_as_remark(const struct csv *csv) {
    const char *text = csv->raw + (strncmp(csv->raw, "\ufeff", 3) == 0 ? 3 : 0);
    return text[strspn(text, " \t")] == '#';
}

/* No text in a row may pass for a header, so a second one has no number where the size is. */
static bool may_be_header(const struct problem_table *table, struct csv *csv) {
    struct error ignored;
    size_t place = table->places[AXIS_SIZE];
    if (starts_as_remark(csv)) /* unless it names a column of row numbers */
        return strchr(",;\t|", strchr(csv->raw, '#')[1]);
    if (!table->width)
        return true;
    return csv_split(csv, table->delimiter, false, &ignored) &&
           (place >= csv->cell_count || !strpbrk(csv->cells[place], "0123456789"));
}

/* If the current row is a header, adopts it and sets `found`. */
static bool problem_table_begin(struct problem_table *table, struct csv *csv, bool *found,
                                struct error *error) {
    *found = false;
    if (!may_be_header(table, csv))
        return true;
    for (const char *delimiter = ",;\t|"; *delimiter; delimiter++) {
        struct error ignored;
        csv_split(csv, *delimiter, false, &ignored);
        if (!is_header(csv) ||
            (table->width && find_cell(csv, problem_heading(AXIS_SIZE), 0) == NO_PLACE))
            continue;
        *found = true;
        table->delimiter = *delimiter;
        return csv_split(csv, *delimiter, true, error) && adopt(table, csv, error);
    }
    return true;
}

/* A count as a spreadsheet shows it becomes plain digits. Anything else is left for the parser. */
static void respell_count(struct problem_table *table, const struct csv *csv, bool is_size,
                          char *cell, size_t capacity) {
    struct error ignored;
    bool has_comma = strchr(cell, ',');
    char number[64];
    TEXT_COPY(number, cell);
    if (!respell_number(number, true, &table->marks, &ignored))
        return;
    double value = spelled_value(number);
    if (value != floor(value) || text_lost_digits(number, value))
        return;
    if (is_size && has_comma && !strchr(number, '.') && !table->noted_thousands) {
        say("%s:%zu: taking size '%s' for one length, %.0f; dimensions have an x between them",
            csv->name, csv->line, cell, value);
        table->noted_thousands = true;
    }
    snprintf(cell, capacity, "%.0f", value);
}

/* `whole` gets every cell, and `item` only those that say more than the lists do. */
static bool add_cell(struct problem_table *table, const struct csv *csv, enum axis axis,
                     char *whole, char *item, struct error *error) {
    const char *list = table->axes->lists[axis], *name = axis_infos[axis].name;
    char cell[sizeof(struct phrase)];
    struct shape shape;
    TEXT_COPY(cell, text_trim(csv->cells[table->places[axis]]));
    if (axis != AXIS_SIZE && *cell != '#' && spells_nothing(cell))
        return true;
    if (axis_infos[axis].role == ROLE_SHAPE)
        respell_count(table, csv, axis == AXIS_SIZE, cell, sizeof cell);
    if (axis == AXIS_SIZE) {
        text_copy(whole, MAX_ITEM_BYTES, cell);
        text_copy(item, MAX_ITEM_BYTES, cell);
    } else {
        bool as_listed = list && strcasecmp(list, cell) == 0;
        table->outweighs[axis] |= !as_listed;
        text_append(whole, MAX_ITEM_BYTES, ":%s=%s", name, cell);
        if (!as_listed || !isdigit((unsigned char)*item)) /* a bench string ignores the lists */
            text_append(item, MAX_ITEM_BYTES, ":%s=%s", name, cell);
    }
    return parse_shape(whole, &shape, error) ||
           csv_blame(csv, table->places[axis], problem_heading(axis), error);
}

static bool read_calls(struct problem_table *table, const struct csv *csv, uint64_t *calls,
                       struct error *error) {
    const char *name = columns[COLUMN_CALLS].name;
    char cell[sizeof(struct phrase)];
    TEXT_COPY(cell, text_trim(csv->cells[table->calls_place]));
    if (*cell != '#' && spells_nothing(cell))
        return true;
    respell_count(table, csv, false, cell, sizeof cell);
    return parse_count(cell, name, calls, error) || csv_blame(csv, table->calls_place, name, error);
}

static const char *cell_at(const struct csv *csv, size_t place) {
    return place < csv->cell_count ? text_trim(csv->cells[place]) : "";
}

static bool read_usage(struct problem_table *table, const struct csv *csv, struct usage *usage,
                       struct error *error) {
    if (table->holds_results) {
        *usage = usage_from(cell_at(csv, table->recorded_place));
        if (*cell_at(csv, table->program_place))
            table->run = program_from(cell_at(csv, table->program_place));
        return true;
    }
    double numbers[USAGE_COLUMNS] = {0};
    for (size_t i = USAGE_THREADS; i < USAGE_COLUMNS; i++) {
        char cell[64];
        TEXT_COPY(cell, cell_at(csv, table->usage_places[i]));
        if (*cell != '#' && spells_nothing(cell))
            continue;
        if (!respell_number(cell, true, &table->marks, error) ||
            !((numbers[i] = spelled_value(cell)) >= 0 || FAIL(error, "it should be 0 or more")))
            return csv_blame(csv, table->usage_places[i], usage_headings[i], error);
    }
    *usage = (struct usage){.threads = numbers[USAGE_THREADS],
                            .plans = numbers[USAGE_PLANS],
                            .execute_s = numbers[USAGE_EXECUTE_NS] * 1e-9,
                            .plan_s = numbers[USAGE_PLAN_NS] * 1e-9};
    TEXT_COPY(usage->library, cell_at(csv, table->usage_places[USAGE_LIBRARY]));
    TEXT_COPY(usage->planner, cell_at(csv, table->usage_places[USAGE_PLANNER]));
    text_lower(usage->library);
    text_lower(usage->planner);
    return true;
}

/* What a row says besides its problem. Starts zeroed. */
struct weight {
    uint64_t calls;
    struct usage usage;
};

/* Cells that are ignored may be left off the end, unless the file stops there. */
static bool check_width(const struct problem_table *table, const struct csv *csv, size_t filled,
                        struct error *error) {
    size_t count = csv->cell_count;
    bool lacking = count < table->width && !strchr("\r\n", csv->raw[strlen(csv->raw) - 1]);
    for (enum axis axis = 0; axis < AXIS_COUNT; axis++)
        lacking |= table->places[axis] != NO_PLACE && table->places[axis] >= count;
    lacking |= table->calls_place != NO_PLACE && table->calls_place >= count;
    if (!lacking && filled <= table->width)
        return true;
    return FAIL(error, "%s:%zu: the header has %zu cells and this row %zu; %s", csv->name,
                csv->line, table->width, count,
                lacking ? "it is cut short, or is not a problem"
                        : "quote a cell that holds the separator, and write dimensions as 64x32");
}

/* Results start with a label, which may itself start with #. */
static bool is_remark(const struct problem_table *table, struct csv *csv) {
    struct error ignored;
    return starts_as_remark(csv) &&
           (!table->starts_with_label || !csv_split(csv, table->delimiter, false, &ignored) ||
            csv->cell_count < table->width);
}

/* Gives the current row as an item of a size list, or leaves that empty if it is no row. */
static bool problem_table_read(struct problem_table *table, struct csv *csv,
                               char item[MAX_ITEM_BYTES], struct weight *weight,
                               struct error *error) {
    if (is_remark(table, csv))
        return true;
    if (!csv_split(csv, table->delimiter, true, error))
        return false;
    size_t filled = csv->cell_count;
    while (filled > 0 && !*csv->cells[filled - 1])
        filled--;
    if (filled == 0 || (filled == 1 && *csv->cells[0] == '#'))
        return true;
    uint64_t listed;
    if (table->workload_place < filled &&
        text_to_integer(csv->cells[table->workload_place], &listed))
        table->workload_calls = MAX(table->workload_calls, listed);
    char whole[MAX_ITEM_BYTES];
    bool read = check_width(table, csv, filled, error) &&
                add_cell(table, csv, AXIS_SIZE, whole, item, error);
    for (enum axis axis = 0; read && axis < AXIS_COUNT; axis++)
        read = axis == AXIS_SIZE || table->places[axis] == NO_PLACE ||
               add_cell(table, csv, axis, whole, item, error);
    return read &&
           (table->calls_place == NO_PLACE || read_calls(table, csv, &weight->calls, error)) &&
           read_usage(table, csv, &weight->usage, error);
}

enum { MAX_TITLE_LINES = 100 };

struct reading {
    struct csv csv;
    struct problem_lines lines;
    struct problem_table table;
    struct index items;
    struct weight *weights; /* by item */
    uint64_t left_out_calls;
    struct program_run run;
    struct error doubt; /* about a line that is no problem, unless it turns out to be a title */
};

/* These would pass for comments, and their problems would be lost. */
static bool lacks_spreadsheet_error(const struct csv *csv, struct error *error) {
    static const char *const errors[] = {"#DIV/0!", "#N/A",  "#NAME?", "#NULL!",
                                         "#NUM!",   "#REF!", "#VALUE!"};
    const char *comment = csv->raw + strcspn(csv->raw, "#");
    for (size_t i = 0; i < COUNT_OF(errors); i++)
        if (strncmp(comment, errors[i], strlen(errors[i])) == 0)
            return FAIL(error, "%s:%zu:1: '%s' is a spreadsheet's error; correct that cell",
                        csv->name, csv->line, errors[i]);
    return true;
}

static bool read_item(struct reading *reading, char item[MAX_ITEM_BYTES], struct weight *weight,
                      struct error *error) {
    struct csv *csv = &reading->csv;
    bool first = reading->items.count == 0, in_table = reading->table.width, found = false;
    if ((first || in_table) && !problem_table_begin(&reading->table, csv, &found, error))
        return false;
    if (found)
        *reading->doubt.text = '\0';
    if (found || *reading->doubt.text)
        return true;
    if (in_table)
        return problem_table_read(&reading->table, csv, item, weight, error) &&
               (*item || lacks_spreadsheet_error(csv, error));
    if (!lacks_spreadsheet_error(csv, error))
        return false;
    return problem_line_read(&reading->lines, csv, first, item, first ? &reading->doubt : error) ||
           first;
}

/* Recordings that were joined add up. Results give a problem's calls again in each of its rows. */
static bool add_problem(struct reading *reading, const char *item, const struct weight *weight,
                        struct error *error) {
    size_t count = reading->items.count, number = index_add(&reading->items, item, strlen(item));
    if (number == count) {
        reading->weights = grow(reading->weights, count, sizeof *weight);
        reading->weights[number] = (struct weight){0};
    }
    struct weight *sum = &reading->weights[number];
    if (!reading->table.holds_results) {
        sum->calls = MIN(sum->calls + weight->calls, MAX_POINTS);
        usage_add(&sum->usage, &weight->usage);
    } else if (weight->calls > sum->calls) {
        *sum = *weight;
    }
    return number < MAX_CASES ||
           FAIL(error, "%s holds more than %d problems", reading->csv.name, MAX_CASES);
}

static bool read_items(struct reading *reading, struct error *error) {
    struct csv *csv = &reading->csv;
    while (!*reading->doubt.text || csv->line < MAX_TITLE_LINES) {
        char item[MAX_ITEM_BYTES] = "";
        if (!csv_next(csv, error))
            return false;
        if (!*csv->raw)
            break;
        struct weight weight = {0};
        read_remark(csv->raw, &reading->left_out_calls, &reading->run);
        if (!read_item(reading, item, &weight, error) ||
            (*item && !*reading->doubt.text && !add_problem(reading, item, &weight, error)))
            return false;
    }
    if (*reading->doubt.text)
        return FAIL(error, "%s", reading->doubt.text);
    return reading->items.count || FAIL(error,
                                        "%s holds no problems; it should have a size on each line, "
                                        "such as 1024 or 64x32, or be a table with a column 'size'",
                                        csv->name);
}

static char *join(const struct index *items, const struct weight *weights) {
    char *text;
    size_t bytes;
    FILE *list = must(open_memstream(&text, &bytes));
    for (size_t i = 0; i < items->count; i++) {
        fprintf(list, "%s%s", i ? "," : "", index_key(items, i));
        if (weights[i].calls)
            fprintf(list, ":calls=%" PRIu64, weights[i].calls);
    }
    fclose(list);
    return text;
}

/* What is wrong with an item is said when the whole list is expanded. */
static void keep_usages(const struct reading *reading, struct axes axes,
                        struct recording *recording) {
    for (size_t i = 0; i < reading->items.count; i++) {
        struct sweep sweep = {0};
        struct error ignored;
        axes.lists[AXIS_SIZE] = (char *)index_key(&reading->items, i);
        if (*reading->weights[i].usage.library && sweep_expand(&axes, &sweep, &ignored))
            for (size_t k = 0; k < sweep.problem_count; k++)
                recording_add(recording, &sweep.problems[k], &reading->weights[i].usage);
        sweep_free(&sweep);
    }
}

bool read_problems(const char *path, char *const *flags, struct axes *axes,
                   struct recording *recording, struct error *error) {
    FILE *file = fopen(path, "re");
    if (!file)
        return FAIL(error, "cannot read %s: %s", path, strerror(errno));
    struct reading reading = {.table.axes = axes};
    bool read = csv_open(&reading.csv, file, path, error) && read_items(&reading, error);
    if (read) {
        free(axes->lists[AXIS_SIZE]);
        axes->lists[AXIS_SIZE] = join(&reading.items, reading.weights);
        recording->calls = MAX(listed_calls(axes->lists[AXIS_SIZE]) + reading.left_out_calls,
                               reading.table.workload_calls);
        recording->run = reading.table.holds_results ? reading.table.run : reading.run;
        keep_usages(&reading, *axes, recording);
    }
    recording->left_out_calls = reading.left_out_calls;
    for (enum axis axis = 0; read && axis < AXIS_COUNT; axis++)
        if (flags[axis] && reading.table.outweighs[axis])
            say("%s: its column '%s' outweighs --%s", path, axis_infos[axis].name,
                axis_infos[axis].name);
    free(reading.weights);
    index_free(&reading.items);
    csv_close(&reading.csv);
    fclose(file);
    return read;
}
