/* Transfers and the timer. */
#include "vulkan_device.h"

#include <glslang_c_interface.h>
#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

#include "cache.h"
#include "vulkan_kernels.h"

enum {
    PIECE_BYTES = 1 << 20,
    /* Below this, passing to a transferring queue and back takes longer than the transfer. */
    ROUTED_BYTES = 1 << 20,
    LARGE_COPY_BYTES = 1 << 20,
};

static int open_device(uint64_t index) {
    if (!glslang_initialize_process())
        return core->fail(FC_NO_DEVICE, "glslang, which compiles the shaders, did not start");
    return vulkan_open(index);
}

static void close_device(void) {
    vulkan_unload_kernels();
    vulkan_close();
    glslang_finalize_process();
}

static void queue_destroy(void *handle) {
    struct vulkan_queue *queue = handle;
    vulkan_drain(queue);
    for (unsigned i = 0; i < PIECES; i++)
        vulkan_pinned_release(queue->pieces[i].pinned);
    if (queue->scratch.buffer)
        vulkan_release(queue->scratch.buffer);
    vkDestroyDescriptorPool(vulkan.device, queue->binding_pool, NULL);
    vkDestroyQueryPool(vulkan.device, queue->timestamps, NULL);
    vulkan_queue_stop(queue);
    free(queue);
}

static int queue_create(void **handle) {
    struct vulkan_queue *queue = calloc(1, sizeof *queue);
    if (!queue)
        return no_host_memory("a queue");
    VkQueryPoolCreateInfo timer = {VK_STRUCTURE_TYPE_QUERY_POOL_CREATE_INFO,
                                   .queryType = VK_QUERY_TYPE_TIMESTAMP, .queryCount = 2};
    int status = vulkan_queue_start(queue);
    if (status == FC_OK)
        status = vulkan_check(vkCreateQueryPool(vulkan.device, &timer, NULL, &queue->timestamps),
                              "creating a timer");
    for (unsigned i = 0; i < PIECES && status == FC_OK; i++)
        status = vulkan_pinned_alloc(PIECE_BYTES, &queue->pieces[i].pinned);
    if (status == FC_OK)
        *handle = queue;
    else
        queue_destroy(queue);
    return status;
}

static int copy_region(struct vulkan_queue *queue, enum route route, const struct vulkan_buffer *to,
                       const struct vulkan_buffer *from, VkBufferCopy region) {
    struct step *step;
    int status = vulkan_begin(queue, route, &step);
    if (status != FC_OK)
        return status;
    vkCmdCopyBuffer(step->commands, from->handle, to->handle, 1, &region);
    return vulkan_end(queue, route, step, to->host);
}

/* The core takes a copy's rate for the memory's, and on an H200 Vulkan's own copy has a fifth of
 * that. So a large one is a kernel, which moves it as complex numbers. */
static int copy(void *queue, void *to, void *from, uint64_t bytes) {
    const struct vulkan_buffer *in = from, *out = to;
    uint64_t number_bytes = 2 * sizeof(float);
    if (bytes < LARGE_COPY_BYTES || bytes % number_bytes ||
        MAX(in->bytes, out->bytes) > vulkan.properties.limits.maxStorageBufferRange)
        return copy_region(queue, WITHIN, to, from, (VkBufferCopy){0, 0, bytes});
    struct fc_loops loops = {
        {1, 1, 1, 1, bytes / number_bytes}, {0, 0, 0, 0, 2}, {0, 0, 0, 0, 2}, 1, 1};
    struct fc_kernel kernel = {sizeof kernel, FC_REPACK, FC_F32,        FC_F32,
                               .in = from,    .out = to, .loops = loops};
    return vulkan_launch(&vulkan_device, queue, &kernel);
}

struct transfer {
    enum route direction, route;
    struct vulkan_buffer *buffer;
    uint64_t offset;
    char *host;
    uint64_t bytes;
};

static int transfer_pinned(struct vulkan_queue *queue, struct transfer transfer) {
    const struct vulkan_buffer *pinned = vulkan_pinned_at(transfer.host);
    uint64_t start = (uint64_t)(transfer.host - pinned->host);
    if (transfer.direction == UP)
        return copy_region(queue, transfer.route, transfer.buffer, pinned,
                           (VkBufferCopy){start, transfer.offset, transfer.bytes});
    return copy_region(queue, transfer.route, pinned, transfer.buffer,
                       (VkBufferCopy){transfer.offset, start, transfer.bytes});
}

/* Waits until the device is done with a piece, and delivers what was downloaded into it. */
static int vacate(struct vulkan_queue *queue, struct piece *piece) {
    int status = vulkan_wait(queue, piece->submission);
    if (status == FC_OK && piece->to)
        memcpy(piece->to, piece->pinned, piece->bytes);
    piece->to = NULL;
    return status;
}

