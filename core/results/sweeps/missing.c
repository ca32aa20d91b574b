#include "results/sweeps/missing.h"

#include "results/read/cells.h"
#include "sweep/sweep.h"

#include <stdlib.h>
#include <sys/param.h>

static void add_range(struct missing_rows *missing, uint64_t first, uint64_t last) {
    missing->count += last - first + 1;
    if (missing->range_count++ < LISTED_RANGES)
        missing->ranges[missing->range_count - 1] = (struct row_range){first, last};
}

struct missing_rows find_missing_rows(const char *const *rows, size_t count) {
    uint64_t total = strtoull(cell_text(rows[0], COLUMN_SWEEP_ROWS), NULL, 10), reached = 0;
    struct missing_rows missing = {.about = rows[0], .total = total};
    for (size_t i = 0; i < count; i++) {
        uint64_t place = strtoull(cell_text(rows[i], COLUMN_SWEEP_ROW), NULL, 10);
        if (place <= reached || place > total)
            continue;
        if (place > reached + 1)
            add_range(&missing, reached + 1, place - 1);
        reached = place;
    }
    if (reached < total)
        add_range(&missing, reached + 1, total);
    return missing;
}

/* Every problem has equally many rows, so the sweep's lists tell which problem a row belongs to. */
struct missing_problems find_missing_problems(const struct missing_rows *missing) {
    const char *lists = cell_text(missing->about, COLUMN_SWEEP_AXES);
    struct missing_problems found = {0};
    struct axes axes = {0};
    struct sweep sweep = {0};
    struct error ignored;
    axes_read(&axes, lists);
    axes_add_defaults(&axes);
    if (*lists && sweep_expand(&axes, &sweep, &ignored) &&
        missing->total % sweep.problem_count == 0) {
        uint64_t each = found.rows_each = missing->total / sweep.problem_count;
        found.more = missing->range_count > LISTED_RANGES;
        for (uint64_t i = 0; i < missing->range_count && i < LISTED_RANGES; i++) {
            uint64_t first = missing->ranges[i].first, last = missing->ranges[i].last;
            for (uint64_t end; first <= last && found.count < LISTED_RANGES; first = end + 1) {
                uint64_t problem = (first - 1) / each;
                end = MIN(last, (problem + 1) * each);
                found.problems[found.count] = sweep.problems[problem];
                found.ranges[found.count++] = (struct row_range){first, end};
            }
            found.more |= first <= last;
        }
    }
    sweep_free(&sweep);
    axes_free(&axes);
    return found;
}
