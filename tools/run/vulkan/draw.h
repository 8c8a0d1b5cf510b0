/* One off-screen draw: no culling, no blending, and a "less" depth test when there is a depth buffer. */
#ifndef HLSLC_RUN_VULKAN_DRAW_H
#define HLSLC_RUN_VULKAN_DRAW_H

#include "tools/run/vulkan/bindings.h"

typedef struct Draw {
    VkRenderPassBeginInfo pass;
    uint32_t color_count;
    VkPipeline pipeline;
    LIST(VkBuffer) vertex_buffers;
    uint32_t vertices, instances;
    const uint32_t *mesh_groups; /* NULL without a mesh shader */
} Draw;

Draw draw_create(Gpu *gpu, const Request *request, const Modules *modules, const Resources *resources,
                 const Bindings *bindings);
void draw_record(const Gpu *gpu, const Draw *draw);

#endif
