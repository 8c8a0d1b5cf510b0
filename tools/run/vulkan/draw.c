#include "tools/run/vulkan/draw.h"

#include <string.h>

enum { MOST_ATTACHMENTS = 8 };

typedef struct Attachments {
    LIST(VkAttachmentDescription) descriptions;
    LIST(VkImageView) views;
    VkAttachmentReference colors[MOST_ATTACHMENTS], inputs[MOST_ATTACHMENTS], depth;
    uint32_t color_count, input_count;
    Shape shape;
} Attachments;

/* In the order of VkPrimitiveTopology. */
static const char *const topologies[] = {
    "points",       "lines",           "line-strip",           "triangles",           "triangle-strip",
    "triangle-fan", "lines-adjacency", "line-strip-adjacency", "triangles-adjacency", "triangle-strip-adjacency"};

static VkPrimitiveTopology find_topology(const char *name)
{
    for (size_t i = 0; i < COUNT(topologies); i++) {
        if (!strcmp(topologies[i], name ? name : "triangles"))
            return (VkPrimitiveTopology)i;
    }
    FAIL("'%s' is not a topology such as points, lines, triangles or triangle-strip", name);
}

static VkAttachmentReference *attachment_slot(Attachments *all, const Variable *variable)
{
    bool is_target = variable->role == ROLE_TARGET;
    if (is_target && variable->format->vulkan == VK_FORMAT_D32_SFLOAT)
        return &all->depth;
    uint32_t index = is_target ? variable->binding : variable->attachment;
    uint32_t *count = is_target ? &all->color_count : &all->input_count;
    if (index >= MOST_ATTACHMENTS || variable->multisampled)
        FAIL("cannot attach '%s': there are %d attachments, with one sample each", variable->name, MOST_ATTACHMENTS);
    *count = LARGER(*count, index + 1);
    return is_target ? &all->colors[index] : &all->inputs[index];
}

static Attachments gather_attachments(Pool *pool, const Request *request, const Resources *resources)
{
    Attachments all = {.depth = {VK_ATTACHMENT_UNUSED, VK_IMAGE_LAYOUT_GENERAL},
                       .shape = {{request->size[0], request->size[1], 1}, 1, 1}};
    for (int i = 0; i < MOST_ATTACHMENTS; i++)
        all.colors[i] = all.inputs[i] = all.depth;
    FOR_ARRAY (i, resources) {
        const Resource *image = &resources->items[i];
        if (image->variable.role != ROLE_TARGET && !resource_is(image, VK_DESCRIPTOR_TYPE_INPUT_ATTACHMENT))
            continue;
        if (image->shape.mips > 1 || (all.views.count && memcmp(&all.shape, &image->shape, sizeof all.shape) != 0))
            FAIL("'%s' must have one mip, and the size of the other attachments", image->variable.name);
        all.shape = image->shape;
        attachment_slot(&all, &image->variable)->attachment = all.views.count;
        *LIST_ADD(pool, &all.views) = image->image_view;
        *LIST_ADD(pool, &all.descriptions) = (VkAttachmentDescription){.format = image->variable.format->vulkan,
                                                                       .samples = VK_SAMPLE_COUNT_1_BIT,
                                                                       .loadOp = VK_ATTACHMENT_LOAD_OP_LOAD,
                                                                       .storeOp = VK_ATTACHMENT_STORE_OP_STORE,
                                                                       .initialLayout = VK_IMAGE_LAYOUT_GENERAL,
                                                                       .finalLayout = VK_IMAGE_LAYOUT_GENERAL};
    }
    return all;
}

