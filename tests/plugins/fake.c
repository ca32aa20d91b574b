/* A fake asynchronous device with known delays. It does nothing until finish, and it keeps its own
 * time: preloaded into a worker it replaces the clock, so every figure is exact and no test waits.
 *
 * Uploads run at 1 GB/s and downloads at 0.5, both at half that from pageable memory, and a copy
 * takes 0.1 ns a byte. A transform takes 4 ns a point. The three engines work at once. */
#include "dft.h"
#include "faults.h"
#include "own_clock.h"
#include "trace.h"

#include <inttypes.h>
#include <pthread.h>
#include <stdio.h>
#include <sys/file.h>
#include <sys/param.h>

enum { UP, DOWN, COMPUTE, MOST_BLOCKS = 256 };

static double engine_free_ns[3], timer_ns;
static uint64_t bytes_in_use;
static struct block {
    char *start;
    uint64_t bytes;
    bool pinned;
} blocks[MOST_BLOCKS];

struct plan {
    const struct fc_problem *problem;
    struct queue *queue;
    void *in, *out;
    char *latest; /* input and then its transform, which are zeros to begin with; or NULL */
};

struct queue {
    double done_ns;
    struct task {
        void *to;
        const void *from;
        uint64_t amount; /* bytes, or executions of the plan */
        const struct plan *plan;
        void (*work)(const struct task *task); /* if it is neither a copy nor a transform */
    } * tasks;
    size_t count;
};

static void note(const char *call, uint64_t amount) {
    trace(core, "call,amount", "%s,%" PRIu64 "\n", call, amount);
}

static int submit(struct queue *queue, int engine, double ns, struct task task) {
    queue->done_ns = engine_free_ns[engine] =
        fmax(fmax(now_ns, queue->done_ns), engine_free_ns[engine]) + ns;
    struct task *tasks = realloc(queue->tasks, (queue->count + 1) * sizeof task);
    if (!tasks)
        abort();
    tasks[queue->count++] = task;
    queue->tasks = tasks;
    return FC_OK;
}

static uint64_t bytes_of(const struct fc_problem *problem) {
    return points_of(problem) * problem->batch * sizeof(float complex);
}

/* A sample has hundreds of batches on one input, and their real time is the tests'. */
static void transform(const struct plan *plan) {
    uint64_t bytes = plan->latest ? bytes_of(plan->problem) : 0;
    if (bytes && memcmp(plan->latest, plan->in, bytes) == 0) {
        memcpy(plan->out, plan->latest + bytes, bytes);
        return;
    }
    dft(plan->problem, plan->problem->kind == FC_C2C ? -1 : 1, plan->in, plan->out);
    if (bytes) {
        memcpy(plan->latest, plan->in, bytes);
        memcpy(plan->latest + bytes, plan->out, bytes);
    }
}

static int finish(void *handle) {
    struct queue *queue = handle;
    bool transformed = false;
    for (size_t i = 0; i < queue->count; i++) {
        const struct task *task = &queue->tasks[i];
        if (task->work)
            task->work(task);
        else if (!task->plan)
            memcpy(task->to, task->from, task->amount);
        /* Repeating it changes nothing out of place. */
        for (uint64_t n = 0; task->plan && n < (task->plan->problem->in_place ? task->amount : 1);
             n++)
            transform(task->plan);
        transformed |= task->plan != NULL;
    }
    queue->count = 0;
    now_ns = fmax(now_ns, queue->done_ns) + 1e3 * core->number("wait");
    return transformed ? strike("finish") : FC_OK;
}

static struct block *find(const void *address) {
    for (struct block *block = blocks; block < blocks + MOST_BLOCKS; block++)
        if (block->start == address)
            return block;
    return NULL;
}

static double slowness(const void *host) {
    return find(host) ? 1 : 2;
}

static int upload(void *queue, void *to, uint64_t offset, const void *from, uint64_t bytes) {
    return submit(queue, UP, (double)bytes * slowness(from),
                  (struct task){(char *)to + offset, from, bytes, .plan = NULL});
}

static int download(void *queue, void *to, void *from, uint64_t offset, uint64_t bytes) {
    return submit(queue, DOWN, 2 * (double)bytes * slowness(to),
                  (struct task){to, (char *)from + offset, bytes, .plan = NULL});
}

static int copy(void *queue, void *to, void *from, uint64_t bytes) {
    note("copy", bytes);
    return submit(queue, COMPUTE, 0.1 * (double)bytes,
                  (struct task){to, from, bytes, .plan = NULL});
}

static uint64_t memory_bytes(void) {
    return (uint64_t)core->number("memory") << 20;
}

static int take(uint64_t bytes, bool pinned, void **buffer) {
    if (pinned ? is("pinning", "fails") : bytes_in_use + bytes > memory_bytes())
        return core->fail(FC_NO_MEMORY, "the fake memory is used up");
    *buffer = calloc(bytes, 1);
    *find(NULL) = (struct block){*buffer, bytes, pinned};
    bytes_in_use += pinned ? 0 : bytes;
    return FC_OK;
}

static int alloc(uint64_t bytes, void **buffer) {
    return take(bytes, false, buffer);
}

static int pinned_alloc(uint64_t bytes, void **host) {
    note("pin", bytes);
    return take(bytes, true, host);
}

