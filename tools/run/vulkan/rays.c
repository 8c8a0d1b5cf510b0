#include "tools/run/vulkan/rays.h"

#include "tools/run/vulkan/memory.h"

#include <string.h>

/* A driver sizes its stacks by this. */
enum { DEEPEST_RECURSION = 8 };

typedef VkRayTracingShaderGroupCreateInfoKHR Group;

/* The groups are in the order of the tables. */
typedef struct Groups {
    LIST(Group) list;
    uint32_t counts[TABLE_COUNT];
} Groups;

static Group *add_group(Pool *pool, Groups *groups, RayTable table)
{
    Group *group = LIST_ADD(pool, &groups->list);
    group->sType = VK_STRUCTURE_TYPE_RAY_TRACING_SHADER_GROUP_CREATE_INFO_KHR;
    group->type = table == TABLE_HIT ? VK_RAY_TRACING_SHADER_GROUP_TYPE_TRIANGLES_HIT_GROUP_KHR
                                     : VK_RAY_TRACING_SHADER_GROUP_TYPE_GENERAL_KHR;
    group->generalShader = group->closestHitShader = VK_SHADER_UNUSED_KHR;
    group->anyHitShader = group->intersectionShader = VK_SHADER_UNUSED_KHR;
    groups->counts[table]++;
    return group;
}

static void add_general_groups(Pool *pool, Groups *groups, const Modules *modules, RayTable table,
                               VkShaderStageFlagBits stage)
{
    FOR_ARRAY (i, modules) {
        if (modules->items[i].stage == stage)
            add_group(pool, groups, table)->generalShader = i;
    }
}

/* Returns false for a shader of a stage that hit groups don't have. */
static bool join_hit_group(Group *group, const Modules *modules, uint32_t index)
{
    uint32_t *slot = NULL;
    switch (modules->items[index].stage) {
    case VK_SHADER_STAGE_CLOSEST_HIT_BIT_KHR:
        slot = &group->closestHitShader;
        break;
    case VK_SHADER_STAGE_ANY_HIT_BIT_KHR:
        slot = &group->anyHitShader;
        break;
    case VK_SHADER_STAGE_INTERSECTION_BIT_KHR:
        slot = &group->intersectionShader;
        group->type = VK_RAY_TRACING_SHADER_GROUP_TYPE_PROCEDURAL_HIT_GROUP_KHR;
        break;
    default:
        return false;
    }
    if (*slot != VK_SHADER_UNUSED_KHR)
        FAIL("'%s' and '%s' cannot be in one hit group; give each a --hit-group", modules->items[*slot].entry,
             modules->items[index].entry);
    *slot = index;
    return true;
}

static void add_hit_group(Pool *pool, Groups *groups, const Modules *modules, const char *text)
{
    Group *group = add_group(pool, groups, TABLE_HIT);
    Strings names = split(pool, text, " ,\t");
    FOR_ARRAY (i, &names) {
        bool found = false;
        FOR_ARRAY (k, modules)
            found |= !strcmp(modules->items[k].entry, names.items[i]) && join_hit_group(group, modules, k);
        if (!found)
            FAIL("'%s' is no closest-hit, any-hit or intersection shader", names.items[i]);
    }
}

static Groups gather_groups(Pool *pool, const Request *request, const Modules *modules)
{
    Groups groups = {0};
    add_general_groups(pool, &groups, modules, TABLE_GENERATION, VK_SHADER_STAGE_RAYGEN_BIT_KHR);
    if (groups.list.count != 1)
        FAIL("a ray tracing pipeline needs one ray generation shader, not %u", groups.list.count);
    add_general_groups(pool, &groups, modules, TABLE_MISS, VK_SHADER_STAGE_MISS_BIT_KHR);
    FOR_ARRAY (i, &request->hit_groups)
        add_hit_group(pool, &groups, modules, request->hit_groups.items[i]);
    if (!request->hit_groups.count) {
        Group *group = add_group(pool, &groups, TABLE_HIT);
        FOR_ARRAY (i, modules)
            join_hit_group(group, modules, i);
    }
    add_general_groups(pool, &groups, modules, TABLE_CALLABLE, VK_SHADER_STAGE_CALLABLE_BIT_KHR);
    return groups;
}

static size_t round_up(size_t size, size_t alignment)
{
    return (size + alignment - 1) / alignment * alignment;
}

