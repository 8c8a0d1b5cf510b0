#include "tools/run/vulkan/execute.h"

#include "tools/run/vulkan/draw.h"
#include "tools/run/vulkan/memory.h"

#include <stdio.h>
#include <stdlib.h>

typedef struct Work {
    const Modules *modules;
    Bindings bindings;
    VkPipeline *dispatches; /* one for each module, or NULL for a draw */
    Draw draw;
} Work;

static VkShaderStageFlags check_stages(const Modules *modules)
{
    VkShaderStageFlags stages = 0;
    FOR_ARRAY (i, modules) {
        VkShaderStageFlags stage = modules->items[i].stage;
        if (stages & stage & ~(VkShaderStageFlags)VK_SHADER_STAGE_COMPUTE_BIT)
            FAIL("'%s' is a second shader for its stage", modules->items[i].entry);
        stages |= stage;
    }
    if (stages == VK_SHADER_STAGE_COMPUTE_BIT)
        return stages;
    VkShaderStageFlags before_pixels = stages & ~(VkShaderStageFlags)VK_SHADER_STAGE_FRAGMENT_BIT;
    VkShaderStageFlags meshing = VK_SHADER_STAGE_TASK_BIT_EXT | VK_SHADER_STAGE_MESH_BIT_EXT;
    if (stages & VK_SHADER_STAGE_COMPUTE_BIT)
        FAIL("compute shaders cannot run together with other stages");
    if (stages & meshing ? !(stages & VK_SHADER_STAGE_MESH_BIT_EXT) || before_pixels & ~meshing
                         : !(stages & VK_SHADER_STAGE_VERTEX_BIT))
        FAIL("a draw needs either a vertex shader or a mesh shader");
    if (!(stages & VK_SHADER_STAGE_TESSELLATION_CONTROL_BIT) != !(stages & VK_SHADER_STAGE_TESSELLATION_EVALUATION_BIT))
        FAIL("tessellation needs both a hull shader and a domain shader");
    return stages;
}

static VkPipeline create_dispatch(Gpu *gpu, const Bindings *bindings, const Module *module)
{
    const uint32_t *most = gpu->properties.limits.maxComputeWorkGroupCount;
    if (module->groups[0] > most[0] || module->groups[1] > most[1] || module->groups[2] > most[2])
        FAIL("%s runs at most %u,%u,%u groups", gpu->properties.deviceName, most[0], most[1], most[2]);
    VkComputePipelineCreateInfo info = {.sType = VK_STRUCTURE_TYPE_COMPUTE_PIPELINE_CREATE_INFO,
                                        .stage = bindings_stage(gpu, bindings, module),
                                        .layout = bindings->layout};
    VkPipeline pipeline = VK_NULL_HANDLE;
    VK_CHECK(vkCreateComputePipelines(gpu->device, VK_NULL_HANDLE, 1, &info, NULL, &pipeline));
    GPU_OWN(gpu, PIPELINE, pipeline);
    return pipeline;
}

static void record(const Gpu *gpu, const Work *work)
{
    if (!work->dispatches) {
        bindings_record(gpu, &work->bindings, VK_PIPELINE_BIND_POINT_GRAPHICS);
        draw_record(gpu, &work->draw);
        return;
    }
    bindings_record(gpu, &work->bindings, VK_PIPELINE_BIND_POINT_COMPUTE);
    FOR_ARRAY (i, work->modules) {
        const uint32_t *groups = work->modules->items[i].groups;
        vkCmdBindPipeline(gpu->commands, VK_PIPELINE_BIND_POINT_COMPUTE, work->dispatches[i]);
        vkCmdDispatch(gpu->commands, groups[0], groups[1], groups[2]);
        gpu_barrier(gpu);
    }
}

static double time_once(const Gpu *gpu, const Work *work, VkQueryPool queries)
{
    uint64_t ticks[2];
    gpu_begin(gpu);
    vkCmdResetQueryPool(gpu->commands, queries, 0, 2);
    vkCmdWriteTimestamp(gpu->commands, VK_PIPELINE_STAGE_TOP_OF_PIPE_BIT, queries, 0);
    record(gpu, work);
    vkCmdWriteTimestamp(gpu->commands, VK_PIPELINE_STAGE_BOTTOM_OF_PIPE_BIT, queries, 1);
    gpu_finish(gpu);
    VK_CHECK(vkGetQueryPoolResults(gpu->device, queries, 0, 2, sizeof ticks, ticks, sizeof *ticks,
                                   VK_QUERY_RESULT_64_BIT | VK_QUERY_RESULT_WAIT_BIT));
    return (double)(ticks[1] - ticks[0]) * gpu->properties.limits.timestampPeriod / 1e6;
}

static int compare_times(const void *first, const void *second)
{
    double a = *(const double *)first, b = *(const double *)second;
    return (a > b) - (a < b);
}

/* Every run starts from the same contents, and the first, in which a driver may still compile, is not among them. */
static void run_timed(Gpu *gpu, const Work *work, const Resources *resources, uint32_t runs)
{
    if (!gpu->has_timestamps)
        stop(STATUS_UNSUPPORTED, "%s has no timestamps", gpu->properties.deviceName);
    VkQueryPoolCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_QUERY_POOL_CREATE_INFO, .queryType = VK_QUERY_TYPE_TIMESTAMP, .queryCount = 2};
    VkQueryPool queries = VK_NULL_HANDLE;
    VK_CHECK(vkCreateQueryPool(gpu->device, &info, NULL, &queries));
    GPU_OWN(gpu, QUERY_POOL, queries);
    double *times = POOL_ARRAY(gpu->pool, double, runs);
    for (uint32_t i = 0; i < runs; i++) {
        memory_upload(gpu, resources);
        times[i] = time_once(gpu, work, queries);
    }
    qsort(times, runs, sizeof *times, compare_times);
    printf("time: fastest %.4f ms, median %.4f ms of %u runs\n", times[0], times[runs / 2], runs);
}

void execute(Pool *pool, const Request *request, const Modules *modules, Resources *resources)
{
    VkShaderStageFlags stages = check_stages(modules);
    Gpu gpu = gpu_open(pool, request, modules);
    FOR_ARRAY (i, resources)
        memory_create(&gpu, &resources->items[i]);
    Work work = {.modules = modules, .bindings = bindings_create(&gpu, resources, stages)};
    if (stages == VK_SHADER_STAGE_COMPUTE_BIT) {
        work.dispatches = POOL_ARRAY(pool, VkPipeline, modules->count);
        FOR_ARRAY (i, modules)
            work.dispatches[i] = create_dispatch(&gpu, &work.bindings, &modules->items[i]);
    } else {
        work.draw = draw_create(&gpu, request, modules, resources, &work.bindings);
    }

    memory_upload(&gpu, resources);
    gpu_begin(&gpu);
    record(&gpu, &work);
    gpu_finish(&gpu);
    if (request->timed_runs)
        run_timed(&gpu, &work, resources, request->timed_runs);
    memory_download(&gpu, resources);
    gpu_close(&gpu);
}
