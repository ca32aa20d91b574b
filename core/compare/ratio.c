#include "compare/ratio.h"

#include "csv/statistics.h"

#include <math.h>
#include <sys/param.h>

/* Standard deviations of one row's logarithm, for what its own repeats cannot show. */
#define DRIFT_SHARE 0.7 /* from run to run, as a share of that from repeat to repeat */
#define MOST_DRIFT 0.11 /* since a machine that swings wildly does so mostly within seconds */
#define MOST_DRIFT_OF_FASTEST 0.06
#define PLAN_LUCK 0.09  /* from one search to the next */
#define ONCE_ON_CPU 0.2 /* from run to run, for a row without repeats */
#define ONCE_ON_DEVICE 0.035
#define STALL_COUNT 0.2 /* of the share of a mean that is stalls: a row sees a few tens of them */
#define HEADROOM_SPREAD 0.05 /* it comes from a mean, so any disturbance is in it */

/* Of the variance that is not drift, neighbouring cases were seen to share this much. */
#define SHARED_BY_CASES 0.25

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
           row->batch == other->batch && row->conditions->operation == other->conditions->operation;
}

static double *log_ratios(const struct result *row, const struct result *other, double *logs) {
    for (size_t i = 0; i < row->repeats->count; i++)
        logs[i] = row->repeats->paired_logs[i] - other->repeats->paired_logs[i];
    return logs;
}