/* A record is a group's handle and then the shader record buffer, which is the same in all of them. */
static void create_tables(Gpu *gpu, Rays *rays, const Groups *groups, const Resources *resources)
{
    Values data = {0};
    FOR_ARRAY (i, resources) {
        if (resources->items[i].variable.role == ROLE_SHADER_RECORD)
            data = resources->items[i].values;
    }
    size_t handle_size = gpu->rays.shaderGroupHandleSize, alignment = gpu->rays.shaderGroupBaseAlignment;
    size_t stride = round_up(handle_size + data.size, alignment);
    if (stride > gpu->rays.maxShaderGroupStride)
        stop(STATUS_UNSUPPORTED, "%s has no room for a shader record of %zu bytes", gpu->properties.deviceName,
             data.size);
    void *mapped = NULL;
    VkBuffer buffer = memory_create_buffer(
        gpu, groups->list.count * stride + alignment,
        VK_BUFFER_USAGE_SHADER_BINDING_TABLE_BIT_KHR | VK_BUFFER_USAGE_SHADER_DEVICE_ADDRESS_BIT, &mapped);
    VkDeviceAddress start = memory_address(gpu, buffer), address = round_up(start, alignment);
    uint8_t *record = (uint8_t *)mapped + (address - start);
    PFN_vkGetRayTracingShaderGroupHandlesKHR get_handles = DEVICE_FUNCTION(gpu, vkGetRayTracingShaderGroupHandlesKHR);
    FOR_ARRAY (i, &groups->list) {
        VK_CHECK(get_handles(gpu->device, rays->pipeline, i, 1, handle_size, record));
        if (data.size)
            memcpy(record + handle_size, data.bytes, data.size);
        record += stride;
    }
    for (int table = 0; table < TABLE_COUNT; table++) {
        if (groups->counts[table])
            rays->tables[table] = (VkStridedDeviceAddressRegionKHR){address, stride, groups->counts[table] * stride};
        address += rays->tables[table].size;
    }
}

Rays rays_create(Gpu *gpu, const Request *request, const Modules *modules, const Resources *resources,
                 const Bindings *bindings)
{
    Groups groups = gather_groups(gpu->pool, request, modules);
    Rays rays = {.size = modules->items[groups.list.items[0].generalShader].groups};
    VkPipelineShaderStageCreateInfo *stages = POOL_ARRAY(gpu->pool, VkPipelineShaderStageCreateInfo, modules->count);
    FOR_ARRAY (i, modules)
        stages[i] = bindings_stage(gpu, bindings, &modules->items[i]);
    uint32_t deepest = gpu->rays.maxRayRecursionDepth;
    VkRayTracingPipelineCreateInfoKHR info = {.sType = VK_STRUCTURE_TYPE_RAY_TRACING_PIPELINE_CREATE_INFO_KHR,
                                              .stageCount = modules->count,
                                              .pStages = stages,
                                              .groupCount = groups.list.count,
                                              .pGroups = groups.list.items,
                                              .maxPipelineRayRecursionDepth =
                                                  deepest < DEEPEST_RECURSION ? deepest : DEEPEST_RECURSION,
                                              .layout = bindings->layout};
    PFN_vkCreateRayTracingPipelinesKHR create = DEVICE_FUNCTION(gpu, vkCreateRayTracingPipelinesKHR);
    if (!create)
        FAIL("'%s' does not declare SPV_KHR_ray_tracing", modules->items[0].path);
    VK_CHECK(create(gpu->device, VK_NULL_HANDLE, VK_NULL_HANDLE, 1, &info, NULL, &rays.pipeline));
    GPU_OWN(gpu, PIPELINE, rays.pipeline);
    create_tables(gpu, &rays, &groups, resources);
    return rays;
}

void rays_record(const Gpu *gpu, const Rays *rays)
{
    const VkStridedDeviceAddressRegionKHR *tables = rays->tables;
    PFN_vkCmdTraceRaysKHR trace = DEVICE_FUNCTION(gpu, vkCmdTraceRaysKHR);
    vkCmdBindPipeline(gpu->commands, VK_PIPELINE_BIND_POINT_RAY_TRACING_KHR, rays->pipeline);
    trace(gpu->commands, &tables[TABLE_GENERATION], &tables[TABLE_MISS], &tables[TABLE_HIT], &tables[TABLE_CALLABLE],
          rays->size[0], rays->size[1], rays->size[2]);
}
