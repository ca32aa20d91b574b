#include "results/read/tidy.h"

#include "base/memory.h"
#include "base/text.h"
#include "results/read/identity.h"
#include "sweep/layouts.h"
#include "sweep/sizes.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

/* Whether a row's time, rate and GFLOPS say the same. */

static double number(const struct row *row, enum column column) {
    return spelled_value(row->cells[column]);
}

double row_flops(const struct row *row) {
    const char *work = row->cells[COLUMN_WORK];
    bool convolves = work && strcmp(work, axis_infos[AXIS_WORK].choices[WORK_CONVOLVE]) == 0;
    for (unsigned k = 0; kind_names[k] && row->cells[COLUMN_POINTS]; k++)
        if (row->cells[COLUMN_KIND] && strcmp(row->cells[COLUMN_KIND], kind_names[k]) == 0)
            return work_flops(convolves ? WORK_CONVOLVE : WORK_FFT, 1u << k,
                              (uint64_t)number(row, COLUMN_POINTS));
    return NAN;
}

/* Half a unit in the last digit. Zeros at the end of a whole number may be rounding too. */
static double rounding_of(const char *text) {
    size_t digits = strcspn(text, "eE"), whole = strcspn(text, ".eE");
    double power = text[digits] ? strtod(text + digits + 1, NULL) : 0;
    if (whole < digits)
        power -= (double)(digits - whole - 1);
    else
        while (digits > 1 && text[--digits] == '0')
            power++;
    return pow(10, power) / 2;
}

/* The transforms a second that a cell may stand for, had it been rounded or cut short. */
struct rates {
    double least, most;
};

static struct rates rates_of(const struct row *row, enum column column) {
    const double slack = 1.02; /* a source may have worked from other rounded figures */
    double value = number(row, column), half = value > 0 ? rounding_of(row->cells[column]) : NAN;
    double least = (value - half) / slack, most = (value + 2 * half) * slack;
    double scale = column == COLUMN_TIME_US  ? number(row, COLUMN_BATCH) * 1e6
                   : column == COLUMN_GFLOPS ? 1e9 / row_flops(row)
                                             : 1;
    if (!isfinite(scale))
        return (struct rates){NAN, NAN};
    return column == COLUMN_TIME_US ? (struct rates){scale / most, scale / least}
                                    : (struct rates){scale * least, scale * most};
}

/* Allows for rounding in each cell. Otherwise the error names two cells, and `blamed` is one. */
static bool speeds_agree(const struct row *row, enum column *blamed, struct error *error) {
    static const enum column speeds[] = {COLUMN_TIME_US, COLUMN_TRANSFORMS_PER_S, COLUMN_GFLOPS};
    for (size_t i = 0; i < COUNT_OF(speeds); i++)
        for (size_t j = i + 1; j < COUNT_OF(speeds); j++) {
            enum column given = speeds[i], other = speeds[j];
            struct rates a = rates_of(row, given), b = rates_of(row, other);
            if (!(a.most < b.least || b.most < a.least))
                continue;
            double rate = given == COLUMN_TIME_US
                              ? number(row, COLUMN_BATCH) * 1e6 / number(row, given)
                              : number(row, given);
            *blamed = other;
            return FAIL(error, "%s %s means %s %.6g, not %s; correct or empty one of them",
                        columns[given].name, row->cells[given], columns[other].name,
                        other == COLUMN_GFLOPS ? rate * row_flops(row) / 1e9 : rate,
                        row->cells[other]);
        }
    return true;
}

#define REFUSE(column, ...) (tidier->blamed = (column), FAIL(error, __VA_ARGS__))
#define PUT(column, ...)                                                                           \
    snprintf(row->cells[column] = tidier->scratch[column], sizeof *tidier->scratch, __VA_ARGS__)

enum axis axis_of_column(enum column column) {
    enum axis axis = 0;
    while (axis < AXIS_COUNT && axis_columns[axis] != column)
        axis++;
    return axis;
}

