#include "compare/totals.h"

#include "base/memory.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

/* NULL unless the series has a time in the case. */
static const struct result *timed_row(const struct results *results,
                                      const struct weighted_case *weighted,
                                      const struct result *row) {
    const struct series *series = row ? &results->series[row->series] : NULL;
    return series && is_comparable(row) && !series->claim && (series->host || !weighted->hosts_only)
               ? row
               : NULL;
}

bool is_really_fftw(const struct series *series) {
    const char *library = cell_text(series->about, COLUMN_LIBRARY);
    return strcmp(cell_text(series->about, COLUMN_BACKEND), "fftw") == 0 &&
           (!*library || strncmp(library, "fftw-", 5) == 0);
}

/* FFTW searches once in each process. Planning again costs no more than it does the program. */
double planning_us(const struct results *results, const struct weighted_case *weighted,
                   const struct result *row) {
    const struct usage *usage = &weighted->usage;
    if (!*usage->library || !(row->plan_us > 0))
        return 0;
    double plans = fmax(usage->plans, 1), first = fmin(plans, fmax(weighted->processes, 1));
    double again_us = is_really_fftw(&results->series[row->series])
                          ? fmin(row->plan_us, 1e6 * usage->plan_s / plans)
                          : row->plan_us;
    return first * row->plan_us + (plans - first) * again_us;
}

double weighted_time_us(const struct results *results, const struct weighted_case *weighted,
                        size_t series) {
    const struct result *row = timed_row(results, weighted, case_row(weighted->joined, series));
    return row ? weighted->calls * row->time_us + planning_us(results, weighted, row) : NAN;
}

/* Rows come in the order of their sweep, so those of a run that was cut short may well be the
 * problems that matter least. */
static bool has_only_partial_calls(const struct results *results) {
    bool any = false;
    for (const struct series *series = results->series;
         series < results->series + results->series_count; series++) {
        const struct result *row = series->rows, *end = row + series->row_count;
        while (row < end && !(row->calls > 0))
            row++;
        if (row < end &&
            !coverage_lacks(&results->coverage, row->run, cell_text(series->about, COLUMN_SWEEP),
                            series->in_baseline_file))
            return false;
        any |= row < end;
    }
    return any;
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
        workloads->all[workloads->count++] = (struct workload_totals){
            .conditions = conditions, .cases = allocate(0, sizeof(struct weighted_case))};
    }
    free(key.text);
    return &workloads->all[number];
}

static void add_weighted(struct workload_totals *workload, struct weighted_case weighted) {
    workload->calls += weighted.calls;
    workload->cases = grow(workload->cases, workload->case_count, sizeof weighted);
    workload->cases[workload->case_count++] = weighted;
}

static void add_case(struct workloads *workloads, struct index *scenarios, const struct series *all,
                     const struct joined_case *joined) {
    double least = NAN, most = NAN, all_calls = 0;
    bool timed = false;
    struct weighted_case weighted = {.joined = joined};
    for (size_t i = 0; i < joined->row_count; i++) {
        const struct result *row = joined->rows[i];
        if (*row->recorded && row->calls > 0 && (!*weighted.usage.library || row->calls > most)) {
            weighted.usage = usage_from(row->recorded);
            weighted.processes =
                program_from(cell_text(all[row->series].about, COLUMN_PROGRAM)).processes;
        }
        least = fmin(least, row->calls);
        most = fmax(most, row->calls);
        timed |= is_comparable(row) && !all[row->series].claim;
        if (row->calls > 0)
            all_calls = fmax(all_calls, cell_number(all[row->series].about, COLUMN_WORKLOAD_CALLS));
    }
    workloads->unweighted += isnan(most) && joined->measured;
    if (isnan(most) || !joined->measured)
        return;
    struct workload_totals *workload = totals_for(workloads, scenarios, joined->conditions);
    workload->calls_differ |= least != most;
    workload->all_calls = fmax(workload->all_calls, all_calls);
    if (timed) {
        weighted.calls = most;
        add_weighted(workload, weighted);
    } else {
        workload->untimed_calls += most;
        workload->untimed_cases++;
    }
}

/* Whether a host measured the case itself, and did not only stand in it. */
static bool is_a_hosts_own(const struct series *all, const struct joined_case *joined) {
    for (size_t i = 0; i < joined->row_count; i++)
        if (all[joined->rows[i]->series].host &&
            joined->rows[i]->conditions == joined->conditions && is_comparable(joined->rows[i]))
            return true;
    return false;
}

