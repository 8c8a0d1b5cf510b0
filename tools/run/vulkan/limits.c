#include "tools/run/vulkan/limits.h"

#include <inttypes.h>

#define AT_MOST(gpu, holder, limit, needed) at_most((gpu), #limit, (holder).limit, (needed))
#define LIMIT(gpu, limit, needed) AT_MOST(gpu, (gpu)->properties.limits, limit, needed)

/* VkCooperativeMatrixPropertiesKHR, which is newer than Debian 12's Vulkan headers. */
typedef struct MatrixProduct {
    VkStructureType type;
    void *next;
    uint32_t m, n, k;
    uint32_t a, b, c, result; /* positions in component_types */
    uint32_t saturates, scope;
} MatrixProduct;

enum { STRUCTURE_TYPE_MATRIX_PRODUCT = 1000506001 };

typedef VkResult(VKAPI_PTR *ListMatrixProducts)(VkPhysicalDevice device, uint32_t *count, MatrixProduct *products);

/* In the order of VkComponentTypeKHR. */
static const Scalar component_types[] = {SCALAR_HALF,   SCALAR_FLOAT, SCALAR_DOUBLE, SCALAR_INT8,
                                         SCALAR_INT16,  SCALAR_INT,   SCALAR_INT64,  SCALAR_UINT8,
                                         SCALAR_UINT16, SCALAR_UINT,  SCALAR_UINT64};

static void at_most(const Gpu *gpu, const char *name, uint64_t limit, uint64_t needed)
{
    if (needed > limit)
        stop(STATUS_UNSUPPORTED, "%s has a %s of %" PRIu64 ", but this run needs %" PRIu64, gpu->properties.deviceName,
             name, limit, needed);
}

static uint32_t count_of(const Resources *resources, VkDescriptorType descriptor)
{
    uint32_t count = 0;
    FOR_ARRAY (i, resources)
        count += resource_is(&resources->items[i], descriptor);
    return count;
}

/* Every descriptor is visible to every stage, so the limits of one stage apply to them all. */
static void check_descriptors(const Gpu *gpu, const Resources *resources)
{
#define COUNTED(TYPE) count_of(resources, VK_DESCRIPTOR_TYPE_##TYPE)
    uint32_t sampled = COUNTED(SAMPLED_IMAGE) + COUNTED(COMBINED_IMAGE_SAMPLER) + COUNTED(UNIFORM_TEXEL_BUFFER);
    uint32_t stored = COUNTED(STORAGE_IMAGE) + COUNTED(STORAGE_TEXEL_BUFFER);
    LIMIT(gpu, maxPerStageDescriptorSampledImages, sampled);
    LIMIT(gpu, maxPerStageDescriptorStorageImages, stored);
    LIMIT(gpu, maxPerStageDescriptorSamplers, COUNTED(SAMPLER) + COUNTED(COMBINED_IMAGE_SAMPLER));
    LIMIT(gpu, maxPerStageDescriptorUniformBuffers, COUNTED(UNIFORM_BUFFER));
    LIMIT(gpu, maxPerStageDescriptorStorageBuffers, COUNTED(STORAGE_BUFFER));
    LIMIT(gpu, maxPerStageDescriptorInputAttachments, COUNTED(INPUT_ATTACHMENT));
    LIMIT(gpu, maxPerStageResources,
          sampled + stored + COUNTED(UNIFORM_BUFFER) + COUNTED(STORAGE_BUFFER) + COUNTED(INPUT_ATTACHMENT));
#undef COUNTED
    uint32_t allocations = 0;
    FOR_ARRAY (i, resources)
        allocations += resource_is_image(&resources->items[i]) ? 2 : 1;
    LIMIT(gpu, maxMemoryAllocationCount, allocations);
}

