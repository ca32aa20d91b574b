#include "vulkan_queue.h"

static struct vulkan_queue *all_queues;

/* The one of the device's that serves the fewest so far. */
static VkQueue least_used_queue(void) {
    VkQueue best = VK_NULL_HANDLE, handle;
    unsigned fewest = 0;
    for (uint32_t i = 0; i < vulkan.families[COMPUTING].queue_count; i++) {
        unsigned users = 0;
        vkGetDeviceQueue(vulkan.device, vulkan.families[COMPUTING].index, i, &handle);
        for (const struct vulkan_queue *queue = all_queues; queue; queue = queue->next)
            users += queue->routes[WITHIN].handle == handle;
        if (!best || users < fewest) {
            best = handle;
            fewest = users;
        }
    }
    return best;
}

int vulkan_queue_start(struct vulkan_queue *queue) {
    /* The two directions never share a transferring queue, where one lane's upload would stand
     * behind another's download, and so behind its transform. */
    VkQueue computing = least_used_queue();
    for (enum route route = 0; route < ROUTES; route++) {
        bool has_own = route != WITHIN && route - UP < vulkan.families[TRANSFERRING].queue_count;
        queue->routes[route].family = has_own ? TRANSFERRING : COMPUTING;
        queue->routes[route].handle = computing;
        if (has_own)
            vkGetDeviceQueue(vulkan.device, vulkan.families[TRANSFERRING].index, route - UP,
                             &queue->routes[route].handle);
    }
    queue->next = all_queues;
    all_queues = queue;
    VkSemaphoreTypeCreateInfo counting = {VK_STRUCTURE_TYPE_SEMAPHORE_TYPE_CREATE_INFO,
                                          .semaphoreType = VK_SEMAPHORE_TYPE_TIMELINE};
    VkSemaphoreCreateInfo creation = {VK_STRUCTURE_TYPE_SEMAPHORE_CREATE_INFO, .pNext = &counting};
    return vulkan_check(vkCreateSemaphore(vulkan.device, &creation, NULL, &queue->done),
                        "creating a queue");
}

void vulkan_queue_stop(struct vulkan_queue *queue) {
    struct vulkan_queue **link = &all_queues;
    while (*link != queue)
        link = &(*link)->next;
    *link = queue->next;
    for (enum family family = 0; family < FAMILIES; family++)
        for (unsigned i = 0; i < STEPS && queue->steps[family][i].commands; i++)
            vkFreeCommandBuffers(vulkan.device, vulkan.families[family].pool, 1,
                                 &queue->steps[family][i].commands);
    vkDestroySemaphore(vulkan.device, queue->done, NULL);
}

int vulkan_flush(struct vulkan_queue *queue) {
    if (!queue->gathered_count)
        return FC_OK;
    /* On one of Vulkan's queues the barriers keep the order. Across two, the semaphore does. */
    uint32_t waits = queue->submitted_to && queue->submitted_to != queue->gathered_for;
    uint64_t number = queue->submitted + 1;
    VkPipelineStageFlags everything = VK_PIPELINE_STAGE_ALL_COMMANDS_BIT;
    VkTimelineSemaphoreSubmitInfo numbers = {
        VK_STRUCTURE_TYPE_TIMELINE_SEMAPHORE_SUBMIT_INFO, .waitSemaphoreValueCount = waits,
        .pWaitSemaphoreValues = &queue->submitted, .signalSemaphoreValueCount = 1,
        .pSignalSemaphoreValues = &number};
    VkSubmitInfo submission = {
        VK_STRUCTURE_TYPE_SUBMIT_INFO,      &numbers,
        .waitSemaphoreCount = waits,        .pWaitSemaphores = &queue->done,
        .pWaitDstStageMask = &everything,   .commandBufferCount = queue->gathered_count,
        .pCommandBuffers = queue->gathered, .signalSemaphoreCount = 1,
        .pSignalSemaphores = &queue->done};
    VkResult result = vkQueueSubmit(queue->gathered_for, 1, &submission, VK_NULL_HANDLE);
    queue->gathered_count = 0;
    if (result == VK_SUCCESS) {
        queue->submitted = number;
        queue->submitted_to = queue->gathered_for;
    }
    return vulkan_check(result, "submitting work");
}

/* Waking from sleep takes longer than a small transform, so it first polls, as CUDA does. That
 * would take a core from a device that is the CPU. */
static void poll_briefly(const struct vulkan_queue *queue, uint64_t submission) {
    if (vulkan.properties.deviceType == VK_PHYSICAL_DEVICE_TYPE_CPU)
        return;
    double deadline = now_seconds() + 0.05;
    uint64_t done = 0;
    while (vkGetSemaphoreCounterValue(vulkan.device, queue->done, &done) == VK_SUCCESS &&
           done < submission && now_seconds() < deadline)
        continue;
}

int vulkan_wait(struct vulkan_queue *queue, uint64_t submission) {
    int status = submission > queue->submitted ? vulkan_flush(queue) : FC_OK;
    if (submission > queue->submitted)
        submission = queue->submitted;
    if (status != FC_OK || submission <= queue->known_done)
        return status;
    poll_briefly(queue, submission);
    VkSemaphoreWaitInfo waiting = {VK_STRUCTURE_TYPE_SEMAPHORE_WAIT_INFO, .semaphoreCount = 1,
                                   .pSemaphores = &queue->done, .pValues = &submission};
    VkResult result = vkWaitSemaphores(vulkan.device, &waiting, UINT64_MAX);
    if (result == VK_SUCCESS)
        queue->known_done = submission;
    return vulkan_check(result, "waiting for the device");
}

