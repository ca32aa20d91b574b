#include "vulkan_kernels.h"

#include <glslang_c_interface.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

#include "variant.h"
#include "vulkan_memory.h"
#include "vulkan_queue.h"

/* kernels.comp, as the build embeds it. */
extern const char shader_source[];

enum { IN, OUT, FILTER, BINDINGS };
enum { MOST_BLOCKS_ACROSS = 65535 }; /* what every device can do */

/* As in kernels.comp. */
struct constants {
    uint32_t count, blocks;
    char scale[sizeof(double)];
};

struct kernel {
    VkPipeline pipeline;
    bool has_filter;
};

/* All kernels have the same arguments. */
static VkDescriptorSetLayout binding_layout;
static VkPipelineLayout pipeline_layout;

static VkResult create_layouts(void) {
    VkDescriptorSetLayoutBinding bindings[BINDINGS];
    for (uint32_t i = 0; i < BINDINGS; i++)
        bindings[i] = (VkDescriptorSetLayoutBinding){i, VK_DESCRIPTOR_TYPE_STORAGE_BUFFER, 1,
                                                     VK_SHADER_STAGE_COMPUTE_BIT, NULL};
    VkDescriptorSetLayoutCreateInfo set = {VK_STRUCTURE_TYPE_DESCRIPTOR_SET_LAYOUT_CREATE_INFO,
                                           .bindingCount = BINDINGS, .pBindings = bindings};
    VkPushConstantRange range = {VK_SHADER_STAGE_COMPUTE_BIT, 0, sizeof(struct constants)};
    VkPipelineLayoutCreateInfo pipeline = {
        VK_STRUCTURE_TYPE_PIPELINE_LAYOUT_CREATE_INFO, .setLayoutCount = 1,
        .pSetLayouts = &binding_layout, .pushConstantRangeCount = 1, .pPushConstantRanges = &range};
    VkResult result = VK_SUCCESS;
    if (!binding_layout)
        result = vkCreateDescriptorSetLayout(vulkan.device, &set, NULL, &binding_layout);
    if (!pipeline_layout && result == VK_SUCCESS)
        result = vkCreatePipelineLayout(vulkan.device, &pipeline, NULL, &pipeline_layout);
    return result;
}

static int create_pipeline(glslang_program_t *program, VkPipeline *pipeline) {
    VkShaderModuleCreateInfo code = {VK_STRUCTURE_TYPE_SHADER_MODULE_CREATE_INFO,
                                     .codeSize = 4 * glslang_program_SPIRV_get_size(program),
                                     .pCode = glslang_program_SPIRV_get_ptr(program)};
    VkResult result = create_layouts();
    VkComputePipelineCreateInfo creation = {
        VK_STRUCTURE_TYPE_COMPUTE_PIPELINE_CREATE_INFO,
        .stage = {VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_CREATE_INFO,
                  .stage = VK_SHADER_STAGE_COMPUTE_BIT, .pName = "main"},
        .layout = pipeline_layout};
    if (result == VK_SUCCESS)
        result = vkCreateShaderModule(vulkan.device, &code, NULL, &creation.stage.module);
    if (result == VK_SUCCESS)
        result =
            vkCreateComputePipelines(vulkan.device, VK_NULL_HANDLE, 1, &creation, NULL, pipeline);
    vkDestroyShaderModule(vulkan.device, creation.stage.module, NULL);
    return vulkan_check(result, "compiling a kernel");
}

static int compile(const char *source, const char *name, VkPipeline *pipeline) {
    static const glslang_resource_t limits = {
        .max_compute_work_group_size_x = 1024,
        .max_compute_work_group_size_y = 1,
        .max_compute_work_group_size_z = 1,
        .limits = {true, true, true, true, true, true, true, true, true}};
    char *text;
    if (asprintf(&text, "#version 450\n#define KERNEL %s\n%s", name, source) < 0)
        return no_host_memory("a kernel's source");
    glslang_input_t input = {.language = GLSLANG_SOURCE_GLSL,
                             .stage = GLSLANG_STAGE_COMPUTE,
                             .client = GLSLANG_CLIENT_VULKAN,
                             .client_version = GLSLANG_TARGET_VULKAN_1_1,
                             .target_language = GLSLANG_TARGET_SPV,
                             .target_language_version = GLSLANG_TARGET_SPV_1_3,
                             .code = text,
                             .default_version = 450,
                             .default_profile = GLSLANG_NO_PROFILE,
                             .resource = &limits};
    glslang_shader_t *shader = glslang_shader_create(&input);
    glslang_program_t *program = glslang_program_create();
    glslang_program_add_shader(program, shader);
    int status;
    if (glslang_shader_preprocess(shader, &input) && glslang_shader_parse(shader, &input) &&
        glslang_program_link(program, GLSLANG_MSG_SPV_RULES_BIT | GLSLANG_MSG_VULKAN_RULES_BIT)) {
        glslang_program_SPIRV_generate(program, input.stage);
        status = create_pipeline(program, pipeline);
    } else {
        fputs(glslang_shader_get_info_log(shader), stderr);
        fputs(glslang_program_get_info_log(program), stderr);
        status = core->fail(FC_UNSUPPORTED, "glslang cannot compile the %s kernel", name);
    }
    glslang_program_delete(program);
    glslang_shader_delete(shader);
    free(text);
    return status;
}