/* The list is made once, and kept. */
static const char *const *words_of_axis(enum axis axis) {
    static const char **lists[AXIS_COUNT];
    const struct axis_info *info = &axis_infos[axis];
    if (info->published && !lists[axis]) {
        size_t count = 0;
        while (info->choices[count])
            count++;
        lists[axis] = allocate(count + 2, sizeof(char *));
        memcpy(lists[axis], info->choices, count * sizeof(char *));
        lists[axis][count] = info->published;
    }
    return info->published ? lists[axis] : info->choices;
}

const char *const *column_choices(enum column column) {
    static const char *const device_types[] = {"cpu", "gpu", "accelerator", NULL};
    static const char *const memories[] = {"host", "device", NULL};
    static const char *const timings[] = {"median", "single-shot", "best-of", NULL};
    static const char *const *const choices[COLUMN_COUNT] = {[COLUMN_DEVICE_TYPE] = device_types,
                                                             [COLUMN_MEMORY] = memories,
                                                             [COLUMN_STATUS] = status_names,
                                                             [COLUMN_TIMING] = timings};
    bool of_case =
        columns[column].group == GROUP_PROBLEM || columns[column].group == GROUP_SCENARIO;
    enum axis axis = of_case ? axis_of_column(column) : AXIS_COUNT;
    return axis < AXIS_COUNT ? words_of_axis(axis) : choices[column];
}

bool row_is_of_later_format(const struct row *row) {
    return spelled_value(row->cells[COLUMN_FORMAT]) > spelled_value(CSV_FORMAT);
}

static bool is(const struct row *row, enum column column, const char *word) {
    return row->cells[column] && strcasecmp(row->cells[column], word) == 0;
}

static bool is_plain_count(const char *text) {
    size_t digits = 0;
    while (text[digits] >= '0' && text[digits] <= '9')
        digits++;
    return !text[digits] && *text > '0' && digits < 19;
}

static bool is_among(const char *word, const char *const *choices) {
    while (*choices && strcmp(word, *choices) != 0)
        choices++;
    return *choices;
}

static bool tidy_whole(struct tidier *tidier, struct row *row, enum column column,
                       struct error *error) {
    const char *text = row->cells[column];
    if (is_plain_count(text))
        return true;
    double value = strtod(text, NULL);
    if (value != floor(value) || value >= 0x1p64)
        return FAIL(error, "'%s' is not a whole number below 2^64", text);
    if ((column == COLUMN_SIZE || column == COLUMN_BATCH) && text_lost_digits(text, value))
        return FAIL(error, "'%s' has lost digits; save the column as a plain number", text);
    PUT(column, "%.0f", value);
    return true;
}

static bool tidy_number(struct tidier *tidier, struct row *row, enum column column,
                        struct marks *marks, struct error *error) {
    char *text = row->cells[column];
    bool whole = columns[column].type != CELL_NUMBER;
    tidier->blamed = column;
    if (respell_number(text, whole, marks, error))
        return !whole || tidy_whole(tidier, row, column, error);
    if (spells_nothing(text))
        row->cells[column] = NULL;
    return !row->cells[column];
}

/* A number is read by the decimal mark that its own column has shown. Failing that it is tried
 * again by the file's, after the rest of the row has had its say. */
static bool tidy_numbers(struct tidier *tidier, struct row *row, struct error *error) {
    enum column doubtful[COLUMN_COUNT];
    size_t count = 0;
    for (enum column column = 0; column < COLUMN_COUNT; column++) {
        struct marks *own = &tidier->column_marks[column];
        if (!row->cells[column] || columns[column].type == CELL_TEXT)
            continue;
        if (!tidy_number(tidier, row, column, own, error))
            doubtful[count++] = column;
        tidier->marks.point |= own->point;
        tidier->marks.comma |= own->comma;
    }
    for (size_t i = 0; i < count; i++) {
        char **cell = &row->cells[doubtful[i]];
        *cell = text_trim(*cell);
        if (!tidy_number(tidier, row, doubtful[i], &tidier->marks, error))
            return false;
    }
    return true;
}

