/* What `record` learns of a program. It travels to the results in two cells, `recorded` and
 * `program`, each of which has words like key=value. */
#ifndef CSV_RECORDING_H
#define CSV_RECORDING_H

#include "base/index.h"
#include "fftcompare_backend.h"

/* How the program ran one problem. Times are summed over its threads. What is unknown is empty. */
struct usage {
    char library[16]; /* the name of the backend that calls it likewise */
    char planner[96]; /* "estimate", and "+unaligned" or the like for each further flag */
    double threads, plans, execute_s, plan_s;
};

struct program_run {
    double wall_s, cpu_s;
    double processes;   /* that planned or executed */
    double ranks;       /* that were each recorded alone, and are summed here; or 0 */
    double transform_s; /* the part of wall_s that went on executing and planning */
    double busy_s;      /* the same, summed over its threads */
    double plan_s;      /* the part of busy_s that went on planning */
    double left_out_s;  /* and the part that no problem can stand for */
    double preload_s;   /* what it costs a process to load another library, if that was measured */
    char fftw_file[96]; /* the library that has FFTW's interface, without its folder */
    char threading[16]; /* FFTW's thread library, if the program set one up */
};

struct cell_words {
    char text[512];
};

/* Empty if nothing is known. */
struct cell_words usage_words(const struct usage *usage);
struct cell_words program_words(const struct program_run *run);
/* These pass over whatever they do not understand. */
struct usage usage_from(const char *words);
struct program_run program_from(const char *words);

/* The sum is described as the part that took longer. */
void usage_add(struct usage *sum, const struct usage *part);
void program_add(struct program_run *sum, const struct program_run *part);

/* Starts zeroed. */
struct recording {
    struct program_run run;
    uint64_t calls, left_out_calls; /* all of them, and those that the file lists as left out */
    struct index problems;
    struct usage *usages;
};

void recording_add(struct recording *recording, const struct fc_problem *problem,
                   const struct usage *usage);
/* Empty if it lacks the problem. */
struct cell_words recording_words(const struct recording *recording,
                                  const struct fc_problem *problem);
void recording_free(struct recording *recording);

#endif