static int load(const char *source, struct program *program) {
    int status = FC_OK;
    for (int i = 0; i < 2 && program->names[i] && status == FC_OK; i++) {
        struct kernel *kernel = program->kernels[i] = calloc(1, sizeof *kernel);
        if (!kernel)
            return no_host_memory("a kernel");
        kernel->has_filter = strcmp(program->names[i], "multiply") == 0;
        status = compile(source, program->names[i], &kernel->pipeline);
    }
    return status;
}

static void unload(const struct program *program) {
    vulkan_drain_all();
    for (int i = 0; i < 2 && program->kernels[i]; i++) {
        vkDestroyPipeline(vulkan.device, ((struct kernel *)program->kernels[i])->pipeline, NULL);
        free(program->kernels[i]);
    }
}

static VkResult create_bindings(struct vulkan_queue *queue) {
    VkDescriptorPoolSize size = {VK_DESCRIPTOR_TYPE_STORAGE_BUFFER, BINDINGS * STEPS};
    VkDescriptorPoolCreateInfo pool = {VK_STRUCTURE_TYPE_DESCRIPTOR_POOL_CREATE_INFO,
                                       .maxSets = STEPS, .poolSizeCount = 1, .pPoolSizes = &size};
    VkResult result = VK_SUCCESS;
    if (!queue->binding_pool)
        result = vkCreateDescriptorPool(vulkan.device, &pool, NULL, &queue->binding_pool);
    VkDescriptorSetLayout layouts[STEPS];
    for (unsigned i = 0; i < STEPS; i++)
        layouts[i] = binding_layout;
    VkDescriptorSetAllocateInfo sets = {VK_STRUCTURE_TYPE_DESCRIPTOR_SET_ALLOCATE_INFO, NULL,
                                        queue->binding_pool, STEPS, layouts};
    return result ? result : vkAllocateDescriptorSets(vulkan.device, &sets, queue->bindings);
}

static void bind_buffers(VkDescriptorSet set, const struct vulkan_buffer *const buffers[BINDINGS]) {
    VkDescriptorBufferInfo ranges[BINDINGS];
    VkWriteDescriptorSet writes[BINDINGS];
    for (uint32_t i = 0; i < BINDINGS; i++) {
        ranges[i] = (VkDescriptorBufferInfo){buffers[i]->handle, 0, buffers[i]->bytes};
        writes[i] = (VkWriteDescriptorSet){VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET,
                                           .dstSet = set,
                                           .dstBinding = i,
                                           .descriptorCount = 1,
                                           .descriptorType = VK_DESCRIPTOR_TYPE_STORAGE_BUFFER,
                                           .pBufferInfo = &ranges[i]};
    }
    vkUpdateDescriptorSets(vulkan.device, BINDINGS, writes, 0, NULL);
}

static int submit(void *handle, void *compiled, uint64_t blocks, uint64_t threads,
                  struct arguments *arguments) {
    (void)threads; /* a shader has its own number built in */
    struct vulkan_queue *queue = handle;
    const struct kernel *kernel = compiled;
    const struct vulkan_buffer *buffers[BINDINGS] = {
        arguments->in, arguments->out, kernel->has_filter ? arguments->last.buffer : arguments->in};
    struct step *step = NULL;
    int status = vulkan_check_reach(MAX(buffers[IN]->bytes, buffers[OUT]->bytes));
    if (status == FC_OK && !queue->bindings[0])
        status = vulkan_check(create_bindings(queue), "binding a kernel's buffers");
    if (status == FC_OK)
        status = vulkan_begin(queue, WITHIN, &step);
    if (status != FC_OK)
        return status;
    VkDescriptorSet set = queue->bindings[step - queue->steps[COMPUTING]];
    struct constants constants = {(uint32_t)arguments->count, .blocks = (uint32_t)blocks};
    memcpy(constants.scale, &arguments->last, sizeof constants.scale);
    uint64_t down = divide_up(blocks, MOST_BLOCKS_ACROSS);
    bind_buffers(set, buffers);
    vkCmdBindPipeline(step->commands, VK_PIPELINE_BIND_POINT_COMPUTE, kernel->pipeline);
    vkCmdBindDescriptorSets(step->commands, VK_PIPELINE_BIND_POINT_COMPUTE, pipeline_layout, 0, 1,
                            &set, 0, NULL);
    vkCmdPushConstants(step->commands, pipeline_layout, VK_SHADER_STAGE_COMPUTE_BIT, 0,
                       sizeof constants, &constants);
    vkCmdDispatch(step->commands, (uint32_t)divide_up(blocks, down), (uint32_t)down, 1);
    return vulkan_end(queue, WITHIN, step, false);
}

static struct kernel_api api = {shader_source, 0, load, unload, submit};

int vulkan_launch(const struct fc_device *device, void *queue, const struct fc_kernel *kernel) {
    const VkPhysicalDeviceLimits *limits = &vulkan.properties.limits;
    int status = vulkan_check_type(kernel->op == FC_CONVERT ? kernel->out_type : kernel->in_type);
    if (status != FC_OK)
        return status;
    api.max_threads =
        MIN(limits->maxComputeWorkGroupInvocations, limits->maxComputeWorkGroupSize[0]);
    return launch_kernel(&api, device, queue, &((struct vulkan_queue *)queue)->scratch, kernel);
}

void vulkan_unload_kernels(void) {
    unload_kernels(&api);
    vkDestroyPipelineLayout(vulkan.device, pipeline_layout, NULL);
    vkDestroyDescriptorSetLayout(vulkan.device, binding_layout, NULL);
    pipeline_layout = VK_NULL_HANDLE;
    binding_layout = VK_NULL_HANDLE;
}
