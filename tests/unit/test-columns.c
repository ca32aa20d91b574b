/* docs/columns.md says what the table of columns says. */
#include "tap.h"

#include "base/text.h"
#include "csv/columns.h"

#include <stdlib.h>
#include <string.h>

static char page[1 << 15];

static void every_column_is_documented_in_order(void) {
    const char *at = page;
    for (size_t i = 0; i < COLUMN_COUNT; i++) {
        char *line = text_format("| `%s` | %s |\n", columns[i].name, columns[i].meaning);
        const char *found = strstr(at, line);
        if (EXPECT(found))
            at = found;
        else
            printf("# the page should have: %s", line);
        free(line);
    }
}

#define STATUS_LINE(id, name, finding, meaning) "| `" name "` | " meaning " |\n"
#define FLAG_LINE(id, name, meaning, caution) "| `" name "` | " meaning " |\n"

static void every_status_and_flag_is_documented(void) {
    EXPECT(strstr(page, STATUSES(STATUS_LINE)));
    EXPECT(strstr(page, ROW_FLAGS(FLAG_LINE)));
}

#define AXIS_HELP(id, column, name, fallback, help, ...) help,

static void every_choice_is_in_the_help_and_the_columns(void) {
    static const char *const helps[] = {AXES(AXIS_HELP)};
    for (enum axis axis = 0; axis < AXIS_COUNT; axis++)
        for (const char *const *choice = axis_infos[axis].choices; choice && *choice; choice++) {
            char *quoted = text_format("`%s`", *choice);
            EXPECT(strstr(helps[axis], *choice));
            EXPECT(strstr(columns[axis_columns[axis]].meaning, quoted));
            free(quoted);
        }
}

int main(void) {
    char *path = text_format("%s/docs/columns.md", getenv("SOURCE") ? getenv("SOURCE") : ".");
    FILE *file = fopen(path, "r");
    free(path);
    if (!file || fread(page, 1, sizeof page - 1, file) == 0 || fclose(file) != 0)
        return 1;
    RUN(every_column_is_documented_in_order);
    RUN(every_status_and_flag_is_documented);
    RUN(every_choice_is_in_the_help_and_the_columns);
    return tap_done();
}