static bool is_new_problem(struct index *problems, const struct joined_case *joined) {
    size_t known = problems->count;
    const uint64_t key[] = {joined->conditions->operation, joined->size->order, joined->batch};
    return index_add(problems, key, sizeof key) == known;
}

static bool has_same_work(const struct conditions *a, const struct conditions *b) {
    for (enum axis c = first_condition(); c < AXIS_COUNT; c = next_condition(c))
        if (axis_is_of_scenario(c) && axis_infos[c].role != ROLE_TRANSFER &&
            strcmp(a->value[c], b->value[c]) != 0)
            return false;
    return true;
}

/* A problem that no device ran in an I/O case is still part of the workload there. */
static void add_hosts_problems(struct workload_totals *workload, const struct workloads *workloads,
                               const struct series *all) {
    struct index problems = {0};
    for (size_t i = 0; i < workload->case_count; i++)
        is_new_problem(&problems, workload->cases[i].joined);
    for (const struct workload_totals *other = workloads->all;
         other < workloads->all + workloads->count; other++)
        for (size_t i = 0;
             other != workload && has_same_work(workload->conditions, other->conditions) &&
             i < other->case_count;
             i++)
            if (is_a_hosts_own(all, other->cases[i].joined) &&
                is_new_problem(&problems, other->cases[i].joined)) {
                add_weighted(workload, other->cases[i]);
                workload->cases[workload->case_count - 1].hosts_only = true;
            }
    index_free(&problems);
}

static int by_time(const void *left, const void *right, void *all) {
    const struct total *a = left, *b = right;
    const struct series *series = all;
    int order = a->timed != b->timed ? ORDER(b->timed, a->timed) : ORDER(a->time_us, b->time_us);
    return order ? order : strcmp(series[a->series].name, series[b->series].name);
}

/* The reference results were not measured for this program, so they are shown whole or not at all.
 * Returns the most cases that one of them has. */
static size_t add_up(struct workload_totals *workload, const struct results *results) {
    struct total *totals = workload->totals = allocate(results->series_count, sizeof *totals);
    size_t reference_cases = 0;
    for (const struct weighted_case *at = workload->cases;
         at < workload->cases + workload->case_count; at++)
        for (size_t i = 0; i < at->joined->row_count; i++) {
            const struct result *row = timed_row(results, at, at->joined->rows[i]);
            if (row) {
                double plan_us = planning_us(results, at, row);
                totals[row->series].time_us += at->calls * row->time_us + plan_us;
                totals[row->series].plan_us += plan_us;
                totals[row->series].timed++;
            }
        }
    for (size_t series = 0; series < results->series_count; series++) {
        size_t timed = totals[series].timed;
        bool whole = timed == workload->case_count, reference = results->series[series].reference;
        totals[series].series = series;
        reference_cases = MAX(reference_cases, reference ? timed : 0);
        workload->whole_count += timed && whole;
        if (timed && (whole || !reference))
            totals[workload->total_count++] = totals[series];
    }
    sort_with(totals, workload->total_count, sizeof *totals, by_time, results->series);
    return reference_cases;
}

/* Hosts stand in every I/O case, and among themselves they get their totals once. */
static bool repeats_the_hosts(const struct workload_totals *workload, const struct series *all) {
    for (size_t i = 0; i < workload->total_count; i++)
        if (!all[workload->totals[i].series].host)
            return false;
    for (size_t i = 0; i < workload->case_count; i++)
        if (!workload->cases[i].hosts_only && is_a_hosts_own(all, workload->cases[i].joined))
            return false;
    return workload->case_count;
}

/* A case stays in the rankings if that is the only place for one of its rows. */
static void mark_totalled(struct comparison *comparison, const struct workload_totals *workload,
                          bool has_reference) {
    for (size_t i = 0; i < workload->case_count; i++) {
        struct joined_case *joined =
            &comparison->cases.all[workload->cases[i].joined - comparison->cases.all];
        if (workload->cases[i].hosts_only)
            continue;
        joined->totalled = true;
        for (size_t j = 0; j < joined->row_count; j++) {
            const struct series *series = &comparison->results.series[joined->rows[j]->series];
            if (is_comparable(joined->rows[j]) &&
                (series->claim || (series->reference && !has_reference)))
                joined->totalled = false;
        }
    }
}

