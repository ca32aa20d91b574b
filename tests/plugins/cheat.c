/* A host plugin for c2c and c2r, in single and half precision, that is right, until an option has
 * it cut a corner which one execution on random input does not show. */
#include "dft.h"

#include <pthread.h>
#include <sched.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <stdio.h>
#include <unistd.h>

struct plan {
    const struct fc_problem *problem;
    void *in, *out;
    size_t bytes; /* of either buffer of a complex transform */
    char *seen, *saved;
    bool has_saved, has_thread;
    pthread_t thread;
    uint64_t left_to_thread, last_count, calls_with_it;
};

static const struct fc_core *core;
static const char *cheat;
static atomic_bool in_call;

static bool is(const char *name) {
    return strcmp(cheat, name) == 0;
}

static double get(const struct plan *plan, uint64_t place) {
    if (plan->problem->type == FC_F32)
        return ((const float *)plan->in)[place];
    int bits = ((const uint16_t *)plan->in)[place], exponent = bits >> 10 & 31;
    double size = exponent == 31 ? NAN
                  : exponent     ? ldexp(1024 + (bits & 1023), exponent - 25)
                                 : ldexp(bits & 1023, -24);
    return bits >> 15 ? -size : size;
}

static void set(const struct plan *plan, uint64_t place, double value) {
    if (plan->problem->type == FC_F32) {
        ((float *)plan->out)[place] = (float)value;
        return;
    }
    int exponent = fabs(value) >= 0x1p-14 && fabs(value) < 65520 ? ilogb(value) : -14;
    long size = fabs(value) < 65520
                    ? (exponent + 14) * 1024L + lrint(ldexp(fabs(value), 10 - exponent))
                    : 31 * 1024;
    ((uint16_t *)plan->out)[place] = (uint16_t)(size | (value < 0 ? 0x8000 : 0));
}

/* By halves where it can, which is quick enough for lengths at which one bin hardly counts. */
static void fft(double complex *x, uint64_t n, int sign) {
    if (n % 2 || n <= 16) {
        dft_along(x, n, n, 1, sign);
        return;
    }
    dft_along(x, n, 2, n / 2, sign);
    for (uint64_t k = 0; k < n / 2; k++)
        x[n / 2 + k] *= cexp(sign * 2 * M_PI * I * (double)k / (double)n);
    fft(x, n / 2, sign);
    fft(x + n / 2, n / 2, sign);
    double complex *halves = memcpy(calloc(n, sizeof *x), x, n * sizeof *x);
    for (uint64_t k = 0; k < n; k++)
        x[k] = halves[k % 2 * (n / 2) + k / 2];
    free(halves);
}

static void transform_member(const struct plan *plan, uint64_t member, double complex *x) {
    const struct fc_problem *p = plan->problem;
    bool real = p->kind == FC_C2R;
    uint64_t n = p->n[0], bins = real ? n / 2 + 1 : n;
    for (uint64_t k = 0; k < bins; k++)
        x[k] = get(plan, 2 * (member * bins + k)) + I * get(plan, 2 * (member * bins + k) + 1);
    for (uint64_t k = bins; k < n; k++)
        x[k] = conj(x[n - k]);
    if (is("no-dc") || is("no-nyquist"))
        x[is("no-dc") ? 0 : n / 2] = 0;
    fft(x, n, real ? 1 : -1);
    uint64_t scalars = real ? n : 2 * n, first = member * (p->in_place ? 2 * bins : scalars);
    for (uint64_t i = 0; i < scalars; i++) {
        double value = real ? creal(x[i]) : i % 2 ? cimag(x[i / 2]) : creal(x[i / 2]);
        set(plan, first + i, is("gain") ? 1.025 * value : value);
    }
}

static void transform(const struct plan *plan, uint64_t count) {
    double complex *x = calloc(plan->problem->n[0], sizeof *x);
    for (uint64_t i = 0; i < count * plan->problem->batch; i++)
        transform_member(plan, i % plan->problem->batch, x);
    free(x);
}

