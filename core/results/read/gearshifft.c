#include "results/read/gearshifft.h"

#include "base/hash.h"
#include "base/memory.h"
#include "base/text.h"
#include "csv/outcome.h"
#include "sweep/sizes.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

enum gearshifft_field {
    GEARSHIFFT_LIBRARY,
    GEARSHIFFT_INPLACE,
    GEARSHIFFT_COMPLEX,
    GEARSHIFFT_PRECISION,
    GEARSHIFFT_NX,
    GEARSHIFFT_NY,
    GEARSHIFFT_NZ,
    GEARSHIFFT_TIME_FFT,
    GEARSHIFFT_SUCCESS,       /* files of 2016 lack it */
    GEARSHIFFT_TIME_OLD_PLAN, /* and have this */
    GEARSHIFFT_TIME_TOTAL,
    GEARSHIFFT_TIME_PLAN, /* from here on, the steps that make up the total with the FFT */
    GEARSHIFFT_FIELDS = GEARSHIFFT_TIME_PLAN + 7,
    GEARSHIFFT_REQUIRED = GEARSHIFFT_SUCCESS
};

struct gearshifft {
    struct row machine; /* what the lines above the header said */
    struct execution *executions;
    size_t count, timed, flushed;
    enum gearshifft_field blamed; /* after a failure */
};

/* The lines above the header describe the machine and the run. */
static bool is_remark(const char *line) {
    line += strspn(line, "\xef\xbb\xbf\"");
    return line[0] == ';' && line[1] == ' ';
}

static bool starts_file(const char *line) {
    return is_remark(line) && strcasestr(line, "NumberWarmups");
}

static void read_fact(struct row *machine, const char *key, const char *value) {
    static const struct {
        const char *key, *prefix;
        enum column column;
    } facts[] = {{"Device", "", COLUMN_DEVICE},
                 {"cufft", "cufft-", COLUMN_LIBRARY},
                 {"clFFT", "clfft-", COLUMN_LIBRARY},
                 {"rocfft", "rocfft-", COLUMN_LIBRARY},
                 {"CUDA Runtime", "CUDA ", COLUMN_DRIVER},
                 {"Software", "driver ", COLUMN_DRIVER},
                 {"UsedThreads", "", COLUMN_THREADS},
                 {"SupportedThreads", "", COLUMN_CORES},
                 {"PlanRigor", "rigor=", COLUMN_OPTIONS},
                 {"PlanFlags", "rigor=", COLUMN_OPTIONS},
                 {"tag", "", COLUMN_LABEL},
                 {"CurrentTime", "gearshifft-", COLUMN_RUN}};
    uint64_t whole = 0;
    bool is_whole = text_to_integer(value, &whole) && whole < (uint64_t)1 << 34;
    for (size_t i = 0; i < COUNT_OF(facts); i++) {
        if (strcasecmp(key, facts[i].key) != 0 ||
            (columns[facts[i].column].type == CELL_INTEGER && !is_whole))
            continue;
        char *text = text_format("%s%s", facts[i].prefix, value);
        row_set(machine, facts[i].column, text);
        free(text);
    }
    if (strcasecmp(key, "UsedThreads") == 0 && is_whole && !whole) /* a build without threads */
        row_set(machine, COLUMN_THREADS, "1");
    if (strcasecmp(key, "SupportedThreads") == 0 && is_whole && !whole)
        row_set(machine, COLUMN_CORES, NULL);
    if (strcasestr(key, "flush") &&
        (whole == 1 || !strcasecmp(value, "on") || !strcasecmp(value, "true")))
        row_set(machine, COLUMN_CACHE, "cold");
    if (strcasecmp(key, "Hostname") == 0)
        row_set(machine, COLUMN_MACHINE, tag_of(digest_text(0, value)).text);
    if (strcasecmp(value, "CC") == 0) { /* a card's name has no key, and comes before this */
        row_set(machine, COLUMN_DEVICE, key);
        row_set(machine, COLUMN_DEVICE_TYPE, "gpu");
    }
    if (strcasecmp(key, "CurrentTime") == 0 && is_whole) {
        char date[DATE_BYTES];
        struct tm utc;
        strftime(date, sizeof date, "%FT%TZ", gmtime_r(&(time_t){(time_t)whole}, &utc));
        row_set(machine, COLUMN_DATE, date);
    }
}

