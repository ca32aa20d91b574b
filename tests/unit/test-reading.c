#include "base/memory.h"
#include "base/text.h"
#include "results/read/reader.h"
#include "results/read/spelling.h"
#include "sweep/problem.h"
#include "tap.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static char *data_path(const char *name) {
    const char *source = getenv("SOURCE");
    return text_format("%s/tests/data/%s", source ? source : ".", name);
}

static void numbers(void) {
    static const struct {
        const char *text;
        bool whole;
        struct marks marks;
        const char *value; /* NULL if it is refused */
    } samples[] = {{"1,5", false, {0}, "1.5"},
                   {"0,123", false, {0}, "0.123"},
                   {"1234,567", false, {0}, "1234.567"},
                   {"1,234E-07", false, {0}, "1.234E-07"},
                   {"1.234.567,5", false, {0}, "1234567.5"},
                   {"1,234,567", false, {0}, "1234567"},
                   {"1\u202f234,5", false, {0}, "1234.5"},
                   {"+1'234.5", false, {0}, "1234.5"},
                   {"1,234", false, {0}, NULL},
                   {"1.234", false, {0}, NULL},
                   {"1,234", false, {.comma_separated = true}, NULL},
                   {"1.234", false, {.comma_separated = true}, "1.234"},
                   {"1.234", false, {.comma = true}, "1234"},
                   {"1,234", false, {.comma = true}, "1.234"},
                   {"1,234", false, {.point = true, .comma = true}, NULL},
                   {"1,024", true, {0}, "1024"},
                   {"1,000", true, {0}, NULL},
                   {"1,000", true, {.comma_separated = true}, "1000"},
                   {"1,234,56", false, {0}, NULL},
                   {"1.2.3", false, {0}, NULL},
                   {"12 34", false, {0}, NULL},
                   {"0x10", false, {0}, NULL},
                   {"inf", false, {0}, NULL},
                   {"1e", false, {0}, NULL},
                   {".", false, {0}, NULL}};
    for (size_t i = 0; i < COUNT_OF(samples); i++) {
        char text[32];
        struct marks marks = samples[i].marks;
        struct error error;
        TEXT_COPY(text, samples[i].text);
        bool read = respell_number(text, samples[i].whole, &marks, &error);
        if (!EXPECT(samples[i].value ? read && strcmp(text, samples[i].value) == 0 : !read))
            printf("# %s\n", samples[i].text);
    }
}

static void dates(void) {
    static const char *const samples[][2] = {
        {"3/25/2026 1:02 PM", "2026-03-25T13:02:00Z"},
        {"2026-03-25T13:02:03.5+02:00", "2026-03-25T11:02:03Z"},
        {"2026-03-25 13:02 -0330", "2026-03-25T16:32:00Z"},
        {"2026-03-25 13:02+01", "2026-03-25T12:02:00Z"},
        {"2026-03-25 13:02 CET", NULL},
        {"March 5, 2026", "2026-03-05"},
        {"04/04/2026", "2026-04-04"},
        {"46106.5", "2026-03-25T12:00:00Z"},
        {"03/04/2026", NULL},
        {"2007", NULL},
        {"last spring", NULL}};
    for (size_t i = 0; i < COUNT_OF(samples); i++) {
        char iso[DATE_BYTES];
        bool read = respell_date(samples[i][0], iso);
        if (!EXPECT(samples[i][1] ? read && strcmp(iso, samples[i][1]) == 0 : !read))
            printf("# %s\n", samples[i][0]);
    }
}

static bool check_conversion(const struct file_row *read, void *count, struct error *error) {
    const struct row *row = &read->row;
    double flops = transform_flops(FC_C2C, strtoull(row->cells[COLUMN_SIZE], NULL, 10));
    double gflops = flops * strtod(row->cells[COLUMN_TRANSFORMS_PER_S], NULL) / 1e9;
    ++*(int *)count;
    return fabs(gflops - strtod(row->cells[COLUMN_GFLOPS], NULL)) <= 0.005 ||
           FAIL(error, "%g is not %s", gflops, row->cells[COLUMN_GFLOPS]);
}

static void gflops_agree_with_a_published_conversion(void) {
    char *path = data_path("gflops-conversion.csv");
    struct error error;
    int count = 0;
    if (!EXPECT(rows_scan(path, check_conversion, &count, &error)))
        printf("# %s\n", error.text);
    EXPECT(count == 36);
    free(path);
}

int main(void) {
    RUN(numbers);
    RUN(dates);
    RUN(gflops_agree_with_a_published_conversion);
    return tap_done();
}
