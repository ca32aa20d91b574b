#include "launch.h"

#include <stdlib.h>
#include <string.h>

#include "variant.h"

/* The variants used last, the latest first. A case needs a few; a sweep must not pile them up. */
enum { KEPT = 8 };
static struct compiled {
    struct variant variant;
    struct program program;
} kept[KEPT];
static size_t kept_count;

static int compile(const struct kernel_api *api, struct compiled *entry) {
    uint64_t op = entry->variant.op;
    entry->program = op == FC_CONVERT    ? (struct program){.names = {"convert"}}
                     : op == FC_REPACK   ? (struct program){.names = {"repack"}}
                     : op == FC_MULTIPLY ? (struct program){.names = {"multiply"}}
                                         : (struct program){.names = {"power", "merge"}};
    char *source = variant_source(&entry->variant, api->source);
    int status = source ? api->load(source, &entry->program) : no_host_memory("a kernel's source");
    free(source);
    if (status != FC_OK)
        api->unload(&entry->program);
    return status;
}

static int bring_to_front(const struct kernel_api *api, const struct variant *variant) {
    size_t place = 0;
    while (place < kept_count && memcmp(&kept[place].variant, variant, sizeof *variant) != 0)
        place++;
    struct compiled entry = {.variant = *variant};
    if (place < kept_count) {
        entry = kept[place];
    } else {
        int status = compile(api, &entry);
        if (status != FC_OK)
            return status;
        if (kept_count == KEPT)
            api->unload(&kept[--place].program);
        else
            kept_count++;
    }
    memmove(kept + 1, kept, place * sizeof *kept);
    kept[0] = entry;
    return FC_OK;
}

void unload_kernels(const struct kernel_api *api) {
    while (kept_count)
        api->unload(&kept[--kept_count].program);
}

static int reserve(const struct fc_device *device, void *queue, struct scratch *scratch,
                   uint64_t bytes) {
    if (bytes <= scratch->bytes)
        return FC_OK;
    int status = device->finish(queue);
    if (status != FC_OK)
        return status;
    if (scratch->buffer)
        device->release(scratch->buffer);
    void *buffer = NULL;
    status = device->alloc(bytes, &buffer);
    *scratch = status == FC_OK ? (struct scratch){buffer, bytes} : (struct scratch){0};
    return status;
}

static int submit_conversion(const struct kernel_api *api, void *queue,
                             const struct fc_kernel *kernel, const struct compiled *compiled) {
    const struct variant *variant = &compiled->variant;
    struct arguments arguments = {.in = kernel->in,
                                  .out = kernel->out,
                                  .count = (kernel->rows - 1) * kernel->out_pitch + kernel->columns,
                                  .last.f32 = (float)kernel->scale,
                                  .last_bytes = sizeof(float)};
    if (kernel->out_type == FC_F64) {
        arguments.last.f64 = kernel->scale;
        arguments.last_bytes = sizeof(double);
    }
    uint64_t blocks =
        divide_up(arguments.count, variant->threads * variant->loads * variant->width);
    return api->submit(queue, compiled->program.kernels[0], blocks, variant->threads, &arguments);
}

static int submit_multiplication(const struct kernel_api *api, void *queue,
                                 const struct fc_kernel *kernel, const struct compiled *compiled) {
    const struct variant *variant = &compiled->variant;
    struct arguments arguments = {.in = kernel->in,
                                  .out = kernel->out,
                                  .count = 2 * kernel->rows * kernel->columns,
                                  .last.buffer = kernel->filter,
                                  .last_bytes = sizeof(void *)};
    uint64_t blocks =
        divide_up(arguments.count, variant->threads * variant->loads * variant->width);
    return api->submit(queue, compiled->program.kernels[0], blocks, variant->threads, &arguments);
}

static int submit_power(const struct kernel_api *api, const struct fc_device *device, void *queue,
                        struct scratch *scratch, const struct fc_kernel *kernel,
                        const struct compiled *compiled) {
    const struct variant *variant = &compiled->variant;
    uint64_t threads = variant->threads, segments = kernel->rows * variant->segments;
    bool split = variant->segments > 1;
    int status = reserve(device, queue, scratch, split * segments * sizeof(struct fc_power_f64));
    if (status != FC_OK)
        return status;
    struct arguments arguments = {
        .in = kernel->in, .out = split ? scratch->buffer : kernel->out, .count = segments};
    status = api->submit(queue, compiled->program.kernels[0],
                         divide_up(segments, threads / variant->lanes), threads, &arguments);
    if (status != FC_OK || !split)
        return status;
    arguments =
        (struct arguments){.in = scratch->buffer, .out = kernel->out, .count = kernel->rows};
    return api->submit(queue, compiled->program.kernels[1],
                       divide_up(kernel->rows, threads / variant->merge_lanes), threads,
                       &arguments);
}

int launch_kernel(const struct kernel_api *api, const struct fc_device *device, void *queue,
                  struct scratch *scratch, const struct fc_kernel *kernel) {
    struct variant variant;
    int status = choose_variant(kernel, api->max_threads, &variant);
    if (status == FC_OK)
        status = bring_to_front(api, &variant);
    if (status != FC_OK)
        return status;
    if (kernel->op == FC_REPACK)
        return api->submit(queue, kept[0].program.kernels[0], repacking_blocks(&variant),
                           variant.threads,
                           &(struct arguments){.in = kernel->in, .out = kernel->out});
    if (kernel->op == FC_MULTIPLY)
        return submit_multiplication(api, queue, kernel, &kept[0]);
    return kernel->op == FC_CONVERT ? submit_conversion(api, queue, kernel, &kept[0])
                                    : submit_power(api, device, queue, scratch, kernel, &kept[0]);
}
