#include "cufft_cards.h"

#include <cufftXt.h>
#include <limits.h>
#include <stddef.h>
#include <stdlib.h>
#include <string.h>

#include "cufft_transform.h"
#include "device/cuda_device.h"

enum { MOST_CARDS = 16 };

static const struct fc_device *first_card;
static int cards[MOST_CARDS], card_count, distinct_cards;

struct buffer {
    struct plan *plan; /* or NULL, and then the next four mean nothing */
    cudaLibXtDesc *parts;
    uint64_t bytes;       /* that the parts hold; the core's guard follows them */
    bool host_is_stale;   /* the cards have newer data */
    bool cards_are_stale; /* or the other way round */
    _Alignas(max_align_t) char host[];
};

struct plan {
    cufftHandle handle;
    int direction;
    cufftXtSubFormat input_format;
    bool real;
    struct buffer *in, *out;
    cudaLibXtDesc *shuffled; /* where a result waits to be put in natural order; or NULL */
};

bool uses_cards(void) {
    return card_count > 0;
}

static int read_cards(const char *text, uint64_t present) {
    for (char *end; text; text = *end ? end + 1 : NULL) {
        unsigned long card = strtoul(text, &end, 10);
        if (*text < '0' || *text > '9' || (*end && *end != '+') || card_count == MOST_CARDS ||
            (!*end && !card_count))
            return core->fail(FC_NO_DEVICE, "devices takes 2 to %d numbers, as in devices=0+1",
                              MOST_CARDS);
        if (card >= present)
            return core->fail(FC_NO_DEVICE, "there is no device %lu; it has %lu, numbered from 0",
                              card, (unsigned long)present);
        bool is_new = true;
        for (int i = 0; i < card_count; i++)
            is_new &= cards[i] != (int)card;
        distinct_cards += is_new;
        cards[card_count++] = (int)card;
    }
    return FC_OK;
}

static int count(const struct fc_core *services, uint64_t *devices) {
    int status = first_card->count(services, devices);
    if (status == FC_OK)
        status = read_cards(core->option("devices"), *devices);
    if (uses_cards())
        *devices = 1;
    return status;
}

/* One card's energy and load would pass for those of all. */
static int inspect(uint64_t index, struct fc_device_info *info) {
    int status = first_card->inspect(uses_cards() ? (uint64_t)cards[0] : index, info);
    if (uses_cards()) {
        info->memory_bytes *= (uint64_t)distinct_cards;
        info->uses_host_memory = 1;
        *info->pci_address = '\0';
    }
    return status;
}

static int open_cards(uint64_t index) {
    return first_card->open(uses_cards() ? (uint64_t)cards[0] : index);
}

static int wait_for_cards(void) {
    cudaError_t error = cudaSuccess;
    for (int i = card_count; i-- > 0 && !error;) /* the first stays the current one */
        if (!(error = cudaSetDevice(cards[i])))
            error = cudaDeviceSynchronize();
    return cuda_check(error, "waiting for the cards");
}

static int scatter(struct buffer *buffer, const void *from) {
    buffer->parts->subFormat = (int)buffer->plan->input_format;
    buffer->cards_are_stale = false;
    buffer->host_is_stale = from != buffer->host;
    int status = cufft_check(
        cufftXtMemcpy(buffer->plan->handle, buffer->parts, (void *)from, CUFFT_COPY_HOST_TO_DEVICE),
        "uploading to the cards");
    return status ? status : wait_for_cards();
}

/* It arrives in natural order, however it lies on the cards. */
static int gather(struct buffer *buffer, void *to) {
    buffer->host_is_stale = to != buffer->host;
    int status = wait_for_cards();
    if (status == FC_OK)
        status = cufft_check(
            cufftXtMemcpy(buffer->plan->handle, to, buffer->parts, CUFFT_COPY_DEVICE_TO_HOST),
            "downloading from the cards");
    return status ? status : wait_for_cards();
}

static int alloc(uint64_t bytes, void **buffer) {
    if (!uses_cards())
        return first_card->alloc(bytes, buffer);
    *buffer = calloc(1, sizeof(struct buffer) + bytes);
    return *buffer ? FC_OK : no_host_memory("a buffer");
}

static void release(void *buffer) {
    (uses_cards() ? free : first_card->release)(buffer);
}

