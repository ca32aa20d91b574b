#include "render/page/charts.h"

#include "base/memory.h"
#include "base/text.h"
#include "render/text/stream_text.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static int compare_up_to(const struct point *a, const struct point *b, enum point_key last) {
    int order = 0;
    for (enum point_key key = 0; !order && key <= last; key++)
        order = ORDER(a->keys[key], b->keys[key]);
    return order;
}

static int by_keys(const void *left, const void *right) {
    const struct point *a = left, *b = right;
    int order = compare_up_to(a, b, KEY_PLACE);
    if (!order)
        order = ORDER(b->value > 0, a->value > 0);
    return order ? order : ORDER(a->row, b->row);
}

static struct point *end_of(struct point *first, const struct point *end, enum point_key key) {
    struct point *next = first;
    while (next < end && compare_up_to(first, next, key) == 0)
        next++;
    return next;
}

static char *line_name(const struct results *results, const struct chart *chart,
                       const struct line *line) {
    const struct series *series = &results->series[line->series];
    const struct result *row = line->points->row;
    const char *remark = "";
    if (chart->measure->across >= ACROSS_THREADS)
        return name_without_workers(series);
    if (chart->measure->across == ACROSS_PERCENTILES &&
        keeping_of(row, result_tail(results, row)) == FALLS_BEHIND)
        remark = ": falls behind";
    for (size_t i = 0; i < line->count && !*remark; i++)
        remark = timing_remark(line->points[i].row);
    return text_format("%s%s", series->label, remark);
}

static int by_standing(const void *left, const void *right, void *ranking) {
    const struct line *a = left, *b = right;
    const struct standing *one = ranking ? standing_of(ranking, a->series) : NULL,
                          *other = ranking ? standing_of(ranking, b->series) : NULL;
    if (one && other)
        return ORDER(one, other);
    return one || other ? ORDER(!one, !other) : ORDER(a->series, b->series);
}

/* 3 for the user's own, 2 for the reference's and 1 for a claim. */
static size_t closeness(const struct series *series) {
    return series->claim ? 1 : series->reference ? 2 : 3;
}

/* The ranking's essential series come first, and then the user's own. Lone points come last. */
static void order_lines(const struct findings *findings, struct chart *chart) {
    const struct ranking *ranking = ranking_under(&findings->rankings, chart->conditions);
    sort_with(chart->lines, chart->count, sizeof *chart->lines, by_standing, (void *)ranking);
    for (size_t wanted = 5, room = MOST_LINES; wanted--;)
        for (struct line *line = chart->lines; room && line < chart->lines + chart->count; line++) {
            const struct standing *standing = ranking ? standing_of(ranking, line->series) : NULL;
            const struct series *series = &findings->results->series[line->series];
            bool essential = standing && standing->essential &&
                             (!series->claim || standing == ranking->standings);
            line->leading |= (essential         ? 4
                              : line->count > 1 ? closeness(series)
                                                : 0) == wanted &&
                             room--;
        }
}

static int by_place(const void *left, const void *right) {
    return ORDER((*(const struct point *const *)left)->keys[KEY_PLACE],
                 (*(const struct point *const *)right)->keys[KEY_PLACE]);
}

/* Shapes have a place each, since several may have the same number of points. */
static void find_places(struct chart *chart, struct point *first, size_t count) {
    enum across across = chart->measure->across;
    struct point **sorted = allocate(count, sizeof(struct point *));
    for (size_t i = 0; i < count; i++)
        sorted[i] = first + i;
    qsort(sorted, count, sizeof(struct point *), by_place);
    for (size_t i = 0; i < count; i++) {
        const struct size *size = sorted[i]->row->size;
        double at = across >= ACROSS_THREADS                    ? sorted[i]->keys[KEY_PLACE]
                    : across == ACROSS_SIZES && size->rank == 1 ? (double)size->points
                                                                : NAN;
        if (!i || by_place(&sorted[i - 1], &sorted[i])) {
            chart->places = grow(chart->places, chart->place_count, sizeof *chart->places);
            chart->places[chart->place_count++] = (struct place){sorted[i], log2(at)};
        }
        sorted[i]->place = chart->place_count - 1;
    }
    free(sorted);
}

