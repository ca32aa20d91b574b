/* The interface between fftcompare and a backend plugin. SPDX-License-Identifier: MIT
 *
 * A plugin is a shared object that exports fftcompare_backend_v1() and links against nothing of
 * fftcompare's. A process holds one plugin and one device and calls them from one thread, so
 * file-scope state is fine. Whatever a plugin prints goes to standard error.
 *
 * Compatibility: constants keep their values, members are only ever appended to a struct that
 * starts with its size, and zero means "as before". The loader copies each table into a zeroed
 * full-size one, so a member that a plugin does not know is NULL. The core withholds any problem
 * that has non-zero bytes past the plugin's problem_size, so an old plugin never times a problem
 * that it only half understood. */
#ifndef FFTCOMPARE_BACKEND_H
#define FFTCOMPARE_BACKEND_H

#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

/* Raised whenever this header gains something. fftcompare 0.1.0 has revision 1. A plugin that calls
 * a later member of fc_core must set fc_backend.needs_revision; later hooks need nothing. */
#define FC_REVISION 3

/* What a hook returns. Give anything but FC_OK through fc_core.fail, so that it has a reason. */
enum {
    FC_OK = 0,
    FC_UNSUPPORTED = 1, /* the library or the device cannot do this */
    FC_NO_DEVICE = 2,   /* while opening: the backend cannot be used on this machine */
    FC_NO_MEMORY = 3,
    FC_FAILED = 4,  /* the process is replaced, so an error may stick to it */
    FC_SKIPPED = 5, /* from plan: it could be done, but would take unreasonably long */
    FC_DECLINED = 6 /* from plan_fused only, and with no reason: the core builds the stages */
};

/* Kinds of transform, types of scalar and ranks. Each is a bit, so that they combine into masks. */
enum { FC_C2C = 1, FC_C2C_INVERSE = 2, FC_R2C = 4, FC_C2R = 8 };
enum { FC_F32 = 1, FC_F64 = 2, FC_F16 = 4, FC_I16 = 8, FC_I8 = 16, FC_U8 = 32 };
enum { FC_1D = 1, FC_2D = 2, FC_3D = 4 };

/* Revision 2: more kinds, from n real numbers to n, with no padding in place. They are FFTW's
 * REDFT00, 10, 01 and 11, and RODFT likewise. Each is applied along every dimension, even one of 1,
 * where it scales. FC_DCT1 has none of 1. */
enum { FC_DCT1 = 0x10, FC_DCT2 = 0x20, FC_DCT3 = 0x40, FC_DCT4 = 0x80 };
enum { FC_DST1 = 0x100, FC_DST2 = 0x200, FC_DST3 = 0x400, FC_DST4 = 0x800 };

/* Revision 2: the ways in which a layout departs from the contiguous one, as bits. */
enum {
    FC_STRIDED = 1,     /* it has strides at all, so this comes with each of the others */
    FC_PLANAR = 2,      /* real and imaginary parts lie apart */
    FC_OVERLAPPING = 4, /* inputs share elements; never in place, nor for FC_C2R */
    FC_GROUPED = 8,     /* the batch takes two loops */
    FC_REARRANGED = 16  /* in place, but the results do not lie where the inputs did */
};

/* One side of a transform, as in FFTW's guru interface. Everything counts that side's own elements:
 * real numbers, complex ones, or the scalars of a plane. Element (i, j, k) of member m lies at
 * i * stride[0] + j * stride[1] + k * stride[2] + m * distance. In groups, the last term is
 * m % group * distance + m / group * group_distance. This struct never grows. */
struct fc_strides {
    uint64_t stride[3]; /* at least 1, and 0 past the rank */
    uint64_t distance;  /* at least 1 */
    uint64_t group_distance;
    /* A complex side of FC_PLANAR: where the imaginary plane starts in the buffer, which is a
     * multiple of 128 scalars. Otherwise 0. */
    uint64_t imaginary;
};

/* Transforms are unnormalised, unless a plan is flagged "scaled". FC_C2C and FC_R2C have the
 * negative exponent, the other two the positive one.
 * Arrays are row-major: n[0] is the slowest dimension and n[rank-1] the fastest.
 * Complex numbers are interleaved, and batch members follow each other without a gap.
 *
 * The complex side of a real transform has n[rank-1]/2+1 bins a row. Its real side has n[rank-1]
 * scalars a row out of place, and is padded to 2*(n[rank-1]/2+1) in place.
 *
 * Only FC_C2R and in-place transforms may alter their input. */
