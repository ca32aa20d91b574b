/* Several files as one: each row once, whole, and in the order of its sweep. */
#ifndef RESULTS_SWEEPS_MERGER_H
#define RESULTS_SWEEPS_MERGER_H

#include "csv/output.h"
#include "results/read/cells.h"
#include "results/select/sources.h"
#include "results/sweeps/attempts.h"
#include "results/sweeps/missing.h"

/* Starts zeroed. Free it whatever the outcome. */
struct merger {
    size_t duplicates; /* left out: the same case of the same run and entry */
    size_t differing;  /* how many of those differ from the row that was kept */
    size_t reruns;     /* left out because their shard was run twice */

    struct files files;
    struct kept_row *rows;
    size_t count;
    struct packer packer;
    struct index cases, origins;
    struct attempts attempts;
    struct key key;
};

bool merger_read(struct merger *merger, const struct sources *sources, struct error *error);
bool merger_write(const struct merger *merger, struct output *output, struct error *error);
/* Visits each sweep that lacks rows, and returns whether any does. */
typedef void missing_visitor(const struct missing_rows *missing);
bool merger_find_missing(const struct merger *merger, missing_visitor *visit);
void merger_free(struct merger *merger);

#endif
