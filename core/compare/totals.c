#include "compare/totals.h"

#include "base/memory.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

bool has_calls(const struct results *results) {
    for (size_t i = 0; i < results->count; i++)
        if (results->rows[i].calls > 0)
            return true;
    return false;
}

double weighted_time_us(const struct weighted_case *weighted, size_t series) {
    const struct result *row = case_row(weighted->joined, series);
    return row && is_comparable(row) ? weighted->calls * row->time_us : NAN;
}

static struct workload_totals *totals_for(struct workloads *workloads, struct index *scenarios,
                                          const struct conditions *conditions) {
    struct key key = {0};
    size_t number;
    for (enum axis axis = 0; axis < AXIS_COUNT; axis++)
        if (axis_is_of_scenario(axis))
            key_add_text(&key, conditions->value[axis]);
    if (index_add_key(scenarios, &key, &number)) {
        workloads->all = grow(workloads->all, workloads->count, sizeof *workloads->all);
        workloads->all[workloads->count++] = (struct workload_totals){.conditions = conditions};
    }
    free(key.text);
    return &workloads->all[number];
}

static void add_case(struct workloads *workloads, struct index *scenarios, const struct series *all,
                     const struct joined_case *joined) {
    double least = NAN, most = NAN;
    bool timed = false;
    for (size_t i = 0; i < joined->row_count; i++) {
        const struct result *row = joined->rows[i];
        least = fmin(least, row->calls);
        most = fmax(most, row->calls);
        timed |= is_comparable(row) && !all[row->series].claim;
    }
    workloads->unweighted += isnan(most) && joined->measured;
    if (isnan(most) || !joined->measured)
        return;
    struct workload_totals *workload = totals_for(workloads, scenarios, joined->conditions);
    workload->calls_differ |= least != most;
    *(timed ? &workload->calls : &workload->untimed_calls) += most;
    workload->untimed_cases += !timed;
    if (timed) {
        workload->cases = grow(workload->cases, workload->case_count, sizeof *workload->cases);
        workload->cases[workload->case_count++] = (struct weighted_case){joined, most, 0};
    }
}

static int by_time(const void *left, const void *right, void *all) {
    const struct total *a = left, *b = right;
    const struct series *series = all;
    int order = a->timed != b->timed ? ORDER(b->timed, a->timed) : ORDER(a->time_us, b->time_us);
    return order ? order : strcmp(series[a->series].name, series[b->series].name);
}

static void add_up(struct workload_totals *workload, const struct results *results) {
    struct total *totals = workload->totals = allocate(results->series_count, sizeof *totals);
    for (const struct weighted_case *at = workload->cases;
         at < workload->cases + workload->case_count; at++)
        for (size_t i = 0; i < at->joined->row_count; i++) {
            const struct result *row = at->joined->rows[i];
            if (is_comparable(row) && !results->series[row->series].claim) {
                totals[row->series].time_us += at->calls * row->time_us;
                totals[row->series].timed++;
            }
        }
    for (size_t series = 0; series < results->series_count; series++) {
        totals[series].series = series;
        workload->whole_count +=
            totals[series].timed && totals[series].timed == workload->case_count;
        if (totals[series].timed)
            totals[workload->total_count++] = totals[series];
    }
    qsort_r(totals, workload->total_count, sizeof *totals, by_time, results->series);
}

static int by_share(const void *left, const void *right) {
    const struct weighted_case *a = left, *b = right;
    return a->share != b->share ? ORDER(b->share, a->share) : ORDER(a->joined, b->joined);
}

/* A total that lacks problems overstates the shares of the rest, so whole ones go first. */
static void sort_cases(struct workload_totals *workload) {
    const struct total *end =
        workload->totals + (workload->whole_count ? workload->whole_count : workload->total_count);
    for (struct weighted_case *at = workload->cases; at < workload->cases + workload->case_count;
         at++)
        for (const struct total *total = workload->totals; total < end; total++)
            at->share = fmax(at->share, weighted_time_us(at, total->series) / total->time_us);
    qsort(workload->cases, workload->case_count, sizeof *workload->cases, by_share);
}

/* The interval is the mean of the cases' own, each weighted by its share of one's own total: their
 * errors may share a cause, and are not taken to cancel. Those are from paired repeats, so it is
 * widened by however far their mean lies from the ratio of the totals. */
static struct speedup speedup_of(const struct workload_totals *workload, const struct total *own,
                                 const struct total *other) {
    struct speedup speedup = {.least = NAN, .most = NAN};
    struct ratio mean = {0};
    for (const struct weighted_case *at = workload->cases;
         at < workload->cases + workload->case_count; at++) {
        const struct result *row = case_row(at->joined, own->series);
        const struct result *rival = case_row(at->joined, other->series);
        struct judgement judged = {.ratio = {1, 1, 1}, .timing = TIMING_MEDIAN};
        if (own != other && !judge(rival, row, &judged))
            return (struct speedup){0};
        double share = at->calls * row->time_us / own->time_us;
        mean.value += share * judged.ratio.value;
        mean.low += share * judged.ratio.low;
        mean.high += share * judged.ratio.high;
        speedup_add_case(&speedup, row, rival, &judged);
    }
    double ratio = other->time_us / own->time_us, gap = exp(fabs(log(ratio / mean.value)));
    speedup_settle(&speedup, (struct ratio){ratio, mean.low / gap, mean.high * gap});
    return speedup;
}

static void find_speedups(struct workload_totals *workload, const bool *named) {
    struct total *whole = workload->totals;
    size_t chosen = 0;
    for (size_t i = 1; named && i < workload->whole_count; i++)
        if (named[whole[i].series] && !named[whole[chosen].series])
            chosen = i;
    workload->baseline = workload->whole_count ? &whole[chosen] : NULL;
    for (size_t i = 0; i < workload->whole_count; i++)
        whole[i].speedup = speedup_of(workload, &whole[i], &whole[chosen]);
    if (workload->whole_count > 1)
        workload->lead = speedup_of(workload, whole, whole + 1);
}

struct workloads workloads_make(const struct comparison *comparison) {
    const struct results *results = &comparison->results;
    struct workloads workloads = {0};
    struct index scenarios = {0};
    for (size_t i = 0; i < comparison->cases.count; i++)
        add_case(&workloads, &scenarios, results->series, &comparison->cases.all[i]);
    index_free(&scenarios);
    workloads.cover_all =
        !workloads.unweighted && !results->series[results->series_count - 1].claim;
    for (struct workload_totals *workload = workloads.all;
         workload && workload < workloads.all + workloads.count; workload++) {
        if (!workload->case_count)
            continue;
        add_up(workload, results);
        sort_cases(workload);
        find_speedups(workload, comparison->baselines.is_baseline);
    }
    return workloads;
}

void workloads_free(struct workloads *workloads) {
    for (size_t i = 0; i < workloads->count; i++) {
        free(workloads->all[i].cases);
        free(workloads->all[i].totals);
    }
    free(workloads->all);
}