static void release(void *buffer) {
    struct block *block = find(buffer);
    bytes_in_use -= block->pinned ? 0 : block->bytes;
    block->start = NULL;
    free(buffer);
}

static int queue_create(void **queue) {
    *queue = calloc(1, sizeof(struct queue));
    return FC_OK;
}

static void queue_destroy(void *queue) {
    free(((struct queue *)queue)->tasks);
    free(queue);
}

static int timer_start(void *queue) {
    timer_ns = fmax(now_ns, ((struct queue *)queue)->done_ns);
    return FC_OK;
}

static int timer_stop(void *queue, double *seconds) {
    *seconds = (((struct queue *)queue)->done_ns - timer_ns) * 1e-9;
    return finish(queue);
}

static int count(const struct fc_core *services, uint64_t *devices) {
    core = services;
    *devices = 2;
    return FC_OK;
}

static int inspect(uint64_t index, struct fc_device_info *info) {
    info->type = FC_GPU;
    info->memory_bytes = memory_bytes();
    info->cache_bytes = (uint64_t)core->number("cache");
    snprintf(info->name, sizeof info->name, "Fake %d", (int)index);
    snprintf(info->pci_address, sizeof info->pci_address, "ffff:ff:0%d.0", (int)index);
    return FC_OK;
}

static int open_device(uint64_t index) {
    pthread_attr_t attributes;
    size_t stack_bytes;
    pthread_getattr_default_np(&attributes);
    pthread_attr_getstacksize(&attributes, &stack_bytes);
    pthread_attr_destroy(&attributes);
    if ((double)(stack_bytes >> 20) < core->number("stack"))
        return core->fail(FC_FAILED, "its threads' stacks would overflow");
    char lock[32];
    snprintf(lock, sizeof lock, "card-%d", (int)index);
    if (getenv("NVML_EXCLUSIVE") && flock(open(lock, O_CREAT | O_RDWR, 0600), LOCK_EX | LOCK_NB))
        return core->fail(FC_NO_DEVICE, "the card is busy");
    return strike("open");
}

static void close_device(void) {
    for (size_t i = 0; i < MOST_BLOCKS; i++)
        if (blocks[i].start) /* the core must have released everything */
            abort();
    strike("close");
}

static int make_plan(const struct fc_problem *problem, void *queue, void *in, void *out,
                     void **made) {
    present_length = problem->n[0];
    int result = strike("plan");
    if (result == FC_OK) {
        char *latest = problem->in_place || problem->layout ? NULL : calloc(2, bytes_of(problem));
        *(struct plan *)(*made = malloc(sizeof(struct plan))) =
            (struct plan){problem, queue, in, out, latest};
    }
    now_ns += 7e6;
    return result;
}

static int execute(void *made, uint64_t times) {
    const struct plan *plan = made;
    double ns = core->number("ns") * (double)(points_of(plan->problem) * plan->problem->batch) *
                ceil(core->number("share") * (double)times);
    note("execute", times);
    submit(plan->queue, COMPUTE, ns, (struct task){NULL, NULL, times, .plan = plan});
    return strike("execute");
}

static void destroy(void *plan) {
    strike("destroy");
    free(((struct plan *)plan)->latest);
    free(plan);
}

static const struct fc_option options[] = {
    {"wait", FC_OPTION_NUMBER, NULL, "0", "microseconds that each wait adds"},
    {"ns", FC_OPTION_NUMBER, NULL, "4", "a transform's time for each point"},
    {"share", FC_OPTION_NUMBER, NULL, "1", "of the executions in a call, those that it does"},
    {"pinning", FC_OPTION_CHOICE, "works|fails", "works", "whether it can pin memory"},
    {"cache", FC_OPTION_INTEGER, NULL, "0", "the bytes of cache that it reports"},
    {"memory", FC_OPTION_INTEGER, NULL, "16", "its MiB of memory"},
    {"stack", FC_OPTION_INTEGER, NULL, "0", "the MiB that its threads need"},
    TRACE_OPTION,
    FAULT_OPTIONS,
    {0}};

static const struct fc_device device = {.size = sizeof device,
                                        .options = options,
                                        .count = count,
                                        .inspect = inspect,
                                        .open = open_device,
                                        .close = close_device,
                                        .alloc = alloc,
                                        .release = release,
                                        .queue_create = queue_create,
                                        .queue_destroy = queue_destroy,
                                        .upload = upload,
                                        .download = download,
                                        .copy = copy,
                                        .finish = finish,
                                        .pinned_alloc = pinned_alloc,
                                        .pinned_release = release,
                                        .timer_start = timer_start,
                                        .timer_stop = timer_stop};

const struct fc_backend *fftcompare_backend_v1(void) {
    static const struct fc_backend table = {.size = sizeof table,
                                            .problem_size = sizeof(struct fc_problem),
                                            .name = "fake",
                                            .kinds = FC_C2C,
                                            .types = FC_F32,
                                            .ranks = FC_1D,
                                            .device = &device,
                                            .layouts = FC_STRIDED | FC_OVERLAPPING,
                                            .plan = make_plan,
                                            .execute = execute,
                                            .destroy = destroy};
    return &table;
}
