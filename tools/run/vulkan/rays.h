/* One launch of a ray tracing pipeline. Miss and callable shaders are numbered in the order of the modules. */
#ifndef HLSLC_RUN_VULKAN_RAYS_H
#define HLSLC_RUN_VULKAN_RAYS_H

#include "tools/run/vulkan/bindings.h"

typedef enum RayTable { TABLE_GENERATION, TABLE_MISS, TABLE_HIT, TABLE_CALLABLE, TABLE_COUNT } RayTable;

typedef struct Rays {
    VkPipeline pipeline;
    VkStridedDeviceAddressRegionKHR tables[TABLE_COUNT];
    const uint32_t *size;
} Rays;

Rays rays_create(Gpu *gpu, const Request *request, const Modules *modules, const Resources *resources,
                 const Bindings *bindings);
void rays_record(const Gpu *gpu, const Rays *rays);

#endif
