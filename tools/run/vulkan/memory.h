/* Buffers and images on the device, and the copies to and from them. Images stay in the general layout. */
#ifndef HLSLC_RUN_VULKAN_MEMORY_H
#define HLSLC_RUN_VULKAN_MEMORY_H

#include "tools/run/resources.h"
#include "tools/run/vulkan/gpu.h"

/* Makes a buffer that the host can reach through *mapped. */
VkBuffer memory_create_buffer(Gpu *gpu, size_t size, VkBufferUsageFlags usage, void **mapped);

VkDeviceAddress memory_address(const Gpu *gpu, VkBuffer buffer);

/* Makes the resource's Vulkan objects. */
void memory_create(Gpu *gpu, Resource *resource);

/* Each submits its own commands. Only what the shaders can write is read back. */
void memory_upload(const Gpu *gpu, const Resources *resources);
void memory_download(const Gpu *gpu, Resources *resources);

#endif