static bool tidy_words(struct tidier *tidier, struct row *row, struct error *error) {
    bool later_format = row_is_of_later_format(row);
    for (enum column column = 0; column < COLUMN_COUNT; column++) {
        const char *const *choices = column_choices(column);
        if (!choices || !row->cells[column] || is_among(row->cells[column], choices))
            continue;
        char *word = row->cells[column] = text_lower(text_trim(row->cells[column]));
        tidier->blamed = column;
        if (text_choose(word, choices, columns[column].name, error) >= 0)
            continue;
        if (spells_nothing(word))
            row->cells[column] = NULL;
        else if (!later_format)
            return false;
    }
    return true;
}

void drop_unit_dimensions(struct fc_problem *problem) {
    struct fc_problem given = *problem;
    problem->rank = 0;
    for (size_t i = 0; i < given.rank; i++) {
        problem->n[i] = 1;
        if (given.n[i] > 1)
            problem->n[problem->rank++] = given.n[i];
    }
    problem->rank += !problem->rank;
}

bool size_is_as_planned(const struct row *row) {
    return row->cells[COLUMN_RUN] && !row_is_claim(row);
}

static bool tidy_size(struct tidier *tidier, struct row *row, struct error *error) {
    struct fc_problem problem;
    char **size = &row->cells[COLUMN_SIZE];
    if (*size && !parse_size(*size, &problem, error)) {
        bool numeric = !(*size)[strspn(*size, "0123456789.,eE+ '\u00a0\u202f\u2019")];
        tidier->blamed = COLUMN_SIZE;
        *size = text_trim(*size);
        if (!numeric && !spells_nothing(*size))
            return false;
        if (!tidy_number(tidier, row, COLUMN_SIZE, &tidier->marks, error) ||
            (*size && !parse_size(*size, &problem, error)))
            return false;
    }
    if (!*size)
        return !row->cells[COLUMN_POINTS] ||
               REFUSE(COLUMN_POINTS, "points are given without a size; add a size column");
    if (is_plain_count(*size)) {
        row->cells[COLUMN_POINTS] = *size;
        return true;
    }
    if (!size_is_as_planned(row))
        drop_unit_dimensions(&problem);
    PUT(COLUMN_SIZE, "%.63s", size_phrase(&problem).text);
    PUT(COLUMN_POINTS, "%" PRIu64, problem_points(&problem));
    return true;
}

static bool tidy_layout(struct tidier *tidier, struct row *row, struct error *error) {
    struct layout_spec wish;
    char **layout = &row->cells[COLUMN_LAYOUT];
    if (!*layout || strcmp(*layout, axis_infos[AXIS_LAYOUT].usual) == 0)
        return true;
    tidier->blamed = COLUMN_LAYOUT;
    if (spells_nothing(*layout = text_trim(*layout))) {
        *layout = NULL;
        return true;
    }
    if (!parse_layout(*layout, &wish, error))
        return row_is_of_later_format(row);
    tidier->layout = spec_phrase(&wish);
    *layout = tidier->layout.text;
    return true;
}

static void derive(struct tidier *tidier, struct row *row, enum column column, double value) {
    if (!row->cells[column] && value > 1e-30 && value < 1e30)
        PUT(column, "%.6g", value);
}

/* What is unknown is NAN, and so is all that depends on it. */
static void derive_speeds(struct tidier *tidier, struct row *row) {
    double flops = row_flops(row), batch = number(row, COLUMN_BATCH);
    double rate = batch * 1e6 / number(row, COLUMN_TIME_US);
    if (isnan(rate))
        rate = number(row, COLUMN_TRANSFORMS_PER_S);
    if (isnan(rate) && flops > 0)
        rate = number(row, COLUMN_GFLOPS) * 1e9 / flops;
    if (rate > 0) {
        derive(tidier, row, COLUMN_TIME_US, batch * 1e6 / rate);
        derive(tidier, row, COLUMN_TRANSFORMS_PER_S, rate);
        derive(tidier, row, COLUMN_GFLOPS, rate * flops / 1e9);
    }
}

/* A spreadsheet that expects decimal commas takes 326.386 for 326386, and spares numbers with more
 * or fewer decimals. So some cell of the row still tells the truth. `too_large` is how many times
 * the cell exceeds what the other one implies. */