/* Quotes count as separators, because a spreadsheet quotes these lines again in its own way. */
static void read_title(void *state, const char *line) {
    if (!is_remark(line))
        return;
    struct row *machine = &((struct gearshifft *)state)->machine;
    static const char separators[] = ",;|\t\"\r\n";
    char *copy = must(strdup(line)), *rest = copy;
    const char *previous = "";
    for (char *word; (word = strsep(&rest, separators));) {
        word = text_trim(word);
        if (*word) {
            read_fact(machine, previous, word);
            previous = word;
        }
    }
    free(copy);
}

static const char *const gearshifft_fields[GEARSHIFFT_FIELDS] = {"library",
                                                                 "inplace",
                                                                 "complex",
                                                                 "precision",
                                                                 "nx",
                                                                 "ny",
                                                                 "nz",
                                                                 "Time_FFT [ms]",
                                                                 "success",
                                                                 "Time_PlanInit [ms]",
                                                                 "Time_Total [ms]",
                                                                 "Time_PlanInitFwd [ms]",
                                                                 "Time_PlanInitInv [ms]",
                                                                 "Time_Allocation [ms]",
                                                                 "Time_Upload [ms]",
                                                                 "Time_iFFT [ms]",
                                                                 "Time_Download [ms]",
                                                                 "Time_PlanDestroy [ms]"};

/* A build with GEARSHIFFT_FLUSH_CACHE does not say so in its file. But it sweeps 128 MiB four times
 * between the timed steps of each execution, and Time_Total includes that. Without it, the steps
 * leave a tenth of a millisecond. */
static const double LEAST_FLUSHING_US = 10000;

struct execution {
    char library[32];
    struct fc_problem problem;
    char *failure;
    double time_us, plan_us; /* 0 unless it succeeded */
};

static bool read_problem(struct gearshifft *import, char **fields, struct marks *marks,
                         struct fc_problem *problem, struct error *error) {
    static const char *const choices[][5] = {
        [GEARSHIFFT_INPLACE] = {"Outplace", "Inplace"},
        [GEARSHIFFT_COMPLEX] = {"Complex", "Real"},
        [GEARSHIFFT_PRECISION] = {"float", "double", "half", "float16"}};
    static const uint64_t types[] = {FC_F32, FC_F64, FC_F16, FC_F16};
    int chosen[COUNT_OF(choices)];
    for (enum gearshifft_field f = GEARSHIFFT_INPLACE; f <= GEARSHIFFT_PRECISION; f++) {
        import->blamed = f;
        if ((chosen[f] = text_choose(fields[f], choices[f], "value", error)) < 0)
            return false;
    }
    char size[192] = "";
    for (enum gearshifft_field f = GEARSHIFFT_NX; f <= GEARSHIFFT_NZ; f++) {
        import->blamed = f;
        if (!respell_number(fields[f], true, marks, error))
            return false;
        double extent = strtod(fields[f], NULL);
        if (extent > 0 || f == GEARSHIFFT_NX)
            text_append(size, sizeof size, "%s%.17g", *size ? "x" : "", extent);
        if (!parse_size(size, problem, error))
            return false;
    }
    problem->in_place = chosen[GEARSHIFFT_INPLACE] == 1;
    problem->kind = chosen[GEARSHIFFT_COMPLEX] ? FC_R2C : FC_C2C;
    problem->type = types[chosen[GEARSHIFFT_PRECISION]];
    return true;
}

static bool read_times(struct gearshifft *import, char **fields, struct marks *marks,
                       struct execution *execution, struct error *error) {
    double us[GEARSHIFFT_FIELDS];
    for (enum gearshifft_field f = GEARSHIFFT_TIME_FFT; f < GEARSHIFFT_FIELDS; f++) {
        us[f] = NAN;
        if (f == GEARSHIFFT_SUCCESS || !fields[f])
            continue;
        import->blamed = f;
        if (!respell_number(fields[f], false, marks, error))
            return false;
        us[f] = 1000 * strtod(fields[f], NULL);
    }
    execution->time_us = us[GEARSHIFFT_TIME_FFT];
    execution->plan_us = fmax(0, fmax(us[GEARSHIFFT_TIME_PLAN], us[GEARSHIFFT_TIME_OLD_PLAN]));
    if (execution->time_us < 1e-6 || execution->time_us > 1e15)
        execution->failure = must(strdup("gearshifft gave an impossible time"));
    double between_us = us[GEARSHIFFT_TIME_TOTAL] - us[GEARSHIFFT_TIME_FFT];
    for (enum gearshifft_field f = GEARSHIFFT_TIME_PLAN; f < GEARSHIFFT_FIELDS; f++)
        between_us -= us[f];
    import->timed++;
    import->flushed += between_us > LEAST_FLUSHING_US;
    return true;
}

