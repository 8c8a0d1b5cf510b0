/* What all pipelines share: descriptor sets, push constants and specialization constants. */
#ifndef HLSLC_RUN_VULKAN_BINDINGS_H
#define HLSLC_RUN_VULKAN_BINDINGS_H

#include "tools/run/resources.h"
#include "tools/run/vulkan/gpu.h"

typedef struct Bindings {
    VkShaderStageFlags stages;
    VkPipelineLayout layout;
    LIST(VkDescriptorSet) sets;
    Values push_constants;
    VkSpecializationInfo specialization;
} Bindings;

Bindings bindings_create(Gpu *gpu, const Resources *resources, VkShaderStageFlags stages);

/* The result points into `bindings`. */
VkPipelineShaderStageCreateInfo bindings_stage(Gpu *gpu, const Bindings *bindings, const Module *module);

void bindings_record(const Gpu *gpu, const Bindings *bindings, VkPipelineBindPoint point);

#endif