static bool kept_its_point(struct tidier *tidier, const struct row *row, enum column column,
                           enum column other, double too_large, struct error *error) {
    enum { NEARLY_A_THOUSAND = 300 };
    return !(too_large > NEARLY_A_THOUSAND) || strpbrk(row->cells[column], ".eE") ||
           REFUSE(
               column,
               "%s is about 1000 times what %s implies: a spreadsheet took its decimal point for a "
               "thousands separator. Use the original file, or import it with English numbers",
               row->cells[column], columns[other].name);
}

static bool kept_decimal_points(struct tidier *tidier, const struct row *row, struct error *error) {
    double repeats_us[MAX_REPEATS], time_us = number(row, COLUMN_TIME_US);
    const char *listed = row->cells[COLUMN_REPEAT_TIMES_US];
    size_t count = listed ? repeat_times_read(listed, repeats_us) : 0;
    double of_repeats = median_of(repeats_us, count);
    double rate = number(row, COLUMN_BATCH) * 1e6 / time_us;
    double by_rate = number(row, COLUMN_TRANSFORMS_PER_S) / rate;
    double by_gflops = number(row, COLUMN_GFLOPS) * 1e9 / row_flops(row) / rate;
    double high = count > 2 ? number(row, COLUMN_TIME_HIGH_US) / repeats_us[count - 1] : NAN;
    const struct {
        enum column column, other;
        double too_large;
    } checks[] = {
        {COLUMN_TIME_US, COLUMN_REPEAT_TIMES_US, time_us / of_repeats},
        {COLUMN_TIME_US, COLUMN_TRANSFORMS_PER_S,
         by_gflops < 2 || time_us / of_repeats < 2 ? NAN : by_rate},
        {COLUMN_TIME_US, COLUMN_GFLOPS, by_rate < 2 || time_us / of_repeats < 2 ? NAN : by_gflops},
        {COLUMN_TRANSFORMS_PER_S, COLUMN_TIME_US, by_rate},
        {COLUMN_GFLOPS, COLUMN_TIME_US, by_gflops},
        {COLUMN_TIME_LOW_US, COLUMN_TIME_US, number(row, COLUMN_TIME_LOW_US) / time_us},
        {COLUMN_TIME_MIN_US, COLUMN_TIME_US, number(row, COLUMN_TIME_MIN_US) / time_us},
        {COLUMN_TIME_HIGH_US, COLUMN_REPEAT_TIMES_US,
         count > 2 && repeats_us[count - 1] < 2 * repeats_us[0] ? high : NAN}};
    for (size_t i = 0; i < COUNT_OF(checks); i++)
        if (!kept_its_point(tidier, row, checks[i].column, checks[i].other, checks[i].too_large,
                            error))
            return false;
    return true;
}

static bool tidy_speeds(struct tidier *tidier, struct row *row, struct error *error) {
    char **cells = row->cells;
    double time_us = number(row, COLUMN_TIME_US);
    if (time_us == 0)
        return REFUSE(COLUMN_TIME_US, "a time of 0 is no result; give the row the status failed");
    if (!row_is_claim(row) && !row_is_of_later_format(row) &&
        !kept_decimal_points(tidier, row, error))
        return false;
    if (number(row, COLUMN_TIME_LOW_US) > time_us || number(row, COLUMN_TIME_HIGH_US) < time_us)
        return REFUSE(COLUMN_TIME_US, "%s lies outside its own interval; one of them is damaged",
                      cells[COLUMN_TIME_US]);
    if (cells[COLUMN_REPEAT_TIMES_US] && !row_is_of_later_format(row) &&
        !repeat_times_read(cells[COLUMN_REPEAT_TIMES_US], (double[MAX_REPEATS]){0}))
        return REFUSE(COLUMN_REPEAT_TIMES_US,
                      "'%.60s' is not a list of times with spaces between them",
                      cells[COLUMN_REPEAT_TIMES_US]);
    bool agree = !row_is_claim(row) || row_is_of_later_format(row) ||
                 speeds_agree(row, &tidier->blamed, error);
    if (!agree && !tidier->has_format)
        return false;
    tidier->doubtful = !agree;
    if (!cells[COLUMN_TIME_US] || !cells[COLUMN_TRANSFORMS_PER_S] || !cells[COLUMN_GFLOPS])
        derive_speeds(tidier, row);
    if (number(row, COLUMN_TIME_US) > 0 || number(row, COLUMN_TRANSFORMS_PER_S) > 0 ||
        number(row, COLUMN_GFLOPS) > 0)
        return true;
    return REFUSE(COLUMN_TIME_US,
                  "the row is %s, but has no time_us, transforms_per_s or gflops above 0",
                  cells[COLUMN_STATUS]);
}

