#include "render/page/measures.h"

#include "base/memory.h"
#include "base/text.h"

#include <math.h>
#include <string.h>

#define MEASURE(id, ...) [MEASURE_##id] = {MEASURE_##id, __VA_ARGS__}
const struct measure measures[] = {
    MEASURE(GFLOPS, "gflops", "Speed", "GFLOPS", COLUMN_GFLOPS, ACROSS_SIZES, false),
    MEASURE(TIME, "time", "Time", "microseconds for one batch", COLUMN_TIME_US, ACROSS_SIZES,
            false),
    MEASURE(SPEED_UP, "speed-up", "Speed-up", "times the baseline's speed", NOT_FOUND, ACROSS_SIZES,
            false),
    MEASURE(LIMIT, "limit", "Share of the limit", "% of what memory or bus allows",
            COLUMN_PERCENT_OF_LIMIT, ACROSS_SIZES, true),
    MEASURE(ENERGY, "energy", "Energy", "GFLOPS a watt", NOT_FOUND, ACROSS_SIZES, false),
    MEASURE(ACCURACY, "accuracy", "Accuracy", "relative L2 error", COLUMN_ERROR_L2, ACROSS_SIZES,
            false),
    MEASURE(PLAN, "plan", "Planning time", "microseconds to plan", COLUMN_PLAN_US, ACROSS_SIZES,
            false),
    MEASURE(LATENCY, "latency", "Latency", "microseconds of latency", NOT_FOUND, ACROSS_PERCENTILES,
            false),
    MEASURE(THREADS, "threads", "Speed against threads", "GFLOPS", NOT_FOUND, ACROSS_THREADS,
            false),
    MEASURE(THREAD_EFFICIENCY, "thread-efficiency", "Efficiency of threads", "% efficiency",
            NOT_FOUND, ACROSS_THREADS, true),
    MEASURE(RANKS, "ranks", "Speed against ranks", "GFLOPS", NOT_FOUND, ACROSS_RANKS, false),
    MEASURE(STRONG_SCALING, "strong-scaling", "Strong scaling", "% efficiency", NOT_FOUND,
            ACROSS_RANKS, true),
    MEASURE(WEAK_SCALING, "weak-scaling", "Weak scaling", "% efficiency", NOT_FOUND, ACROSS_RANKS,
            true)};

bool measure_find(struct measure *measure, const char *name, const struct packer *packer,
                  struct error *error) {
    size_t column;
    bool is_column = packer_find_column(packer, name, &column, error);
    char names[256] = "";
    for (const struct measure *at = measures; at < measures + COUNT_OF(measures); at++) {
        *measure = *at;
        if (strcasecmp(name, at->name) == 0 || (is_column && column == at->column))
            return true;
        text_append(names, sizeof names, "%s, ", at->name);
    }
    if (!is_column)
        return FAIL(error, "unknown measure '%s'; give %sor a column of numbers", name, names);
    name = packer_column_name(packer, column);
    *measure = (struct measure){MEASURE_COLUMN, name, name, name, column, ACROSS_SIZES, false};
    return true;
}

static double drawable(double value) {
    return value > 0 && isfinite(value) ? value : NAN;
}

/* It is placed by its size, unless the caller changes its keys. */
static struct point *add_point(struct points *points, const struct conditions *conditions,
                               const struct result *row, struct ratio value) {
    const struct size *size = row->size;
    points->all = grow(points->all, points->count, sizeof *points->all);
    points->all[points->count] =
        (struct point){conditions,
                       row,
                       NULL,
                       drawable(value.value),
                       drawable(value.low),
                       drawable(value.high),
                       .keys = {[KEY_WORKLOAD] = (double)conditions->order,
                                [KEY_SIZES] = (double)(size->rank * FAMILY_COUNT + family_of(size)),
                                [KEY_BATCH] = (double)batching_of(row),
                                [KEY_LINE] = row->series,
                                [KEY_PLACE] = (double)size->order}};
    return &points->all[points->count++];
}

