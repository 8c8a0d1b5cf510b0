#include "tools/run/vulkan/features.h"

#include <string.h>

#define WITH(member, TYPE) offsetof(Features, member), VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_##TYPE
#define PLAIN 0, VK_STRUCTURE_TYPE_MAX_ENUM

static const struct {
    const char *name;
    size_t offset;
    VkStructureType type;
} extensions[] = {
    {"VK_EXT_mesh_shader", WITH(mesh, MESH_SHADER_FEATURES_EXT)},
    {"VK_KHR_acceleration_structure", WITH(acceleration, ACCELERATION_STRUCTURE_FEATURES_KHR)},
    {"VK_KHR_ray_query", WITH(ray_query, RAY_QUERY_FEATURES_KHR)},
    {"VK_EXT_shader_atomic_float", WITH(atomic_float, SHADER_ATOMIC_FLOAT_FEATURES_EXT)},
    {"VK_EXT_shader_image_atomic_int64", WITH(image_int64, SHADER_IMAGE_ATOMIC_INT64_FEATURES_EXT)},
    {"VK_KHR_fragment_shader_barycentric", WITH(barycentric, FRAGMENT_SHADER_BARYCENTRIC_FEATURES_KHR)},
    {"VK_EXT_fragment_shader_interlock", WITH(interlock, FRAGMENT_SHADER_INTERLOCK_FEATURES_EXT)},
    {"VK_KHR_compute_shader_derivatives", WITH(derivatives, COMPUTE_SHADER_DERIVATIVES_FEATURES_NV)},
    {"VK_NV_compute_shader_derivatives", WITH(derivatives, COMPUTE_SHADER_DERIVATIVES_FEATURES_NV)},
    {"VK_KHR_shader_clock", WITH(clock, SHADER_CLOCK_FEATURES_KHR)},
    {"VK_KHR_deferred_host_operations", PLAIN},
    {"VK_KHR_shader_non_semantic_info", PLAIN},
    {"VK_EXT_shader_stencil_export", PLAIN},
    {"VK_EXT_shader_viewport_index_layer", PLAIN},
    {"VK_GOOGLE_decorate_string", PLAIN},
    {"VK_GOOGLE_hlsl_functionality1", PLAIN},
    {"VK_GOOGLE_user_type", PLAIN},
};

#define NEEDS(capability, group, feature)                                                                              \
    {                                                                                                                  \
        SpvCapability##capability, offsetof(Features, group.feature), #feature                                         \
    }

/* The capabilities that devices commonly lack. The validation layer checks the others. */
static const struct {
    SpvCapability capability;
    size_t offset;
    const char *feature;
} needs[] = {
    NEEDS(Geometry, core.features, geometryShader),
    NEEDS(Tessellation, core.features, tessellationShader),
    NEEDS(Float64, core.features, shaderFloat64),
    NEEDS(Int64, core.features, shaderInt64),
    NEEDS(Int16, core.features, shaderInt16),
    NEEDS(MinLod, core.features, shaderResourceMinLod),
    NEEDS(SparseResidency, core.features, shaderResourceResidency),
    NEEDS(StorageBuffer16BitAccess, vulkan11, storageBuffer16BitAccess),
    NEEDS(StorageInputOutput16, vulkan11, storageInputOutput16),
    NEEDS(Float16, vulkan12, shaderFloat16),
    NEEDS(Int8, vulkan12, shaderInt8),
    NEEDS(Int64Atomics, vulkan12, shaderBufferInt64Atomics),
    NEEDS(RuntimeDescriptorArray, vulkan12, runtimeDescriptorArray),
    NEEDS(ShaderNonUniform, vulkan12, descriptorIndexing),
    NEEDS(PhysicalStorageBufferAddresses, vulkan12, bufferDeviceAddress),
    NEEDS(MeshShadingEXT, mesh, meshShader),
    NEEDS(RayQueryKHR, ray_query, rayQuery),
    NEEDS(Int64ImageEXT, image_int64, shaderImageInt64Atomics),
    NEEDS(FragmentBarycentricKHR, barycentric, fragmentShaderBarycentric),
    NEEDS(FragmentShaderPixelInterlockEXT, interlock, fragmentShaderPixelInterlock),
    NEEDS(ComputeDerivativeGroupQuadsNV, derivatives, computeDerivativeGroupQuads),
    NEEDS(ComputeDerivativeGroupLinearNV, derivatives, computeDerivativeGroupLinear),
    NEEDS(ShaderClockKHR, clock, shaderSubgroupClock),
};

/* Two extensions may share a struct, which is chained once. */
static void chain(Features *features, size_t offset, VkStructureType type)
{
    VkBaseOutStructure link = {type, features->core.pNext};
    if (!memcmp((char *)features + offset, &type, sizeof type))
        return;
    features->core.pNext = memcpy((char *)features + offset, &link, sizeof link);
}

Features *features_query(const Gpu *gpu)
{
    Features *features = POOL_ARRAY(gpu->pool, Features, 1);
    features->core.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_FEATURES_2;
    chain(features, WITH(vulkan11, VULKAN_1_1_FEATURES));
    chain(features, WITH(vulkan12, VULKAN_1_2_FEATURES));
    if (gpu->properties.apiVersion >= VK_API_VERSION_1_3)
        chain(features, WITH(vulkan13, VULKAN_1_3_FEATURES));

    LIST(VkExtensionProperties) offered = {0};
    VK_CHECK(vkEnumerateDeviceExtensionProperties(gpu->physical, NULL, &offered.count, NULL));
    offered.items = POOL_ARRAY(gpu->pool, VkExtensionProperties, offered.count);
    VK_CHECK(vkEnumerateDeviceExtensionProperties(gpu->physical, NULL, &offered.count, offered.items));
    FOR_ARRAY (i, &offered) {
        for (size_t k = 0; k < COUNT(extensions); k++) {
            if (strcmp(offered.items[i].extensionName, extensions[k].name) != 0)
                continue;
            *LIST_ADD(gpu->pool, &features->extensions) = extensions[k].name;
            if (extensions[k].offset)
                chain(features, extensions[k].offset, extensions[k].type);
        }
    }
    vkGetPhysicalDeviceFeatures2(gpu->physical, &features->core);
    /* This one depends on an extension that is not turned on. */
    features->mesh.primitiveFragmentShadingRateMeshShader = VK_FALSE;
    return features;
}

void features_require(const Gpu *gpu, const Features *features, const Module *module)
{
    FOR_ARRAY (i, &module->capabilities) {
        for (size_t k = 0; k < COUNT(needs); k++) {
            const VkBool32 *present = (const void *)((const char *)features + needs[k].offset);
            if (needs[k].capability == module->capabilities.items[i] && !*present)
                stop(STATUS_UNSUPPORTED, "%s lacks the feature %s, which '%s' needs", gpu->properties.deviceName,
                     needs[k].feature, module->path);
        }
    }
}
