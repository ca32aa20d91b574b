/* The ratio of two times, its interval, and when it counts as a difference. */
#ifndef COMPARE_RATIO_H
#define COMPARE_RATIO_H

#include "results/series/results.h"

struct uncertainty {
    double below, above; /* standard errors of the ratio's logarithm, on either side */
    double degrees;      /* of freedom */
    double drift;        /* the standard error that is left if each row is known exactly */
};

/* Whether the rows took turns in the same repeats of one run. */
bool are_paired(const struct result *row, const struct result *other);
/* For such rows: the geometric mean of the middle half of their repeats' ratios. */
double paired_ratio(const struct result *row, const struct result *other);

/* Whether they are from two runs, and one of them has no repeats. */
bool rests_on_one_run(const struct result *row, const struct result *other);

/* Of the ratio of the first row's time to the other's. */
struct uncertainty uncertainty_of(const struct result *row, const struct result *other);

/* Other tenants only ever slow a repeat, so over many cases the fastest repeats of two runs agree
 * better than their medians. Gives their ratio, unless the rows lack repeats or share a run. */
void prefer_fastest_repeats(const struct result *row, const struct result *other, double *ratio,
                            struct uncertainty *uncertainty);

/* A difference smaller than this is never called, however sure it is. */
#define SMALLEST_DIFFERENCE 0.05

enum verdict { VERDICT_FASTER, VERDICT_CLOSE, VERDICT_SLOWER };

/* One time over another, with its 95% interval. */
struct ratio {
    double value, low, high;
};

struct judgement {
    struct ratio ratio;
    enum verdict verdict;
    double time_us, other_us; /* the two times that were set against each other */
    enum timing timing;       /* which kind they are */
    struct uncertainty uncertainty;
    bool rests_on_one_run; /* they are from two runs, and one of them was measured only once */
};

/* Judges a row against another of the same case. False if either has no time of a kind that the
 * other has, or the case is not fully stated. */
bool judge(const struct result *row, const struct result *other, struct judgement *judgement);

/* With an interval that misses the truth on each side with this chance. */
struct ratio ratio_within(double value, const struct uncertainty *uncertainty, double chance);

enum verdict verdict_of(struct ratio ratio);
/* Whether the difference would count, if only its interval were narrower. */
bool is_too_noisy(struct ratio ratio);

/* The row's time of this kind, or NAN. */
double time_as(const struct result *row, enum timing timing);

/* Whether the row has a time, and says enough about its case to be given a ratio. */
bool is_comparable(const struct result *row);

#endif