static void name_chart(struct chart *chart, const struct point *first) {
    static const char *const names[] = {"points in one transform", "percentile", "threads allowed",
                                        "ranks"};
    const struct size *size = first->row->size;
    bool sizes = chart->measure->across == ACROSS_SIZES;
    struct phrase phrase = {""};
    if (sizes)
        APPEND("%dD, %s", (int)size->rank, family_name(family_of(size)));
    else if (chart->measure->id == MEASURE_WEAK_SCALING)
        APPEND("%dD, %.0f points a rank", (int)size->rank, first->keys[KEY_SIZES]);
    else
        APPEND("size %s", size->text);
    if (first->keys[KEY_RATE] > 0)
        APPEND(", %s samples/s", rate_phrase(first->keys[KEY_RATE]).text);
    chart->sizes = phrase;
    chart->batch = batching_phrase(1, sizes ? batching_of(first->row) : first->row->batch);
    chart->across =
        sizes && size->rank > 1 ? "shape of one transform" : names[chart->measure->across];
}

static void add_guide(const struct findings *findings, struct chart *chart) {
    const struct point *first = chart->lines->points;
    if (chart->against) {
        bool ratio = chart->measure->id == MEASURE_SPEED_UP;
        chart->guide = ratio ? 1 : chart->against->gflops;
        chart->guide_name = text_format("%s: %s", ratio ? "baseline" : "best without MPI",
                                        findings->results->series[chart->against->series].label);
    } else if (chart->measure->is_share) {
        chart->guide = 100;
        chart->guide_name =
            text_format("%s", chart->measure->id == MEASURE_LIMIT ? "the limit" : "ideal");
    } else if (first->keys[KEY_RATE] > 0) {
        chart->guide = result_tail(findings->results, first->row)->period_us;
        chart->guide_name = text_format("next batch due: %s", time_phrase(chart->guide).text);
    }
}

/* A host's rows stand in every I/O case, but make no chart there by themselves. */
static void add_chart(struct charts *charts, const struct findings *findings,
                      const struct measure *measure, struct point *first, struct point *end) {
    struct chart chart = {measure, first->conditions, .guide = NAN};
    size_t values = 0, closest = 0;
    bool own = false;
    for (const struct point *at = first; at < end; at++) {
        own |= at->row->conditions == at->conditions;
        chart.against = chart.against ? chart.against : at->against;
    }
    for (struct point *at = first, *next; own && at < end; at = next) {
        next = end_of(at, end, KEY_LINE);
        struct line line = {(size_t)at->keys[KEY_LINE], .points = at, (size_t)(next - at)};
        size_t before = values, near = closeness(&findings->results->series[line.series]);
        for (; at < next; at++)
            values += at->value > 0;
        if (values == before)
            continue;
        closest = near > closest ? near : closest;
        line.name = line_name(findings->results, &chart, &line);
        chart.lines = grow(chart.lines, chart.count, sizeof line);
        chart.lines[chart.count++] = line;
    }
    if (!chart.count)
        return;
    chart.merit = closest << 28 | values;
    order_lines(findings, &chart);
    find_places(&chart, first, (size_t)(end - first));
    name_chart(&chart, first);
    add_guide(findings, &chart);
    charts->all = grow(charts->all, charts->count, sizeof chart);
    charts->all[charts->count++] = chart;
}

/* A line has one point at each place: of several, the first with a value. */
struct charts charts_make(const struct findings *findings, const struct measure *measure) {
    struct charts charts = {.points = points_of(findings, measure)};
    struct point *all = charts.points.all, *end = all;
    if (!all)
        return charts;
    qsort(all, charts.points.count, sizeof *all, by_keys);
    for (size_t i = 0; i < charts.points.count; i++)
        if (!i || compare_up_to(end - 1, &all[i], KEY_PLACE) != 0)
            *end++ = all[i];
    for (struct point *first = all, *next; first < end; first = next) {
        next = end_of(first, end, KEY_BATCH);
        add_chart(&charts, findings, measure, first, next);
    }
    return charts;
}

void charts_free(struct charts *charts) {
    for (size_t i = 0; i < charts->count; i++) {
        struct chart *chart = &charts->all[i];
        for (size_t line = 0; line < chart->count; line++)
            free(chart->lines[line].name);
        free(chart->lines);
        free(chart->places);
        free(chart->guide_name);
    }
    free(charts->all);
    free(charts->points.all);
}

