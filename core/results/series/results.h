/* All the rows of some files, in memory and sorted into series. */
#ifndef RESULTS_SERIES_RESULTS_H
#define RESULTS_SERIES_RESULTS_H

#include "results/read/cells.h"
#include "results/select/sources.h"
#include "results/series/conditions.h"

enum tail_mark { TAIL_MEDIAN, TAIL_P99, TAIL_P999, TAIL_WORST, TAIL_MARKS };

/* A number that the row lacks is NAN, but for these: the worst is always there, and the rate is 0
 * unless there is a headroom too. */
struct tail {
    double us[TAIL_MARKS];
    double samples, rate, period_us, headroom, late_batches;
};

/* False if the row has none. */
bool tail_of(const struct row *row, struct tail *tail);

struct repeats {
    size_t count;      /* 1 for a row that was measured once, and then the times are unset */
    bool plan_carried; /* they did not each search for a plan */
    double variance;   /* of the logarithms of the times */

    /* Once the rows are in series. */
    bool on_cpu;
    size_t like_before, like_after; /* adjacent rows with the same series and conditions */

    double paired_logs[]; /* of the times that are paired with a rival's */
};

/* For the caller to free. The paired times are multiplied by `scale`. */
struct repeats *repeats_of(const struct row *row, double scale);

enum { MAX_SERIES = 250000 };

enum timing { TIMING_UNKNOWN, TIMING_MEDIAN, TIMING_SINGLE_SHOT, TIMING_BEST_OF };

/* A number that a row lacks is NAN, and a text "". Equal texts have equal addresses. */
struct result {
    const struct conditions *conditions;
    const struct size *size;
    uint64_t batch;                       /* 0 if it is not stated */
    enum status status;                   /* STATUS_COUNT if we do not know it */
    unsigned flags;                       /* a bit for each row_flag */
    const char *status_text, *flags_text; /* to show, with the words that we do not know */
    const char *message, *limit, *run, *recorded;
    /* If it is flagged `stalls`, the first three and `gflops` are those of its mean. */
    double time_us, low_us, high_us, min_us, latency_us, gflops, percent_of_limit, error_l2;
    double median_us, mean_us, gflops_per_watt;
    double exchange_us;
    double calls, plan_us;
    uint32_t threads_used; /* or 0 */
    struct repeats *repeats;
    char *cells;     /* those that the packer was told to keep, or NULL */
    uint32_t series; /* its place in results->series */
    uint32_t file;   /* its place in results->files */
    uint32_t line;   /* its place among the rows as they were read */
    uint32_t tail;   /* its place in results->tails, from 1; 0 if it has none */
    enum timing timing;
    bool good;    /* `ok` or `published` */
    bool sliding; /* the batch shrinks as the size grows, as with --total-points */
};

/* One backend entry on one kind of hardware, or one source's figures for one system. */
struct series {
    char *about;    /* cells: who, provenance and identity, from its first row */
    char *name;     /* as short as tells it from the others */
    char *title;    /* the name, with the cores that a CPU used */
    char *label;    /* the title, or the name where all series have the same hardware and cores */
    char *options;  /* as given, with the threads that it got by default if those are several */
    char *paths;    /* as the column has them, or NULL */
    char *library;  /* "fftw:threads=all", or its `name=`; "" for a claim that names none */
    char *hardware; /* "H100", "Xeon 8481C": no two kinds have the same */
    size_t library_number, hardware_number; /* from 0, in the order of the series */
    const char *file;                       /* the path of one that has all its rows, or NULL */
    char *folder;                           /* the deepest that has them all, or NULL */
    char *pattern;         /* "old-*", which fits the names of all its files, or NULL */
    size_t first_file;     /* that it is in */
    size_t run_count, age; /* `age` orders series by when they were measured */
    double cores_used;     /* on a CPU: its threads, or more if it was seen to use more; else NAN */
    unsigned ranks, nodes; /* 0 unless it ran on ranks, whose threads all count as cores used */
    bool claim, host, in_baseline_file;
    bool installed; /* it is from the reference results */
    bool reference; /* and stands beside results of the user's own */
    bool all_cores_by_default;
    bool sole_of_library; /* it was measured, and `library` alone tells it from all others */
    struct result *rows;  /* by conditions, size and batch; one for each */
    size_t row_count;
};

/* Zero it, and set what is wanted of the first three members. Free it whatever the outcome. */
struct results {
    struct sources sources;
    struct packer packer;
    struct files files; /* listed from `sources` if it is empty */

    struct result *rows; /* by series */
    size_t count;
    struct series *series; /* measured before claimed, then by file and entry */
    size_t series_count, library_count, hardware_count;
    bool same_cores; /* there is one kind of hardware, and all used as many of its cores */
    struct coverage coverage;
    size_t duplicates; /* rows that were left out */
    struct tail *tails;
    size_t tail_count;
    struct catalogue catalogue;
    struct index texts;
};

void results_free(struct results *results);

/* NULL if the row has none. */
const struct tail *result_tail(const struct results *results, const struct result *row);

#define UNNAMED_HARDWARE "unnamed hardware"

/* Such a series has the cores that it could have used in its `cores`. */
bool series_is_on_cpu(const struct series *series);

/* The order of a series' rows. */
int compare_cases_of(const struct result *a, const struct result *b);

/* How many rows from `first` on have its series and its conditions. */
size_t same_conditions_length(const struct results *results, const struct result *first);

/* What rows that lie on one line over the sizes have in common: the batch, or SLIDING. */
#define SLIDING UINT64_MAX
uint64_t batching_of(const struct result *result);

#endif
