#include "tools/run/vulkan/execute.h"

#include "tools/run/vulkan/capture.h"
#include "tools/run/vulkan/draw.h"
#include "tools/run/vulkan/limits.h"
#include "tools/run/vulkan/memory.h"
#include "tools/run/vulkan/rays.h"

#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

typedef struct Work {
    const Modules *modules;
    Bindings bindings;
    VkPipelineBindPoint point; /* tells which of the following is in use */
    VkPipeline *dispatches;    /* one for each module */
    Draw draw;
    Rays rays;
} Work;

static VkShaderStageFlags check_stages(const Modules *modules)
{
    VkShaderStageFlags stages = 0;
    FOR_ARRAY (i, modules) {
        VkShaderStageFlags stage = modules->items[i].stage;
        if (stages & stage & ~(VkShaderStageFlags)(VK_SHADER_STAGE_COMPUTE_BIT | RAY_STAGES))
            FAIL("'%s' is a second shader for its stage", modules->items[i].entry);
        stages |= stage;
    }
    if (stages == VK_SHADER_STAGE_COMPUTE_BIT || !(stages & ~(VkShaderStageFlags)RAY_STAGES))
        return stages;
    if (stages & RAY_STAGES)
        FAIL("ray tracing shaders cannot run together with other stages");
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
    VkComputePipelineCreateInfo info = {.sType = VK_STRUCTURE_TYPE_COMPUTE_PIPELINE_CREATE_INFO,
                                        .stage = bindings_stage(gpu, bindings, module),
                                        .layout = bindings->layout};
    VkPipeline pipeline = VK_NULL_HANDLE;
    VK_CHECK(vkCreateComputePipelines(gpu->device, VK_NULL_HANDLE, 1, &info, NULL, &pipeline));
    GPU_OWN(gpu, PIPELINE, pipeline);
    return pipeline;
}

static Work create_work(Gpu *gpu, const Request *request, const Modules *modules, const Resources *resources,
                        VkShaderStageFlags stages)
{
    Work work = {.modules = modules, .bindings = bindings_create(gpu, resources, stages)};
    if (stages == VK_SHADER_STAGE_COMPUTE_BIT) {
        work.point = VK_PIPELINE_BIND_POINT_COMPUTE;
        work.dispatches = POOL_ARRAY(gpu->pool, VkPipeline, modules->count);
        FOR_ARRAY (i, modules)
            work.dispatches[i] = create_dispatch(gpu, &work.bindings, &modules->items[i]);
    } else if (stages & RAY_STAGES) {
        work.point = VK_PIPELINE_BIND_POINT_RAY_TRACING_KHR;
        work.rays = rays_create(gpu, request, modules, resources, &work.bindings);
    } else {
        work.point = VK_PIPELINE_BIND_POINT_GRAPHICS;
        work.draw = draw_create(gpu, request, modules, resources, &work.bindings);
    }
    return work;
}

static void record(const Gpu *gpu, const Work *work)
{
    bindings_record(gpu, &work->bindings, work->point);
    if (work->point == VK_PIPELINE_BIND_POINT_GRAPHICS) {
        draw_record(gpu, &work->draw);
        return;
    }
    if (work->point == VK_PIPELINE_BIND_POINT_RAY_TRACING_KHR) {
        rays_record(gpu, &work->rays);
        return;
    }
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

static void on_fault(int number)
{
    static const char message[] = "hlslc-run: error: the driver crashed. One that runs on the CPU does when a shader "
                                  "follows a bad address, or indexes past the end of an array\n";
    (void)number;
    ssize_t written = write(STDERR_FILENO, message, sizeof message - 1);
    (void)written;
    _Exit(STATUS_FAILED);
}

static void run_once(const Gpu *gpu, const Work *work)
{
    gpu_begin(gpu);
    record(gpu, work);
    void (*before)(int) = signal(SIGSEGV, on_fault);
    gpu_finish(gpu);
    signal(SIGSEGV, before);
}

void execute(Pool *pool, const Request *request, const Modules *modules, Resources *resources)
{
    VkShaderStageFlags stages = check_stages(modules);
    const Capture *capture = request->capture ? capture_open(pool, request->capture) : NULL;
    Gpu gpu = gpu_open(pool, request, modules);
    limits_check(&gpu, request, modules, resources);
    FOR_ARRAY (i, resources)
        memory_create(&gpu, &resources->items[i]);
    FOR_ARRAY (i, resources)
        resources_store_addresses(resources, &resources->items[i].values);
    Work work = create_work(&gpu, request, modules, resources, stages);

    memory_upload(&gpu, resources);
    if (capture)
        capture_begin(capture);
    run_once(&gpu, &work);
    if (capture)
        capture_end(pool, capture);
    if (request->timed_runs)
        run_timed(&gpu, &work, resources, request->timed_runs);
    memory_download(&gpu, resources);
    gpu_close(&gpu);
}
