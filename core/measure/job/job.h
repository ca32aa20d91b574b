/* What a worker holds for one problem. A lane is one queue with its own buffers and plan. */
#ifndef MEASURE_JOB_JOB_H
#define MEASURE_JOB_JOB_H

#include "measure/plugin/plugin.h"
#include "verify/input.h"

/* Follows the transform's buffers, to catch a write past their end. */
enum { GUARD_BYTES = 4096 };

/* A lane's copies for a layout. Each has `op` 0 unless it is needed, and owns its contiguous
 * buffer. */
struct repacking {
    struct fc_kernel pack, unpack; /* around the transform; in place they share their buffer */
    struct fc_kernel gather;       /* for one scenario: ahead of a later stage */
    uint64_t in_bytes, out_bytes;  /* of the contiguous problem */
};

/* Host memory for transfers. Pinning it is slow, so it may be kept from an earlier scenario. */
struct staging {
    void *start; /* NULL while the scenario has no use for it */
    void *memory;
    uint64_t bytes;
    enum host_memory kind;
};

struct lane {
    bool has_queue, has_plan;
    void *queue, *plan;
    void *in, *out; /* the same in place */
    struct repacking repacking;

    /* For one scenario; NULL if it has no use for them. */
    void *narrow;   /* the integers */
    void *pristine; /* a copy of an input that gets consumed */
    void *summaries;
    void *convolved; /* which may be `in` */
    struct staging host_source, host_result;
    struct fc_kernel convert, power, multiply;
    struct fc_fusion fusion; /* with `stages` 0 unless `plan` is fused */
    bool has_inverse;
    void *inverse; /* a convolution's second plan */
};

struct job {
    struct input input;
    struct fc_problem planned; /* what the plugin is given: contiguous, if the core repacks */
    struct fc_problem offered, inverse; /* those of a fused plan and of the transform back */
    struct scenario scenario;
    uint64_t fused; /* the stages that STAGE_EXECUTE does too, as in fc_fusion */
    void *filter;
    struct lane lanes[MAX_LANES];
    struct fc_share *share; /* on ranks, else NULL: see share.h */
    bool has_stage[STAGE_COUNT], only_transform, consumes, all_threads;
    char *shared; /* what the supervisor verifies, and otherwise room to stage data in */
    uint64_t shared_bytes;
    void *evictors[2]; /* copying one to the other empties a device's cache */
    uint64_t evictor_bytes;

    /* Of the first lane's plan. `first_seconds` is NaN until it has run. */
    struct planning planning;
    double first_seconds;
    double heap_before; /* the bytes in use before anything of this problem's */
};

/* The buffers that the lane's plan is bound to. */
static inline void *planned_in(const struct lane *lane) {
    return lane->repacking.pack.op ? lane->repacking.pack.out : lane->in;
}

static inline void *planned_out(const struct lane *lane) {
    return lane->repacking.unpack.op ? lane->repacking.unpack.in : lane->out;
}

#endif