static bool add_execution(struct gearshifft *import, char **fields, struct marks *marks,
                          struct error *error) {
    struct execution execution = {0};
    const char *outcome = fields[GEARSHIFFT_SUCCESS];
    if (!read_problem(import, fields, marks, &execution.problem, error))
        return false;
    TEXT_COPY(execution.library, fields[GEARSHIFFT_LIBRARY]);
    text_lower(execution.library);
    if (!outcome || strcasecmp(outcome, "Success") == 0) {
        if (!read_times(import, fields, marks, &execution, error))
            return false;
    } else if (strcasecmp(outcome, "Warmup") != 0 && strcasecmp(outcome, "Skipped") != 0) {
        execution.failure = must(strdup(*outcome ? outcome : "gearshifft gave no outcome"));
    }
    import->executions = grow(import->executions, import->count, sizeof execution);
    import->executions[import->count++] = execution;
    return true;
}

static bool add(void *state, char **fields, struct marks *marks, size_t *blamed,
                struct error *error) {
    struct gearshifft *import = state;
    bool added = add_execution(import, fields, marks, error);
    *blamed = import->blamed;
    return added;
}

static int compare_cases(const struct execution *a, const struct execution *b) {
    const struct fc_problem *p = &a->problem, *q = &b->problem;
    const uint64_t keys[][2] = {{p->kind, q->kind}, {p->type, q->type}, {p->in_place, q->in_place},
                                {p->rank, q->rank}, {p->n[0], q->n[0]}, {p->n[1], q->n[1]},
                                {p->n[2], q->n[2]}};
    int order = strcmp(a->library, b->library);
    for (size_t i = 0; !order && i < COUNT_OF(keys); i++)
        order = (keys[i][0] > keys[i][1]) - (keys[i][0] < keys[i][1]);
    return order;
}

static int by_case_and_time(const void *left, const void *right) {
    const struct execution *a = left, *b = right;
    int order = compare_cases(a, b);
    return order ? order : (a->time_us > b->time_us) - (a->time_us < b->time_us);
}

/* `runs` all succeeded. */
static void describe_times(struct row *row, const struct execution *runs, size_t count) {
    double *times = allocate(2 * count, sizeof *times), *plans = times + count;
    for (size_t i = 0; i < count; i++) {
        times[i] = runs[i].time_us;
        plans[i] = runs[i].plan_us;
    }
    row_set(row, COLUMN_TIMING, "single-shot");
    row_set_integer(row, COLUMN_SAMPLES, count);
    row_set_number(row, COLUMN_TIME_US, median_of(times, count));
    row_set_number(row, COLUMN_TIME_MIN_US, times[0]);
    if (count >= FEWEST_TURNS) {
        struct estimate estimate = estimate_median(times, count);
        row_set_number(row, COLUMN_TIME_LOW_US, estimate.low);
        row_set_number(row, COLUMN_TIME_HIGH_US, estimate.high);
    }
    double plan_us = median_of(plans, count);
    if (plan_us > 0 && plan_us < 1e15)
        row_set_number(row, COLUMN_PLAN_US, plan_us);
    free(times);
}

/* gearshifft passes on its own and the library's words. */
static enum status status_of_failure(const char *message) {
    static const struct {
        const char *words;
        enum status status;
    } signs[] = {{"unsupported", STATUS_UNSUPPORTED},      {"not supported", STATUS_UNSUPPORTED},
                 {"NOT_SUPPORTED", STATUS_UNSUPPORTED},    {"not implemented", STATUS_UNSUPPORTED},
                 {"NOT_IMPLEMENTED", STATUS_UNSUPPORTED},  {"NOTIMPLEMENTED", STATUS_UNSUPPORTED},
                 {"not enough", STATUS_NO_MEMORY},         {"out of memory", STATUS_NO_MEMORY},
                 {"data are exceeding", STATUS_NO_MEMORY}, {"data exceeds", STATUS_NO_MEMORY},
                 {"ALLOCATION_FAILURE", STATUS_NO_MEMORY}, {"ALLOC_FAILED", STATUS_NO_MEMORY}};
    for (size_t i = 0; i < COUNT_OF(signs); i++)
        if (strcasestr(message, signs[i].words))
            return signs[i].status;
    return STATUS_FAILED;
}

