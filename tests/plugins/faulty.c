/* A host plugin that is right, until an option plants a bug or a fault in it. */
#include "dft.h"
#include "faults.h"

#include <locale.h>
#include <pthread.h>
#include <stddef.h>
#include <stdio.h>

struct plan {
    const struct fc_problem *problem;
    void *in, *out;
    uint64_t number, calls;
};

static void *volatile leaked;
static uint64_t plans_alive;

static void *spin(void *unused) {
    for (;;)
        leaked = unused;
    return NULL;
}

/* Goes just into the reserve of a limit of 600 MiB, and waits to be stopped. */
static void hog(void) {
    for (int mib = 0; mib < 530 && (leaked = malloc(1 << 20)); mib++)
        memset(leaked, 1, 1 << 20);
    for (;;)
        pause();
}

static int open_plugin(const struct fc_core *services) {
    core = services;
    const char *version = getenv("FAULTY_VERSION");
    core->describe("library", "faulty-%s", version ? version : "1.0");
    if (is("bug", "chatter"))
        printf("chatter, in %s: %.1f\n", setlocale(LC_ALL, ""), 1.5);
    pthread_t thread;
    if (is("bug", "spins"))
        pthread_create(&thread, NULL, spin, NULL);
    return strike("open");
}

static void close_plugin(void) {
    strike("close");
}

static int make_plan(const struct fc_problem *problem, void *queue, void *in, void *out,
                     void **made) {
    (void)queue;
    present_length = problem->n[0];
    int result = strike("plan");
    if (result != FC_OK)
        return result;
    if (is("bug", "chatter"))
        core->flag("=odd\377\033[31m");
    if (is("bug", "leak"))
        leaked = malloc(8 << 20);
    if (is("bug", "hog") && present_length == 32)
        hog();
    struct plan *plan = *made = malloc(sizeof *plan);
    *plan = (struct plan){problem, in, out, plans_alive++, 0};
    return FC_OK;
}

static void scale(const struct plan *plan, uint64_t first, uint64_t count, double factor) {
    for (uint64_t i = first; i < first + count; i++)
        store(plan->problem, plan->out, i, factor * load(plan->problem, plan->out, i));
}

static void transform(struct plan *plan) {
    struct fc_problem p = *plan->problem;
    uint64_t points = points_of(&p), all = points * p.batch;
    if (is("bug", "skips-last"))
        p.batch--;
    if (is("bug", "swapped") && p.rank > 1) {
        p.n[0] = plan->problem->n[p.rank - 1];
        p.n[p.rank - 1] = plan->problem->n[0];
    }
    dft(&p, is("bug", "identity") ? 0 : is("bug", "sign") ? 1 : -1, plan->in, plan->out);
    for (uint64_t i = 0; is("bug", "permuted") && i + 1 < all; i += 2) {
        double complex kept = load(&p, plan->out, i);
        store(&p, plan->out, i, load(&p, plan->out, i + 1));
        store(&p, plan->out, i + 1, kept);
    }
    if (is("bug", "scaled"))
        scale(plan, 0, all, 1 / (double)points);
    if (is("bug", "one-bin") || (is("bug", "first-only") && plan->calls > 0) ||
        (is("bug", "tires") && plan->calls > 10) || (is("bug", "second-plan") && plan->number > 0))
        scale(plan, all - 3, 1, 1.01);
    if (is("bug", "slightly"))
        scale(plan, all - points, points, 1 + (p.type == FC_F32 ? 1e-4 : 1e-12));
    for (uint64_t i = 0; is("bug", "imprecise") && i < all; i += 2)
        scale(plan, i, 1, 1 + (i % 4 ? 1 : -1) * (p.type == FC_F32 ? 1e-5 : 2e-14));
    if (is("bug", "nan"))
        scale(plan, all / 2, 1, NAN);
    if (is("bug", "overrun"))
        store(&p, plan->out, all, 0);
    if (is("bug", "alters-input") && !p.in_place)
        store(&p, plan->in, 0, 0);
    plan->calls++;
}

static int execute(void *made, uint64_t count) {
    struct plan *plan = made;
    if (is("bug", "ignores-count") || is("bug", "once"))
        count = !is("bug", "once") || plan->calls == 0;
    while (count-- > 0)
        transform(plan);
    return strike("execute");
}

static void destroy(void *plan) {
    strike("destroy");
    plans_alive--;
    free(plan);
}

static const struct fc_option options[] = {
    {"bug", FC_OPTION_TEXT, NULL, "none", "see the source"}, FAULT_OPTIONS, {0}};

const struct fc_backend *fftcompare_backend_v1(void) {
    static struct fc_backend table = {.size = sizeof table,
                                      .problem_size = sizeof(struct fc_problem),
                                      .name = "faulty",
                                      .kinds = FC_C2C,
                                      .types = FC_F32 | FC_F64,
                                      .ranks = FC_1D | FC_2D,
                                      .options = options,
                                      .open = open_plugin,
                                      .close = close_plugin,
                                      .plan = make_plan,
                                      .execute = execute,
                                      .destroy = destroy};
    const char *flaw = getenv("FAULTY_TABLE");
    if (flaw && strcmp(flaw, "no-execute") == 0)
        table.execute = NULL;
    if (flaw && strcmp(flaw, "newer") == 0)
        table.needs_revision = FC_REVISION + 1;
    if (flaw && strcmp(flaw, "short-problem") == 0)
        table.problem_size = offsetof(struct fc_problem, n[2]);
    return &table;
}
