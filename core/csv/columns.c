#include "csv/columns.h"

#define COLUMN_INFO(id, name, group, type, meaning) {name, GROUP_##group, CELL_##type, meaning},
const struct column_info columns[COLUMN_COUNT] = {COLUMNS(COLUMN_INFO)};

#define AXIS_COLUMN(id, column, ...) COLUMN_##column,
const enum column axis_columns[AXIS_COUNT] = {AXES(AXIS_COLUMN)};

#define STAGE_COLUMNS(id, time, rate, ...) {COLUMN_##time, COLUMN_##rate},
const struct stage_columns stage_columns[STAGE_COUNT] = {STAGES(STAGE_COLUMNS)};

const char *problem_heading(enum axis axis) {
    bool has_one = !axis_is_of_scenario(axis) && axis_columns[axis] != COLUMN_NONE;
    return has_one ? columns[axis_columns[axis]].name : NULL;
}
