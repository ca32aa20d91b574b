#include "compare/gaps.h"

#include "base/memory.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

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

enum wanted { EITHER, DEVICES, HOSTS };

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

static struct nearest fastest_in(const struct joined_case *joined, const struct results *results,
                                 struct span among) {
    struct nearest found = {0};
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

/* Where the row gives no size or batch, the highest throughput decides: a claim is a best case. */
static struct nearest find_nearest(const struct cases *cases, const struct results *results,
                                   const struct result *row, struct span among,
                                   enum wanted wanted) {
    struct nearest nearest = {0};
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
        struct nearest found = fastest_in(at, results, among);
        double gflops =
            fmax(found.device ? found.device->gflops : 0, found.host ? found.host->gflops : 0);
        if (((found.device && wanted != HOSTS) || (found.host && wanted != DEVICES)) &&
            (distance < least || gflops > most_gflops)) {
            nearest = found;
            least = distance;
            most_gflops = gflops;
        }
    }
    nearest.row = row;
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
        double ranks = results->series[pair.series].ranks,
               other = results->series[pair.baseline].ranks;
        bool scales = ranks > 0 && other > 0 && ranks != other; /* weakly, so their sizes differ */
        if (!scales && (!comparison->claims_aside || pair.series < measured.end))
            add_gaps(gaps, comparison, pair.series, (struct span){pair.baseline, pair.baseline + 1},
                     true);
    }
    for (size_t i = measured.end; comparison->claims_aside && i < results->series_count; i++)
        add_gaps(gaps, comparison, i, measured, false);

    qsort(gaps->all, gaps->count, sizeof *gaps->all, by_io_case);
    for (struct gap *gap = gaps->all; gap < gaps->all + gaps->count; gap++) {
        gap->shown_count = gap->count <= MOST_SHOWN ? gap->count : 1;
        for (size_t i = 0; i < gap->shown_count; i++)
            gap->shown[i] = find_nearest(&comparison->cases, results,
                                         gap->count <= MOST_SHOWN ? gap->rows[i] : gap->peak,
                                         gap->among, EITHER);
    }
}

void gaps_free(struct gaps *gaps) {
    for (size_t i = 0; i < gaps->count; i++)
        free(gaps->all[i].rows);
}

static void list_unmeasured(struct unmeasured *found, const struct results *results) {
    struct index problems = {0};
    for (int own = 0; own < 2; own++)
        for (const struct result *row = results->rows; row < results->rows + results->count;
             row++) {
            const struct series *series = &results->series[row->series];
            const uint64_t key[] = {row->conditions->operation, row->size->order, row->batch};
            size_t known = problems.count;
            if (series->claim || series->reference == own || !is_comparable(row) ||
                index_add(&problems, key, sizeof key) < known || !own)
                continue;
            found->all_count++;
            if (found->count && row->series != found->rows[0]->series)
                continue;
            found->rows = grow(found->rows, found->count, sizeof(struct result *));
            found->rows[found->count++] = row;
        }
    index_free(&problems);
}

bool unmeasured_find(struct unmeasured *found, const struct comparison *comparison,
                     struct error *error) {
    static char *const reference[] = {"reference"};
    const struct results *results = &comparison->results;
    bool given = false, has_own = false;
    for (size_t i = 0; i < results->files.count; i++)
        given |= results->files.all[i].reference;
    for (size_t i = 0; i < results->series_count; i++)
        has_own |= !results->series[i].claim && !results->series[i].installed;
    if (given && has_own)
        list_unmeasured(found, results);
    if (!found->count)
        return true;
    struct comparison *all = &found->reference;
    all->results.sources = (struct sources){.paths = reference, .count = 1};
    if (!comparison_load(all, NULL, false, error))
        return false;
    struct span among = {0, all->results.series_count};
    found->shown_count = MIN(found->count, MOST_SHOWN);
    for (size_t i = 0; i < found->shown_count; i++) {
        found->shown[i] = find_nearest(&all->cases, &all->results, found->rows[i], among, DEVICES);
        found->shown[i].host =
            find_nearest(&all->cases, &all->results, found->rows[i], among, HOSTS).host;
    }
    return true;
}

void unmeasured_free(struct unmeasured *found) {
    free(found->rows);
    comparison_free(&found->reference);
}
