#include "tools/run/vulkan/bindings.h"

#include <string.h>

static bool starts_binding(const Resource *resource)
{
    return resource->variable.role == ROLE_DESCRIPTOR && !resource->element;
}

static VkDescriptorSetLayout create_set_layout(Gpu *gpu, const Resources *resources, uint32_t set,
                                               VkShaderStageFlags stages)
{
    LIST(VkDescriptorSetLayoutBinding) bindings = {0};
    FOR_ARRAY (i, resources) {
        const Variable *variable = &resources->items[i].variable;
        if (!starts_binding(&resources->items[i]) || variable->set != set)
            continue;
        bool is_attachment = variable->descriptor == VK_DESCRIPTOR_TYPE_INPUT_ATTACHMENT;
        *LIST_ADD(gpu->pool, &bindings) =
            (VkDescriptorSetLayoutBinding){variable->binding, variable->descriptor, variable->count,
                                           is_attachment ? VK_SHADER_STAGE_FRAGMENT_BIT : stages, NULL};
    }
    VkDescriptorSetLayoutCreateInfo info = {.sType = VK_STRUCTURE_TYPE_DESCRIPTOR_SET_LAYOUT_CREATE_INFO,
                                            .bindingCount = bindings.count,
                                            .pBindings = bindings.items};
    VkDescriptorSetLayout layout = VK_NULL_HANDLE;
    VK_CHECK(vkCreateDescriptorSetLayout(gpu->device, &info, NULL, &layout));
    GPU_OWN(gpu, DESCRIPTOR_SET_LAYOUT, layout);
    return layout;
}

/* Vulkan reads only the description that fits the descriptor's type. */
static void write_descriptor(const Gpu *gpu, const Resource *resource, VkDescriptorSet set)
{
    VkDescriptorImageInfo image = {resource->sampler_handle, resource->image_view, VK_IMAGE_LAYOUT_GENERAL};
    VkDescriptorBufferInfo buffer = {resource->buffer, 0, VK_WHOLE_SIZE};
    VkWriteDescriptorSetAccelerationStructureKHR scene = {
        VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET_ACCELERATION_STRUCTURE_KHR, NULL, 1, &resource->scene};
    VkWriteDescriptorSet write = {.sType = VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET,
                                  .pNext = resource->scene ? &scene : NULL,
                                  .dstSet = set,
                                  .dstBinding = resource->variable.binding,
                                  .dstArrayElement = resource->element,
                                  .descriptorCount = 1,
                                  .descriptorType = resource->variable.descriptor,
                                  .pImageInfo = &image,
                                  .pBufferInfo = &buffer,
                                  .pTexelBufferView = &resource->buffer_view};
    vkUpdateDescriptorSets(gpu->device, 1, &write, 0, NULL);
}

static void create_sets(Gpu *gpu, const Resources *resources, const VkDescriptorSetLayout *layouts, Bindings *bindings)
{
    LIST(VkDescriptorPoolSize) sizes = {0};
    FOR_ARRAY (i, resources) {
        const Variable *variable = &resources->items[i].variable;
        if (starts_binding(&resources->items[i]))
            *LIST_ADD(gpu->pool, &sizes) = (VkDescriptorPoolSize){variable->descriptor, variable->count};
    }
    VkDescriptorPoolCreateInfo pool = {.sType = VK_STRUCTURE_TYPE_DESCRIPTOR_POOL_CREATE_INFO,
                                       .maxSets = bindings->sets.count,
                                       .poolSizeCount = sizes.count,
                                       .pPoolSizes = sizes.items};
    VkDescriptorSetAllocateInfo sets = {.sType = VK_STRUCTURE_TYPE_DESCRIPTOR_SET_ALLOCATE_INFO,
                                        .descriptorSetCount = bindings->sets.count,
                                        .pSetLayouts = layouts};
    VK_CHECK(vkCreateDescriptorPool(gpu->device, &pool, NULL, &sets.descriptorPool));
    GPU_OWN(gpu, DESCRIPTOR_POOL, sets.descriptorPool);
    bindings->sets.items = POOL_ARRAY(gpu->pool, VkDescriptorSet, bindings->sets.count);
    VK_CHECK(vkAllocateDescriptorSets(gpu->device, &sets, bindings->sets.items));
    FOR_ARRAY (i, resources) {
        const Resource *resource = &resources->items[i];
        if (resource->variable.role == ROLE_DESCRIPTOR)
            write_descriptor(gpu, resource, bindings->sets.items[resource->variable.set]);
    }
}

