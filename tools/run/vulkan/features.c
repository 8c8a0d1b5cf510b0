#include "tools/run/vulkan/features.h"

#include <string.h>

/* Each struct of features is this header and then booleans. The largest is Vulkan 1.0's. */
typedef union FeatureStruct {
    VkBaseOutStructure header;
    VkPhysicalDeviceFeatures2 core;
    VkPhysicalDeviceVulkan12Features vulkan12;
    VkPhysicalDeviceMeshShaderFeaturesEXT mesh;
} FeatureStruct;

typedef struct Chooser {
    Gpu *gpu;
    LIST(VkExtensionProperties) offered;
    Strings extensions;
    FeatureStruct *chain;
} Chooser;

#define TYPE(name) VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_##name

/* The structs that features.def names, by their Vulkan types. */
enum {
    STRUCT_Features2 = TYPE(FEATURES_2),
    STRUCT_Vulkan11Features = TYPE(VULKAN_1_1_FEATURES),
    STRUCT_Vulkan12Features = TYPE(VULKAN_1_2_FEATURES),
    STRUCT_Vulkan13Features = TYPE(VULKAN_1_3_FEATURES),
    STRUCT_Vulkan12Properties = TYPE(VULKAN_1_2_PROPERTIES),
    STRUCT_ComputeShaderDerivativesFeaturesNV = TYPE(COMPUTE_SHADER_DERIVATIVES_FEATURES_NV),
    STRUCT_FragmentShaderBarycentricFeaturesKHR = TYPE(FRAGMENT_SHADER_BARYCENTRIC_FEATURES_KHR),
    STRUCT_FragmentShaderInterlockFeaturesEXT = TYPE(FRAGMENT_SHADER_INTERLOCK_FEATURES_EXT),
    STRUCT_FragmentShadingRateFeaturesKHR = TYPE(FRAGMENT_SHADING_RATE_FEATURES_KHR),
    STRUCT_MeshShaderFeaturesEXT = TYPE(MESH_SHADER_FEATURES_EXT),
    STRUCT_RayQueryFeaturesKHR = TYPE(RAY_QUERY_FEATURES_KHR),
    STRUCT_RayTracingPipelineFeaturesKHR = TYPE(RAY_TRACING_PIPELINE_FEATURES_KHR),
    STRUCT_ShaderAtomicFloat2FeaturesEXT = TYPE(SHADER_ATOMIC_FLOAT_2_FEATURES_EXT),
    STRUCT_ShaderAtomicFloatFeaturesEXT = TYPE(SHADER_ATOMIC_FLOAT_FEATURES_EXT),
    STRUCT_ShaderClockFeaturesKHR = TYPE(SHADER_CLOCK_FEATURES_KHR),
    STRUCT_ShaderImageAtomicInt64FeaturesEXT = TYPE(SHADER_IMAGE_ATOMIC_INT64_FEATURES_EXT),
    STRUCT_TransformFeedbackFeaturesEXT = TYPE(TRANSFORM_FEEDBACK_FEATURES_EXT),
};

/* The struct of each extension that has features. Those with a number are newer than Debian 12's Vulkan headers. */
static const struct {
    const char *extension;
    uint32_t type;
} feature_structs[] = {
    {"VK_AMD_shader_early_and_late_fragment_tests", TYPE(SHADER_EARLY_AND_LATE_FRAGMENT_TESTS_FEATURES_AMD)},
    {"VK_EXT_fragment_shader_interlock", STRUCT_FragmentShaderInterlockFeaturesEXT},
    {"VK_EXT_mesh_shader", STRUCT_MeshShaderFeaturesEXT},
    {"VK_EXT_shader_atomic_float", STRUCT_ShaderAtomicFloatFeaturesEXT},
    {"VK_EXT_shader_atomic_float2", STRUCT_ShaderAtomicFloat2FeaturesEXT},
    {"VK_EXT_shader_image_atomic_int64", STRUCT_ShaderImageAtomicInt64FeaturesEXT},
    {"VK_EXT_transform_feedback", STRUCT_TransformFeedbackFeaturesEXT},
    {"VK_KHR_acceleration_structure", TYPE(ACCELERATION_STRUCTURE_FEATURES_KHR)},
    {"VK_KHR_compute_shader_derivatives", STRUCT_ComputeShaderDerivativesFeaturesNV},
    {"VK_KHR_cooperative_matrix", 1000506000},
    {"VK_KHR_fragment_shader_barycentric", STRUCT_FragmentShaderBarycentricFeaturesKHR},
    {"VK_KHR_fragment_shading_rate", STRUCT_FragmentShadingRateFeaturesKHR},
    {"VK_KHR_ray_query", STRUCT_RayQueryFeaturesKHR},
    {"VK_KHR_ray_tracing_pipeline", STRUCT_RayTracingPipelineFeaturesKHR},
    {"VK_KHR_shader_clock", STRUCT_ShaderClockFeaturesKHR},
    {"VK_KHR_shader_expect_assume", 1000544000},
    {"VK_KHR_shader_float_controls2", 1000528000},
    {"VK_KHR_shader_maximal_reconvergence", 1000434000},
    {"VK_KHR_shader_quad_control", 1000235000},
    {"VK_KHR_shader_relaxed_extended_instruction", 1000558000},
    {"VK_KHR_shader_subgroup_rotate", 1000416000},
    {"VK_KHR_shader_subgroup_uniform_control_flow", TYPE(SHADER_SUBGROUP_UNIFORM_CONTROL_FLOW_FEATURES_KHR)},
    {"VK_KHR_workgroup_memory_explicit_layout", TYPE(WORKGROUP_MEMORY_EXPLICIT_LAYOUT_FEATURES_KHR)},
    {"VK_NV_compute_shader_derivatives", STRUCT_ComputeShaderDerivativesFeaturesNV},
};