/* Gives a row of an earlier format the cells that it implies. */
static void migrate(struct tidier *tidier, struct row *row) {
    const char *options = row->cells[COLUMN_OPTIONS];
    /* Format 1 shows that a backend has this option only where it was given. */
    if (number(row, COLUMN_FORMAT) < 2 && !row->cells[COLUMN_THREADS_OPTION] && options &&
        strstr(options, "threads="))
        PUT(COLUMN_THREADS_OPTION, "threads");
    /* Neither it nor format 2 tells whether an interpreter was named with its folder. */
    const char *python = options ? strstr(options, "python=") : NULL;
    if (python && number(row, COLUMN_FORMAT) < 3 && row->cells[COLUMN_BACKEND] &&
        !row->cells[COLUMN_PATHS])
        PUT(COLUMN_PATHS, "%.30s:python=.../%.*s", row->cells[COLUMN_BACKEND],
            (int)MIN(strcspn(python + strlen("python="), ":"), 20), python + strlen("python="));
    /* Format 2 has the workload only in the sweep's lists. */
    const char *lists = number(row, COLUMN_FORMAT) == 2 && row->cells[COLUMN_CALLS] &&
                                !row->cells[COLUMN_WORKLOAD_CALLS]
                            ? row->cells[COLUMN_SWEEP_AXES]
                            : NULL;
    if (lists && listed_calls(lists))
        PUT(COLUMN_WORKLOAD_CALLS, "%" PRIu64, listed_calls(lists));
}

bool tidy_row(struct tidier *tidier, struct row *row, struct error *error) {
    char **cells = row->cells;
    tidier->doubtful = false;
    if (!tidy_numbers(tidier, row, error) || !tidy_words(tidier, row, error) ||
        !tidy_size(tidier, row, error) || !tidy_layout(tidier, row, error))
        return false;
    for (enum axis axis = 0; axis < AXIS_COUNT; axis++) {
        enum column column = axis_columns[axis];
        if (column != COLUMN_NONE && columns[column].type == CELL_INTEGER && is(row, column, "0"))
            return REFUSE(column, "it must be at least 1; leave the cell empty if unknown");
    }
    if (cells[COLUMN_DATE] && respell_date(cells[COLUMN_DATE], tidier->scratch[COLUMN_DATE]))
        cells[COLUMN_DATE] = tidier->scratch[COLUMN_DATE];
    migrate(tidier, row);
    if (cells[COLUMN_FLAGS])
        text_lower(cells[COLUMN_FLAGS]);
    if (cells[COLUMN_LIMIT])
        text_lower(cells[COLUMN_LIMIT]);

    bool no_source = !cells[COLUMN_SOURCE] && tidier->has_statuses;
    if (!cells[COLUMN_STATUS] && (no_source || is(row, COLUMN_SOURCE, "measured")))
        return REFUSE(COLUMN_STATUS, "the row has no status; a claim's is published");
    if (!cells[COLUMN_STATUS])
        PUT(COLUMN_STATUS, "%s", status_names[STATUS_PUBLISHED]);
    enum status status = status_named(cells[COLUMN_STATUS]);
    if (status_has_time(status))
        return tidy_speeds(tidier, row, error);
    /* A status that a later format adds may come with figures, which merge has to keep. */
    if (status < STATUS_COUNT)
        for (enum column column = 0; column < COLUMN_COUNT; column++)
            if (columns[column].group == GROUP_SPEED)
                cells[column] = NULL;
    return true;
}
