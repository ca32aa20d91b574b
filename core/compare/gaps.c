#include "compare/gaps.h"

#include "base/memory.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* For a row that has no like row: the case that comes closest. */

const char *measurable_value(const struct conditions *conditions, enum axis condition) {
    const char *value = conditions->value[condition];
    if (condition == AXIS_IO && !conditions->transfers)
        return "resident";
    if (!condition_is_missing(conditions, condition))
        return value;
    return axis_infos[condition].choices ? axis_infos[condition].choices[0]
                                         : axis_infos[condition].fallback;
}

static double distance_of_conditions(const struct conditions *row, const struct conditions *ours) {
    double distance = 0;
    for (enum axis c = first_condition(); c < AXIS_COUNT; c = next_condition(c))
        distance +=
            strcmp(measurable_value(row, c), ours->value[c]) == 0 ? 0 : axis_infos[c].weight;
    return 1e6 * distance;
}

static double octaves(uint64_t wanted, uint64_t found) {
    return !wanted || wanted == found ? 0 : fabs(log2((double)wanted / fmax(1, (double)found)));
}

static struct neighbours fastest_in(const struct joined_case *joined, const struct results *results,
                                    struct span among) {
    struct neighbours found = {0};
    for (size_t i = case_seek(joined, among.first);
         i < joined->row_count && joined->rows[i]->series < among.end; i++) {
        const struct result *row = joined->rows[i];
        if (!row->good)
            continue;
        const struct result **best =
            results->series[row->series].host ? &found.host : &found.device;
        if (!*best || row->time_us < (*best)->time_us)
            *best = row;
    }
    return found;
}

struct neighbours find_nearest(const struct cases *cases, const struct results *results,
                               const struct result *row, struct span among) {
    struct neighbours nearest = {0};
    double least = INFINITY, most_gflops = 0, apart = 0;
    for (const struct joined_case *at = cases->all; at < cases->all + cases->count; at++) {
        if (at == cases->all || at->conditions != at[-1].conditions)
            apart = distance_of_conditions(row->conditions, at->conditions);
        if (apart > least)
            continue;
        double distance =
            apart + (at->size->rank != (row->size->rank ? row->size->rank : 1)) * 1e4 +
            100 * octaves(row->size->points, at->size->points) + octaves(row->batch, at->batch);
        if (distance > least)
            continue;
        struct neighbours found = fastest_in(at, results, among);
        double gflops =
            fmax(found.device ? found.device->gflops : 0, found.host ? found.host->gflops : 0);
        if ((found.device || found.host) && (distance < least || gflops > most_gflops)) {
            nearest = found;
            least = distance;
            most_gflops = gflops;
        }
    }
    return nearest;
}

static bool is_matched(const struct joined_case *joined, const struct result *row,
                       struct span among) {
    struct judgement judgement;
    if (!is_comparable(row))
        return false;
    for (size_t i = case_seek(joined, among.first);
         i < joined->row_count && joined->rows[i]->series < among.end; i++) {
        const struct result *other = joined->rows[i];
        /* A failure in the same case is not a difference of conditions; it is told elsewhere. */
        if (!other->good || judge(row, other, &judgement))
            return true;
    }
    return false;
}

/* With `whole`, rows make a gap only if nothing like them is matched: otherwise the two sweeps
 * merely differ in their sizes. A host is matched in any I/O case. */
static void add_gaps(struct gaps *gaps, const struct comparison *comparison, size_t series,
                     struct span among, bool whole) {
    const struct joined_case *all = comparison->cases.all;
    size_t count;
    const size_t *places = cases_of(&comparison->cases, series, &count);
    for (size_t i = 0; i < count && !gaps->more;) {
        const struct conditions *conditions = case_row(&all[places[i]], series)->conditions;
        struct gap gap = {.among = among};
        bool matched = false;
        for (; i < count; i++) {
            const struct joined_case *joined = &all[places[i]];
            const struct result *row = case_row(joined, series);
            if (row->conditions != conditions)
                break;
            if (is_matched(joined, row, among)) {
                matched = true;
            } else if (row->good && row->conditions == joined->conditions) {
                gap.rows = grow(gap.rows, gap.count, sizeof(struct result *));
                gap.rows[gap.count++] = row;
                if (!gap.peak || row->gflops > gap.peak->gflops)
                    gap.peak = row;
            }
        }
        bool wanted = gap.count && !(whole && matched);
        gaps->more = wanted && gaps->count == MOST_GAPS;
        if (wanted && !gaps->more)
            gaps->all[gaps->count++] = gap;
        else
            free(gap.rows);
    }
}

static int by_io_case(const void *left, const void *right) {
    const struct gap *a = left, *b = right;
    const struct result *p = a->rows[0], *q = b->rows[0];
    const char *p_io = p->conditions->value[AXIS_IO], *q_io = q->conditions->value[AXIS_IO];
    int order = *p_io && *q_io ? strcmp(p_io, q_io) : ORDER(!*p_io, !*q_io);
    if (!order)
        order = ORDER(p, q);
    return order ? order : ORDER(a->among.first, b->among.first);
}

void gaps_find(struct gaps *gaps, const struct comparison *comparison) {
    const struct results *results = &comparison->results;
    *gaps = (struct gaps){0};
    struct span measured = {0, 0};
    while (measured.end < results->series_count && !results->series[measured.end].claim)
        measured.end++;
    for (size_t i = 0; i < comparison->pairs.count; i++) {
        struct series_pair pair = comparison->pairs.all[i];
        if (!comparison->claims_aside || pair.series < measured.end)
            add_gaps(gaps, comparison, pair.series, (struct span){pair.baseline, pair.baseline + 1},
                     true);
    }
    for (size_t i = measured.end; comparison->claims_aside && i < results->series_count; i++)
        add_gaps(gaps, comparison, i, measured, false);

    qsort(gaps->all, gaps->count, sizeof *gaps->all, by_io_case);
}

void gaps_free(struct gaps *gaps) {
    for (size_t i = 0; i < gaps->count; i++)
        free(gaps->all[i].rows);
}