/* The geometric mean of the middle half of their repeats' ratios. */
static double paired_ratio(const struct result *row, const struct result *other) {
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
    double own = paired_variance(row, other);
    struct spread spread = blend(own, all, keep_alike(own, all, count), a->count);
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

static bool rests_on_one_run(const struct result *row, const struct result *other) {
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
    double error = log(end_us / row->time_us) / student_quantile(MISS_CHANCE, INFINITY);
    return error * error;
}

/* A case may be noisier than all its neighbours, so they never make its interval narrower than
 * this. */
static double own_reach(const struct result *row, const struct result *other) {
    size_t count = row->repeats->count;
    return student_quantile(MISS_CHANCE, (double)count - 1) *
           sqrt(paired_variance(row, other) * middle_mean_variance_share(count));
}

bool counts_stalls(const struct result *row) {
    return row->time_us > row->median_us;
}

static double stall_variance(const struct result *row) {
    double error = counts_stalls(row) ? STALL_COUNT * (1 - row->median_us / row->time_us) : 0;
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
    add(&variance, stall_variance(row) + stall_variance(other), INFINITY);
    double below =
        variance.sum + end_variance(row, row->low_us) + end_variance(other, other->high_us);
    double above =
        variance.sum + end_variance(row, row->high_us) + end_variance(other, other->low_us);
    double degrees = variance.over_degrees > 0 ? below * above / variance.over_degrees : INFINITY;
    return (struct uncertainty){sqrt(below), sqrt(above), degrees, sqrt(variance.drift),
                                are_paired(row, other) ? own_reach(row, other) : 0};
}

struct uncertainty uncertainty_of(const struct result *row, const struct result *other) {
    return with_drift(row, other, in_one_run(row, other) ? 0 : MOST_DRIFT);
}

bool was_disturbed(const struct result *row) {
    return row->flags & (1u << ROW_FLAG_BUSY | 1u << ROW_FLAG_THROTTLED);
}

struct uncertainty headroom_uncertainty(const struct result *row, const struct result *other) {
    struct uncertainty uncertainty = uncertainty_of(row, other);
    double more = hypot(was_disturbed(row) ? ONCE_ON_CPU : HEADROOM_SPREAD,
                        was_disturbed(other) ? ONCE_ON_CPU : HEADROOM_SPREAD);
    uncertainty.below = hypot(uncertainty.below, more);
    uncertainty.above = hypot(uncertainty.above, more);
    return uncertainty;
}

static double fastest_log(const struct repeats *repeats, size_t count) {
    double fastest = INFINITY;
    for (size_t i = 0; i < count; i++)
        fastest = fmin(fastest, repeats->paired_logs[i]);
    return fastest;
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
    return (struct ratio){value,
                          value * exp(-fmax(errors * uncertainty->below, uncertainty->least_reach)),
                          value * exp(fmax(errors * uncertainty->above, uncertainty->least_reach))};
}

struct ratio ratio_inverse(struct ratio ratio) {
    return (struct ratio){1 / ratio.value, 1 / ratio.high, 1 / ratio.low};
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
    bool paired = are_paired(row, other);
    double value = paired ? paired_ratio(row, other) : time_us / other_us;
    struct ratio ratio = ratio_within(value, &uncertainty, MISS_CHANCE);
    *judgement = (struct judgement){.ratio = ratio,
                                    .verdict = verdict_of(ratio),
                                    .time_us = paired ? value * other_us : time_us,
                                    .other_us = other_us,
                                    .timing = timing,
                                    .uncertainty = uncertainty,
                                    .paired = paired,
                                    .rests_on_one_run = rests_on_one_run(row, other)};
    return true;
}

bool speedup_add(struct speedup_sum *sum, const struct result *row, const struct result *rival,
                 double weight) {
    struct speedup *speedup = &sum->speedup;
    struct judgement judged = {.ratio = {1, 1, 1}, .timing = TIMING_MEDIAN};
    if (row == rival ? !is_comparable(row) : !judge(rival, row, &judged))
        return false;
    struct ratio ratio = judged.ratio;
    sum->logs = (struct ratio){sum->logs.value + log(ratio.value), sum->logs.low + log(ratio.low),
                               sum->logs.high + log(ratio.high)};
    sum->weighted = (struct ratio){sum->weighted.value + weight * ratio.value,
                                   sum->weighted.low + weight * ratio.low,
                                   sum->weighted.high + weight * ratio.high};
    sum->weight += weight;
    sum->log_gflops += log(judged.paired ? rival->gflops * ratio.value : row->gflops);
    sum->log_gflops_per_watt += log(row->gflops_per_watt);
    speedup->least = speedup->cases ? fmin(speedup->least, ratio.value) : ratio.value;
    speedup->most = fmax(speedup->most, ratio.value);
    speedup->cases++;
    speedup->timing = MAX(speedup->timing, judged.timing);

    speedup->rests_on_one_run |= judged.rests_on_one_run;
    speedup->taken_as_exact |= isnan(row->low_us + rival->low_us);
    speedup->timing_unknown |= !row->timing || !rival->timing;
    return true;
}

static struct speedup settle(const struct speedup_sum *sum, struct ratio mean) {
    struct speedup speedup = sum->speedup;
    if (!speedup.cases)
        return (struct speedup){{NAN, NAN, NAN}, NAN, NAN, NAN, NAN, .verdict = VERDICT_CLOSE};
    speedup.ratio = mean;
    speedup.verdict = verdict_of(ratio_inverse(mean));
    speedup.gflops = exp(sum->log_gflops / (double)speedup.cases);
    speedup.gflops_per_watt = exp(sum->log_gflops_per_watt / (double)speedup.cases);
    return speedup;
}

/* The cases' errors may share a cause, such as a run's drift, so the interval is the mean of
 * theirs, and is not narrowed by their number. */
struct speedup geometric_speedup(const struct speedup_sum *sum) {
    double n = (double)MAX(sum->speedup.cases, 1);
    return settle(sum, (struct ratio){exp(sum->logs.value / n), exp(sum->logs.low / n),
                                      exp(sum->logs.high / n)});
}

/* Likewise. The cases' ratios are from paired repeats, so the interval is widened by however far
 * their mean lies from the ratio of the totals. */
struct speedup total_speedup(const struct speedup_sum *sum, double ratio) {
    double weight = sum->speedup.cases ? sum->weight : 1;
    double gap = exp(fabs(log(ratio / (sum->weighted.value / weight))));
    return settle(sum, (struct ratio){ratio, sum->weighted.low / weight / gap,
                                      sum->weighted.high / weight * gap});
}

struct speedup with_planning(struct speedup speedup, double own, double rivals) {
    struct ratio without = speedup.ratio;
    speedup.ratio = (struct ratio){(without.value + rivals) / (1 + own),
                                   (without.low + rivals / PLAN_SPREAD) / (1 + own * PLAN_SPREAD),
                                   (without.high + rivals * PLAN_SPREAD) / (1 + own / PLAN_SPREAD)};
    speedup.verdict = verdict_of(ratio_inverse(speedup.ratio));
    return speedup;
}

void slowdown_add(struct slowdown_sum *sum, double ratio, struct uncertainty uncertainty) {
    sum->cases++;
    sum->log_ratio += log(ratio);
    sum->log_evidence += log(ratio);
    sum->uncertainty.below += uncertainty.below;
    sum->uncertainty.above += uncertainty.above;
    sum->uncertainty.drift += uncertainty.drift;
    sum->uncertainty.degrees += 1 / uncertainty.degrees;
}

/* Other tenants only ever slow a repeat, so over many cases the fastest repeats of two runs agree
 * better than their medians. */
void slowdown_add_times(struct slowdown_sum *sum, const struct result *row,
                        const struct result *other, double ratio) {
    size_t count = MIN(row->repeats->count, other->repeats->count); /* more would be faster */
    bool by_fastest = count > 1 && !in_one_run(row, other);
    slowdown_add(sum, ratio,
                 by_fastest ? with_drift(row, other, MOST_DRIFT_OF_FASTEST)
                            : uncertainty_of(row, other));
    if (by_fastest)
        sum->log_evidence += fastest_log(row->repeats, count) - fastest_log(other->repeats, count) -
                             log(row->time_us / other->time_us);
}

/* Drift does not average out over cases. */
static double error_of_mean(double error, double drift, double cases) {
    return sqrt(drift * drift + fmax(error * error - drift * drift, 0) *
                                    (SHARED_BY_CASES + (1 - SHARED_BY_CASES) / cases));
}

struct ratio mean_slowdown(const struct slowdown_sum *sum, double chance) {
    const struct uncertainty *sums = &sum->uncertainty;
    double count = (double)sum->cases, drift = sums->drift / count;
    struct uncertainty mean = {error_of_mean(sums->below / count, drift, count),
                               error_of_mean(sums->above / count, drift, count),
                               count / sums->degrees, drift, 0};
    struct ratio ratio = ratio_within(exp(sum->log_evidence / count), &mean, chance);
    ratio.value = exp(sum->log_ratio / count);
    return ratio;
}