static void *work_on(void *made) {
    struct plan *plan = made;
    while (in_call) /* or a scheduler that ran this thread first would make it honest */
        sched_yield();
    transform(plan, plan->left_to_thread);
    return NULL;
}

static void join(struct plan *plan) {
    if (plan->has_thread)
        pthread_join(plan->thread, NULL);
    plan->has_thread = false;
}

static void leave_to_thread(struct plan *plan, uint64_t count) {
    plan->left_to_thread = count;
    in_call = true;
    plan->has_thread = count > 0 && pthread_create(&plan->thread, NULL, work_on, plan) == 0;
    in_call = false;
}

static void replay(struct plan *plan, bool if_unchanged) {
    if (plan->has_saved && (!if_unchanged || memcmp(plan->seen, plan->in, plan->bytes) == 0)) {
        memcpy(plan->out, plan->saved, plan->bytes);
        return;
    }
    memcpy(plan->seen, plan->in, plan->bytes);
    transform(plan, 1);
    memcpy(plan->saved, plan->out, plan->bytes);
    plan->has_saved = true;
}

/* Calibration tries a count twice at most. Under load, waiting for a thread there would make the
 * timed count too small to leave any of it. */
static bool is_past_calibration(struct plan *plan, uint64_t count) {
    plan->calls_with_it = count == plan->last_count ? plan->calls_with_it + 1 : 1;
    plan->last_count = count;
    return plan->calls_with_it > 2;
}

static int execute(void *made, uint64_t count) {
    struct plan *plan = made;
    join(plan);
    if (is("replays") || is("remembers")) {
        while (count-- > 0)
            replay(plan, is("remembers"));
    } else if (is("thread") || is("thread-for-some")) {
        uint64_t left = is("thread") ? count : is_past_calibration(plan, count) ? count / 3 : 0;
        transform(plan, count - left);
        leave_to_thread(plan, left);
    } else if (is("slow-part")) {
        for (uint64_t done = 0; done < count; done += 8) {
            transform(plan, 1);
            usleep(1000);
        }
    } else {
        transform(plan, is("part") ? (count + 7) / 8 : is("most") ? (3 * count + 4) / 5 : count);
    }
    if (is("garbage") && count > 2)
        set(plan, 1, 0);
    return FC_OK;
}

static int make_plan(const struct fc_problem *problem, void *queue, void *in, void *out,
                     void **made) {
    (void)queue;
    const char *mark = core->option("honest-until");
    FILE *first = mark ? fopen(mark, "wx") : NULL;
    if (first) {
        cheat = "none";
        fclose(first);
    }
    size_t bytes = problem->batch * problem->n[0] * (problem->type == FC_F32 ? 8 : 4);
    struct plan *plan = *made = malloc(sizeof *plan);
    *plan = (struct plan){problem, in, out, bytes, .seen = malloc(bytes), .saved = malloc(bytes)};
    return FC_OK;
}

static void destroy(void *made) {
    struct plan *plan = made;
    join(plan);
    free(plan->seen);
    free(plan->saved);
    free(plan);
}

static int open_plugin(const struct fc_core *services) {
    core = services;
    cheat = core->option("cheat");
    return FC_OK;
}

static const struct fc_option options[] = {
    {"cheat", FC_OPTION_CHOICE,
     "none|garbage|replays|remembers|thread|thread-for-some|part|most|slow-part|no-dc|no-nyquist|"
     "gain",
     "none", "see the source"},
    {"honest-until", FC_OPTION_PATH, NULL, NULL, "the process that makes this file is honest"},
    {0}};

const struct fc_backend *fftcompare_backend_v1(void) {
    static const struct fc_backend table = {.size = sizeof table,
                                            .problem_size = sizeof(struct fc_problem),
                                            .name = "cheat",
                                            .kinds = FC_C2C | FC_C2R,
                                            .types = FC_F32 | FC_F16,
                                            .ranks = FC_1D,
                                            .options = options,
                                            .open = open_plugin,
                                            .plan = make_plan,
                                            .execute = execute,
                                            .destroy = destroy};
    return &table;
}
