#include "render/page/figures.h"

#include "base/memory.h"
#include "base/text.h"
#include "render/text/wording.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* What is drawn against the size, and each row's value of it. */

const struct measure measures[] = {
    [MEASURE_GFLOPS] = {"GFLOPS", " GFLOPS", COLUMN_GFLOPS, true},
    [MEASURE_TIME] = {"microseconds for one batch", " microseconds", COLUMN_TIME_US, true},
    [MEASURE_SPEED_UP] = {"speed-up", " times the baseline's speed", COLUMN_COUNT, true},
    [MEASURE_ERROR] = {"relative L2 error", " relative L2 error", COLUMN_ERROR_L2, false},
    [MEASURE_PLAN] = {"microseconds to plan", " microseconds", COLUMN_PLAN_US, false}};

static struct ratio speed_up_of(const struct drawing *drawing, const struct joined_case *joined,
                                const struct result *row) {
    size_t series = findings_baseline(drawing->findings, joined->conditions);
    const struct result *baseline = series == NOT_FOUND ? NULL : case_row(joined, series);
    struct judgement judgement;
    if (baseline && baseline != row && judge(baseline, row, &judgement))
        return judgement.ratio;
    return (struct ratio){NAN, NAN, NAN};
}

static double drawable(double value) {
    return value > 0 && isfinite(value) ? value : NAN;
}

static struct point point_of(const struct drawing *drawing, enum measure_id measure,
                             const struct joined_case *joined, const struct result *row) {
    double value = NAN, low = NAN, high = NAN, limit = NAN;
    if (measure == MEASURE_SPEED_UP) {
        struct ratio ratio = speed_up_of(drawing, joined, row);
        value = ratio.value, low = ratio.low, high = ratio.high;
    } else if (measure == MEASURE_GFLOPS) {
        value = row->gflops;
    } else if (row->good) {
        value = cell_number(row->cells, measures[measure].column);
    }
    if (measure == MEASURE_GFLOPS) {
        low = value * row->time_us / row->high_us;
        high = value * row->time_us / row->low_us;
        limit = value * 100 / row->percent_of_limit;
    } else if (measure == MEASURE_TIME && row->good) {
        value = row->time_us, low = row->low_us, high = row->high_us;
    }
    return (struct point){joined,         row, drawable(value), drawable(low), drawable(high),
                          drawable(limit)};
}

/* Plots on shared axes, as data. */

static int by_size(const void *left, const void *right) {
    const struct size *a = *(const struct size *const *)left,
                      *b = *(const struct size *const *)right;
    int order = a->rank > 1 && a != b ? ORDER(family_of(a), family_of(b)) : 0;
    return order ? order : ORDER(a->order, b->order);
}

static void widen(struct range_seen *range, double value) {
    *range = (struct range_seen){fmin(range->least, value), fmax(range->most, value)};
}

/* Finds what the axes have to cover. The plots have at most `most` points. */
static void figure_fit_axes(struct figure *figure, const struct results *results, size_t most) {
    const struct size **sizes = allocate(most, sizeof(struct size *));
    size_t count = 0;
    for (struct plot *plot = figure->plots; plot < figure->plots + figure->count; plot++) {
        if (plot->baseline != NOT_FOUND)
            widen(&figure->values, 1);
        for (const struct line *line = plot->lines; line < plot->lines + plot->count; line++)
            for (const struct point *at = line->points; at < line->points + line->count; at++) {
                sizes[count++] = at->row->size;
                widen(&figure->values, at->value);
                figure->highest_limit = fmax(figure->highest_limit, at->limit);
                plot->limits |= at->limit > 0;
                figure->point_count += at->value > 0;
                figure->measured |= !results->series[line->series].claim;
            }
    }
    qsort(sizes, count, sizeof(struct size *), by_size);
    for (size_t i = 0; i < count; i++)
        if (!i || sizes[i] != sizes[figure->size_count - 1])
            sizes[figure->size_count++] = sizes[i];
    figure->sizes = sizes;
}

size_t figure_place_of(const struct figure *figure, const struct size *size) {
    const struct size **found =
        bsearch(&size, figure->sizes, figure->size_count, sizeof(struct size *), by_size);
    return (size_t)(found - figure->sizes);
}

bool figure_has_shapes(const struct figure *figure) {
    return figure->sizes[0]->rank > 1;
}

const char *size_axis_name(const struct figure *figure) {
    return figure_has_shapes(figure) ? "shape of one transform" : "points in one transform";
}

char *line_name(const struct line *line, const struct results *results) {
    const char *remark = "";
    for (size_t i = 0; i < line->count && !*remark; i++)
        remark = timing_remark(line->points[i].row);
    return text_format("%s%s", results->series[line->series].title, remark);
}

/* The points are sorted by these. Those that agree up to each level form one figure, one group of
 * plots, and so on. */
