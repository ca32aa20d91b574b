#include "compare/warnings.h"

#include "base/memory.h"
#include "compare/cautions.h"
#include "verify/scalars.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* Wider vectors at most double a transform's speed. */
#define MOST_FROM_A_BUILD 2

static void add_series(struct warning *warning, const struct series *series) {
    if (warning->series_count < LISTED_SERIES)
        warning->series[warning->series_count] = series;
    warning->series_count++;
}

struct inaccuracy {
    const struct result *worst; /* the row with the largest factor */
    double factor;              /* its error_l2 over the median of the others' in its case */
    size_t cases, of;           /* rows with SEVERAL_TIMES or more, and all that had a rival */
};

static int by_value(const void *a, const void *b) {
    return ORDER(*(const double *)a, *(const double *)b);
}

/* A rival that is closer than one rounding was lucky, as it can be with a few points. */
static double least_error(const struct conditions *conditions) {
    for (unsigned i = 0; axis_infos[AXIS_PRECISION].choices[i]; i++)
        if (strcmp(axis_infos[AXIS_PRECISION].choices[i], conditions->value[AXIS_PRECISION]) == 0)
            return type_epsilon(1u << i) / 2;
    return INFINITY;
}

static bool has_error(const struct result *row) {
    return is_comparable(row) && row->error_l2 >= 0;
}

static void weigh_case(struct inaccuracy *by_series, const struct joined_case *joined,
                       double *errors) {
    size_t count = 0;
    for (size_t i = 0; i < joined->row_count; i++)
        if (has_error(joined->rows[i]))
            errors[count++] = joined->rows[i]->error_l2;
    if (count < 2)
        return;
    qsort(errors, count, sizeof *errors, by_value);
    /* For any row above it, this is the lower median of the others. */
    double usual = fmax(errors[(count - 2) / 2], least_error(joined->conditions));
    for (size_t i = 0; i < joined->row_count; i++) {
        const struct result *row = joined->rows[i];
        if (!has_error(row) || row->conditions != joined->conditions)
            continue;
        struct inaccuracy *own = &by_series[row->series];
        double factor = row->error_l2 / usual;
        own->of++;
        own->cases += factor >= SEVERAL_TIMES;
        if (factor > own->factor) {
            own->factor = factor;
            own->worst = row;
        }
    }
}

static int by_factor(const void *left, const void *right, void *series) {
    const struct inaccuracy *a = left, *b = right;
    const struct series *all = series;
    int order = ORDER(b->factor, a->factor);
    return order ? order : strcmp(all[a->worst->series].name, all[b->worst->series].name);
}

static void find_inaccuracy(struct warning *warning, const struct comparison *comparison) {
    const struct results *results = &comparison->results;
    struct inaccuracy *found = allocate(results->series_count, sizeof *found);
    double *errors = allocate(results->series_count, sizeof *errors);
    size_t count = 0;
    for (size_t i = 0; i < comparison->cases.count; i++)
        weigh_case(found, &comparison->cases.all[i], errors);
    for (size_t i = 0; i < results->series_count; i++)
        if (found[i].cases)
            found[count++] = found[i];
    sort_with(found, count, sizeof *found, by_factor, results->series);
    *warning = (struct warning){
        .row = found->worst, .factor = found->factor, .count = found->cases, .of = found->of};
    for (size_t i = 0; i < count; i++)
        add_series(warning, &results->series[found[i].worst->series]);
    free(errors);
    free(found);
}

static void find_in_rows(struct warning *by_kind, const struct series *series) {
    struct warning *failures = &by_kind[WARNING_FAILURES], *stalls = &by_kind[WARNING_STALLS];
    size_t failed = 0, stalled = 0, crowded = 0, disturbed = disturbed_rows(series);
    for (const struct result *row = series->rows; row < series->rows + series->row_count; row++) {
        double factor = row->time_us / row->median_us;
        failed += !row->good && !is_harmless(row);
        stalled += counts_stalls(row);
        crowded += row->good && row->flags & 1u << ROW_FLAG_OVERSUBSCRIBED;
        if (factor > fmax(stalls->factor, 1) && !stalls->series_count) {
            stalls->factor = factor;
            stalls->row = row;
        }
    }
    failures->count += failed;
    stalls->count += stalled;
    by_kind[WARNING_DISTURBED].count += disturbed;
    by_kind[WARNING_OVERSUBSCRIBED].count += crowded;
    if (crowded)
        add_series(&by_kind[WARNING_OVERSUBSCRIBED], series);
    if (disturbed)
        add_series(&by_kind[WARNING_DISTURBED], series);
    if (failed)
        add_series(failures, series);
    if (stalled)
        add_series(stalls, series);
}

static bool is_own(const struct series *series) {
    return !series->claim && !series->installed;
}

/* One that was told how many threads to use has what the user wants. */
static bool could_use_more_cores(const struct series *series) {
    const char *key = cell_text(series->about, COLUMN_THREADS_OPTION);
    return series->host && !series->ranks && series->cores_used == 1 &&
           cell_number(series->about, COLUMN_CORES) > 1 && *key && !strstr(series->options, key);
}