/* Creating an image checks its size and its plain uses. */
static void check_format(const Gpu *gpu, const Resource *resource)
{
    const Variable *variable = &resource->variable;
    VkFormatProperties offered;
    vkGetPhysicalDeviceFormatProperties(gpu->physical, variable->format->vulkan, &offered);
    const char *use = NULL;
    if (variable->role == ROLE_VERTEX_INPUT && !(offered.bufferFeatures & VK_FORMAT_FEATURE_VERTEX_BUFFER_BIT))
        use = "vertex input";
    if (resource_is(resource, VK_DESCRIPTOR_TYPE_UNIFORM_TEXEL_BUFFER) &&
        !(offered.bufferFeatures & VK_FORMAT_FEATURE_UNIFORM_TEXEL_BUFFER_BIT))
        use = "typed buffer";
    if (resource_is(resource, VK_DESCRIPTOR_TYPE_STORAGE_TEXEL_BUFFER) &&
        !(offered.bufferFeatures & VK_FORMAT_FEATURE_STORAGE_TEXEL_BUFFER_BIT))
        use = "writable typed buffer";
    if (resource_is(resource, VK_DESCRIPTOR_TYPE_STORAGE_IMAGE) &&
        !(offered.optimalTilingFeatures & VK_FORMAT_FEATURE_STORAGE_IMAGE_BIT))
        use = "writable image";
    if (use)
        stop(STATUS_UNSUPPORTED, "%s lacks the format %s for the %s '%s'", gpu->properties.deviceName,
             variable->format->name, use, resource_name(gpu->pool, resource));
}

static void check_resource(const Gpu *gpu, const Resource *resource)
{
    const Variable *variable = &resource->variable;
    size_t size = resource->values.size;
    if (variable->format)
        check_format(gpu, resource);
    if (variable->format && variable->dimension == SpvDimBuffer)
        LIMIT(gpu, maxTexelBufferElements, size / variable->layout.stride);
    if (resource_is(resource, VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER))
        LIMIT(gpu, maxUniformBufferRange, size);
    if (resource_is(resource, VK_DESCRIPTOR_TYPE_STORAGE_BUFFER))
        LIMIT(gpu, maxStorageBufferRange, size);
    if (variable->role == ROLE_DESCRIPTOR)
        LIMIT(gpu, maxBoundDescriptorSets, (uint64_t)variable->set + 1);
    if (variable->role == ROLE_PUSH_CONSTANTS)
        LIMIT(gpu, maxPushConstantsSize, size);
    if (variable->role == ROLE_VERTEX_INPUT)
        LIMIT(gpu, maxVertexInputAttributes, (uint64_t)variable->binding + 1);
    if (variable->role == ROLE_TARGET) {
        LIMIT(gpu, maxFramebufferWidth, resource->shape.extent[0]);
        LIMIT(gpu, maxFramebufferHeight, resource->shape.extent[1]);
        LIMIT(gpu, maxFramebufferLayers, resource->shape.layers);
    }
    if (variable->role == ROLE_TARGET && variable->format->vulkan != VK_FORMAT_D32_SFLOAT)
        LIMIT(gpu, maxColorAttachments, (uint64_t)variable->binding + 1);
}

static uint32_t specialized(const Resources *resources, Constant constant)
{
    FOR_ARRAY (i, resources) {
        const Resource *given = &resources->items[i];
        if (constant.specializable && given->variable.role == ROLE_SPEC_CONSTANT &&
            given->variable.binding == constant.id && given->values.size == sizeof(uint32_t))
            return (uint32_t)scalar_bits(SCALAR_UINT, given->values.bytes);
    }
    return constant.value;
}

static void check_axes(const Gpu *gpu, const char *name, const uint32_t *limits, const uint32_t *counts)
{
    for (int axis = 0; axis < 3; axis++)
        at_most(gpu, pool_format(gpu->pool, "%s[%d]", name, axis), limits[axis], counts[axis]);
}

static uint64_t volume(const uint32_t *counts)
{
    uint64_t area = (uint64_t)counts[0] * counts[1];
    return (area > UINT32_MAX ? UINT32_MAX : area) * counts[2];
}