static VkRenderPassBeginInfo create_pass(Gpu *gpu, const Attachments *all)
{
    VkRenderPassBeginInfo pass = {.sType = VK_STRUCTURE_TYPE_RENDER_PASS_BEGIN_INFO,
                                  .renderArea.extent = {all->shape.extent[0], all->shape.extent[1]}};
    VkSubpassDescription subpass = {.inputAttachmentCount = all->input_count,
                                    .pInputAttachments = all->inputs,
                                    .colorAttachmentCount = all->color_count,
                                    .pColorAttachments = all->colors,
                                    .pDepthStencilAttachment = &all->depth};
    VkRenderPassCreateInfo info = {.sType = VK_STRUCTURE_TYPE_RENDER_PASS_CREATE_INFO,
                                   .attachmentCount = all->descriptions.count,
                                   .pAttachments = all->descriptions.items,
                                   .subpassCount = 1,
                                   .pSubpasses = &subpass};
    VK_CHECK(vkCreateRenderPass(gpu->device, &info, NULL, &pass.renderPass));
    GPU_OWN(gpu, RENDER_PASS, pass.renderPass);
    VkFramebufferCreateInfo framebuffer = {.sType = VK_STRUCTURE_TYPE_FRAMEBUFFER_CREATE_INFO,
                                           .renderPass = pass.renderPass,
                                           .attachmentCount = all->views.count,
                                           .pAttachments = all->views.items,
                                           .width = all->shape.extent[0],
                                           .height = all->shape.extent[1],
                                           .layers = all->shape.layers};
    VK_CHECK(vkCreateFramebuffer(gpu->device, &framebuffer, NULL, &pass.framebuffer));
    GPU_OWN(gpu, FRAMEBUFFER, pass.framebuffer);
    return pass;
}

/* Each input has a buffer of its own. */
static VkPipelineVertexInputStateCreateInfo gather_inputs(Pool *pool, const Resources *resources, Draw *draw)
{
    LIST(VkVertexInputBindingDescription) buffers = {0};
    LIST(VkVertexInputAttributeDescription) attributes = {0};
    FOR_ARRAY (i, resources) {
        const Variable *input = &resources->items[i].variable;
        uint32_t index = buffers.count;
        if (input->role != ROLE_VERTEX_INPUT)
            continue;
        *LIST_ADD(pool, &draw->vertex_buffers) = resources->items[i].buffer;
        *LIST_ADD(pool, &buffers) =
            (VkVertexInputBindingDescription){index, (uint32_t)input->layout.stride, VK_VERTEX_INPUT_RATE_VERTEX};
        *LIST_ADD(pool, &attributes) =
            (VkVertexInputAttributeDescription){input->binding, index, input->format->vulkan, 0};
    }
    return (VkPipelineVertexInputStateCreateInfo){.sType = VK_STRUCTURE_TYPE_PIPELINE_VERTEX_INPUT_STATE_CREATE_INFO,
                                                  .vertexBindingDescriptionCount = buffers.count,
                                                  .pVertexBindingDescriptions = buffers.items,
                                                  .vertexAttributeDescriptionCount = attributes.count,
                                                  .pVertexAttributeDescriptions = attributes.items};
}

/* Adds the state that is the same for every draw. Front faces are clockwise, as in Direct3D. */
static void create_pipeline(Gpu *gpu, Draw *draw, VkGraphicsPipelineCreateInfo info)
{
    const VkRect2D *area = &draw->pass.renderArea;
    VkViewport viewport = {0, 0, (float)area->extent.width, (float)area->extent.height, 0, 1};
    VkPipelineColorBlendAttachmentState blends[MOST_ATTACHMENTS];
    for (int i = 0; i < MOST_ATTACHMENTS; i++)
        blends[i] = (VkPipelineColorBlendAttachmentState){.colorWriteMask = 0xf};
    info.pViewportState = &(VkPipelineViewportStateCreateInfo){
        VK_STRUCTURE_TYPE_PIPELINE_VIEWPORT_STATE_CREATE_INFO, NULL, 0, 1, &viewport, 1, area};
    info.pRasterizationState =
        &(VkPipelineRasterizationStateCreateInfo){.sType = VK_STRUCTURE_TYPE_PIPELINE_RASTERIZATION_STATE_CREATE_INFO,
                                                  .frontFace = VK_FRONT_FACE_CLOCKWISE,
                                                  .lineWidth = 1};
    info.pMultisampleState =
        &(VkPipelineMultisampleStateCreateInfo){.sType = VK_STRUCTURE_TYPE_PIPELINE_MULTISAMPLE_STATE_CREATE_INFO,
                                                .rasterizationSamples = VK_SAMPLE_COUNT_1_BIT};
    info.pDepthStencilState =
        &(VkPipelineDepthStencilStateCreateInfo){.sType = VK_STRUCTURE_TYPE_PIPELINE_DEPTH_STENCIL_STATE_CREATE_INFO,
                                                 .depthTestEnable = VK_TRUE,
                                                 .depthWriteEnable = VK_TRUE,
                                                 .depthCompareOp = VK_COMPARE_OP_LESS};
    info.pColorBlendState =
        &(VkPipelineColorBlendStateCreateInfo){.sType = VK_STRUCTURE_TYPE_PIPELINE_COLOR_BLEND_STATE_CREATE_INFO,
                                               .attachmentCount = draw->color_count,
                                               .pAttachments = blends};
    info.renderPass = draw->pass.renderPass;
    VK_CHECK(vkCreateGraphicsPipelines(gpu->device, VK_NULL_HANDLE, 1, &info, NULL, &draw->pipeline));
    GPU_OWN(gpu, PIPELINE, draw->pipeline);
}