static bool is_modest(const struct series *series) {
    return *cell_text(series->about, COLUMN_UNUSED_INSTRUCTIONS);
}

/* Whether its backend ran on its hardware with more cores, or else from a better build. */
static bool was_bettered(const struct results *results, const struct series *series, bool cores) {
    for (const struct series *other = results->series;
         other < results->series + results->series_count; other++)
        if (!other->claim && other->hardware_number == series->hardware_number &&
            strcmp(cell_text(other->about, COLUMN_BACKEND),
                   cell_text(series->about, COLUMN_BACKEND)) == 0 &&
            (cores ? other->cores_used > 1 : !is_modest(other)))
            return true;
    return false;
}

/* More cores or a better build matter only to one that they could carry past the first, and that
 * they would not help as well. */
static void weigh_remedies(struct warning *by_kind, const struct results *results,
                           const struct series *first, const struct series *series, double behind) {
    struct warning found = {
        .series = {series}, .series_count = 1, .ahead = first, .factor = behind};
    if (!is_own(series) || !(behind > 1))
        return;
    if (!by_kind[WARNING_IDLE_CORES].series_count && could_use_more_cores(series) &&
        !could_use_more_cores(first) && behind < cell_number(series->about, COLUMN_CORES) &&
        !was_bettered(results, series, true))
        by_kind[WARNING_IDLE_CORES] = found;
    if (!by_kind[WARNING_MODEST_BUILD].series_count && is_modest(series) && !is_modest(first) &&
        behind < MOST_FROM_A_BUILD && !was_bettered(results, series, false))
        by_kind[WARNING_MODEST_BUILD] = found;
}

static void weigh_grounds(struct warning *by_kind, const struct speedup *speedup) {
    by_kind[WARNING_ONE_RUN].count += speedup->rests_on_one_run;
    by_kind[WARNING_BEST_TIMES].count += speedup->timing == TIMING_BEST_OF;
    by_kind[WARNING_SINGLE_EXECUTIONS].count += speedup->timing == TIMING_SINGLE_SHOT;
    by_kind[WARNING_TIMING_UNKNOWN].count += speedup->timing_unknown;
    by_kind[WARNING_TAKEN_AS_EXACT].count += speedup->taken_as_exact;
}

static void weigh_noise(struct warning *warning, const struct results *results,
                        const struct pair_speedup *pair) {
    const struct series *a = &results->series[pair->series], *b = &results->series[pair->other];
    if (warning->series_count || !pair->speedup.cases || !is_too_noisy(pair->speedup.ratio))
        return;
    if (is_own(a))
        add_series(warning, a);
    if (is_own(b))
        add_series(warning, b);
}

static void weigh_totals(struct warning *by_kind, const struct results *results,
                         const struct workload_totals *workload) {
    const struct total *all = workload->totals;
    for (size_t i = 0; i < workload->whole_count; i++) {
        weigh_grounds(by_kind, &all[i].speedup);
        weigh_remedies(by_kind, results, &results->series[all->series],
                       &results->series[all[i].series], all[i].time_us / all->time_us);
    }
    weigh_noise(&by_kind[WARNING_NOISE], results, &workload->closest);
}

static void weigh_ranking(struct warning *by_kind, const struct results *results,
                          const struct ranking *ranking, const struct matchups *matchups) {
    const struct standing *all = ranking->standings;
    for (size_t i = 0; i < ranking->count; i++) {
        weigh_grounds(by_kind, &all[i].speedup);
        weigh_remedies(by_kind, results, &results->series[all->series],
                       &results->series[all[i].series],
                       all->speedup.ratio.value / all[i].speedup.ratio.value);
    }
    for (size_t i = 0; i < matchups->closest.count; i++)
        weigh_noise(&by_kind[WARNING_NOISE], results, &matchups->closest.all[i]);
}

struct warnings find_warnings(const struct comparison *comparison, bool gated,
                              const struct workloads *workloads, const struct rankings *rankings,
                              const struct matchups *matchups) {
    const struct results *results = &comparison->results;
    struct warnings found = {0};
    find_inaccuracy(&found.all[WARNING_INACCURACY], comparison);
    for (size_t i = 0; i < results->series_count; i++)
        if (is_own(&results->series[i]))
            find_in_rows(found.all, &results->series[i]);
    for (size_t i = 0; i < workloads->count; i++)
        weigh_totals(found.all, results, &workloads->all[i]);
    for (size_t i = 0; i < rankings->count; i++)
        weigh_ranking(found.all, results, &rankings->all[i], &matchups[i]);
    if (gated)
        found.all[WARNING_NOISE].series_count = 0;
    for (enum warning_kind kind = 0; kind < WARNING_KINDS; kind++) {
        found.all[kind].kind = kind;
        if (found.all[kind].series_count || (kind >= WARNING_ONE_RUN && found.all[kind].count))
            found.all[found.count++] = found.all[kind];
    }
    return found;
}