struct fc_problem {
    uint64_t kind;
    uint64_t type;     /* FC_F32, FC_F64 or FC_F16 */
    uint64_t in_place; /* 1 or 0 */
    uint64_t batch;    /* at least 1 */
    uint64_t rank;     /* 1, 2 or 3 */
    uint64_t n[3];     /* each at least 1; those past the rank are 1 */

    /* Revision 2. All zero for the contiguous layout above. With any other, the gaps between the
     * elements must be left as they are, and outputs never overlap. See fc_backend.layouts. */
    uint64_t layout; /* FC_STRIDED, and any of the bits that follow it */
    struct fc_strides in, out;
    uint64_t group;       /* FC_GROUPED: the members of a group, which divides the batch */
    uint64_t layout_name; /* the core's; a plugin sees 0 */

    /* Revision 3, for a transform that several processes or devices share. With 1, the spectrum may
     * stay in any order and division. Others may ignore it, and are given it whatever their
     * problem_size. */
    uint64_t transposed;
};

enum {
    FC_OPTION_TEXT = 0,
    FC_OPTION_CHOICE = 1,  /* one of `choices` */
    FC_OPTION_INTEGER = 2, /* 0 or more */
    FC_OPTION_NUMBER = 3,  /* 0 or more; read it with fc_core.number, which ignores the locale */
    FC_OPTION_PATH = 4,    /* a file, whose folder is kept out of the results */
    FC_OPTION_THREADS = 5  /* 1 or more; the core turns "all" into the CPUs that it may use */
};

/* A setting, given as --backend NAME:key=value. The core checks values before anything is opened.
 * A list of options ends with a NULL key and has at most 16. This struct never grows.
 * The key "device" is the core's. So are "name" and "force-threads", unless the plugin has them. */
struct fc_option {
    const char *key; /* lower case */
    uint64_t type;
    const char *choices;  /* FC_OPTION_CHOICE: "estimate|measure" */
    const char *fallback; /* the default, or NULL */
    const char *help;
};

/* The core's services. The pointer, and the strings that it returns, last as long as the process.
 * Text that is passed to it is copied, and made printable UTF-8. */
struct fc_core {
    uint64_t size;
    /* The value given, else the option's fallback, else NULL (or 0). */
    const char *(*option)(const char *key);
    double (*number)(const char *key);
    /* Records the reason, printf-style, and returns `status`. */
    int (*fail)(int status, const char *format, ...);
    /* While opening: provenance. The key "library" takes a name and a version: "fftw-3.3.10".
     * Since revision 2, "threading" takes what runs its threads, such as "openmp", and "code-path"
     * the code that the library chose for this processor. Where a build fixes the vector
     * instructions, "built-for" takes a text that has their names as words: "sse2", "avx", "avx2",
     * "avx512", "neon" or "none". A verdict then says if the processor has newer ones.
     * Since revision 3, "emulated", with any text, says that the device is a program standing in
     * for a GPU. The backend then runs only when it is named. Keys that the core does not know are
     * ignored. */
    void (*describe)(const char *key, const char *format, ...);
    /* While planning: adds a word to the row's flags. "adapted": the plugin copies or repacks on
     * the clock. "plan-limited": a time limit cut planning short. "wisdom": saved plans helped.
     * Since revision 2, "plan-shared": the search built on another problem's, and has its luck.
     *
     * Since revision 3, "scaled", from plan and for any kind but FC_C2C and FC_R2C: the result is
     * divided by the product of the lengths, as NumPy's ifft does. For a cosine or sine transform
     * each length counts as 2n, but 2(n-1) for FC_DCT1 and 2(n+1) for FC_DST1, as in SciPy's idct.
     * An older core takes such a result for wrong, so set needs_revision. */
    void (*flag)(const char *word);
    /* While planning: the memory that this plan holds besides the two buffers, if it is known.
     * Otherwise a host plugin's row has what the plan took from the heap. */
    void (*plan_bytes)(uint64_t bytes);

    /* Revision 2. A problem is planned again for each repeat, in a new process. While planning, a
     * plugin may leave notes that spare it a slow search. They are copied. `recall` gives the notes
     * left for this problem, these options and any fused stages, which last until the hook returns,
     * or NULL if it should search. Leave none if the search always finds the same plan: repeats
     * that share notes are taken to share one search's luck, which widens verdicts. */
    void (*remember)(const void *notes, uint64_t bytes);
    const void *(*recall)(uint64_t *bytes);

