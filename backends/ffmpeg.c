/* FFmpeg's av_tx transforms, from libavutil. */
#include <libavutil/avutil.h>
#include <libavutil/cpu.h>
#include <libavutil/mem.h>
#include <libavutil/tx.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "plugin.h"

/* FFmpeg 6.1 has dct1 to dct3, and dst1. */
#define HAS_WAVES (LIBAVUTIL_VERSION_INT >= AV_VERSION_INT(58, 29, 100))

/* Its direct sum calls sin and cos for every term, so this many take several seconds. */
static const double TERM_LIMIT = 1e8;

/* From this length on, vector code and a copy beat the plain code that takes any alignment. */
enum { SHORTEST_STAGED = 32 };

/* Past this, AV_TX_INPLACE is slower than a copy, and planning it soon takes minutes. */
enum { LONGEST_IN_PLACE = 32 };

/* The direct sum does not reduce its angles, so its error grows with its length. Single precision
 * has angles in double to spare; in double it is some 700 ulps at length 1000. */
enum { LONGEST_ACCURATE_SUM = 9 };

/* The errors of dct2 and dct3 grow with the length in both precisions: at 256 points, the
 * worst bin of FFmpeg 7.1 is out by 15 and 67 eps, where the tolerance is about 25. */
enum { LONGEST_ACCURATE_DCT2 = 64, LONGEST_ACCURATE_DCT3 = 16 };

struct plan {
    struct layout layout;
    AVTXContext *context;
    av_tx_fn transform;
    ptrdiff_t stride;
    char *in, *out;
    void *staged_in, *staged_out; /* aligned stand-ins for one member, where they are needed */
};

/* av_tx falls back on direct sums at lengths that differ from release to release, and says so only
 * in the plan that it logs. This is the last plan's longest, or UINT64_MAX for all of it. */
static uint64_t direct_length;

static void read_log(void *source, int level, const char *format, va_list arguments) {
    char line[512];
    vsnprintf(line, sizeof line, format, arguments);
    (void)source;
    if (level <= AV_LOG_WARNING)
        fputs(line, stderr);
    if (strstr(line, "Transform tree"))
        direct_length = 0;
    const char *length = strstr(line, "naive") ? strstr(line, "len: ") : NULL;
    if (length) {
        /* FFmpeg 5.1 gives a range, and sums either all of a transform or none of it. */
        uint64_t given = strtoull(length + strlen("len: "), NULL, 10);
        direct_length = given ? FFMAX(direct_length, given) : UINT64_MAX;
    }
}

static int judge_direct_sums(const struct layout *layout) {
    /* A real transform is a complex one of half the length. */
    uint64_t halving = layout->real || layout->cosine > 1 ? 2 : 1;
    uint64_t direct = FFMIN(direct_length, layout->length / halving);
    if (layout->scalar_bytes == sizeof(double) && direct > LONGEST_ACCURATE_SUM)
        return core->fail(FC_UNSUPPORTED, "av_tx has only a direct sum for this length, "
                                          "which falls short of double precision");
    return limit_direct_sums(layout, direct / halving, TERM_LIMIT);
}

static int initialise(struct plan *plan, uint64_t flags) {
    static const enum AVTXType types[2][2] = {{AV_TX_FLOAT_FFT, AV_TX_FLOAT_RDFT},
                                              {AV_TX_DOUBLE_FFT, AV_TX_DOUBLE_RDFT}};
    static const float one_f32 = 1;
    static const double one_f64 = 1;
    const struct layout *layout = &plan->layout;
    bool wide = layout->scalar_bytes == sizeof(double);
    enum AVTXType type = types[wide][layout->real];
#if HAS_WAVES
    if (layout->sine)
        type = wide ? AV_TX_DOUBLE_DST_I : AV_TX_FLOAT_DST_I;
    else if (layout->cosine == 1)
        type = wide ? AV_TX_DOUBLE_DCT_I : AV_TX_FLOAT_DCT_I;
    else if (layout->cosine)
        type = wide ? AV_TX_DOUBLE_DCT : AV_TX_FLOAT_DCT;
#endif
    /* dct3 is the inverse of dct2, and is given half its length. */
    bool dct3 = layout->cosine == 3;
    return av_tx_init(&plan->context, &plan->transform, type, layout->inverse || dct3,
                      (int)layout->length / (dct3 ? 2 : 1),
                      wide ? (const void *)&one_f64 : &one_f32, flags);
}

