/* A file that grows by whole lines, and that only one process writes. */
#ifndef CSV_OUTPUT_H
#define CSV_OUTPUT_H

#include "base/error.h"

#include <stdio.h>

/* Starts zeroed, which is no draft. */
struct draft {
    char *path;   /* where it is written */
    char *target; /* what it replaces; NULL if it is already under its name */
    int replaced; /* that file, held open to keep its lock */
};

enum output_mode { OUTPUT_NEW, OUTPUT_REPLACE, OUTPUT_CONTINUE };

/* Must not move while it is open. */
struct output {
    FILE *lines; /* print whole lines here, then commit them */
    const char *name;
    int descriptor;
    bool regular; /* a file of our own, rather than a pipe or a device */
    struct draft draft;
    char *pending;
    size_t pending_bytes;
};

/* Whether output_open can be expected to work. It creates and changes nothing. */
bool output_check(const char *path, enum output_mode mode, struct error *error);

/* Whether two names, either of which may be NULL, are one file. */
bool same_file(const char *one, const char *other);

/* A NULL path is standard output. A file that is new, or replaces another, is a draft until it is
 * kept: closing it before that leaves things as they were. */
bool output_open(struct output *output, const char *path, enum output_mode mode,
                 struct error *error);

/* Writes what was printed since the last commit. If that fails, a file keeps none of it. */
bool output_commit(struct output *output, struct error *error);

/* Makes a regular file that is open start again from nothing, as a draft. */
bool output_start_afresh(struct output *output, struct error *error);

/* Puts a draft in its place, where it may go on growing. */
bool output_keep(struct output *output, struct error *error);

/* Closes it, if it is open, and fails unless all that was committed is on the disk. */
bool output_close(struct output *output, struct error *error);

#endif