    /* Revision 2. From execute, and cheap: the most executions that this call put into one launch,
     * such as a CUDA graph. The row's graph_executions has what the timed calls said. */
    void (*graph_executions)(uint64_t executions);
};

/* The stages besides the transform, as bits. The last two came with revision 2. */
enum { FC_CONVERT = 1, FC_POWER = 2, FC_REPACK = 4, FC_MULTIPLY = 8 };

/* What the power stage makes of one spectrum: the sum of |x|^2, its largest term, and that term's
 * place. The second is for FC_F64 spectra, and the first for all others. */
struct fc_power_f32 {
    float sum, peak;
    uint64_t bin;
};

struct fc_power_f64 {
    double sum, peak;
    uint64_t bin;
};

/* Revision 2. Stages that a plugin may do in one step with an FC_C2C or FC_R2C transform.
 *
 * FC_CONVERT: `in` holds integers of sample_type, which must not be altered. They lie as the
 * problem's input would, but contiguous rows have no padding. Each stands for itself times `scale`,
 * after 127.5 is taken from an FC_U8.
 *
 * FC_POWER: `out` gets one fc_power record for each member, and the spectra need not be stored.
 *
 * FC_MULTIPLY, never with FC_POWER: a circular convolution. Each spectrum is multiplied by `filter`
 * and transformed back, unnormalised. `out` gets the result as a contiguous input would lie.
 *
 * Otherwise `in` and `out` are as for plan. They are one buffer for a contiguous in-place
 * convolution without FC_CONVERT, and two in every other case. */
struct fc_fusion {
    uint64_t size;
    uint64_t stages;
    uint64_t sample_type; /* FC_I16, FC_I8 or FC_U8; 0 without FC_CONVERT */
    double scale;
    void *in, *out;
    /* A buffer with one contiguous spectrum of the problem's type, which includes the 1/N. It is
     * filled already and never changes, so a plan may keep a copy in an order of its own. */
    void *filter;
};

/* A host plugin needs nothing from here down to struct fc_backend. */

enum { FC_CPU = 1, FC_GPU = 2, FC_ACCELERATOR = 3 };

/* The core zeroes this and sets `size`. Leave what is unknown as it is. */
struct fc_device_info {
    uint64_t size;
    uint64_t type;
    uint64_t memory_bytes;
    uint64_t cache_bytes;      /* the last level */
    uint64_t uses_host_memory; /* 1 if its buffers come out of the host's memory */
    uint64_t clock_mhz;
    uint64_t compute_units;
    char name[128];
    char driver[128];
    char compute_capability[32];
    char pci_address[32]; /* "0000:3b:00.0": finds its load, clocks and energy; never recorded */
};

/* Revision 2. Nested loops, the outermost first, with their steps in scalars. The last has the
 * shortest step in the output, and the one before it has the others' shortest in the input. Those
 * that are not needed come first, and count 1. This struct never grows. */
enum { FC_LOOPS = 5 };
struct fc_loops {
    uint64_t count[FC_LOOPS], in_step[FC_LOOPS], out_step[FC_LOOPS];
    /* From a real part to its imaginary part, or 0 for real numbers. With 1, the steps are even. */
    uint64_t in_imaginary, out_imaginary;
};

/* FC_CONVERT: `in` holds rows x columns integers of in_type, without gaps. Each is multiplied by
 * `scale`, after 127.5 is taken from an FC_U8, and stored as out_type, in rows that start out_pitch
 * scalars apart.
 *
 * FC_POWER: `in` holds rows x columns complex numbers of in_type. `out` gets one fc_power record a
 * row, whose bin is a column. out_type is FC_F64 for FC_F64 input and FC_F32 otherwise. The sum is
 * good to a few ulps however long the row is.
 *
 * FC_REPACK: copies each number that `loops` visits from `in` to `out`, which do not overlap, and
 * writes nothing else. Both types are the problem's.
 *
 * FC_MULTIPLY: `in` holds rows x columns complex numbers. `out`, which may be `in`, gets each times
 * the one that `filter` has in its column. Both types are the problem's. */
struct fc_kernel {
    uint64_t size;
    uint64_t op, in_type, out_type, rows, columns, out_pitch;
    double scale;
    void *in, *out;
    struct fc_loops loops;
    void *filter;
};

/* Buffers and queues are opaque handles. A queue runs its work in order, and different queues may
 * run at once. Offsets are in bytes. */
struct fc_device {
    uint64_t size;
    const struct fc_option *options; /* may be NULL */

