/* Acceleration structures for rays to hit. */
#ifndef HLSLC_RUN_VULKAN_SCENE_H
#define HLSLC_RUN_VULKAN_SCENE_H

#include "tools/run/vulkan/gpu.h"

/* Builds one untransformed, opaque instance: of triangles, from nine floats each, or of boxes, from six. */
VkAccelerationStructureKHR scene_build(Gpu *gpu, const Values *shapes, bool are_boxes);

#endif