const struct conditions *leading_workload(const struct findings *findings) {
    const struct ranking *ranking = findings->fullest;
    while (ranking &&
           !starts_operation(&findings->rankings, (size_t)(ranking - findings->rankings.all)))
        ranking--;
    return ranking ? ranking->conditions : NULL;
}

/* Of two that are as good, the one with the larger batch or size. */
static int by_merit(const void *left, const void *right, void *context) {
    const struct chart *a = *(const struct chart *const *)left,
                       *b = *(const struct chart *const *)right;
    const struct conditions *lead = context;
    int order = lead ? ORDER(b->conditions->operation == lead->operation,
                             a->conditions->operation == lead->operation)
                     : 0;
    if (!order)
        order = ORDER(b->merit, a->merit);
    if (!order)
        order = ORDER(b->lines->points->keys[KEY_BATCH], a->lines->points->keys[KEY_BATCH]);
    if (!order)
        order = ORDER(a->conditions->order, b->conditions->order);
    return order ? order : a->measure->across == ACROSS_SIZES ? ORDER(a, b) : ORDER(b, a);
}

const struct chart **charts_in_order(const struct charts *charts, const struct findings *findings) {
    const struct conditions *lead = leading_workload(findings);
    const struct chart **order = allocate(charts->count + 1, sizeof(struct chart *));
    for (size_t i = 0; i < charts->count; i++)
        order[i] = &charts->all[i];
    sort_with(order, charts->count, sizeof(struct chart *), by_merit, (void *)lead);
    size_t best = 0;
    while (order[best] && order[best]->conditions != lead)
        best++;
    const struct chart *first = order[best];
    if (first) {
        memmove(order + 1, order, best * sizeof(struct chart *));
        order[0] = first;
    }
    return order;
}

bool nothing_to_draw(const struct measure *measure, struct error *error) {
    if (measure->across == ACROSS_THREADS)
        return FAIL(error, "there is nothing to draw: no library has times with two numbers of "
                           "threads, as from --backend fftw:threads=1..all");
    if (measure->across == ACROSS_RANKS)
        return FAIL(error, "there is nothing to draw: no library has times that show %s",
                    measure->id == MEASURE_WEAK_SCALING ? "weak scaling"
                                                        : "one size on two numbers of ranks");
    return FAIL(error, "there is nothing to draw: no row has both a size and a value for %s",
                measure->name);
}

struct phrase place_phrase(const struct chart *chart, size_t place) {
    const struct point *point = chart->places[place].point;
    const struct size *size = point->row->size;
    struct phrase phrase = {""};
    uint64_t points = size->points;
    const char *suffix = "kMGTPE";
    if (chart->measure->across == ACROSS_PERCENTILES)
        APPEND("%s", tail_mark_names[(size_t)point->keys[KEY_PLACE]]);
    else if (chart->measure->across != ACROSS_SIZES)
        APPEND("%.0f", point->keys[KEY_PLACE]);
    else if (size->rank > 1 || points < 1024 || family_of(size) != FAMILY_POWER_OF_TWO)
        APPEND("%s", size->text);
    else {
        for (points >>= 10; points >= 1024; points >>= 10)
            suffix++;
        APPEND("%d%c", (int)points, *suffix);
    }
    return phrase;
}

char *chart_title(const struct chart *chart) {
    return text_format("%s: %s; %s, %s", chart->measure->title,
                       conditions_phrase(chart->conditions).text, chart->sizes.text,
                       chart->batch.text);
}

struct chart chart_of_leaders(const struct chart *chart, struct line lines[MOST_LINES]) {
    struct chart leaders = *chart;
    leaders.lines = lines;
    leaders.count = 0;
    leaders.left_out = chart->count > MOST_LINES ? chart->count - MOST_LINES : 0;
    for (size_t i = 0; i < chart->count; i++)
        if (chart->lines[i].leading)
            lines[leaders.count++] = chart->lines[i];
    return leaders;
}

struct extent extent_with(struct extent extent, const struct chart *chart) {
    for (const struct line *line = chart->lines; line < chart->lines + chart->count; line++)
        for (const struct point *at = line->points; at < line->points + line->count; at++)
            extent = (struct extent){fmin(extent.least, at->value), fmax(extent.most, at->value)};
    return (struct extent){fmin(extent.least, chart->guide), fmax(extent.most, chart->guide)};
}