static int by_share(const void *left, const void *right) {
    const struct weighted_case *a = left, *b = right;
    return a->share != b->share ? ORDER(b->share, a->share) : ORDER(a->joined, b->joined);
}
/* A total that lacks problems overstates the shares of the rest, so whole ones go first. */
static void sort_cases(struct workload_totals *workload, const struct results *results) {
    const struct total *end =
        workload->totals + (workload->whole_count ? workload->whole_count : workload->total_count);
    for (struct weighted_case *at = workload->cases; at < workload->cases + workload->case_count;
         at++)
        for (const struct total *total = workload->totals; total < end; total++)
            at->share =
                fmax(at->share, weighted_time_us(results, at, total->series) / total->time_us);
    qsort(workload->cases, workload->case_count, sizeof *workload->cases, by_share);
}

static struct speedup speedup_of(const struct workload_totals *workload, const struct total *own,
                                 const struct total *other) {
    struct speedup_sum sum = {0};
    for (const struct weighted_case *at = workload->cases;
         at < workload->cases + workload->case_count; at++) {
        const struct result *row = case_row(at->joined, own->series);
        if (!speedup_add(&sum, row, case_row(at->joined, other->series), at->calls * row->time_us))
            return geometric_speedup(&(struct speedup_sum){0});
    }
    double own_us = own->time_us - own->plan_us, other_us = other->time_us - other->plan_us;
    struct speedup speedup = total_speedup(&sum, other_us / own_us);
    return own == other ? speedup
                        : with_planning(speedup, own->plan_us / own_us, other->plan_us / own_us);
}

static void find_speedups(struct workload_totals *workload, const bool *named) {
    struct total *all = workload->totals;
    size_t chosen = 0;
    for (size_t i = 1; named && i < workload->whole_count; i++)
        if (named[all[i].series] && !named[all[chosen].series])
            chosen = i;
    workload->baseline = workload->whole_count ? &all[chosen] : NULL;
    for (size_t i = 0; i < workload->total_count; i++)
        all[i].speedup = i < workload->whole_count ? speedup_of(workload, &all[i], &all[chosen])
                                                   : geometric_speedup(&(struct speedup_sum){0});
    if (workload->whole_count < 2)
        return;
    struct speedup closest = speedup_of(workload, all, all + 1);
    /* Each side has its own weights, and the pair must still have one interval. */
    if (!chosen && closest.cases) {
        closest.ratio = ratio_inverse(all[1].speedup.ratio);
        closest.verdict = verdict_of(all[1].speedup.ratio);
    }
    workload->closest = (struct pair_speedup){all[0].series, all[1].series, .speedup = closest};
}

struct workloads workloads_make(struct comparison *comparison) {
    const struct results *results = &comparison->results;
    struct workloads workloads = {.withheld = has_only_partial_calls(results)};
    struct index scenarios = {0};
    for (size_t i = 0; !workloads.withheld && i < comparison->cases.count; i++)
        add_case(&workloads, &scenarios, results->series, &comparison->cases.all[i]);
    index_free(&scenarios);
    for (size_t i = 0; i < workloads.count; i++)
        add_hosts_problems(&workloads.all[i], &workloads, results->series);
    size_t kept = 0;
    bool reference_is_whole = false;
    for (size_t i = 0; i < workloads.count; i++) {
        struct workload_totals *workload = &workloads.all[i];
        size_t reference_cases = add_up(workload, results);
        bool has_reference = reference_cases && reference_cases == workload->case_count;
        reference_is_whole |= has_reference;
        workloads.reference_cases =
            reference_is_whole ? 0 : MAX(workloads.reference_cases, reference_cases);
        if (repeats_the_hosts(workload, results->series)) {
            free(workload->cases);
            free(workload->totals);
            continue;
        }
        workload->all_calls = fmax(workload->all_calls, workload->calls + workload->untimed_calls);
        mark_totalled(comparison, workload, has_reference);
        if (workload->case_count)
            sort_cases(workload, results);
        find_speedups(workload, comparison->baselines.is_baseline);
        workloads.all[kept++] = *workload;
    }
    workloads.count = kept;
    return workloads;
}

void workloads_free(struct workloads *workloads) {
    for (size_t i = 0; i < workloads->count; i++) {
        free(workloads->all[i].cases);
        free(workloads->all[i].totals);
    }
    free(workloads->all);
}