static int prepare(struct plan *plan) {
    const struct layout *layout = &plan->layout;
    bool stage_in =
        layout->batch > 1 && (layout->in.bytes | layout->in.group_bytes) % av_cpu_max_align();
    bool stage_out =
        layout->batch > 1 && (layout->out.bytes | layout->out.group_bytes) % av_cpu_max_align();
    uint64_t flags = 0;
    /* Only single precision has vector code. */
    if ((stage_in || stage_out) &&
        (layout->scalar_bytes != sizeof(float) || layout->length < SHORTEST_STAGED)) {
        flags = AV_TX_UNALIGNED;
        stage_in = stage_out = false;
    }
    /* Of the cosine and sine transforms, two destroy their input, and all but dct3 write past their
     * output, by up to its length and a complex number. */
    uint64_t spare_bytes = 0;
    if (layout->cosine || layout->sine) {
        stage_in |= layout->cosine == 2 || layout->cosine == 3;
        stage_out |= layout->cosine != 3;
        spare_bytes = layout->out.member_bytes + 4 * layout->scalar_bytes;
    } else if (layout->in_place && !stage_out) {
        stage_out =
            layout->length > LONGEST_IN_PLACE || initialise(plan, flags | AV_TX_INPLACE) < 0;
    }
    int error = plan->context ? 0 : initialise(plan, flags);
    if (error == AVERROR(ENOMEM))
        return no_host_memory("av_tx's tables");
    if (error < 0)
        return core->fail(FC_UNSUPPORTED, "av_tx has no transform of this length: %s",
                          av_err2str(error));
    int status = judge_direct_sums(layout);
    if (status != FC_OK)
        return status;

    if ((stage_in && !(plan->staged_in = av_mallocz(layout->in.member_bytes + spare_bytes))) ||
        (stage_out && !(plan->staged_out = av_mallocz(layout->out.member_bytes + spare_bytes))))
        return no_host_memory("an aligned copy of the data");
    if (stage_in || stage_out)
        core->flag("adapted");
    return FC_OK;
}

static void clear_last_scalar(const struct layout *layout, void *spectrum) {
    if (layout->scalar_bytes == sizeof(float))
        ((float *)spectrum)[layout->length + 1] = 0;
    else
        ((double *)spectrum)[layout->length + 1] = 0;
}

static int execute(void *handle, uint64_t count) {
    const struct plan *plan = handle;
    const struct layout *layout = &plan->layout;
    while (count--)
        for (uint64_t member = 0; member < layout->batch; member++) {
            void *in = member_at(layout, &layout->in, plan->in, member);
            void *out = member_at(layout, &layout->out, plan->out, member);
            if (plan->staged_in)
                in = memcpy(plan->staged_in, in, layout->in.member_bytes);
            plan->transform(plan->context, plan->staged_out ? plan->staged_out : out, in,
                            plan->stride);
            if (plan->staged_out)
                memcpy(out, plan->staged_out, layout->out.member_bytes);
            /* FFmpeg 5.1 never writes the last bin's imaginary part. */
            if (layout->real && !layout->inverse)
                clear_last_scalar(layout, out);
        }
    return FC_OK;
}

static void destroy(void *handle) {
    struct plan *plan = handle;
    av_tx_uninit(&plan->context);
    av_free(plan->staged_in);
    av_free(plan->staged_out);
    free(plan);
}

static int make_plan(const struct fc_problem *problem, void *queue, void *in, void *out,
                     void **handle) {
    (void)queue;
    struct layout layout = layout_of(problem);
    if (layout.length > INT_MAX)
        return core->fail(FC_UNSUPPORTED, "av_tx takes its length as an int");
    /* FFmpeg 5.1 accepts the other even lengths, and gets them wrong. */
    if (layout.real && layout.length % 4)
        return core->fail(FC_UNSUPPORTED, "av_tx's real transforms need a multiple of 4 points");
    bool wave = layout.cosine || layout.sine;
    if (wave && !HAS_WAVES)
        return core->fail(FC_UNSUPPORTED, "av_tx has this transform from FFmpeg 6.1 on");
    if (wave && (layout.length < 4 || layout.length % 2))
        return core->fail(FC_UNSUPPORTED, "av_tx needs an even length of at least 4 for this kind");
    int longest = layout.cosine == 2 ? LONGEST_ACCURATE_DCT2 : LONGEST_ACCURATE_DCT3;
    if (layout.cosine > 1 && layout.length > (uint64_t)longest)
        return core->fail(
            FC_UNSUPPORTED,
            "past %d points, av_tx's error in this transform grows beyond the tolerance", longest);
    if (!layout.in.packed || !layout.out.packed)
        return lacks_strides();

    struct plan *plan = *handle = malloc(sizeof *plan);
    if (!plan)
        return no_host_memory("a plan");
    *plan = (struct plan){.layout = layout, .in = in, .out = out};
    plan->stride = (ptrdiff_t)layout.scalar_bytes * (problem->kind == FC_R2C || wave ? 1 : 2);
    int status = prepare(plan);
    if (status != FC_OK)
        destroy(plan);
    return status;
}

static int open_ffmpeg(const struct fc_core *services) {
    core = services;
    av_log_set_callback(read_log);
    core->describe("library", "ffmpeg-%s", av_version_info());
    return FC_OK;
}

const struct fc_backend *fftcompare_backend_v1(void) {
    static const struct fc_backend backend = {
        .size = sizeof backend,
        .problem_size = sizeof(struct fc_problem),
        .name = "ffmpeg",
        .summary = "FFmpeg's av_tx, on the CPU",
        .kinds = FOURIER_KINDS | FC_DCT1 | FC_DCT2 | FC_DCT3 | FC_DST1,
        .types = FC_F32 | FC_F64,
        .ranks = FC_1D,
        .open = open_ffmpeg,
        .layouts = FC_STRIDED | FC_OVERLAPPING | FC_GROUPED,
        .plan = make_plan,
        .execute = execute,
        .destroy = destroy,
    };
    return &backend;
}
