/* Acceleration structures for ray queries. */
#ifndef HLSLC_RUN_VULKAN_SCENE_H
#define HLSLC_RUN_VULKAN_SCENE_H

#include "tools/run/vulkan/gpu.h"

/* Builds one untransformed instance of opaque triangles, from nine floats for each. */
VkAccelerationStructureKHR scene_build(Gpu *gpu, const Values *triangles);

#endif