    /* Called first. Devices are numbered from 0, and 0 is the default, so put the best first.
     * With none, fail with FC_NO_DEVICE. */
    int (*count)(const struct fc_core *core, uint64_t *count);
    int (*inspect)(uint64_t index, struct fc_device_info *info);
    int (*open)(uint64_t index);
    void (*close)(void);

    /* Memory that is not there is FC_NO_MEMORY now, rather than a failure at first use. */
    int (*alloc)(uint64_t bytes, void **buffer);
    void (*release)(void *buffer);
    int (*queue_create)(void **queue);
    void (*queue_destroy)(void *queue);

    /* These submit and need not wait. Host memory stays valid until finish. */
    int (*upload)(void *queue, void *to, uint64_t to_offset, const void *from, uint64_t bytes);
    int (*download)(void *queue, void *to, void *from, uint64_t from_offset, uint64_t bytes);
    int (*copy)(void *queue, void *to, void *from, uint64_t bytes);
    /* Waits for all that the queue was given, and reports errors that came up meanwhile. */
    int (*finish)(void *queue);

    /* The rest may be NULL. */
    int (*flush)(void *queue); /* starts queued work without waiting */
    /* Page-locked host memory, as a host pointer. Never hand out pageable memory instead. */
    int (*pinned_alloc)(uint64_t bytes, void **host);
    void (*pinned_release)(void *host);
    /* Submits a kernel. The first launch of each sort is never timed, so it may compile.
     * An op or a type that the device cannot do is FC_UNSUPPORTED. */
    int (*launch)(void *queue, const struct fc_kernel *kernel);
    /* The device's own clock, over everything submitted between the two. timer_stop waits. */
    int (*timer_start)(void *queue);
    int (*timer_stop)(void *queue, double *seconds);
    int (*free_bytes)(uint64_t *bytes); /* device memory not in use */

    /* Revision 2. Masks of the ops, and of FC_CONVERT's in_types, that launch understands besides
     * FC_CONVERT, FC_POWER, FC_I16 and FC_I8. It is handed no others. */
    uint64_t more_ops, more_sample_types;
};

/* Revision 3. The part of one side's array that a process holds. It counts that side's own numbers,
 * real or complex, and its axes are those of fc_problem.n. This struct never grows. */
struct fc_box {
    uint64_t first[3], count[3]; /* with a count of 0, the process holds nothing */
    uint64_t order[3];           /* the axes as they lie in the buffer, the slowest first */
    uint64_t pitch;              /* from one row of the buffer to the next; 0 without padding */
    uint64_t bytes;              /* that the buffer needs, if the library wants more room */
};

/* Revision 3. One process's share of a transform. The boxes of all processes must cover each side
 * exactly once. Both start as the whole array, in the order 0, 1, 2.
 *
 * Unless the problem is `transposed`, they keep that order, and the output is divided as the input
 * is. */
struct fc_share {
    uint64_t size;
    void *communicator; /* points to an MPI_Comm */
    uint64_t process, processes;
    struct fc_box in, out;
};

enum { FC_SUM = 1, FC_MAX = 2, FC_ON_NODE = 4 };

/* Revision 3. How processes start and talk. fftcompare_mpi.h has this table for any MPI, so the
 * core links none. All processes make each call together, and a call that fails ends them all. */
struct fc_group {
    uint64_t size;
    const char *launcher; /* a shell command that starts %n copies of the program that follows it */
    const char *srun_mpi; /* for srun's --mpi, where Slurm's default does not suit */
    void (*version)(char text[128]); /* of the MPI, which need not have started */
    /* Sets the first three members of a share after its size, and this process's place among those
     * that can share memory with it. */
    void (*start)(struct fc_share *share, uint64_t *place_on_node);
    void (*stop)(void);
    void (*barrier)(void);
    /* In place. `how` is FC_SUM or FC_MAX, with FC_ON_NODE for each node by itself. */
    void (*combine)(uint64_t how, double *values, uint64_t count);
    void (*broadcast)(void *data, uint64_t bytes, uint64_t from);
    /* Returns once process 0 has called it. Until then it calls `nap` instead of spinning. */
    void (*await_first)(void (*nap)(void));
    /* Each process sends each one `bytes`, which is a multiple of 8 below 2^33. */
    void (*all_to_all)(const void *from, void *to, uint64_t bytes);
};