enum level {
    LEVEL_OPERATION,
    LEVEL_RANK,
    LEVEL_FIGURE,
    LEVEL_IO,
    LEVEL_GROUP,
    LEVEL_CLAIM,
    LEVEL_HARDWARE,
    LEVEL_LINE,
    LEVEL_POINT,
    LEVEL_COUNT
};

struct builder {
    const struct drawing *drawing;
    const struct results *results;
    const struct measure *measure;
};

static uint64_t key_of(const struct builder *builder, const struct point *point, enum level level) {
    const struct result *row = point->row;
    const struct series *series = &builder->results->series[row->series];
    bool timed = builder->measure->timed;
    switch (level) {
    case LEVEL_OPERATION:
        return row->conditions->operation;
    case LEVEL_RANK:
        return row->size->rank;
    case LEVEL_FIGURE:
        return timed ? batching_of(row) : 0;
    case LEVEL_IO:
        return timed ? point->joined->conditions->order : 0;
    case LEVEL_GROUP:
        return family_of(row->size);
    case LEVEL_CLAIM:
        return series->claim;
    case LEVEL_HARDWARE:
        return series->hardware_number;
    case LEVEL_LINE:
        return row->series;
    default:
        return row->size->order;
    }
}

static int compare_up_to(const struct builder *builder, const struct point *a,
                         const struct point *b, enum level last) {
    int order = 0;
    for (enum level level = 0; !order && level <= last; level++)
        order = ORDER(key_of(builder, a, level), key_of(builder, b, level));
    return order;
}

static int by_place(const void *left, const void *right, void *builder) {
    const struct point *a = left, *b = right;
    int order = compare_up_to(builder, a, b, LEVEL_POINT);
    if (!order)
        order = ORDER(isnan(a->value) != 0, isnan(b->value) != 0);
    return order ? order : ORDER(a->joined, b->joined);
}

/* The first point before `end` that is not in the same part as `first`, or `end`. */
static const struct point *end_of(const struct builder *builder, const struct point *first,
                                  const struct point *end, enum level level) {
    const struct point *next = first;
    while (next < end && compare_up_to(builder, first, next, level) == 0)
        next++;
    return next;
}

/* A line has one point for each size: of several, the first with a value. */
static struct point *gather_points(struct builder *builder, enum measure_id measure,
                                   size_t *count) {
    const struct cases *cases = &builder->drawing->comparison->cases;
    size_t total = 0;
    for (size_t i = 0; i < cases->count; i++)
        total += cases->all[i].row_count;
    struct point *points = allocate(total, sizeof *points);
    total = *count = 0;
    for (const struct joined_case *joined = cases->all; joined < cases->all + cases->count;
         joined++)
        for (size_t i = 0; joined->size->points && i < joined->row_count; i++)
            points[total++] = point_of(builder->drawing, measure, joined, joined->rows[i]);
    qsort_r(points, total, sizeof *points, by_place, builder);
    for (size_t i = 0; i < total; i++)
        if (!*count || compare_up_to(builder, &points[*count - 1], &points[i], LEVEL_POINT) != 0)
            points[(*count)++] = points[i];
    return points;
}

static bool has_value(const struct point *first, const struct point *end) {
    while (first < end && isnan(first->value))
        first++;
    return first < end;
}

static size_t count_lines(const struct builder *builder, const struct point *first,
                          const struct point *end) {
    size_t count = 0;
    for (const struct point *next; first < end; first = next) {
        next = end_of(builder, first, end, LEVEL_LINE);
        count += has_value(first, next);
    }
    return count;
}

static struct plot *add_plot(const struct builder *builder, struct figure *figure,
                             const struct point *point) {
    figure->plots = grow(figure->plots, figure->count, sizeof *figure->plots);
    struct plot *plot = &figure->plots[figure->count++];
    bool timed = builder->measure->timed;
    const struct conditions *conditions = point->joined->conditions;
    *plot = (struct plot){
        .title = text_format("%s%s%s", timed ? io_phrase(conditions).text : "", timed ? ", " : "",
                             family_name(family_of(point->row->size))),
        .baseline = builder->measure == &measures[MEASURE_SPEED_UP]
                        ? findings_baseline(builder->drawing->findings, conditions)
                        : NOT_FOUND};
    return plot;
}

static void add_hardware_to_title(const struct results *results, struct plot *plot) {
    enum { MOST_NAMED = 3 };
    const char *last = NULL;
    for (size_t i = 0, named = 0; i < plot->count && named <= MOST_NAMED; i++) {
        const char *name = results->series[plot->lines[i].series].hardware;
        if ((last && strcmp(last, name) == 0) || strcmp(name, UNNAMED_HARDWARE) == 0)
            continue;
        char *start = plot->title;
        plot->title = named++ == MOST_NAMED ? text_format("%s and more", start)
                                            : text_format("%s%s %s", start, last ? "," : ":", name);
        free(start);
        last = name;
    }
}