static int deliver_downloads(struct vulkan_queue *queue) {
    int status = FC_OK;
    for (unsigned i = 0; i < PIECES; i++) {
        struct piece *piece = &queue->pieces[(queue->pieces_taken + i) % PIECES];
        if (piece->to && status == FC_OK)
            status = vacate(queue, piece);
        piece->to = NULL;
    }
    return status;
}

/* Vulkan cannot reach pageable memory. The host copies one piece while the device moves another. */
static int transfer_pageable(struct vulkan_queue *queue, struct transfer whole) {
    int status = whole.direction == UP ? deliver_downloads(queue) : FC_OK;
    for (uint64_t at = 0; at < whole.bytes && status == FC_OK; at += PIECE_BYTES) {
        struct piece *piece = &queue->pieces[queue->pieces_taken++ % PIECES];
        status = vacate(queue, piece);
        if (status != FC_OK)
            return status;
        struct transfer part = whole;
        part.offset += at;
        part.host = piece->pinned;
        part.bytes = piece->bytes = MIN(PIECE_BYTES, whole.bytes - at);
        if (whole.direction == UP)
            memcpy(part.host, whole.host + at, part.bytes);
        status = transfer_pinned(queue, part);
        piece->submission = queue->submitted + 1;
        if (status == FC_OK && whole.direction == DOWN)
            piece->to = whole.host + at;
        if (status == FC_OK && whole.bytes > PIECE_BYTES)
            status = vulkan_flush(queue);
    }
    return status;
}

static int transfer(void *queue, enum route direction, void *buffer, uint64_t offset, void *host,
                    uint64_t bytes) {
    struct transfer whole = {
        direction, bytes < ROUTED_BYTES ? WITHIN : direction, buffer, offset, host, bytes};
    return vulkan_pinned_at(host) ? transfer_pinned(queue, whole) : transfer_pageable(queue, whole);
}

static int upload(void *queue, void *to, uint64_t offset, const void *from, uint64_t bytes) {
    return transfer(queue, UP, to, offset, (void *)from, bytes);
}

static int download(void *queue, void *to, void *from, uint64_t offset, uint64_t bytes) {
    return transfer(queue, DOWN, from, offset, to, bytes);
}

static int flush(void *queue) {
    return vulkan_flush(queue);
}

static int finish(void *queue) {
    int status = deliver_downloads(queue);
    return status ? status : vulkan_drain(queue);
}

static int launch(void *queue, const struct fc_kernel *kernel) {
    return vulkan_launch(&vulkan_device, queue, kernel);
}

static int write_timestamp(struct vulkan_queue *queue, uint32_t which) {
    struct step *step;
    int status = vulkan_begin(queue, WITHIN, &step);
    if (status != FC_OK)
        return status;
    if (which == 0)
        vkCmdResetQueryPool(step->commands, queue->timestamps, 0, 2);
    vkCmdWriteTimestamp(step->commands, VK_PIPELINE_STAGE_BOTTOM_OF_PIPE_BIT, queue->timestamps,
                        which);
    return vulkan_end(queue, WITHIN, step, false);
}

static int timer_start(void *queue) {
    return vulkan.families[COMPUTING].timestamp_bits ? write_timestamp(queue, 0) : FC_OK;
}

/* A device without a clock gives 0, which the core takes for no reading. */
static int timer_stop(void *handle, double *seconds) {
    struct vulkan_queue *queue = handle;
    uint32_t bits = vulkan.families[COMPUTING].timestamp_bits;
    uint64_t ticks[2] = {0};
    int status = bits ? write_timestamp(queue, 1) : FC_OK;
    if (status == FC_OK)
        status = finish(queue);
    if (status == FC_OK && bits)
        status = vulkan_check(
            vkGetQueryPoolResults(vulkan.device, queue->timestamps, 0, 2, sizeof ticks, ticks,
                                  sizeof *ticks, VK_QUERY_RESULT_64_BIT | VK_QUERY_RESULT_WAIT_BIT),
            "reading the device's timer");
    uint64_t elapsed = (ticks[1] - ticks[0]) & (bits < 64 ? (UINT64_C(1) << bits) - 1 : UINT64_MAX);
    *seconds = 1e-9 * vulkan.properties.limits.timestampPeriod * (double)elapsed;
    return status;
}

static const struct fc_option options[] = {KERNEL_CACHE_OPTION, {0}};

const struct fc_device vulkan_device = {
    .size = sizeof vulkan_device,
    .options = options,
    .count = vulkan_count,
    .inspect = vulkan_inspect,
    .open = open_device,
    .close = close_device,
    .alloc = vulkan_alloc,
    .release = vulkan_release,
    .queue_create = queue_create,
    .queue_destroy = queue_destroy,
    .upload = upload,
    .download = download,
    .copy = copy,
    .finish = finish,
    .flush = flush,
    .pinned_alloc = vulkan_pinned_alloc,
    .pinned_release = vulkan_pinned_release,
    .launch = launch,
    .timer_start = timer_start,
    .timer_stop = timer_stop,
    .more_ops = FC_REPACK | FC_MULTIPLY,
    .more_sample_types = FC_U8,
};
