/* A queue that runs its work in order, which Vulkan's own do not.
 *
 * Each step is a command buffer that ends with a barrier. Steps gather until the queue is flushed,
 * and are then submitted together. Submissions are numbered, and a semaphore counts them off. */
#ifndef BACKENDS_DEVICE_VULKAN_QUEUE_H
#define BACKENDS_DEVICE_VULKAN_QUEUE_H

#include "launch.h"
#include "vulkan_context.h"

enum { MOST_GATHERED = 32, STEPS = 2 * MOST_GATHERED, PIECES = 2, REPLAY_SIZES = 9 };

/* What a step does, which decides where it runs. */
enum route { WITHIN, UP, DOWN, ROUTES };

struct step {
    VkCommandBuffer commands;
    uint64_t submission; /* the last that it was in */
};

struct vulkan_queue {
    struct {
        VkQueue handle;
        enum family family;
    } routes[ROUTES];
    struct step steps[FAMILIES][STEPS]; /* used in turn */
    unsigned steps_taken[FAMILIES];
    VkCommandBuffer gathered[MOST_GATHERED];
    uint32_t gathered_count;
    VkQueue gathered_for, submitted_to;
    VkSemaphore done;
    uint64_t submitted, known_done;
    struct vulkan_queue *next;

    /* Pageable memory goes through these pinned pieces in turn. */
    struct piece {
        void *pinned;
        uint64_t submission;
        void *to; /* where a download has yet to be copied */
        uint64_t bytes;
    } pieces[PIECES];
    unsigned pieces_taken;
    VkQueryPool timestamps;
    struct scratch scratch;
    VkDescriptorPool binding_pool;
    VkDescriptorSet bindings[STEPS]; /* of the kernel in each computing step */
};

/* Takes a zeroed queue, and sets up all but the members from `pieces` on. Stop follows always. */
int vulkan_queue_start(struct vulkan_queue *queue);
void vulkan_queue_stop(struct vulkan_queue *queue);

/* Between these two, the caller records one step. With `for_host`, the host reads its result. */
int vulkan_begin(struct vulkan_queue *queue, enum route route, struct step **step);
int vulkan_end(struct vulkan_queue *queue, enum route route, struct step *step, bool for_host);

int vulkan_flush(struct vulkan_queue *queue);
int vulkan_wait(struct vulkan_queue *queue, uint64_t submission);
/* Waits for all that the queue was given, or that any was. */
int vulkan_drain(struct vulkan_queue *queue);
void vulkan_drain_all(void);

/* A plan's executions, recorded once as a program would: 1, 2, 4 and so on of them. */
struct replays {
    VkCommandBuffer commands[REPLAY_SIZES];
};

/* Takes zeroed replays. Forget follows always. */
int vulkan_record(struct replays *replays,
                  int (*append)(void *plan, VkCommandBuffer commands, uint64_t count), void *plan);
int vulkan_replay(struct vulkan_queue *queue, const struct replays *replays, uint64_t count);
void vulkan_forget(const struct replays *replays);

#endif
