#include "compare/ratio.h"

#include "csv/statistics.h"

#include <math.h>
#include <sys/param.h>

/* How far the ratio of two times could be from what a rerun would give. docs/verdicts.md has the
 * reruns that its margins come from. */

/* Standard deviations of one row's logarithm, for what its own repeats cannot show. */
#define DRIFT_SHARE 0.7 /* from run to run, as a share of that from repeat to repeat */
#define MOST_DRIFT 0.11 /* since a machine that swings wildly does so mostly within seconds */
#define MOST_DRIFT_OF_FASTEST 0.06
#define PLAN_LUCK 0.09  /* from one search to the next */
#define ONCE_ON_CPU 0.2 /* from run to run, for a row without repeats */
#define ONCE_ON_DEVICE 0.035

enum { REACH = 4, NEIGHBOURS = 2 * REACH + 1 };
/* Variances further apart than this have other causes: one row waits for the host, say, and its
 * neighbour for the card. */
enum { ALIKE_WITHIN = 10 };

/* A sum of independent variances. Welch's formula gives its degrees of freedom. */
struct variance {
    double sum, over_degrees;
    double drift; /* the part of the sum that comes from the margins between runs */
};

static void add(struct variance *variance, double part, double degrees) {
    variance->sum += part;
    variance->over_degrees += part * part / degrees;
}

/* A few repeats give a variance that is often several times off, so it is averaged with what is
 * typical of the nearest sizes and batches. `all` has the row's own too. */
struct spread {
    double blended, typical, degrees;
};

static size_t keep_alike(double own, double *all, size_t count) {
    size_t kept = 0;
    for (size_t i = 0; i < count; i++)
        if (all[i] <= ALIKE_WITHIN * own && own <= ALIKE_WITHIN * all[i])
            all[kept++] = all[i];
    return kept;
}

static struct spread blend(double own, double *all, size_t count, size_t repeats) {
    double degrees = (double)repeats - 1;
    if (count < 3)
        return (struct spread){own, own, degrees};
    /* The median is safe from one disturbed case, but lies this far below a variance's mean. */
    double shortfall = 1 - 2 / (9 * degrees);
    double typical = median_of(all, count) / (shortfall * shortfall * shortfall);
    return (struct spread){(own + typical) / 2, typical, 2 * degrees};
}

static bool in_one_run(const struct result *row, const struct result *other) {
    return *row->run && row->run == other->run;
}

bool are_paired(const struct result *row, const struct result *other) {
    return in_one_run(row, other) && row->repeats->count > 1 &&
           row->repeats->count == other->repeats->count && row->size == other->size &&
           row->batch == other->batch;
}

static double *log_ratios(const struct result *row, const struct result *other, double *logs) {
    for (size_t i = 0; i < row->repeats->count; i++)
        logs[i] = row->repeats->paired_logs[i] - other->repeats->paired_logs[i];
    return logs;
}

double paired_ratio(const struct result *row, const struct result *other) {
    double logs[MAX_REPEATS];
    return exp(middle_mean(log_ratios(row, other, logs), row->repeats->count));
}

static double paired_variance(const struct result *row, const struct result *other) {
    double logs[MAX_REPEATS];
    return variance_of(log_ratios(row, other, logs), row->repeats->count);
}

static void add_paired(struct variance *variance, const struct result *row,
                       const struct result *other) {
    const struct repeats *a = row->repeats, *b = other->repeats;
    ptrdiff_t first = -(ptrdiff_t)MIN(REACH, MIN(a->like_before, b->like_before));
    ptrdiff_t last = (ptrdiff_t)MIN(REACH, MIN(a->like_after, b->like_after));
    double all[NEIGHBOURS];
    size_t count = 0;
    for (ptrdiff_t i = first; i <= last; i++)
        if (are_paired(row + i, other + i))
            all[count++] = paired_variance(row + i, other + i);
    struct spread spread = blend(paired_variance(row, other), all, count, a->count);
    add(variance, spread.blended * middle_mean_variance_share(a->count), spread.degrees);
}

static void add_repeated(struct variance *variance, const struct result *row, double most_drift) {
    const struct repeats *own = row->repeats;
    double all[NEIGHBOURS];
    size_t count = 0;
    for (const struct result *near = row - MIN(REACH, own->like_before);
         near <= row + MIN(REACH, own->like_after); near++)
        if (near->repeats->count > 1)
            all[count++] = near->repeats->variance;
    count = keep_alike(own->variance, all, count);
    struct spread spread = blend(own->variance, all, count, own->count);
    double drift = fmin(DRIFT_SHARE * DRIFT_SHARE * spread.typical, most_drift * most_drift);
    add(variance, spread.blended * median_variance_share(own->count) + drift, spread.degrees);
    variance->drift += drift;
}

/* A published figure with neither an interval nor a run is taken as exact. */
static bool was_measured_once(const struct result *row) {
    return row->repeats->count == 1 &&
           (row->status != STATUS_PUBLISHED || *row->run || row->low_us > 0);
}