static void describe_case(struct row *row, const struct execution *runs, size_t count) {
    for (enum axis axis = 0; axis < AXIS_COUNT; axis++)
        if (axis_infos[axis].usual && !row->cells[axis_columns[axis]])
            row_set(row, axis_columns[axis], axis_infos[axis].usual);
    row_set(row, COLUMN_BATCH, "1");
    row_set(row, COLUMN_IO, axis_infos[AXIS_IO].choices[IO_RESIDENT]);
    row_set(row, COLUMN_SOURCE, "gearshifft");
    row_set(row, COLUMN_FORMAT, CSV_FORMAT);
    bool host = row->cells[COLUMN_THREADS] || strncmp(runs->library, "fftw", 4) == 0;
    if (host)
        row_set(row, COLUMN_DEVICE_TYPE, "cpu");
    row_set(row, COLUMN_MEMORY, host ? "host" : "device");
    row_set(row, COLUMN_BACKEND, runs->library);
    for (enum axis axis = 0; axis < AXIS_COUNT; axis++)
        if (axis_infos[axis].role == ROLE_PROBLEM)
            row_set(row, axis_columns[axis],
                    axis_text(axis, &runs->problem, &(struct scenario){0}).text);
    row_set(row, COLUMN_SIZE, size_phrase(&runs->problem).text);

    /* One failed execution, such as a mismatch, puts the case's other times in doubt. */
    size_t untimed = 0;
    for (size_t i = 0; i < count; i++) {
        untimed += runs[i].time_us == 0;
        if (runs[i].failure)
            row_set(row, COLUMN_MESSAGE, runs[i].failure);
    }
    enum status status = row->cells[COLUMN_MESSAGE] ? status_of_failure(row->cells[COLUMN_MESSAGE])
                         : untimed == count         ? STATUS_SKIPPED
                                                    : STATUS_PUBLISHED;
    row_set(row, COLUMN_STATUS, status_names[status]);
    if (status == STATUS_PUBLISHED)
        describe_times(row, runs + untimed, count - untimed);
    if (status == STATUS_PUBLISHED &&
        (strcmp(runs->library, "cufft") == 0 || strcmp(runs->library, "rocfft") == 0))
        row_set(row, COLUMN_MESSAGE,
                "timed by device events, which read a little less than the host's clock");
    if (status == STATUS_SKIPPED)
        row_set(row, COLUMN_MESSAGE, "gearshifft timed no execution after its warm-ups");
}

static bool emit(void *state, imported_row_visitor *visit, void *context) {
    struct gearshifft *import = state;
    struct execution *all = import->executions;
    bool going = true;
    if (import->count)
        qsort(all, import->count, sizeof *all, by_case_and_time);
    for (size_t first = 0, end = 0; going && first < import->count; first = end) {
        while (end < import->count && compare_cases(&all[first], &all[end]) == 0)
            end++;
        struct row row = {0};
        for (enum column column = 0; column < COLUMN_COUNT; column++)
            row_set(&row, column, import->machine.cells[column]);
        describe_case(&row, all + first, end - first);
        if (import->timed && import->flushed == import->timed)
            row_set(&row, COLUMN_CACHE, "cold");
        going = visit(&row, context);
        row_clear(&row);
    }
    return going;
}

static void clear(void *state) {
    struct gearshifft *import = state;
    for (size_t i = 0; i < import->count; i++)
        free(import->executions[i].failure);
    free(import->executions);
    row_clear(&import->machine);
    *import = (struct gearshifft){0};
}

const struct importer gearshifft_importer = {.name = "gearshifft",
                                             .fields = gearshifft_fields,
                                             .field_count = GEARSHIFFT_FIELDS,
                                             .required_count = GEARSHIFFT_REQUIRED,
                                             .telling_field = GEARSHIFFT_TIME_FFT,
                                             .state_bytes = sizeof(struct gearshifft),
                                             .starts_file = starts_file,
                                             .read_title = read_title,
                                             .add = add,
                                             .emit = emit,
                                             .clear = clear};
