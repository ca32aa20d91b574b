/* What the supervisor and a worker say to each other. Both are the same binary, so a message is a
 * plain struct. Every request gets one reply. */
#ifndef PROTOCOL_MESSAGES_H
#define PROTOCOL_MESSAGES_H

#include "csv/histogram.h"
#include "csv/outcome.h"
#include "sweep/footprint.h"
#include "sweep/stages.h"
#include "verify/judge.h"

#include <stdatomic.h>
#include <stddef.h>

#define WORKER_ARGUMENT "--internal-worker"

/* The shared file holds a `struct control`, and from SHARED_OFFSET on the output being verified. */
enum {
    SOCKET_DESCRIPTOR = 3,
    SHARED_DESCRIPTOR = 4,
    NOTES_DESCRIPTOR = 5,
    SHARED_OFFSET = 1 << 16
};

/* In OPEN's settings: as many threads as each rank has CPUs. No user's value has a colon. */
#define ALL_OF_A_RANK ":all"

enum { MAX_OPTIONS = 32, MAX_DEVICES = 32, TEXT_BYTES = 4096 };

/* The first ones are the stages. */
enum phase {
    PHASE_FINISH = STAGE_COUNT,
    PHASE_LOAD,
    PHASE_OPEN,
    PHASE_LIMITS,
    PHASE_ALLOCATE,
    PHASE_PLAN,
    PHASE_DESTROY,
    PHASE_CLOSE,
    PHASE_IDLE,
    PHASE_COUNT
};

/* What is known of a plan. */
struct planning {
    double seconds;
    double search_seconds; /* those, and the trying of other thread counts */
    double spared_seconds; /* of those, what later repeats are spared by its notes */
    uint64_t threads;      /* that it uses, or 0 on a device that has none */
    uint64_t bytes;
    uint64_t fused; /* the stages that it does besides the transform, as in fc_fusion */
    struct row_flags flags;
    bool recalled; /* it was made from notes, and the figures are those of the original search */
};

/* What one worker's search leaves for the next. Its bytes start with a `struct planning`. */
struct notes {
    void *data;
    uint64_t bytes; /* 0 if there are none */
};

/* As all that a file holds. Reading frees the notes that it replaces. A failure leaves none. */
void notes_write(int file, struct notes notes);
void notes_read(int file, struct notes *notes);

struct control {
    atomic_int phase;    /* what the worker is doing, in case it never answers */
    atomic_int cpu;      /* where to start each request */
    atomic_bool serving; /* the worker's own code has started */
    atomic_bool keep_on; /* ends a SUSTAIN when the supervisor clears it */
    atomic_uint pulse;   /* changes while a long request gets on, which is then not silent */
};
_Static_assert(sizeof(struct control) <= SHARED_OFFSET, "the output follows the control page");

struct verb_info {
    bool starts;    /* part of starting a worker, which is of no use if this fails */
    bool timed;     /* its outcome rests on the clock, so a suspension spoils it */
    bool allocates; /* the library may take much memory meanwhile */
    bool has_notes; /* they go with the request, and come back with the reply */
};

/* The verb, what it asks for, and its verb_info. */
/* clang-format off */
#define VERBS(X) \
X(LOAD, "the plugin's table", .starts = true) \
X(OPEN, "the device and the library", .starts = true) \
X(LIMITS, "the rates of the memory, or of the scenario's link", .timed = true) \
X(PREPARE, "buffers and plans", .timed = true, .allocates = true, .has_notes = true) \
X(COMPUTE, "a call whose output can be judged", .timed = true, .allocates = true) \
X(EXPORT, "a lane's output, in the shared memory", .timed = false) \
X(CALIBRATE, "how many batches make a sample", .timed = true) \
X(TURN, "a warm-up and some samples", .timed = true) \
X(STREAM, "the latency of each of many batches", .timed = true) \
X(SUSTAIN, "work without a pause, for an energy reading", .timed = true) \
X(SHORTCUTS, "a test that its calls do all their work", .timed = true) \
X(RULES, "a test of the rules of the interface", .timed = true) \
X(RELEASE, "the end of the buffers and plans", .timed = false) \
X(CLOSE, "the end of the worker", .timed = false)
/* clang-format on */

#define VERB_ID(id, ...) id,
enum verb { VERBS(VERB_ID) VERB_COUNT };
extern const struct verb_info verb_infos[VERB_COUNT];

/* How many batches make a sample, and the seconds of one batch on each lane. */
struct calibration {
    uint64_t count;
    double latency;
};

