/* bare-vkfft-vulkan in|out BATCH SIZE...: a block's transforms in one command buffer, as in VkFFT's
 * own benchmark, verifying nothing. It takes the first device. */
#include "bare.h"

#include <vkFFT.h>

static VkPhysicalDevice physical;
static VkDevice device;
static VkQueue queue;
static VkCommandPool pool;
static VkCommandBuffer commands;
static VkFence fence;
static VkFFTApplication application;
static long recorded;

static void succeeds(VkResult result) {
    must((unsigned)result);
}

/* A GPU's first family of queues can compute. */
static void open_device(void) {
    VkInstance instance;
    VkApplicationInfo version = {VK_STRUCTURE_TYPE_APPLICATION_INFO,
                                 .apiVersion = VK_API_VERSION_1_2};
    VkInstanceCreateInfo start = {VK_STRUCTURE_TYPE_INSTANCE_CREATE_INFO,
                                  .pApplicationInfo = &version};
    succeeds(vkCreateInstance(&start, NULL, &instance));
    must(vkEnumeratePhysicalDevices(instance, &(uint32_t){1}, &physical) < 0);
    VkDeviceQueueCreateInfo queues = {VK_STRUCTURE_TYPE_DEVICE_QUEUE_CREATE_INFO, .queueCount = 1,
                                      .pQueuePriorities = &(float){1}};
    VkDeviceCreateInfo creation = {VK_STRUCTURE_TYPE_DEVICE_CREATE_INFO, .queueCreateInfoCount = 1,
                                   .pQueueCreateInfos = &queues};
    succeeds(vkCreateDevice(physical, &creation, NULL, &device));
    vkGetDeviceQueue(device, 0, 0, &queue);
    VkCommandPoolCreateInfo pooling = {VK_STRUCTURE_TYPE_COMMAND_POOL_CREATE_INFO,
                                       .flags = VK_COMMAND_POOL_CREATE_RESET_COMMAND_BUFFER_BIT};
    succeeds(vkCreateCommandPool(device, &pooling, NULL, &pool));
    VkCommandBufferAllocateInfo one = {VK_STRUCTURE_TYPE_COMMAND_BUFFER_ALLOCATE_INFO,
                                       .commandPool = pool, .commandBufferCount = 1};
    succeeds(vkAllocateCommandBuffers(device, &one, &commands));
    VkFenceCreateInfo fencing = {.sType = VK_STRUCTURE_TYPE_FENCE_CREATE_INFO};
    succeeds(vkCreateFence(device, &fencing, NULL, &fence));
}

static void begin(void) {
    VkCommandBufferBeginInfo beginning = {.sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO};
    succeeds(vkBeginCommandBuffer(commands, &beginning));
}

static void submit_and_wait(void) {
    VkSubmitInfo submission = {VK_STRUCTURE_TYPE_SUBMIT_INFO, .commandBufferCount = 1,
                               .pCommandBuffers = &commands};
    succeeds(vkQueueSubmit(queue, 1, &submission, fence));
    succeeds(vkWaitForFences(device, 1, &fence, VK_TRUE, UINT64_MAX));
    succeeds(vkResetFences(device, 1, &fence));
}

static void loop(long count) {
    if (count != recorded) {
        begin();
        for (recorded = 0; recorded < count; recorded++)
            must(VkFFTAppend(&application, -1, &(VkFFTLaunchParams){.commandBuffer = &commands}));
        succeeds(vkEndCommandBuffer(commands));
    }
    submit_and_wait();
}

int main(int argc, char **argv) {
    open_device();
    for (int i = 3; i < argc; i++) {
        int in_place = *argv[1] == 'i';
        uint64_t batch = (uint64_t)atol(argv[2]), n = (uint64_t)atol(argv[i]),
                 bytes = 8 * n * batch;
        VkBuffer buffers[2];
        VkDeviceMemory memories[2];
        VkFFTConfiguration configuration = {.FFTdim = 1,
                                            .size = {n},
                                            .numberBatches = batch,
                                            .physicalDevice = &physical,
                                            .device = &device,
                                            .queue = &queue,
                                            .commandPool = &pool,
                                            .fence = &fence,
                                            .makeForwardPlanOnly = 1,
                                            .buffer = &buffers[!in_place],
                                            .bufferSize = &bytes,
                                            .isInputFormatted = !in_place,
                                            .inputBuffer = &buffers[0],
                                            .inputBufferSize = &bytes};
        application = (VkFFTApplication){.configuration = configuration};
        for (int k = 0; k < 2; k++)
            must(allocateBufferVulkan(&application, &buffers[k], &memories[k],
                                      VK_BUFFER_USAGE_STORAGE_BUFFER_BIT |
                                          VK_BUFFER_USAGE_TRANSFER_DST_BIT,
                                      VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT, bytes));
        float *data = malloc(bytes);
        fill(data, (long)(2 * n * batch), in_place);
        must(VkFFT_TransferDataFromCPU(&application, data, &buffers[0], bytes));
        free(data);
        memset(&application, 0, sizeof application);
        must(initializeVkFFT(&application, configuration));
        recorded = 0;
        loop(1);
        time_blocks(loop);
        deleteVkFFT(&application);
        for (int k = 0; k < 2; k++) {
            vkDestroyBuffer(device, buffers[k], NULL);
            vkFreeMemory(device, memories[k], NULL);
        }
    }
    return 0;
}