/* A row is for an extension when it has `spirv`, and otherwise for a capability. */
typedef struct Need {
    const char *spirv, *vulkan;
    bool optional;
    SpvCapability capability;
    uint32_t type;
    size_t offset;
    VkSubgroupFeatureFlags operations;
    const char *name;
} Need;

static const Need needs[] = {
#define EXTENSION(declared, needed) {.spirv = "SPV_" #declared, .vulkan = "VK_" #needed},
#define CORE(declared) {.spirv = "SPV_" #declared},
#define HINT(declared, needed) {.spirv = "SPV_" #declared, .vulkan = "VK_" #needed, .optional = true},
#define FEATURE(declared, Struct, member)                                                                              \
    {.capability = SpvCapability##declared,                                                                            \
     .type = STRUCT_##Struct,                                                                                          \
     .offset = offsetof(VkPhysicalDevice##Struct, member),                                                             \
     .name = #member},
#define WAVE(declared, CLASS)                                                                                          \
    {.capability = SpvCapability##declared, .operations = VK_SUBGROUP_FEATURE_##CLASS##_BIT, .name = #declared},
#include "tools/run/vulkan/features.def"
};

static FeatureStruct *find_struct(const Chooser *chooser, uint32_t type)
{
    FeatureStruct *found = chooser->chain;
    while (found && found->header.sType != (VkStructureType)type)
        found = (FeatureStruct *)found->header.pNext;
    return found;
}

/* Two extensions may share a struct, which is chained once. */
static void add_struct(Chooser *chooser, uint32_t type)
{
    if (find_struct(chooser, type))
        return;
    FeatureStruct *added = POOL_ARRAY(chooser->gpu->pool, FeatureStruct, 1);
    added->header = (VkBaseOutStructure){(VkStructureType)type, chooser->chain->header.pNext};
    chooser->chain->header.pNext = &added->header;
}

static bool enable_extension(Chooser *chooser, const char *name)
{
    bool offered = false;
    FOR_ARRAY (i, &chooser->offered)
        offered |= !strcmp(chooser->offered.items[i].extensionName, name);
    if (!offered || strings_contain(&chooser->extensions, name))
        return offered;
    *LIST_ADD(chooser->gpu->pool, &chooser->extensions) = name;
    for (size_t i = 0; i < COUNT(feature_structs); i++) {
        if (!strcmp(feature_structs[i].extension, name))
            add_struct(chooser, feature_structs[i].type);
    }
    return true;
}

static _Noreturn void lacks(const Gpu *gpu, const Module *module, const char *kind, const char *name)
{
    stop(STATUS_UNSUPPORTED, "%s lacks %s %s, which '%s' needs", gpu->properties.deviceName, kind, name, module->path);
}

static void enable_declared(Chooser *chooser, const Module *module, const char *declared)
{
    bool known = false;
    for (const Need *need = needs; need < needs + COUNT(needs); need++) {
        if (!need->spirv || strcmp(need->spirv, declared) != 0)
            continue;
        known = true;
        if (!need->vulkan || enable_extension(chooser, need->vulkan) || need->optional)
            continue;
        /* The two extensions for derivatives in compute shaders differ only in name. */
        if (!ends_with(declared, "_compute_shader_derivatives") ||
            !(enable_extension(chooser, "VK_KHR_compute_shader_derivatives") ||
              enable_extension(chooser, "VK_NV_compute_shader_derivatives")))
            lacks(chooser->gpu, module, "the extension", need->vulkan);
    }
    if (!known)
        stop(STATUS_UNSUPPORTED, "cannot turn on %s, which '%s' declares", declared, module->path);
}

static void enable_extensions(Chooser *chooser, const Module *module)
{
    FOR_ARRAY (i, &module->extensions)
        enable_declared(chooser, module, module->extensions.items[i]);
    /* These capabilities are part of SPIR-V itself, but not of Vulkan. */
    if (module_declares(module, SpvCapabilityGeometryStreams) ||
        module_declares(module, SpvCapabilityTransformFeedback))
        enable_extension(chooser, "VK_EXT_transform_feedback");
    if (module_declares(module, SpvCapabilityShaderViewportIndexLayerEXT))
        enable_extension(chooser, "VK_EXT_shader_viewport_index_layer");
    /* No capability tells of an exchange of floats. */
    enable_extension(chooser, "VK_EXT_shader_atomic_float");
}

static bool is_met(const Chooser *chooser, const Module *module, const Need *need)
{
    const Gpu *gpu = chooser->gpu;
    if (need->operations)
        return gpu->vulkan11.subgroupSupportedOperations & need->operations &&
               gpu->vulkan11.subgroupSupportedStages & module->stage;
    const void *holder =
        need->type == STRUCT_Vulkan12Properties ? (const void *)&gpu->vulkan12 : find_struct(chooser, need->type);
    return holder && *(const VkBool32 *)(const void *)((const char *)holder + need->offset);
}

static void check_module(const Chooser *chooser, const Module *module)
{
    const Gpu *gpu = chooser->gpu;
    for (const Need *need = needs; need < needs + COUNT(needs); need++) {
        if (need->spirv || !module_declares(module, need->capability) || is_met(chooser, module, need))
            continue;
        const char *dot = strchr(need->name, '.');
        lacks(gpu, module, "the feature", dot ? dot + 1 : need->name);
    }
    if (module->needs_vulkan13 && gpu->properties.apiVersion < VK_API_VERSION_1_3)
        lacks(gpu, module, "Vulkan", "1.3");
    const FeatureStruct *mesh = find_struct(chooser, STRUCT_MeshShaderFeaturesEXT);
    if (module->stage == VK_SHADER_STAGE_TASK_BIT_EXT && !(mesh && mesh->mesh.taskShader))
        lacks(gpu, module, "the feature", "taskShader");
}

Features features_choose(Gpu *gpu, const Modules *modules)
{
    Chooser chooser = {.gpu = gpu, .chain = POOL_ARRAY(gpu->pool, FeatureStruct, 1)};
    chooser.chain->header.sType = TYPE(FEATURES_2);
    add_struct(&chooser, STRUCT_Vulkan11Features);
    add_struct(&chooser, STRUCT_Vulkan12Features);
    if (gpu->properties.apiVersion >= VK_API_VERSION_1_3)
        add_struct(&chooser, STRUCT_Vulkan13Features);

    VK_CHECK(vkEnumerateDeviceExtensionProperties(gpu->physical, NULL, &chooser.offered.count, NULL));
    chooser.offered.items = POOL_ARRAY(gpu->pool, VkExtensionProperties, chooser.offered.count);
    VK_CHECK(vkEnumerateDeviceExtensionProperties(gpu->physical, NULL, &chooser.offered.count, chooser.offered.items));
    FOR_ARRAY (i, modules)
        enable_extensions(&chooser, &modules->items[i]);
    vkGetPhysicalDeviceFeatures2(gpu->physical, &chooser.chain->core);
    FOR_ARRAY (i, modules)
        check_module(&chooser, &modules->items[i]);

    FeatureStruct *mesh = find_struct(&chooser, STRUCT_MeshShaderFeaturesEXT);
    if (mesh && !find_struct(&chooser, STRUCT_FragmentShadingRateFeaturesKHR))
        mesh->mesh.primitiveFragmentShadingRateMeshShader = VK_FALSE;
    gpu->has_addresses = find_struct(&chooser, STRUCT_Vulkan12Features)->vulkan12.bufferDeviceAddress;
    if (strings_contain(&chooser.extensions, "VK_KHR_ray_tracing_pipeline"))
        gpu_query_properties(gpu, &gpu->rays, TYPE(RAY_TRACING_PIPELINE_PROPERTIES_KHR));
    if (mesh)
        gpu_query_properties(gpu, &gpu->mesh, TYPE(MESH_SHADER_PROPERTIES_EXT));
    return (Features){&chooser.chain->core, chooser.extensions};
}