Draw draw_create(Gpu *gpu, const Request *request, const Modules *modules, const Resources *resources,
                 const Bindings *bindings)
{
    Attachments attachments = gather_attachments(gpu->pool, request, resources);
    Draw draw = {.pass = create_pass(gpu, &attachments),
                 .color_count = attachments.color_count,
                 .vertices = request->draw[0],
                 .instances = request->draw[1]};
    VkShaderStageFlags first_mesh_stage =
        bindings->stages & VK_SHADER_STAGE_TASK_BIT_EXT ? VK_SHADER_STAGE_TASK_BIT_EXT : VK_SHADER_STAGE_MESH_BIT_EXT;
    VkPipelineShaderStageCreateInfo *stages = POOL_ARRAY(gpu->pool, VkPipelineShaderStageCreateInfo, modules->count);
    FOR_ARRAY (i, modules) {
        stages[i] = bindings_stage(gpu, bindings, &modules->items[i]);
        if (stages[i].stage & first_mesh_stage)
            draw.mesh_groups = modules->items[i].groups;
    }

    bool tessellates = bindings->stages & VK_SHADER_STAGE_TESSELLATION_CONTROL_BIT;
    VkPipelineVertexInputStateCreateInfo inputs = gather_inputs(gpu->pool, resources, &draw);
    VkPipelineInputAssemblyStateCreateInfo assembly = {
        .sType = VK_STRUCTURE_TYPE_PIPELINE_INPUT_ASSEMBLY_STATE_CREATE_INFO,
        .topology = tessellates ? VK_PRIMITIVE_TOPOLOGY_PATCH_LIST : find_topology(request->topology)};
    VkPipelineTessellationStateCreateInfo patches = {.sType = VK_STRUCTURE_TYPE_PIPELINE_TESSELLATION_STATE_CREATE_INFO,
                                                     .patchControlPoints = request->patch_size};
    create_pipeline(gpu, &draw,
                    (VkGraphicsPipelineCreateInfo){.sType = VK_STRUCTURE_TYPE_GRAPHICS_PIPELINE_CREATE_INFO,
                                                   .stageCount = modules->count,
                                                   .pStages = stages,
                                                   .pVertexInputState = &inputs,
                                                   .pInputAssemblyState = &assembly,
                                                   .pTessellationState = &patches,
                                                   .layout = bindings->layout});
    return draw;
}

void draw_record(const Gpu *gpu, const Draw *draw)
{
    vkCmdBeginRenderPass(gpu->commands, &draw->pass, VK_SUBPASS_CONTENTS_INLINE);
    vkCmdBindPipeline(gpu->commands, VK_PIPELINE_BIND_POINT_GRAPHICS, draw->pipeline);
    FOR_ARRAY (i, &draw->vertex_buffers)
        vkCmdBindVertexBuffers(gpu->commands, i, 1, &draw->vertex_buffers.items[i], &(VkDeviceSize){0});
    const uint32_t *groups = draw->mesh_groups;
    if (groups)
        DEVICE_FUNCTION(gpu, vkCmdDrawMeshTasksEXT)(gpu->commands, groups[0], groups[1], groups[2]);
    else
        vkCmdDraw(gpu->commands, draw->vertices, draw->instances, 0, 0);
    vkCmdEndRenderPass(gpu->commands);
}