/* Pieces are collected on the host, and go on with the last, or else with the next transform. */
static int upload(void *queue, void *to, uint64_t offset, const void *from, uint64_t bytes) {
    if (!uses_cards())
        return first_card->upload(queue, to, offset, from, bytes);
    struct buffer *buffer = to;
    bool on_cards = buffer->plan && offset < buffer->bytes;
    if (on_cards && offset == 0 && bytes == buffer->bytes)
        return scatter(buffer, from);
    int status = on_cards && buffer->host_is_stale ? gather(buffer, buffer->host) : FC_OK;
    memcpy(buffer->host + offset, from, bytes);
    buffer->cards_are_stale |= on_cards;
    return status == FC_OK && on_cards && offset + bytes >= buffer->bytes
               ? scatter(buffer, buffer->host)
               : status;
}

static int download(void *queue, void *to, void *from, uint64_t offset, uint64_t bytes) {
    if (!uses_cards())
        return first_card->download(queue, to, from, offset, bytes);
    struct buffer *buffer = from;
    bool on_cards = buffer->plan && offset < buffer->bytes && buffer->host_is_stale;
    if (on_cards && offset == 0 && bytes == buffer->bytes)
        return gather(buffer, to);
    int status = on_cards ? gather(buffer, buffer->host) : FC_OK;
    memcpy(to, buffer->host + offset, bytes);
    return status;
}

/* It can restore an input. Any other copy would be the host's, and say nothing of the cards. */
static int copy(void *queue, void *to, void *from, uint64_t bytes) {
    if (!uses_cards())
        return first_card->copy(queue, to, from, bytes);
    const struct buffer *target = to, *source = from;
    return target->plan && !source->plan
               ? upload(queue, to, 0, source->host, bytes)
               : core->fail(FC_UNSUPPORTED, "with several cards, caches cannot be emptied");
}

static int finish(void *queue) {
    return uses_cards() ? wait_for_cards() : first_card->finish(queue);
}

static int launch(void *queue, const struct fc_kernel *kernel) {
    return uses_cards() ? core->fail(FC_UNSUPPORTED, "several cards do only the transform itself")
                        : first_card->launch(queue, kernel);
}

/* One card's timer does not cover the others. */
static int timer_stop(void *queue, double *seconds) {
    int status = first_card->timer_stop(queue, seconds);
    if (uses_cards())
        *seconds = 0;
    return status == FC_OK && uses_cards() ? wait_for_cards() : status;
}

const struct fc_device *cards_device(const struct fc_device *one_card) {
    static struct fc_device table;
    table = *(first_card = one_card);
    table.count = count;
    table.inspect = inspect;
    table.open = open_cards;
    table.alloc = alloc;
    table.release = release;
    table.upload = upload;
    table.download = download;
    table.copy = copy;
    table.finish = finish;
    table.launch = launch;
    table.timer_stop = timer_stop;
    return &table;
}

static const char *objection_to(const struct fc_problem *problem) {
    bool real = problem->kind & (FC_R2C | FC_C2R);
    for (uint64_t d = 0; d < problem->rank; d++)
        if (problem->n[d] < 32 || problem->n[d] > INT_MAX)
            return "needs at least 32 points in each dimension, and fewer than 2^31";
    if (problem->rank == 1 || problem->batch > 1 || problem->layout || problem->type == FC_F16)
        return "is 2D or 3D, contiguous, in single or double precision, with --batch 1";
    return real && !(problem->in_place && problem->transposed)
               ? "of real data needs --placement in --layout transposed"
               : NULL;
}

static int make(const struct fc_problem *problem, cufftHandle handle) {
    bool single = problem->type == FC_F32;
    cufftType type = problem->kind == FC_R2C   ? (single ? CUFFT_R2C : CUFFT_D2Z)
                     : problem->kind == FC_C2R ? (single ? CUFFT_C2R : CUFFT_Z2D)
                                               : (single ? CUFFT_C2C : CUFFT_Z2Z);
    int n[3] = {(int)problem->n[0], (int)problem->n[1], (int)problem->n[2]};
    size_t work_bytes[MOST_CARDS] = {0}, all = 0;
    int status = cufft_check(cufftXtSetGPUs(handle, card_count, cards), "choosing the cards");
    if (status == FC_OK)
        status = cufft_check(problem->rank == 2
                                 ? cufftMakePlan2d(handle, n[0], n[1], type, work_bytes)
                                 : cufftMakePlan3d(handle, n[0], n[1], n[2], type, work_bytes),
                             "planning");
    for (int i = 0; i < card_count; i++)
        all += work_bytes[i];
    core->plan_bytes(all);
    return status;
}

static int allocate_parts(const struct plan *plan, cudaLibXtDesc **parts) {
    cudaLibXtDesc *made = NULL;
    int status = cufft_check(cufftXtMalloc(plan->handle, &made, plan->input_format),
                             "allocating on the cards");
    *parts = status == FC_OK ? made : NULL;
    return status;
}