/* In a chart of its case alone. */
static void place_within_case(struct point *point, size_t series, double place) {
    point->keys[KEY_SIZES] = (double)point->row->size->order;
    point->keys[KEY_BATCH] = (double)point->row->batch;
    point->keys[KEY_LINE] = (double)series;
    point->keys[KEY_PLACE] = place;
}

static struct ratio exactly(double value) {
    return (struct ratio){value, NAN, NAN};
}

static struct ratio gflops_of(const struct result *row) {
    double work = row->gflops * row->time_us;
    return (struct ratio){row->gflops, work / row->high_us, work / row->low_us};
}

static struct ratio value_of(const struct measure *measure, const struct result *row,
                             const struct result *baseline) {
    struct judgement judged;
    if (!row->good)
        return exactly(NAN);
    switch (measure->id) {
    case MEASURE_GFLOPS:
        return gflops_of(row);
    case MEASURE_TIME:
        return (struct ratio){row->time_us, row->low_us, row->high_us};
    case MEASURE_SPEED_UP:
        return baseline && baseline != row && judge(baseline, row, &judged) ? judged.ratio
                                                                            : exactly(NAN);
    case MEASURE_ENERGY:
        return exactly(row->gflops_per_watt);
    default:
        return exactly(cell_number(row->cells, measure->column));
    }
}

static void add_row(struct points *points, const struct findings *findings,
                    const struct measure *measure, const struct joined_case *joined,
                    const struct result *row) {
    const struct tail *tail = result_tail(findings->results, row);
    size_t series = measure->id == MEASURE_SPEED_UP
                        ? findings_baseline(findings, joined->conditions)
                        : NOT_FOUND;
    const struct result *baseline = series == NOT_FOUND ? NULL : case_row(joined, series);
    if (measure->across == ACROSS_SIZES)
        add_point(points, joined->conditions, row, value_of(measure, row, baseline))->against =
            baseline;
    for (size_t mark = 0; measure->across == ACROSS_PERCENTILES && mark < TAIL_MARKS; mark++)
        if (tail && tail->us[mark] > 0) {
            struct point *point =
                add_point(points, joined->conditions, row, exactly(tail->us[mark]));
            place_within_case(point, row->series, (double)mark);
            point->keys[KEY_RATE] = tail->rate;
        }
}

static void add_scaling(struct points *points, const struct measure *measure,
                        const struct scaling *scaling) {
    const struct scaling_step *first = scaling->steps, *end = first + scaling->count;
    double load = round((double)first->row->size->points / first->workers);
    bool own_base = false;
    for (const struct scaling_step *at = first; at < end; at++)
        own_base |= at->row->series == scaling->base->series;
    for (const struct scaling_step *at = first; at < end; at++) {
        struct ratio share = at->efficiency;
        struct ratio value =
            measure->is_share ? (struct ratio){100 * share.value, 100 * share.low, 100 * share.high}
                              : gflops_of(at->row);
        struct point *point = add_point(points, first->row->conditions, at->row, value);
        /* As many ranks on more nodes are a point by themselves. */
        bool again = at > first && at->workers == at[-1].workers;
        place_within_case(point, again ? at->row->series : scaling->series, at->workers);
        point->against = measure->id == MEASURE_RANKS && !own_base ? scaling->base : NULL;
        if (scaling->kind == SCALING_WEAK)
            point->keys[KEY_SIZES] = load + (double)at->row->size->rank / 10; /* 2D and 3D differ */
    }
}

struct points points_of(const struct findings *findings, const struct measure *measure) {
    const struct cases *cases = &findings->comparison->cases;
    struct points points = {0};
    enum scaling_kind kind = measure->across == ACROSS_THREADS     ? SCALING_THREADS
                             : measure->id == MEASURE_WEAK_SCALING ? SCALING_WEAK
                                                                   : SCALING_STRONG;
    for (size_t i = 0; measure->across >= ACROSS_THREADS && i < findings->scalings.count; i++)
        if (findings->scalings.all[i].kind == kind)
            add_scaling(&points, measure, &findings->scalings.all[i]);
    for (const struct joined_case *at = cases->all; at < cases->all + cases->count; at++)
        for (size_t i = 0; at->size->points && i < at->row_count; i++)
            add_row(&points, findings, measure, at, at->rows[i]);
    return points;
}
