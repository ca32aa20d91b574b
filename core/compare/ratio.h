/* The ratio of two times, its interval, when it counts as a difference, and how the ratios of
 * several cases are combined. docs/results.md has the rules, and method.md the reruns. */
#ifndef COMPARE_RATIO_H
#define COMPARE_RATIO_H

#include "results/series/results.h"

/* A difference smaller than this is never called, however sure it is. */
#define SMALLEST_DIFFERENCE 0.05
/* The chance that noise alone fails a gate on some case, and again on some series' mean. */
#define FALSE_ALARM 0.025
/* A plan is timed once, and may be out by this factor. */
#define PLAN_SPREAD 1.5
/* No margin excuses a series that takes this many times as long on average. */
#define INEXCUSABLE_RATIO 1.5

/* How far a measured ratio could be from the true one. */
struct uncertainty {
    double below, above; /* standard errors of the ratio's logarithm, on either side */
    double degrees;      /* of freedom */
    double drift;        /* the standard error that is left if each row is known exactly */
    double least_reach;  /* of an interval's logarithm: what paired rows' own repeats give, or 0 */
};

/* Whether its machine was busy or throttled. */
bool was_disturbed(const struct result *row);
/* Whether its time is its mean, because it stalls. */
bool counts_stalls(const struct result *row);
/* Whether the rows took turns in the same repeats of one run. */
bool are_paired(const struct result *row, const struct result *other);
/* Of the ratio of the first row's time to the other's. */
struct uncertainty uncertainty_of(const struct result *row, const struct result *other);
/* The same for the ratio of their headrooms. */
struct uncertainty headroom_uncertainty(const struct result *row, const struct result *other);

enum verdict { VERDICT_FASTER, VERDICT_CLOSE, VERDICT_SLOWER };

/* One time over another, with its 95% interval. */
struct ratio {
    double value, low, high;
};

/* With an interval that misses the truth on each side with this chance. */
struct ratio ratio_within(double value, const struct uncertainty *uncertainty, double chance);
struct ratio ratio_inverse(struct ratio ratio);
enum verdict verdict_of(struct ratio ratio);
/* Whether the difference would count, if only its interval were narrower. */
bool is_too_noisy(struct ratio ratio);

struct judgement {
    struct ratio ratio;
    enum verdict verdict;
    /* The ratio is that of these two. Of paired rows, the first is what the row took in turns in
     * which the other took its median. */
    double time_us, other_us;
    enum timing timing; /* which kind they are */
    struct uncertainty uncertainty;
    bool paired;
    bool rests_on_one_run; /* they are from two runs, and one of them was measured only once */
};

/* Judges a row against another of the same case. False if either has no time of a kind that the
 * other has, or the case is not fully stated. */
bool judge(const struct result *row, const struct result *other, struct judgement *judgement);
/* The row's time of this kind, or NAN. */
double time_as(const struct result *row, enum timing timing);
/* Whether the row has a time, and says enough about its case to be given a ratio. */
bool is_comparable(const struct result *row);

/* A rival's time over one's own in several cases, so above 1 is faster. Without cases, its numbers
 * are NAN. */
struct speedup {
    struct ratio ratio;
    double least, most; /* over those cases */
    double gflops,
        gflops_per_watt; /* one's own, as geometric means; NAN unless all cases have them */
    size_t cases;
    enum verdict verdict;
    enum timing timing;
    bool rests_on_one_run, taken_as_exact, timing_unknown;
};

/* Starts zeroed. */
struct speedup_sum {
    struct speedup speedup;
    struct ratio logs, weighted;
    double weight, log_gflops, log_gflops_per_watt;
};

/* False, and adds nothing, if the rows cannot be judged. They may be one row. */
bool speedup_add(struct speedup_sum *sum, const struct result *row, const struct result *rival,
                 double weight);
/* Every case counts the same. */
struct speedup geometric_speedup(const struct speedup_sum *sum);
/* For the ratio of two totals, where each case's weight was its part of one's own. */
struct speedup total_speedup(const struct speedup_sum *sum, double ratio);
/* Adds to both totals their planning, each as a multiple of one's own total without it. */
struct speedup with_planning(struct speedup speedup, double own, double rivals);

/* Whether many cases are slower together, which shows a smaller slowdown than any one of them does.
 * Starts zeroed. */
struct slowdown_sum {
    size_t cases;
    double log_ratio, log_evidence;
    struct uncertainty uncertainty; /* of the evidence */
};

void slowdown_add(struct slowdown_sum *sum, double ratio, struct uncertainty uncertainty);
/* The same for the times of two rows, whose `ratio` may be against another time than the judged
 * one. */
void slowdown_add_times(struct slowdown_sum *sum, const struct result *row,
                        const struct result *other, double ratio);
/* The geometric mean of the ratios, with the interval of the evidence. */
struct ratio mean_slowdown(const struct slowdown_sum *sum, double chance);

#endif
