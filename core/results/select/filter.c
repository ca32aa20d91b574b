#include "results/select/filter.h"

#include "base/memory.h"
#include "base/text.h"
#include "results/read/cells.h"
#include "results/read/identity.h"
#include "results/read/tidy.h"
#include "sweep/sizes.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* Demands of the first two kinds on one column are alternatives. Each of the others must hold. */
enum test { EQUAL, WITHIN, UNEQUAL, BOUNDED };

struct demand {
    size_t column; /* COLUMN_NONE for a word of --claims */
    enum test test;
    char *typed, *text;
    char *claimed;      /* the text as a claim's cell has it */
    double least, most; /* both included */
    bool met;
};

static bool is_size(size_t column) {
    return column == COLUMN_SIZE || column == COLUMN_POINTS;
}

static bool is_counted(size_t column) {
    enum axis axis = axis_of_column((enum column)column);
    return is_size(column) || (axis < AXIS_COUNT && axis_infos[axis].role == ROLE_SHAPE);
}

static bool read_bound(char *text, size_t column, double *bound, struct error *error) {
    struct fc_problem problem;
    if (columns[column].type == CELL_TEXT && !is_size(column))
        return FAIL(error, "the column holds text, so only = and != apply");
    if (text_to_number(text = text_trim(text), bound))
        return true;
    if (!parse_size(text, &problem, error))
        return FAIL(error, "'%s' is not a number such as 16, 2.5, 2^10 or 64k", text);
    *bound = (double)problem_points(&problem);
    return true;
}

static bool read_range(struct demand *demand, char *value, char *dots, struct error *error) {
    *dots = '\0';
    demand->test = WITHIN;
    return read_bound(value, demand->column, &demand->least, error) &&
           read_bound(dots + 2, demand->column, &demand->most, error) &&
           (demand->least <= demand->most || FAIL(error, "the range ends before it starts"));
}

static bool read_comparison(struct demand *demand, char sign, char *value, struct error *error) {
    bool strict = *value != '=';
    double *bound = sign == '<' ? &demand->most : &demand->least;
    demand->test = BOUNDED;
    if (!read_bound(value + !strict, demand->column, bound, error))
        return false;
    if (strict)
        *bound = nextafter(*bound, sign == '<' ? -INFINITY : INFINITY);
    return true;
}

static bool read_where(char *item, struct demand *demand, struct error *error) {
    static const struct packer known_columns;
    char *value = item + strcspn(item, "=<>!"), sign = *value;
    if (!sign || (sign == '!' && value[1] != '='))
        return FAIL(error, "it needs a form such as kind=r2c, size=2^10..2^14 or batch>=16");
    *value++ = '\0';
    if (!packer_find_column(&known_columns, text_trim(item), &demand->column, error))
        return false;
    if (sign == '<' || sign == '>')
        return read_comparison(demand, sign, value, error);
    char *dots = strstr(value, "..");
    if (sign == '=' && dots &&
        (columns[demand->column].type != CELL_TEXT || is_size(demand->column)))
        return read_range(demand, value, dots, error);
    struct fc_problem problem;
    demand->test = sign == '!' ? UNEQUAL : EQUAL;
    value = text_trim(value + (sign == '!'));
    if (is_counted(demand->column) && parse_size(value, &problem, error)) {
        demand->text = must(strdup(size_phrase(&problem).text));
        drop_unit_dimensions(&problem);
        demand->claimed = must(strdup(size_phrase(&problem).text));
    } else {
        demand->text = must(strdup(value));
    }
    return true;
}

static bool read_list(struct filter *filter, const char *list, bool where, struct error *error) {
    char *copy = list ? must(strdup(list)) : NULL, *rest = copy;
    bool read = true;
    for (char *item; read && (item = strsep(&rest, ","));) {
        struct demand demand = {.column = COLUMN_NONE,
                                .typed = must(strdup(text_trim(item))),
                                .least = -INFINITY,
                                .most = INFINITY};
        read = !where || read_where(item, &demand, error) ||
               FAIL(error, "--where '%s': %s", demand.typed, error->text);
        filter->demands = grow(filter->demands, filter->count, sizeof demand);
        filter->demands[filter->count++] = demand;
    }
    free(copy);
    return read;
}

bool filter_read(struct filter *filter, const char *where, const char *claims,
                 struct error *error) {
    return read_list(filter, where, true, error) && read_list(filter, claims, false, error);
}

static bool mentions(const struct row *row, const char *word) {
    static const enum column searched[] = {COLUMN_DEVICE, COLUMN_BACKEND, COLUMN_SOURCE};
    for (size_t i = 0; i < COUNT_OF(searched); i++)
        if (row->cells[searched[i]] && strcasestr(row->cells[searched[i]], word))
            return true;
    return false;
}

static bool meets(const struct row *row, const struct demand *demand) {
    if (demand->column == COLUMN_NONE)
        return mentions(row, demand->typed);
    const char *cell = row->cells[demand->column], *memory = row->cells[COLUMN_MEMORY];
    enum axis axis = axis_of_column((enum column)demand->column);
    if (axis < AXIS_COUNT && axis_infos[axis].role == ROLE_TRANSFER && memory &&
        strcmp(memory, "host") == 0)
        return true;
    if (!cell && axis < AXIS_COUNT)
        cell = axis_infos[axis].usual;
    const char *text = demand->claimed && !size_is_as_planned(row) ? demand->claimed : demand->text;
    if (text)
        return (strcasecmp(cell ? cell : "", text) == 0) == (demand->test == EQUAL);
    double value = spelled_value(is_size(demand->column) ? row->cells[COLUMN_POINTS] : cell);
    return value >= demand->least && value <= demand->most;
}

static bool meets_all(struct filter *filter, const struct row *row, bool partial) {
    bool asked[COLUMN_COUNT + 1] = {0}, satisfied[COLUMN_COUNT + 1] = {0}, passes = true;
    for (size_t i = 0; i < filter->count; i++) {
        struct demand *demand = &filter->demands[i];
        if (demand->column == COLUMN_NONE ? !row_is_claim(row)
                                          : partial && !row->cells[demand->column])
            continue;
        bool met = meets(row, demand);
        demand->met |= met && !partial;
        if (demand->test > WITHIN) {
            passes &= met;
        } else {
            asked[demand->column] = true;
            satisfied[demand->column] |= met;
        }
    }
    return passes && memcmp(asked, satisfied, sizeof asked) == 0;
}

bool filter_passes(struct filter *filter, const struct row *row) {
    bool passes = meets_all(filter, row, false);
    filter->passed += passes;
    return passes;
}

bool filter_could_pass(struct filter *filter, const struct row *row) {
    return meets_all(filter, row, true);
}

bool filter_was_met(const struct filter *filter, struct error *error) {
    for (size_t i = 0; i < filter->count; i++) {
        const struct demand *demand = &filter->demands[i];
        if (!demand->met && demand->column == COLUMN_NONE)
            return FAIL(error, "--claims: no published row mentions '%s'", demand->typed);
        if (!demand->met)
            return FAIL(error, "--where: no row has %s", demand->typed);
    }
    return filter->passed || !filter->count ||
           FAIL(error, "no row meets all that --where and --claims ask for");
}

void filter_free(struct filter *filter) {
    for (size_t i = 0; i < filter->count; i++) {
        free(filter->demands[i].typed);
        free(filter->demands[i].text);
        free(filter->demands[i].claimed);
    }
    free(filter->demands);
}