bool rests_on_one_run(const struct result *row, const struct result *other) {
    return !in_one_run(row, other) && (was_measured_once(row) || was_measured_once(other));
}

/* Everything but the interval of a row without repeats, which may be lopsided. Within one run,
 * `most_drift` is 0. */
static void add_row(struct variance *variance, const struct result *row, double most_drift) {
    double once = row->repeats->on_cpu ? ONCE_ON_CPU : ONCE_ON_DEVICE;
    if (row->repeats->count > 1) {
        add_repeated(variance, row, most_drift);
    } else if (most_drift > 0 && was_measured_once(row)) {
        add(variance, once * once, INFINITY);
        variance->drift += once * once;
    }
}

/* The variance that one end of such an interval stands for. */
static double end_variance(const struct result *row, double end_us) {
    if (row->repeats->count > 1 || !(end_us > 0))
        return 0;
    double error = log(end_us / row->time_us) / student_quantile(0.025, INFINITY);
    return error * error;
}

static struct uncertainty with_drift(const struct result *row, const struct result *other,
                                     double most_drift) {
    struct variance variance = {0};
    if (are_paired(row, other)) {
        add_paired(&variance, row, other);
    } else {
        add_row(&variance, row, most_drift);
        add_row(&variance, other, most_drift);
    }
    add(&variance,
        (row->repeats->plan_carried + other->repeats->plan_carried) * PLAN_LUCK * PLAN_LUCK,
        INFINITY);
    double below =
        variance.sum + end_variance(row, row->low_us) + end_variance(other, other->high_us);
    double above =
        variance.sum + end_variance(row, row->high_us) + end_variance(other, other->low_us);
    double degrees = variance.over_degrees > 0 ? below * above / variance.over_degrees : INFINITY;
    return (struct uncertainty){sqrt(below), sqrt(above), degrees, sqrt(variance.drift)};
}

struct uncertainty uncertainty_of(const struct result *row, const struct result *other) {
    return with_drift(row, other, in_one_run(row, other) ? 0 : MOST_DRIFT);
}

static double fastest_log(const struct repeats *repeats, size_t count) {
    double fastest = INFINITY;
    for (size_t i = 0; i < count; i++)
        fastest = fmin(fastest, repeats->paired_logs[i]);
    return fastest;
}

void prefer_fastest_repeats(const struct result *row, const struct result *other, double *ratio,
                            struct uncertainty *uncertainty) {
    size_t count = MIN(row->repeats->count, other->repeats->count); /* more would be faster */
    if (count < 2 || in_one_run(row, other))
        return;
    *ratio = exp(fastest_log(row->repeats, count) - fastest_log(other->repeats, count));
    *uncertainty = with_drift(row, other, MOST_DRIFT_OF_FASTEST);
}

bool is_comparable(const struct result *row) {
    return row->time_us > 0 && row->conditions->stated && row->size->points && row->batch;
}

double time_as(const struct result *row, enum timing timing) {
    if (timing == row->timing || timing == TIMING_MEDIAN)
        return row->time_us;
    return timing == TIMING_BEST_OF ? row->min_us : row->latency_us;
}

struct ratio ratio_within(double value, const struct uncertainty *uncertainty, double chance) {
    double errors = student_quantile(chance, uncertainty->degrees);
    return (struct ratio){value, value * exp(-errors * uncertainty->below),
                          value * exp(errors * uncertainty->above)};
}

enum verdict verdict_of(struct ratio ratio) {
    if (ratio.low > 1 && ratio.value >= 1 + SMALLEST_DIFFERENCE)
        return VERDICT_SLOWER;
    if (ratio.high < 1 && 1 / ratio.value >= 1 + SMALLEST_DIFFERENCE)
        return VERDICT_FASTER;
    return VERDICT_CLOSE;
}

bool is_too_noisy(struct ratio ratio) {
    return verdict_of(ratio) == VERDICT_CLOSE &&
           fmax(ratio.value, 1 / ratio.value) >= 1 + SMALLEST_DIFFERENCE;
}

bool judge(const struct result *row, const struct result *other, struct judgement *judgement) {
    if (!is_comparable(row) || !is_comparable(other))
        return false;
    if (row->timing > TIMING_MEDIAN && other->timing > TIMING_MEDIAN &&
        row->timing != other->timing)
        return false;
    enum timing timing = row->timing > TIMING_MEDIAN     ? row->timing
                         : other->timing > TIMING_MEDIAN ? other->timing
                                                         : TIMING_MEDIAN;
    double time_us = time_as(row, timing), other_us = time_as(other, timing);
    if (isnan(time_us) || isnan(other_us))
        return false;
    struct uncertainty uncertainty = uncertainty_of(row, other);
    double value = are_paired(row, other) ? paired_ratio(row, other) : time_us / other_us;
    struct ratio ratio = ratio_within(value, &uncertainty, 0.025);
    *judgement =
        (struct judgement){ratio,       verdict_of(ratio),           time_us, other_us, timing,
                           uncertainty, rests_on_one_run(row, other)};
    return true;
}