int vulkan_drain(struct vulkan_queue *queue) {
    queue->steps_taken[COMPUTING] = queue->steps_taken[TRANSFERRING] = 0;
    return vulkan_wait(queue, UINT64_MAX);
}

void vulkan_drain_all(void) {
    for (struct vulkan_queue *queue = all_queues; queue; queue = queue->next)
        vulkan_drain(queue);
}

static VkResult start_recording(enum family family, VkCommandBufferUsageFlags usage,
                                VkCommandBuffer *commands) {
    VkCommandBufferAllocateInfo allocation = {VK_STRUCTURE_TYPE_COMMAND_BUFFER_ALLOCATE_INFO,
                                              .commandPool = vulkan.families[family].pool,
                                              .commandBufferCount = 1};
    VkCommandBufferBeginInfo beginning = {VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO,
                                          .flags = usage};
    VkResult result =
        *commands ? VK_SUCCESS : vkAllocateCommandBuffers(vulkan.device, &allocation, commands);
    return result == VK_SUCCESS ? vkBeginCommandBuffer(*commands, &beginning) : result;
}

static VkResult end_recording(enum family family, bool for_host, VkCommandBuffer commands) {
    VkPipelineStageFlags stages = VK_PIPELINE_STAGE_TRANSFER_BIT;
    VkMemoryBarrier barrier = {VK_STRUCTURE_TYPE_MEMORY_BARRIER, NULL, VK_ACCESS_TRANSFER_WRITE_BIT,
                               VK_ACCESS_TRANSFER_READ_BIT | VK_ACCESS_TRANSFER_WRITE_BIT};
    if (family == COMPUTING) {
        stages |= VK_PIPELINE_STAGE_COMPUTE_SHADER_BIT;
        barrier.srcAccessMask |= VK_ACCESS_SHADER_WRITE_BIT;
        barrier.dstAccessMask |= VK_ACCESS_SHADER_READ_BIT | VK_ACCESS_SHADER_WRITE_BIT;
    }
    barrier.dstAccessMask |= for_host ? VK_ACCESS_HOST_READ_BIT : 0;
    vkCmdPipelineBarrier(commands, stages, stages | (for_host ? VK_PIPELINE_STAGE_HOST_BIT : 0), 0,
                         1, &barrier, 0, NULL, 0, NULL);
    return vkEndCommandBuffer(commands);
}

static int gather(struct vulkan_queue *queue, enum route route, VkCommandBuffer commands) {
    VkQueue handle = queue->routes[route].handle;
    int status = handle != queue->gathered_for || queue->gathered_count == MOST_GATHERED
                     ? vulkan_flush(queue)
                     : FC_OK;
    if (status == FC_OK) {
        queue->gathered_for = handle;
        queue->gathered[queue->gathered_count++] = commands;
    }
    return status;
}

int vulkan_begin(struct vulkan_queue *queue, enum route route, struct step **step) {
    enum family family = queue->routes[route].family;
    *step = &queue->steps[family][queue->steps_taken[family]++ % STEPS];
    int status = vulkan_wait(queue, (*step)->submission);
    if (status != FC_OK)
        return status;
    return vulkan_check(
        start_recording(family, VK_COMMAND_BUFFER_USAGE_ONE_TIME_SUBMIT_BIT, &(*step)->commands),
        "recording commands");
}

int vulkan_end(struct vulkan_queue *queue, enum route route, struct step *step, bool for_host) {
    int status = vulkan_check(end_recording(queue->routes[route].family, for_host, step->commands),
                              "recording commands");
    if (status == FC_OK)
        status = gather(queue, route, step->commands);
    step->submission = queue->submitted + 1;
    return status;
}

int vulkan_record(struct replays *replays,
                  int (*append)(void *plan, VkCommandBuffer commands, uint64_t count), void *plan) {
    const char *doing = "recording the transform";
    int status = FC_OK;
    for (unsigned size = 0; size < REPLAY_SIZES && status == FC_OK; size++) {
        VkCommandBuffer *commands = &replays->commands[size];
        status = vulkan_check(
            start_recording(COMPUTING, VK_COMMAND_BUFFER_USAGE_SIMULTANEOUS_USE_BIT, commands),
            doing);
        if (status == FC_OK)
            status = append(plan, *commands, UINT64_C(1) << size);
        if (status == FC_OK)
            status = vulkan_check(end_recording(COMPUTING, false, *commands), doing);
    }
    return status;
}

int vulkan_replay(struct vulkan_queue *queue, const struct replays *replays, uint64_t count) {
    int status = FC_OK;
    uint64_t most = 0;
    for (unsigned size = REPLAY_SIZES; size-- > 0;) {
        uint64_t executions = UINT64_C(1) << size;
        for (; count >= executions && status == FC_OK; count -= executions) {
            status = gather(queue, WITHIN, replays->commands[size]);
            most = most ? most : executions;
        }
    }
    core->graph_executions(most);
    return status;
}

void vulkan_forget(const struct replays *replays) {
    for (unsigned size = 0; size < REPLAY_SIZES && replays->commands[size]; size++)
        vkFreeCommandBuffers(vulkan.device, vulkan.families[COMPUTING].pool, 1,
                             &replays->commands[size]);
}
