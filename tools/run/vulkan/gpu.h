/* A Vulkan device with one queue and one command buffer, which owns every object made on it. */
#ifndef HLSLC_RUN_VULKAN_GPU_H
#define HLSLC_RUN_VULKAN_GPU_H

#include "tools/run/shaders.h"

/* Handles are pointers on 64-bit hosts and integers elsewhere; the cast takes both. */
#define GPU_OWN(gpu, TYPE, handle) gpu_own((gpu), VK_OBJECT_TYPE_##TYPE, (uint64_t)(handle))

#define VK_CHECK(call) gpu_check((call), #call)

#define DEVICE_FUNCTION(gpu, name) ((PFN_##name)vkGetDeviceProcAddr((gpu)->device, #name))

typedef struct OwnedObject {
    VkObjectType type;
    uint64_t handle;
} OwnedObject;

typedef struct Gpu {
    Pool *pool;
    VkInstance instance;
    VkDebugUtilsMessengerEXT messenger;
    VkPhysicalDevice physical;
    VkPhysicalDeviceProperties properties;
    VkPhysicalDeviceVulkan11Properties vulkan11;
    VkPhysicalDeviceVulkan12Properties vulkan12;
    VkPhysicalDeviceMeshShaderPropertiesEXT mesh;         /* zero unless a module needs the extension */
    VkPhysicalDeviceRayTracingPipelinePropertiesKHR rays; /* the same */
    VkDevice device;
    uint32_t queue_family;
    VkQueue queue;
    VkCommandBuffer commands;
    bool has_addresses, has_timestamps;
    LIST(OwnedObject) objects;
} Gpu;

void gpu_list_devices(Pool *pool);

/* Exits with STATUS_UNSUPPORTED when the device lacks something that a module needs. */
Gpu gpu_open(Pool *pool, const Request *request, const Modules *modules);
void gpu_close(Gpu *gpu);

/* Fills one struct of properties. */
void gpu_query_properties(const Gpu *gpu, void *properties, VkStructureType type);

void gpu_check(VkResult result, const char *call);
void gpu_own(Gpu *gpu, VkObjectType type, uint64_t handle);

void gpu_begin(const Gpu *gpu);

/* Makes everything recorded so far finish, and be visible, before anything later. */
void gpu_barrier(const Gpu *gpu);

/* Runs what was recorded since gpu_begin, and waits for it. */
void gpu_finish(const Gpu *gpu);

#endif
