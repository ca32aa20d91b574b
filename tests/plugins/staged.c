/* The fake device with kernels, an inverse transform, fused plans and graphs. A kernel runs at the
 * rate of a copy, and a fused step takes as long as a transform. */
#define fftcompare_backend_v1 plain_backend
#include "fake.c" /* NOLINT(bugprone-suspicious-include) */
#undef fftcompare_backend_v1

#include "stages.h"

struct fused_plan {
    struct plan plan; /* with no buffers */
    const struct fc_fusion *fusion;
};

static void do_kernel(const struct task *task) {
    run_kernel(task->to);
    free(task->to);
}

static int launch(void *queue, const struct fc_kernel *kernel) {
    double items = (double)(kernel->rows * kernel->columns);
    double bytes = kernel->op == FC_CONVERT ? items * (kernel->in_type == FC_I16 ? 6 : 5)
                   : kernel->op == FC_POWER ? items * 8 + 16 * (double)kernel->rows
                                            : items * 16 + 8 * (double)kernel->columns;
    void *copied = memcpy(malloc(sizeof *kernel), kernel, sizeof *kernel);
    return submit(queue, COMPUTE, bytes / 20, (struct task){.to = copied, .work = do_kernel});
}

static int plan_fused(const struct fc_problem *problem, const struct fc_fusion *fusion, void *queue,
                      void **made) {
    if (!takes_stages(core, fusion->stages))
        return FC_DECLINED;
    *(struct fused_plan *)(*made = malloc(sizeof(struct fused_plan))) =
        (struct fused_plan){{.problem = problem, .queue = queue}, fusion};
    return FC_OK;
}

static void do_fused(const struct task *task) {
    const struct fused_plan *fused = task->from;
    for (uint64_t n = fused->fusion->in == fused->fusion->out ? task->amount : 1; n > 0; n--)
        run_fused(fused->plan.problem, fused->fusion);
}

static int execute_staged(void *made, uint64_t times) {
    const struct plan *plan = made;
    if (core->number("graph") > 0)
        core->graph_executions(MIN(times, (uint64_t)core->number("graph")));
    if (plan->in)
        return execute(made, times);
    uint64_t points = points_of(plan->problem) * plan->problem->batch * times;
    return submit(plan->queue, COMPUTE, core->number("ns") * (double)points,
                  (struct task){.from = made, .amount = times, .work = do_fused});
}

__attribute__((visibility("default"))) const struct fc_backend *fftcompare_backend_v1(void) {
    static const struct fc_option own_options[] = {
        FUSE_OPTION, {"graph", FC_OPTION_INTEGER, NULL, "0", "the most executions a launch"}, {0}};
    static struct fc_device with_kernels;
    static struct fc_backend table;
    with_kernels = device;
    with_kernels.launch = launch;
    with_kernels.more_ops = getenv("STAGED_IS_OLD") ? 0 : FC_MULTIPLY;
    with_kernels.more_sample_types = getenv("STAGED_IS_OLD") ? 0 : FC_U8;
    table = *plain_backend();
    table.name = "staged";
    table.kinds |= FC_C2C_INVERSE;
    table.options = own_options;
    table.device = &with_kernels;
    table.execute = execute_staged;
    table.plan_fused = plan_fused;
    return &table;
}
