/* Several files as one: each row once, whole, and in the order of its sweep. */
#ifndef RESULTS_MERGE_MERGER_H
#define RESULTS_MERGE_MERGER_H

#include "csv/output.h"
#include "results/merge/attempts.h"
#include "results/read/cells.h"
#include "results/select/sources.h"

/* Starts zeroed. Free it whatever the outcome. */
struct merger {
    size_t duplicates; /* left out: the same case of the same run and entry */
    size_t differing;  /* how many of those differ from the row that was kept */
    size_t reruns;     /* left out because their shard was run twice */

    struct coverage coverage;
    const char *where;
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

void merger_free(struct merger *merger);

#endif