static int take(struct plan *plan, struct buffer *buffer, uint64_t bytes) {
    buffer->plan = plan;
    buffer->bytes = bytes;
    buffer->host_is_stale = buffer->cards_are_stale = false;
    return allocate_parts(plan, &buffer->parts);
}

static void give_back(struct buffer *buffer) {
    if (buffer->parts)
        cufftXtFree(buffer->parts);
    buffer->parts = NULL;
    buffer->plan = NULL;
}

void cards_destroy(void *handle) {
    struct plan *plan = handle;
    give_back(plan->in);
    give_back(plan->out);
    if (plan->shuffled)
        cufftXtFree(plan->shuffled);
    cufftDestroy(plan->handle);
    free(plan);
}

int cards_plan(const struct fc_problem *problem, void *in, void *out, void **handle) {
    if (objection_to(problem))
        return core->fail(FC_UNSUPPORTED, "a transform over several cards %s",
                          objection_to(problem));
    if (((struct buffer *)in)->plan)
        return core->fail(FC_UNSUPPORTED, "several cards do only the transform itself");
    struct plan *plan = *handle = malloc(sizeof *plan);
    if (!plan)
        return no_host_memory("a plan");
    struct layout layout = layout_of(problem);
    *plan = (struct plan){.direction = layout.inverse ? CUFFT_INVERSE : CUFFT_FORWARD,
                          .input_format = problem->kind == FC_C2R ? CUFFT_XT_FORMAT_INPLACE_SHUFFLED
                                                                  : CUFFT_XT_FORMAT_INPLACE,
                          .real = layout.real,
                          .in = in,
                          .out = out};
    int status = cufft_check(cufftCreate(&plan->handle), "planning");
    if (status != FC_OK) {
        free(plan);
        return status;
    }
    status = make(problem, plan->handle);
    if (status == FC_OK)
        status = take(plan, in, layout.in.bytes);
    if (status == FC_OK && out != in)
        status = take(plan, out, layout.out.bytes);
    if (status == FC_OK && !problem->transposed)
        status = allocate_parts(plan, &plan->shuffled);
    if (status != FC_OK)
        cards_destroy(plan);
    if (out != in)
        core->flag("adapted");
    if (distinct_cards < card_count)
        core->flag("oversubscribed");
    return status;
}

/* cuFFT only works in place. */
static int copy_parts(cudaLibXtDesc *to, const cudaLibXtDesc *from) {
    const cudaXtDesc *source = from->descriptor;
    cudaError_t error = cudaSuccess;
    to->subFormat = from->subFormat;
    for (int i = 0; i < source->nGPUs && !error; i++)
        if (!(error = cudaSetDevice(source->GPUs[i])))
            error = cudaMemcpyAsync(to->descriptor->data[i], source->data[i], source->size[i],
                                    cudaMemcpyDeviceToDevice, 0);
    return error ? cuda_check(error, "copying on the cards") : wait_for_cards();
}

/* Each transform turns the natural order into the shuffled one, or back. A real one can start from
 * only one of them. */
static int transform(struct plan *plan) {
    cudaLibXtDesc **out = &plan->out->parts, **work = plan->shuffled ? &plan->shuffled : out;
    int status = FC_OK;
    if (plan->in != plan->out) {
        status = copy_parts(*work, plan->in->parts);
    } else if (plan->shuffled) {
        cudaLibXtDesc *spare = *work;
        *work = *out;
        *out = spare;
    }
    if (plan->real)
        (*work)->subFormat = (int)plan->input_format;
    if (status == FC_OK)
        status = cufft_check(cufftXtExecDescriptor(plan->handle, *work, *work, plan->direction),
                             "transforming");
    if (status != FC_OK || !plan->shuffled)
        return status;
    (*out)->subFormat = CUFFT_XT_FORMAT_INPLACE;
    status = cufft_check(cufftXtMemcpy(plan->handle, *out, *work, CUFFT_COPY_DEVICE_TO_DEVICE),
                         "restoring the natural order");
    return status ? status : wait_for_cards();
}

int cards_execute(void *handle, uint64_t count) {
    struct plan *plan = handle;
    int status = plan->in->cards_are_stale ? scatter(plan->in, plan->in->host) : FC_OK;
    plan->out->host_is_stale = true;
    plan->out->cards_are_stale = false;
    while (count-- && status == FC_OK)
        status = transform(plan);
    return status;
}