struct fc_backend {
    uint64_t size;           /* sizeof(struct fc_backend) */
    uint64_t problem_size;   /* sizeof(struct fc_problem) */
    uint64_t needs_revision; /* the oldest FC_REVISION that it can run under; 0 for any */
    const char *name;
    const char *summary;             /* one line for `fftcompare list`; may be NULL */
    uint64_t kinds, types, ranks;    /* masks: nothing else is ever requested */
    const struct fc_option *options; /* may be NULL */
    const struct fc_device *device;  /* NULL: host memory, and execute returns when it is done */

    int (*open)(const struct fc_core *core); /* after the device's open; may be NULL */
    void (*close)(void);                     /* before the device's close; may be NULL */

    /* Binds a queue and two buffers, which are the same one in place, and may overwrite both.
     * On the host, `queue` is NULL and the buffers are pointers aligned to 64 bytes. Later members
     * and rows have only the alignment of one element: the half spectra of a real batch in single
     * precision start at multiples of 8 bytes. `problem` lasts until destroy. Several plans can be
     * alive at once, each on a queue of its own. After a failure nothing is left to destroy. */
    int (*plan)(const struct fc_problem *problem, void *queue, void *in, void *out, void **plan);
    /* Submits the whole batch `count` times (at least once), back to back. This is the timed loop:
     * keep everything out of it that a program would do only once. */
    int (*execute)(void *plan, uint64_t count);
    void (*destroy)(void *plan); /* the queue is idle */

    /* Revision 2. The bits of fc_problem.layout that plan understands. For a problem with any
     * other, or with strides that plan refuses as FC_UNSUPPORTED, the core plans the contiguous
     * transform instead, repacks around it on the clock, and flags the row "adapted". */
    uint64_t layouts;

    /* Revision 2, for a host plugin with an FC_OPTION_THREADS. Both may be NULL, and an older core
     * calls neither.
     *
     * set_threads comes before each plan, with at most that option's value. Having it makes the
     * value a maximum: the core plans with several counts, runs them, and keeps the fastest. Each
     * plan must keep its own count, and two may be alive on the same buffers. */
    void (*set_threads)(uint64_t threads);
    /* Calls `work` for each part below `threads`, on the library's own threads, and waits. The core
     * runs its stages there, so that threads which spin after a transform slow nothing. Return
     * FC_UNSUPPORTED, having called nothing and given no reason, to leave it to the core. */
    int (*lend_threads)(uint64_t threads, void (*work)(void *context, uint64_t part),
                        void *context);

    /* Revision 2, for a library that allocates its own result; else NULL. execute then leaves `out`
     * alone, and this gives the buffer that holds the latest result, laid out as `out` would be.
     * It is ready for work on the plan's queue, and lasts until the next execute. The core asks on
     * the clock only if a stage follows, and then flags the row "adapted" if `repacked` was set. */
    int (*result)(void *plan, void **buffer, uint64_t *repacked);

    /* Revision 2; may be NULL. Like plan, but each execution also does the stages of `fusion`,
     * which lasts until destroy. The plan goes to execute and destroy, never to result, and lives
     * for one scenario, perhaps beside one of plan's. It may use all the threads that are allowed.
     *
     * All of a scenario's stages are offered first. After FC_DECLINED the core offers those behind
     * the transform alone, then FC_CONVERT alone, and then builds them all around plan. Any other
     * failure is the row's. Only a layout within `layouts` is offered. */
    int (*plan_fused)(const struct fc_problem *problem, const struct fc_fusion *fusion, void *queue,
                      void **plan);

    /* Revision 3, beside set_threads; may be NULL. Like plan, but without a search. The core times
     * such plans to choose a number of threads, and then calls plan for the best one or two. */
    int (*plan_quickly)(const struct fc_problem *problem, void *queue, void *in, void *out,
                        void **plan);

    /* Revision 3, for a host plugin whose transform is shared by several processes; else NULL. Each
     * process has the plugin, and all are given the same calls in the same order. `open` is also
     * called once in a process by itself, so it must not communicate. Threads count for each.
     *
     * `distribute` comes before plan, and narrows both boxes to what this process holds. The
     * buffers then have only those, and plan's `queue` points to the share, which lasts until
     * destroy. The problem is contiguous, with a batch of 1. Only process 0 keeps notes. */
    const struct fc_group *group;
    int (*distribute)(const struct fc_problem *problem, struct fc_share *share);
};

/* The only export. It must not touch the hardware, and the table must last. */
__attribute__((visibility("default"))) const struct fc_backend *fftcompare_backend_v1(void);

#ifdef __cplusplus
}
#endif

#endif