struct computing {
    enum occasion {
        UNJUDGED,      /* only readies the buffers for calibration */
        BEFORE_TIMING, /* one batch on each lane, into poisoned buffers */
        PROBE,         /* in place of the first member */
        AFTER_PROBE,   /* only puts that member back */
        GAPS,          /* the worker itself checks that a layout's gaps are left alone */
        OTHER_INPUT,   /* the timed count, on the input of another seed */
        AFTER_TIMING   /* the timed count or a round of it, on the negated input */
    } occasion;
    bool thorough; /* also what is checked in the first repeat only */
};

/* A verb that needs more has the member of its name. */
struct request {
    enum verb verb;
    union {
        struct {
            char path[TEXT_BYTES];
        } load;
        struct {
            uint64_t device;
            char settings[TEXT_BYTES]; /* keys and values, each ended by a NUL, to an empty key */
        } open;
        struct {
            struct scenario scenario;
            uint64_t host_bytes; /* the most that it may use */
            uint64_t footprint;  /* what a copy is to touch; 0 for more than any cache holds */
            /* For ranks, in place of all that: an all-to-all of this many bytes in all. */
            uint64_t exchange_bytes;
            bool in_place;
        } limits;
        struct preparation {
            struct fc_problem problem;
            struct scenario scenario;
            uint32_t seed;
            bool all_threads; /* without trying fewer */
        } prepare;
        struct computing compute;
        struct {
            unsigned lane;
        } export;
        struct calibration calibrate; /* an earlier repeat's, or zeros */
        struct turning {
            bool with_phases;
            bool follows_own; /* its batches were the last that any backend ran */
        } turn;
        struct streaming {
            uint64_t batches;
            double period_seconds; /* 0: each starts when the last is through */
            double batch_seconds;  /* as the turns found it */
        } stream;
        struct {
            bool with_leaks;
        } rules;
    };
};

struct option_description {
    uint64_t type;
    char key[32], choices[128], fallback[64], help[192];
};

/* LOAD fills the part down to the options, and OPEN the rest. */
struct description {
    char name[64], summary[128];
    uint64_t kinds, types, ranks, layouts, option_count;
    uint64_t more_ops, more_sample_types;
    bool on_host, fuses, emulated;
    bool distributed; /* it runs on ranks */
    char launcher[512], srun_mpi[32];
    struct option_description options[MAX_OPTIONS];
    char library[128], threading[64], code_path[128], built_for[128];
    uint64_t threads, device_count;
    uint64_t nodes;      /* 0 unless it was opened on ranks */
    bool oversubscribed; /* they have fewer cores than threads */
    char device_names[MAX_DEVICES][128];
    struct fc_device_info device;
};

/* Bytes a second, or 0 if unknown. All but `up` and `down` count both directions. */
struct rates {
    double copy, up, down, both;
    double near_copy; /* within as few bytes as a case touches */
    double exchange;  /* among ranks, with each byte counted once */
};

/* Seconds for one batch. Without phases the latency is NaN, and so is a phase that is absent. */
struct turn {
    double seconds;
    double fastest; /* of this worker's turns so far */
    double latency, device, stages[STAGE_COUNT];
    uint64_t count; /* the batches in a sample */
    uint64_t graph_executions;
    double shortest, longest; /* whole samples, with their short spans */
    double mean;              /* of all its timed batches */
    uint64_t batches;         /* their number */
    double lasted;            /* the whole turn */
    double waited;            /* of that, its threads' waits for a CPU; too low if some ended */
};

/* Zeroed if there is none. */
struct failure {
    enum status status;
    bool unavailable; /* the backend cannot be used here at all */
    char message[512];
};

/* After a failure the rest means nothing. */
struct reply {
    struct failure failure;
    struct row_flags flags;
    struct planning planning;
    double first_seconds;
    uint64_t heap_bytes; /* that a plan on the host has taken */
    struct calibration calibration;
    struct turn turn;
    struct rates rates;
    struct joint_norms norms; /* from ranks, which judge what they COMPUTE */
    double cpu_seconds;       /* so far, of those of them on the supervisor's machine */
    union {                   /* these are large, and are sent only for their own verbs */
        struct description description;
        struct streamed {
            uint64_t late_batches;
            double unpaced_seconds; /* the mean for a batch when all are due at once */
            bool fell_behind;
            struct histogram latencies;
        } stream;
    };
};

/* How many of a reply's bytes are sent. */
size_t reply_bytes(enum verb verb);

const char *phase_name(int phase);

#endif