/* Hardware with too many lines for one plot has them dealt out evenly. */
static void add_group(const struct builder *builder, struct figure *figure,
                      const struct point *first, const struct point *end) {
    struct plot *plot = NULL;
    while (first < end) {
        const struct point *hardware_end = end_of(builder, first, end, LEVEL_HARDWARE);
        size_t left = count_lines(builder, first, hardware_end), room = 0;
        if (plot && plot->count + left <= MOST_LINES)
            room = left;
        for (const struct point *next; first < hardware_end; first = next) {
            next = end_of(builder, first, end, LEVEL_LINE);
            if (!has_value(first, next))
                continue;
            if (!room) {
                plot = add_plot(builder, figure, first);
                room = left > MOST_LINES ? left / (1 + (left - 1) / MOST_LINES) : left;
            }
            plot->lines[plot->count++] =
                (struct line){first->row->series, first, (size_t)(next - first)};
            room--, left--;
        }
    }
}

static bool same_lines(const struct line *a, const struct line *b) {
    bool same = a->count == b->count;
    for (size_t i = 0; same && i < a->count; i++)
        same = a->points[i].row == b->points[i].row;
    return same;
}

/* A host's rows stand in every I/O case. They are drawn again only beside something new, which a
 * speed-up's baseline is. */
static bool repeats(const struct plot *plot, const struct plot *earlier, size_t count) {
    size_t seen = 0;
    for (size_t i = 0; i < plot->count; i++) {
        bool found = false;
        for (const struct plot *other = earlier; other < earlier + count; other++)
            for (size_t j = 0; j < other->count; j++)
                found |= same_lines(&plot->lines[i], &other->lines[j]);
        seen += found;
    }
    return seen == plot->count && plot->baseline == NOT_FOUND;
}

static void finish_plots(const struct results *results, struct figure *figure) {
    size_t kept = 0;
    for (struct plot *plot = figure->plots; plot < figure->plots + figure->count; plot++) {
        if (repeats(plot, figure->plots, kept)) {
            free(plot->title);
            continue;
        }
        add_hardware_to_title(results, plot);
        figure->plots[kept++] = *plot;
    }
    figure->count = kept;
}

static struct figure make_figure(const struct builder *builder, const struct point *first,
                                 const struct point *end) {
    struct figure figure = {.measure = builder->measure, .values = {INFINITY, 0}};
    const struct result *row = first->row;
    struct phrase operation = operation_phrase(row->conditions);
    if (builder->measure->timed)
        figure.title = text_format("%s, %s", operation.text,
                                   batching_phrase(row->size->rank, batching_of(row)).text);
    else
        figure.title = text_format("%s, %dD", operation.text, (int)row->size->rank);
    for (const struct point *at = first, *next; at < end; at = next) {
        next = end_of(builder, at, end, LEVEL_GROUP);
        add_group(builder, &figure, at, next);
    }
    finish_plots(builder->results, &figure);
    figure_fit_axes(&figure, builder->results, (size_t)(end - first));
    return figure;
}

static int by_precedence(const void *left, const void *right) {
    const struct figure *a = left, *b = right;
    if (a->measured != b->measured)
        return ORDER(b->measured, a->measured);
    return ORDER(a->plots->lines->points, b->plots->lines->points);
}

struct figures figures_build(const struct drawing *drawing, enum measure_id measure) {
    struct builder builder = {drawing, &drawing->comparison->results, &measures[measure]};
    size_t count;
    struct figures figures = {.points = gather_points(&builder, measure, &count)};
    const struct point *end = figures.points + count;
    for (const struct point *first = figures.points, *next; first < end; first = next) {
        next = end_of(&builder, first, end, LEVEL_FIGURE);
        if (!has_value(first, next))
            continue;
        figures.all = grow(figures.all, figures.count, sizeof *figures.all);
        figures.all[figures.count++] = make_figure(&builder, first, next);
    }
    if (figures.count)
        qsort(figures.all, figures.count, sizeof *figures.all, by_precedence);
    return figures;
}

void figures_free(struct figures *figures) {
    for (size_t i = 0; i < figures->count; i++) {
        struct figure *figure = &figures->all[i];
        for (size_t p = 0; p < figure->count; p++)
            free(figure->plots[p].title);
        free(figure->plots);
        free(figure->sizes);
        free(figure->title);
    }
    free(figures->all);
    free(figures->points);
}

const struct figure *fullest_figure(const struct figures *figures) {
    const struct figure *best = figures->all;
    for (size_t i = 1; i < figures->count && figures->all[i].measured == best->measured; i++)
        if (figures->all[i].point_count >= best->point_count)
            best = &figures->all[i];
    return best;
}
