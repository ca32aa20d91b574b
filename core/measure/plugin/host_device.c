#include "measure/plugin/host_device.h"

#include "base/text.h"
#include "measure/plugin/host_kernels.h"
#include "measure/plugin/plugin.h"
#include "system/system.h"

#include <inttypes.h>
#include <string.h>
#include <sys/mman.h>

enum { LINE_BYTES = 64 };

static const struct fc_core *core;

static unsigned threads(void) {
    return (unsigned)plugin.threads;
}

static int count(const struct fc_core *services, uint64_t *devices) {
    core = services;
    *devices = 1;
    return FC_OK;
}

static int inspect(uint64_t index, struct fc_device_info *info) {
    (void)index;
    const struct machine *machine = this_machine();
    info->type = FC_CPU;
    info->memory_bytes = machine->memory_bytes;
    info->cache_bytes = host_cache_bytes((unsigned)plugin.description.threads);
    info->uses_host_memory = 1;
    info->clock_mhz = machine->clock_mhz;
    TEXT_COPY(info->name, machine->cpu);
    return FC_OK;
}

static int open_host(uint64_t index) {
    (void)index;
    return FC_OK;
}

static void close_host(void) {}

/* A buffer is a mapping of its own, so that its alignment and its pages owe nothing to the heap's
 * history. The first line holds its size.
 *
 * Where a page lies depends on which thread first touches it, and in what order. Left to the
 * planner or the first transform, that would differ between libraries and between repeats. */
static int alloc(uint64_t bytes, void **buffer) {
    uint64_t *mapping = map_and_touch(LINE_BYTES + bytes);
    if (!mapping)
        return core->fail(FC_NO_MEMORY, "cannot allocate %" PRIu64 " bytes", bytes);
    *mapping = LINE_BYTES + bytes;
    *buffer = (char *)mapping + LINE_BYTES;
    return FC_OK;
}

static void release(void *buffer) {
    uint64_t *mapping = (uint64_t *)buffer - LINE_BYTES / sizeof *mapping;
    munmap(mapping, *mapping);
}

static int queue_create(void **queue) {
    *queue = NULL;
    return FC_OK;
}

static void queue_destroy(void *queue) {
    (void)queue;
}

void copy_part(void *context, uint64_t first, uint64_t end, unsigned part) {
    (void)part;
    const struct copying *copying = context;
    memcpy(copying->to + first, copying->from + first, end - first);
}

static int upload(void *queue, void *to, uint64_t offset, const void *from, uint64_t bytes) {
    (void)queue;
    host_for(threads_worth(threads(), bytes), bytes, copy_part,
             &(struct copying){(char *)to + offset, from});
    return FC_OK;
}

static int download(void *queue, void *to, void *from, uint64_t offset, uint64_t bytes) {
    return upload(queue, to, 0, (char *)from + offset, bytes);
}

static int copy(void *queue, void *to, void *from, uint64_t bytes) {
    return upload(queue, to, 0, from, bytes);
}

static int finish(void *queue) {
    (void)queue;
    return FC_OK;
}

static int launch(void *queue, const struct fc_kernel *kernel) {
    (void)queue;
    if (kernel->op == FC_REPACK) {
        host_repack(kernel, threads());
        return FC_OK;
    }
    if (kernel->in_type == FC_F16 || kernel->out_type == FC_F16)
        return core->fail(FC_UNSUPPORTED, "the host has no half-precision stages");
    host_kernel(kernel, threads());
    return FC_OK;
}

const struct fc_device host_device = {
    .size = sizeof host_device,
    .count = count,
    .inspect = inspect,
    .open = open_host,
    .close = close_host,
    .alloc = alloc,
    .release = release,
    .queue_create = queue_create,
    .queue_destroy = queue_destroy,
    .upload = upload,
    .download = download,
    .copy = copy,
    .finish = finish,
    .launch = launch,
    .more_ops = FC_REPACK | FC_MULTIPLY,
    .more_sample_types = FC_U8,
};

bool host_evict(const void *start, uint64_t bytes) {
    for (uint64_t at = 0; at < bytes; at += LINE_BYTES) {
        const char *line = (const char *)start + at;
#if defined __x86_64__
        __builtin_ia32_clflush(line);
#elif defined __aarch64__
        __asm__ volatile("dc civac, %0" : : "r"(line) : "memory");
#else
        return !line;
#endif
    }
    atomic_thread_fence(memory_order_seq_cst);
    return true;
}