static VkSpecializationInfo gather_specialization(Pool *pool, const Resources *resources)
{
    LIST(VkSpecializationMapEntry) entries = {0};
    LIST(uint64_t) data = {0};
    FOR_ARRAY (i, resources) {
        const Resource *constant = &resources->items[i];
        size_t size = constant->values.size;
        if (constant->variable.role != ROLE_SPEC_CONSTANT || !size)
            continue;
        if (size != constant->variable.layout.fixed_size || size > sizeof(uint64_t))
            FAIL("'%s' takes one value of %zu bytes", constant->variable.name, constant->variable.layout.fixed_size);
        *LIST_ADD(pool, &entries) =
            (VkSpecializationMapEntry){constant->variable.binding, data.count * (uint32_t)sizeof(uint64_t), size};
        memcpy(LIST_ADD(pool, &data), constant->values.bytes, size);
    }
    return (VkSpecializationInfo){entries.count, entries.items, data.count * sizeof(uint64_t), data.items};
}

Bindings bindings_create(Gpu *gpu, const Resources *resources, VkShaderStageFlags stages)
{
    Bindings bindings = {.stages = stages, .specialization = gather_specialization(gpu->pool, resources)};
    FOR_ARRAY (i, resources) {
        const Resource *resource = &resources->items[i];
        if (resource->variable.role == ROLE_PUSH_CONSTANTS)
            bindings.push_constants = resource->values;
        if (starts_binding(resource))
            bindings.sets.count = LARGER(bindings.sets.count, resource->variable.set + 1);
    }

    VkDescriptorSetLayout *layouts = POOL_ARRAY(gpu->pool, VkDescriptorSetLayout, bindings.sets.count);
    FOR_ARRAY (set, &bindings.sets)
        layouts[set] = create_set_layout(gpu, resources, set, stages);
    if (bindings.sets.count)
        create_sets(gpu, resources, layouts, &bindings);
    VkPushConstantRange range = {stages, 0, (uint32_t)bindings.push_constants.size};
    VkPipelineLayoutCreateInfo info = {.sType = VK_STRUCTURE_TYPE_PIPELINE_LAYOUT_CREATE_INFO,
                                       .setLayoutCount = bindings.sets.count,
                                       .pSetLayouts = layouts,
                                       .pushConstantRangeCount = range.size != 0,
                                       .pPushConstantRanges = &range};
    VK_CHECK(vkCreatePipelineLayout(gpu->device, &info, NULL, &bindings.layout));
    GPU_OWN(gpu, PIPELINE_LAYOUT, bindings.layout);
    return bindings;
}

VkPipelineShaderStageCreateInfo bindings_stage(Gpu *gpu, const Bindings *bindings, const Module *module)
{
    VkShaderModuleCreateInfo code = {.sType = VK_STRUCTURE_TYPE_SHADER_MODULE_CREATE_INFO,
                                     .codeSize = module->word_count * sizeof(uint32_t),
                                     .pCode = module->words};
    VkPipelineShaderStageCreateInfo stage = {.sType = VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_CREATE_INFO,
                                             .stage = module->stage,
                                             .pName = module->entry,
                                             .pSpecializationInfo = &bindings->specialization};
    VK_CHECK(vkCreateShaderModule(gpu->device, &code, NULL, &stage.module));
    GPU_OWN(gpu, SHADER_MODULE, stage.module);
    return stage;
}

void bindings_record(const Gpu *gpu, const Bindings *bindings, VkPipelineBindPoint point)
{
    if (bindings->sets.count)
        vkCmdBindDescriptorSets(gpu->commands, point, bindings->layout, 0, bindings->sets.count, bindings->sets.items,
                                0, NULL);
    if (bindings->push_constants.size)
        vkCmdPushConstants(gpu->commands, bindings->layout, bindings->stages, 0,
                           (uint32_t)bindings->push_constants.size, bindings->push_constants.bytes);
}