/* The limits of the three stages that have groups differ only in a word of their names. */
#define CHECK_GROUPS(holder, Stage)                                                                                    \
    check_axes(gpu, "max" #Stage "WorkGroupCount", (holder).max##Stage##WorkGroupCount, module->groups);               \
    check_axes(gpu, "max" #Stage "WorkGroupSize", (holder).max##Stage##WorkGroupSize, threads);                        \
    AT_MOST(gpu, holder, max##Stage##WorkGroupInvocations, volume(threads));                                           \
    AT_MOST(gpu, holder, max##Stage##SharedMemorySize, module->shared_bytes)

static void check_stage(const Gpu *gpu, const Request *request, const Module *module, const Resources *resources)
{
    uint32_t threads[3];
    for (int axis = 0; axis < 3; axis++) {
        threads[axis] = specialized(resources, module->threads[axis]);
        if (module->threads[axis].specializable && !threads[axis])
            FAIL("a group of '%s' cannot have 0 threads", module->path);
    }
    switch (module->stage) {
    case VK_SHADER_STAGE_COMPUTE_BIT:
        CHECK_GROUPS(gpu->properties.limits, Compute);
        break;
    case VK_SHADER_STAGE_TASK_BIT_EXT:
        CHECK_GROUPS(gpu->mesh, Task);
        break;
    case VK_SHADER_STAGE_MESH_BIT_EXT:
        CHECK_GROUPS(gpu->mesh, Mesh);
        AT_MOST(gpu, gpu->mesh, maxMeshOutputVertices, module->output_vertices);
        break;
    case VK_SHADER_STAGE_VERTEX_BIT:
        LIMIT(gpu, maxVertexOutputComponents, 4 * module->output_locations);
        break;
    case VK_SHADER_STAGE_TESSELLATION_CONTROL_BIT:
        LIMIT(gpu, maxTessellationPatchSize, LARGER(request->patch_size, module->output_vertices));
        break;
    case VK_SHADER_STAGE_GEOMETRY_BIT:
        LIMIT(gpu, maxGeometryOutputVertices, module->output_vertices);
        LIMIT(gpu, maxGeometryOutputComponents, 4 * module->output_locations);
        break;
    case VK_SHADER_STAGE_FRAGMENT_BIT:
        LIMIT(gpu, maxFragmentInputComponents, 4 * module->input_locations);
        LIMIT(gpu, maxFramebufferWidth, request->size[0]);
        LIMIT(gpu, maxFramebufferHeight, request->size[1]);
        break;
    case VK_SHADER_STAGE_RAYGEN_BIT_KHR:
        AT_MOST(gpu, gpu->rays, maxRayDispatchInvocationCount, volume(module->groups));
        break;
    default:
        break;
    }
}

/* A SPIR-V integer's signedness does not bind the product, whose instruction has its own. */
static bool holds(uint32_t component_type, Scalar scalar)
{
    if (component_type >= COUNT(component_types))
        return false;
    Scalar offered = component_types[component_type];
    return scalar_size(offered) == scalar_size(scalar) &&
           (scalar_kind(offered) == KIND_FLOAT) == (scalar_kind(scalar) == KIND_FLOAT);
}

static bool takes_part(const MatrixProduct *product, const CooperativeMatrix *matrix, uint32_t rows, uint32_t columns)
{
    switch (matrix->use) {
    case MATRIX_USE_A:
        return rows == product->m && columns == product->k && holds(product->a, matrix->scalar);
    case MATRIX_USE_B:
        return rows == product->k && columns == product->n && holds(product->b, matrix->scalar);
    default:
        return rows == product->m && columns == product->n &&
               (holds(product->c, matrix->scalar) || holds(product->result, matrix->scalar));
    }
}

static void check_matrix(const Gpu *gpu, const CooperativeMatrix *matrix, const Resources *resources)
{
    ListMatrixProducts list =
        (ListMatrixProducts)vkGetInstanceProcAddr(gpu->instance, "vkGetPhysicalDeviceCooperativeMatrixPropertiesKHR");
    LIST(MatrixProduct) products = {0};
    if (list) {
        VK_CHECK(list(gpu->physical, &products.count, NULL));
        products.items = POOL_ARRAY(gpu->pool, MatrixProduct, products.count);
        FOR_ARRAY (i, &products)
            products.items[i].type = (VkStructureType)STRUCTURE_TYPE_MATRIX_PRODUCT;
        VK_CHECK(list(gpu->physical, &products.count, products.items));
    }
    uint32_t rows = specialized(resources, matrix->rows), columns = specialized(resources, matrix->columns);
    FOR_ARRAY (i, &products) {
        if (takes_part(&products.items[i], matrix, rows, columns))
            return;
    }
    stop(STATUS_UNSUPPORTED, "%s has no product with a cooperative matrix of %ux%u %s values",
         gpu->properties.deviceName, rows, columns, scalar_name(matrix->scalar));
}

void limits_check(const Gpu *gpu, const Request *request, const Modules *modules, const Resources *resources)
{
    check_descriptors(gpu, resources);
    FOR_ARRAY (i, resources)
        check_resource(gpu, &resources->items[i]);
    FOR_ARRAY (i, modules) {
        const Module *module = &modules->items[i];
        check_stage(gpu, request, module, resources);
        FOR_ARRAY (k, &module->matrices)
            check_matrix(gpu, &module->matrices.items[k], resources);
    }
}
