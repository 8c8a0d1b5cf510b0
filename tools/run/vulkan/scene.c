#include "tools/run/vulkan/scene.h"

#include "tools/run/vulkan/memory.h"

#include <string.h>

/* No device asks more of scratch memory. */
enum { SCRATCH_ALIGNMENT = 256 };

static VkDeviceAddress addressed_buffer(Gpu *gpu, const void *bytes, size_t size, VkBufferUsageFlags usage)
{
    void *mapped = NULL;
    VkBuffer buffer = memory_create_buffer(gpu, size, usage | VK_BUFFER_USAGE_SHADER_DEVICE_ADDRESS_BIT, &mapped);
    if (bytes)
        memcpy(mapped, bytes, size);
    return memory_address(gpu, buffer);
}

static VkDeviceAddress build_input(Gpu *gpu, const void *bytes, size_t size)
{
    return addressed_buffer(gpu, bytes, size, VK_BUFFER_USAGE_ACCELERATION_STRUCTURE_BUILD_INPUT_READ_ONLY_BIT_KHR);
}

static VkAccelerationStructureKHR build_level(Gpu *gpu, VkAccelerationStructureTypeKHR level,
                                              const VkAccelerationStructureGeometryKHR *geometry, uint32_t count)
{
    VkAccelerationStructureBuildGeometryInfoKHR build = {
        .sType = VK_STRUCTURE_TYPE_ACCELERATION_STRUCTURE_BUILD_GEOMETRY_INFO_KHR,
        .type = level,
        .geometryCount = 1,
        .pGeometries = geometry};
    VkAccelerationStructureBuildSizesInfoKHR sizes = {
        .sType = VK_STRUCTURE_TYPE_ACCELERATION_STRUCTURE_BUILD_SIZES_INFO_KHR};
    PFN_vkGetAccelerationStructureBuildSizesKHR measure = DEVICE_FUNCTION(gpu, vkGetAccelerationStructureBuildSizesKHR);
    measure(gpu->device, VK_ACCELERATION_STRUCTURE_BUILD_TYPE_DEVICE_KHR, &build, &count, &sizes);

    void *mapped = NULL;
    VkAccelerationStructureCreateInfoKHR info = {.sType = VK_STRUCTURE_TYPE_ACCELERATION_STRUCTURE_CREATE_INFO_KHR,
                                                 .size = sizes.accelerationStructureSize,
                                                 .type = level};
    info.buffer = memory_create_buffer(
        gpu, info.size,
        VK_BUFFER_USAGE_ACCELERATION_STRUCTURE_STORAGE_BIT_KHR | VK_BUFFER_USAGE_SHADER_DEVICE_ADDRESS_BIT, &mapped);
    PFN_vkCreateAccelerationStructureKHR create = DEVICE_FUNCTION(gpu, vkCreateAccelerationStructureKHR);
    VK_CHECK(create(gpu->device, &info, NULL, &build.dstAccelerationStructure));
    GPU_OWN(gpu, ACCELERATION_STRUCTURE_KHR, build.dstAccelerationStructure);

    VkDeviceAddress scratch =
        addressed_buffer(gpu, NULL, sizes.buildScratchSize + SCRATCH_ALIGNMENT, VK_BUFFER_USAGE_STORAGE_BUFFER_BIT);
    build.scratchData.deviceAddress = (scratch + SCRATCH_ALIGNMENT - 1) / SCRATCH_ALIGNMENT * SCRATCH_ALIGNMENT;
    const VkAccelerationStructureBuildRangeInfoKHR range = {.primitiveCount = count}, *ranges = &range;
    gpu_begin(gpu);
    DEVICE_FUNCTION(gpu, vkCmdBuildAccelerationStructuresKHR)(gpu->commands, 1, &build, &ranges);
    gpu_finish(gpu);
    return build.dstAccelerationStructure;
}

static VkAccelerationStructureKHR build_shapes(Gpu *gpu, const Values *shapes, bool are_boxes)
{
    VkDeviceOrHostAddressConstKHR data = {build_input(gpu, shapes->bytes, shapes->size)};
    uint32_t points = (uint32_t)(shapes->size / sizeof(float[3]));
    VkAccelerationStructureGeometryKHR geometry = {.sType = VK_STRUCTURE_TYPE_ACCELERATION_STRUCTURE_GEOMETRY_KHR,
                                                   .flags = VK_GEOMETRY_OPAQUE_BIT_KHR |
                                                            VK_GEOMETRY_NO_DUPLICATE_ANY_HIT_INVOCATION_BIT_KHR};
    if (are_boxes) {
        geometry.geometryType = VK_GEOMETRY_TYPE_AABBS_KHR;
        geometry.geometry.aabbs = (VkAccelerationStructureGeometryAabbsDataKHR){
            VK_STRUCTURE_TYPE_ACCELERATION_STRUCTURE_GEOMETRY_AABBS_DATA_KHR, NULL, data, sizeof(VkAabbPositionsKHR)};
    } else {
        geometry.geometryType = VK_GEOMETRY_TYPE_TRIANGLES_KHR;
        geometry.geometry.triangles = (VkAccelerationStructureGeometryTrianglesDataKHR){
            .sType = VK_STRUCTURE_TYPE_ACCELERATION_STRUCTURE_GEOMETRY_TRIANGLES_DATA_KHR,
            .vertexFormat = VK_FORMAT_R32G32B32_SFLOAT,
            .vertexData = data,
            .vertexStride = sizeof(float[3]),
            .maxVertex = points - 1,
            .indexType = VK_INDEX_TYPE_NONE_KHR};
    }
    return build_level(gpu, VK_ACCELERATION_STRUCTURE_TYPE_BOTTOM_LEVEL_KHR, &geometry, points / (are_boxes ? 2 : 3));
}

VkAccelerationStructureKHR scene_build(Gpu *gpu, const Values *shapes, bool are_boxes)
{
    PFN_vkGetAccelerationStructureDeviceAddressKHR locate =
        DEVICE_FUNCTION(gpu, vkGetAccelerationStructureDeviceAddressKHR);
    if (!locate || !gpu->has_addresses)
        stop(STATUS_UNSUPPORTED, "%s lacks the feature accelerationStructure", gpu->properties.deviceName);
    VkAccelerationStructureDeviceAddressInfoKHR bottom = {
        .sType = VK_STRUCTURE_TYPE_ACCELERATION_STRUCTURE_DEVICE_ADDRESS_INFO_KHR,
        .accelerationStructure = build_shapes(gpu, shapes, are_boxes)};

    VkAccelerationStructureInstanceKHR instance = {.transform = {{{1, 0, 0, 0}, {0, 1, 0, 0}, {0, 0, 1, 0}}},
                                                   .mask = 0xff,
                                                   .accelerationStructureReference = locate(gpu->device, &bottom)};
    VkAccelerationStructureGeometryKHR geometry = {.sType = VK_STRUCTURE_TYPE_ACCELERATION_STRUCTURE_GEOMETRY_KHR,
                                                   .geometryType = VK_GEOMETRY_TYPE_INSTANCES_KHR};
    geometry.geometry.instances = (VkAccelerationStructureGeometryInstancesDataKHR){
        .sType = VK_STRUCTURE_TYPE_ACCELERATION_STRUCTURE_GEOMETRY_INSTANCES_DATA_KHR,
        .data = {build_input(gpu, &instance, sizeof instance)}};
    return build_level(gpu, VK_ACCELERATION_STRUCTURE_TYPE_TOP_LEVEL_KHR, &geometry, 1);
}
